// A program that uses Semaphore as its manual says, and knows nothing of optate. It runs in Node and in a page.
import { Group } from '@semaphore-protocol/group';
import { Identity } from '@semaphore-protocol/identity';
import { generateProof, verifyProof } from '@semaphore-protocol/proof';

async function timed(times, work) {
  const start = performance.now();
  const result = await work();
  times.push(performance.now() - start);
  return result;
}

/** Proves and verifies `count` times. `others` are proofs from elsewhere, to verify too. */
export async function signal(artifacts, count, others = []) {
  const identity = new Identity('a member');
  const group = new Group([1n, 2n, identity.commitment, 4n]);
  const [proving, verifying, verdicts] = [[], [], []];
  let proof;
  for (let i = 0; i < count; i++) {
    proof = await timed(proving, () => generateProof(identity, group, 'a message', 'a scope', 20, artifacts));
    verdicts.push(await timed(verifying, () => verifyProof(proof)));
  }
  for (const other of [{ ...proof, message: '1' }, ...others]) verdicts.push(await verifyProof(other));
  return { proof, verdicts, proving, verifying };
}

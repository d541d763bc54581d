/** From a witness to a proof that has been verified. */
import type { Curve } from '../curve/types.js';
import { OptateError } from '../errors.js';
import type { AbortableCall } from '../pool/abortable.js';
import { snarkjsG1, snarkjsG2, snarkjsGT, snarkjsProof } from '../protocols/groth16/snarkjs.js';
import { Blinding } from './finish.js';
import type { ProvingKey } from './key.js';
import { computeSums, costOfSums } from './sums.js';
import type { ProofAndInputs, Prover } from './types.js';
import { discard, type Words } from './words.js';
import { checkValues, SNARKJS_NAMES, valueAt } from './wtns.js';

/** Why a proof does not verify, by where its witness came from. A key holds no matrix C, so it cannot show which row failed. */
const REASONS = {
  wtns: 'the witness does not satisfy the constraints of the key. It is wrong, or is for another circuit, or the key is damaged',
  signals:
    "the circuit's witness does not satisfy the constraints of the key. The key is for another circuit, or is damaged, or the circuit computes a signal that breaks its own constraint",
} as const;

/** Proves the witness that `obtain` gives, and zeroes it. `origin` is the argument that it comes from. */
export async function prove(
  call: AbortableCall,
  curve: Curve,
  key: ProvingKey,
  origin: keyof typeof REASONS,
  obtain: () => Promise<Words>,
): Promise<ProofAndInputs> {
  const { header, equation } = key;
  const what = `${call.name}: ${origin}`;
  // The witness counts as a unit for each value, and the verification as one.
  const total = header.variableCount + costOfSums(key) + 1;
  let done = 0;

  function advance(cost: number): void {
    done += cost;
    try {
      if (cost > 0 && !call.signal.aborted) call.onProgress?.(done, total);
    } catch (error) {
      call.abort(error);
    }
  }

  const obtained = obtain();
  // If blinding fails first, nothing awaits this.
  obtained.catch(() => {});
  let blinding: Blinding | undefined;
  try {
    blinding = new Blinding(curve, key);
    const witness = await obtained;
    checkValues(header, witness, what);
    advance(header.variableCount);
    const proof = blinding.apply(await computeSums(call, key, witness, advance), call.name);
    const values = Array.from({ length: header.inputCount }, (_, i) => valueAt(witness, i + 1));
    if (!equation.holds(proof, values))
      throw new OptateError('range', `${what}: ${REASONS[origin]}`, { argument: what });
    advance(1);
    return { proof: snarkjsProof(proof, SNARKJS_NAMES[header.curve]), inputs: values.map(String) };
  } finally {
    blinding?.wipe();
    obtained.then(discard, () => {});
  }
}

/** The key's verification_key.json. */
export function verificationKeyOf({ header, key }: Pick<ProvingKey, 'header' | 'key'>): Prover['verificationKey'] {
  return {
    protocol: 'groth16',
    curve: SNARKJS_NAMES[header.curve],
    nPublic: header.inputCount,
    vk_alpha_1: snarkjsG1(key.factors[0]),
    vk_beta_2: snarkjsG2(key.factors[1]),
    vk_gamma_2: snarkjsG2(key.gamma),
    vk_delta_2: snarkjsG2(key.delta),
    vk_alphabeta_12: snarkjsGT(key.alphaBeta),
    IC: key.ic.map(snarkjsG1),
  };
}

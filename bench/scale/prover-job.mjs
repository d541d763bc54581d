// One row of prover.mjs, in Node or in a page.
import { bn254 } from 'optate/bulk';
import { prover } from 'optate/prover';

const fs = globalThis.process?.getBuiltinModule('node:fs');

/** @type {(job: import('../suites/circuit-files.mjs').Circuit & { workers?: number }) => Promise<object>} */
export default async function measure(job) {
  const open = (file) => (fs ? fs.createReadStream(job[file]) : fetch(`/files/${file}`));
  const times = [performance.now()];
  const { prove } = await prover(bn254, { key: open('zkey'), circuit: open('wasm'), workers: job.workers });
  for (let proofs = 0; proofs < 2; proofs++) {
    times.push(performance.now());
    await prove(job.signals);
  }
  return {
    loading: times[1] - times[0],
    proving: Math.min(times[2] - times[1], performance.now() - times[2]),
    peak: fs ? 1024 * process.resourceUsage().maxRSS : await (await fetch('/files/peak')).json(),
  };
}

if (fs) console.log(JSON.stringify(await measure(JSON.parse(process.argv[2]))));

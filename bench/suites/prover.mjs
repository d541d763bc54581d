// Groth16 proofs on BN254. Each library has its files in memory, and its threads running on every processor.
import { bn254 } from 'optate/bulk';
import { groth16 } from 'optate/groth16';
import { prover } from 'optate/prover';
import { chain, writeKey, writeWitness } from '../../test/support/circuits/setup.js';
import { mustBeTrue, sized } from '../measure.mjs';
import { importInNode } from '../node-only.mjs';
import { addon, backends } from '../peers/optate.mjs';

/** @import { Lineup } from '../lineup.mjs' */
/** @import { Case, Contender } from '../measure.mjs' */
/** @typedef {{ key: Uint8Array, wtns?: Uint8Array, circuit?: Uint8Array, signals?: object }} Files */

const NOTE =
  'Both use every processor. optate has loaded the key; snarkjs cannot keep one, and gets its bytes each time.';

/**
 * Gives the contenders for some files. They prove the witness if there is one, and otherwise start from the signals.
 * @type {(lineup: Lineup) => Promise<(files: Files) => Promise<Contender[]>>}
 */
async function provers(lineup) {
  const [snarkjs] = await lineup.peers({ snarkjs: () => import('snarkjs') });
  const curves = [...backends(bn254), ...(globalThis.process ? addon(bn254) : [])];
  const open = [];

  return async ({ key, wtns, circuit, signals }) => {
    for (const earlier of open.splice(0)) earlier.close();
    const { verify } = groth16(bn254, key);
    const read = ({ proof, inputs, publicSignals = inputs }) =>
      mustBeTrue(verify(proof, publicSignals)) && publicSignals;
    const contenders = [];
    for (const curve of curves.filter(({ backend }) => lineup.wants(`optate ${backend}`))) {
      const ours = await prover(curve, { key, circuit });
      const run = () => (wtns ? ours.proveWitness(wtns) : ours.prove(signals));
      contenders.push({ name: `optate ${curve.backend}`, run, read, isAsync: true });
      open.push(ours);
    }
    const run = () => (wtns ? snarkjs.groth16.prove(key, wtns) : snarkjs.groth16.fullProve(signals, circuit, key));
    return snarkjs ? [...contenders, { name: snarkjs.name, run, read, isAsync: true }] : contenders;
  };
}

/**
 * A chain of squarings, in which every value is large. Its key is made here, so the page needs no files.
 * @type {(lineup: Lineup) => Promise<Case[]>}
 */
export async function chainCases(lineup) {
  const contendersFor = await provers(lineup);
  return [12, 14, 16, 18].map((log) => ({
    ...sized('prove a chain of', 2 ** log, 'constraint'),
    note: NOTE,
    contenders() {
      const { system, witness } = chain(bn254, 2 ** log);
      return contendersFor({ key: writeKey(bn254, system), wtns: writeWitness(bn254, witness) });
    },
  }));
}

/** @type {(name: string) => Promise<Uint8Array>} */
async function circuitFile(name) {
  if (globalThis.process) return (await importInNode('./suites/circuit-files.mjs')).circuitFile(name);
  return new Uint8Array(await (await fetch(`/files/${name}`)).arrayBuffer());
}

/**
 * Circuits that people use. A browser gets their files from the runner.
 * @type {(lineup: Lineup) => Promise<Case[]>}
 */
export async function circuitCases(lineup) {
  const contendersFor = await provers(lineup);
  return Object.entries({ semaphore: 'Semaphore 20', sha256: 'SHA-256' }).flatMap(([name, title]) =>
    ['a witness', 'signals'].map((origin) => ({
      name: `prove ${title} from ${origin}`,
      note: NOTE,
      async contenders() {
        const key = await circuitFile(`${name}.zkey`);
        const circuit = await circuitFile(`${name}.wasm`);
        const signals = JSON.parse(new TextDecoder().decode(await circuitFile(`${name}.signals`)));
        if (origin === 'signals') return contendersFor({ key, circuit, signals });
        const { witness } = await prover(bn254, { key, circuit, workers: 0 });
        return contendersFor({ key, wtns: await witness(signals) });
      },
    })),
  );
}

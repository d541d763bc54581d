// The files of the circuits that the benchmarks prove, by names such as `sha256.zkey`.
import { readFileSync } from 'node:fs';
import { chainOf, semaphore, sha256 } from '../../test/support/circuits/files.js';

/** @typedef {{ wasm: string, zkey: string, signals: object }} Circuit */

/** @type {Record<string, () => Promise<Circuit>>} */
export const CIRCUITS = {
  semaphore,
  sha256,
  ...Object.fromEntries([14, 16, 18, 20].map((bits) => [`chain-${bits}`, () => chainOf(bits)])),
};

/** @type {(name: string) => Promise<Uint8Array>} */
export async function circuitFile(name) {
  const [stem, extension] = name.split('.');
  const circuit = await CIRCUITS[stem]();
  const contents =
    extension === 'signals' ? Buffer.from(JSON.stringify(circuit.signals)) : readFileSync(circuit[extension]);
  return new Uint8Array(contents.buffer, contents.byteOffset, contents.length);
}

// The package's pairing, as a worker for the protocol in worker.mjs.
import { createHash } from 'node:crypto';
import { createInterface } from 'node:readline';
import { bls12_381, bn254, bn256, fp254bnb } from 'optate';

const CURVES = { bls12_381, bn254, bn256, fp254bnb };
const INPUTS = 16;

/** @type {(list: number, index: number) => Uint8Array} */
const seed = (list, index) => createHash('sha256').update(Uint8Array.of(list, index)).digest();

/** @type {Record<string, [any, any][]>} */
const pairs = {};

for await (const line of createInterface(process.stdin)) {
  const [repeats, name] = line.split(' ');
  const { G1, G2, pairing } = CURVES[name];
  pairs[name] ??= Array.from({ length: INPUTS }, (_, i) => [
    G1.generator.mul(seed(0, i)),
    G2.generator.mul(seed(1, i)),
  ]);
  const start = performance.now();
  for (let i = 0; i < Number(repeats); i++) pairing(...pairs[name][i % INPUTS]);
  console.log(`${performance.now() - start} ${pairing(...pairs[name][0]).toHex()}`);
}

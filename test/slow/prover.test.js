// Circuits that people use, and keys that take many pieces, against snarkjs.
import { createReadStream, readFileSync } from 'node:fs';
import { bn254 } from 'optate/bulk';
import { groth16 } from 'optate/groth16';
import { prover } from 'optate/prover';
import * as snarkjs from 'snarkjs';
import { afterAll, expect, test } from 'vitest';
import { semaphore, sha256 } from '../support/circuits/files.js';
import { writeKey, writeWitness } from '../support/circuits/setup.js';
import { hex, vectorTest } from '../support/index.js';

afterAll(() => globalThis.curve_bn128?.terminate());

/** Proves on these numbers of workers. snarkjs must compute the same witness, and accept each proof. */
async function check({ wasm, zkey, signals }, verificationKey, counts) {
  const theirs = { type: 'mem' };
  await snarkjs.wtns.calculate(signals, wasm, theirs);
  let last;
  for (const workers of counts) {
    const loaded = await prover(bn254, { key: createReadStream(zkey), circuit: createReadStream(wasm), workers });
    expect(Buffer.compare(await loaded.witness(signals), theirs.data)).toBe(0);
    expect(loaded.verificationKey).toEqual(verificationKey);
    last = await loaded.prove(signals);
    expect(await snarkjs.groth16.verify(verificationKey, last.inputs, last.proof)).toBe(true);
    loaded.close();
  }
  return last.inputs;
}

vectorTest('groth16/semaphore/semaphore-20.input.json', async () => {
  const files = await semaphore();
  await check(files, JSON.parse(readFileSync(files.json)), [0, 2, 12]);
});

test("SHA-256 has the platform's digest as its output, and snarkjs proves with the same key", async () => {
  const files = await sha256();
  const bytesOf = (bits) => Uint8Array.from(bits.join('').match(/.{8}/g), (byte) => Number.parseInt(byte, 2));
  const inputs = await check(files, await snarkjs.zKey.exportVerificationKey(files.zkey), [0, 3]);
  expect(hex(bytesOf(inputs))).toBe(hex(await crypto.subtle.digest('SHA-256', bytesOf(files.signals.in))));
  const { proof } = await snarkjs.groth16.fullProve(files.signals, files.wasm, files.zkey);
  expect(groth16(bn254, readFileSync(files.zkey)).verify(proof, inputs)).toBe(true);
});

test('a worker may have several blocks, and several batches of points and of entries', async () => {
  // x·x = y in every row. The domain is large, and the variables few, so that the key is quick to make.
  const rows = 2 ** 17 - 2;
  function* entries() {
    for (let row = 0; row < rows; row++) {
      yield* [2n, -1n].map((coefficient) => [0, row, 2, bn254.Fr.mul(coefficient, BigInt(row + 1))]);
      yield* [
        [1, row, 2, 1n],
        [2, row, 1, BigInt(row + 1)],
      ];
    }
  }
  const key = writeKey(bn254, { variableCount: 3, inputCount: 1, constraintCount: rows, entries });
  const { proveWitness, verificationKey } = await prover(bn254, { key, workers: 0 });
  const x = 3n ** 150n;
  const { proof, inputs } = await proveWitness(writeWitness(bn254, [1n, bn254.Fr.mul(x, x), x]));
  expect(await snarkjs.groth16.verify(verificationKey, inputs, proof)).toBe(true);
});

// Proofs, judged by snarkjs.
import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { bn254 } from 'optate/bulk';
import { groth16 } from 'optate/groth16';
import { prover } from 'optate/prover';
import * as snarkjs from 'snarkjs';
import { afterAll, describe, expect, test } from 'vitest';
import { BULK_BACKENDS, bulkOn, eachBulkCurve } from '../../../support/bulk.js';
import { shapes } from '../../../support/circuits/files.js';
import { container, sectionsOf, writeKey, writeWitness } from '../../../support/circuits/setup.js';
import { below, readVector, sample, vectorTest } from '../../../support/index.js';
import { chainFiles, inChunks, watchingWorkers } from '../../../support/prover.js';

afterAll(() => Promise.all([globalThis.curve_bn128?.terminate(), globalThis.curve_bls12381?.terminate()]));

const accepted = (key, { proof, inputs }) => snarkjs.groth16.verify(key, inputs, proof);

/** One proof from a new prover, and the key that verifies it. */
async function proveOnce(curve, key, wtns, workers) {
  const { proveWitness, verificationKey, close } = await prover(curve, { key, workers });
  return { ...(await proveWitness(wtns).finally(close)), verificationKey };
}

/** Constraints of a few terms each, whose products are new variables. Values and coefficients are often 0, 1 or −1. */
function systems({ Fr }) {
  const scalar = fc.oneof(fc.constantFrom(0n, 1n, Fr.order - 1n), below(Fr.order));
  const terms = fc.array(fc.tuple(fc.nat(), scalar), { maxLength: 4 });
  const constraints = fc.array(fc.tuple(terms, terms), { maxLength: 40, size: 'max' });
  return fc.tuple(fc.array(scalar, { maxLength: 3 }), fc.nat(), constraints).map(([given, publicCount, rows]) => {
    const [witness, list] = [[1n, ...given], []];
    for (const [row, sides] of rows.entries()) {
      const [a, b] = sides.map((side, matrix) => {
        const entries = side.map(([pick, coefficient]) => [matrix, row, pick % witness.length, coefficient]);
        list.push(...entries);
        return entries.reduce((sum, [, , variable, coefficient]) => sum + coefficient * witness[variable], 0n);
      });
      list.push([2, row, witness.push(Fr.mul(a, b)) - 1, 1n]);
    }
    const counts = { variableCount: witness.length, inputCount: publicCount % witness.length };
    return { system: { ...counts, constraintCount: rows.length, entries: () => list.toReversed() }, witness };
  });
}

eachBulkCurve((curve) => {
  const folder = `groth16/snarkjs/${curve.name === 'bn254' ? 'bn128' : 'bls12381'}-poseidon`;

  vectorTest(`${folder}/circuit.zkey`, async (key) => {
    const [wtns, expectedKey, expectedInputs, theirs] = [
      'witness.wtns',
      'verification_key.json',
      'public.json',
      'proof.json',
    ].map((name) => readVector(`${folder}/${name}`));
    for (const workers of [0, 2]) {
      const result = await proveOnce(curve, key, wtns, workers);
      expect(JSON.stringify(result.verificationKey)).toBe(JSON.stringify(expectedKey));
      expect(result.inputs).toEqual(expectedInputs);
      expect(Object.keys(result.proof)).toEqual(Object.keys(theirs));
      expect(await accepted(expectedKey, result)).toBe(true);
    }
    const verifier = groth16(curve, key, { allowUnsafeKey: true });
    expect([expectedInputs, ['1']].map((inputs) => verifier.verify(theirs, inputs))).toEqual([true, false]);
  });

  test('random systems, down to one with no constraint', async () => {
    const smallest = { variableCount: 1, inputCount: 0, constraintCount: 0, entries: () => [] };
    for (const { system, witness } of [{ system: smallest, witness: [1n] }, ...sample(systems(curve), 5)]) {
      const result = await proveOnce(curve, writeKey(curve, system), writeWitness(curve, witness), 0);
      expect(result.inputs).toEqual(witness.slice(1, system.inputCount + 1).map(String));
      expect(await accepted(result.verificationKey, result)).toBe(true);
    }
  });

  test("a circuit's witness is the file that snarkjs computes, and each library proves with the key", async () => {
    const { wasm, zkey, signals } = await shapes(curve.name);
    const { prove, witness, verificationKey } = await prover(curve, {
      key: readFileSync(zkey),
      circuit: readFileSync(wasm),
      workers: 0,
    });
    const theirs = { type: 'mem' };
    // snarkjs takes a bus only as the list of its values.
    const flat = { ...signals, segment: [1, 2, 3, 4, 5, 6], grid: [7, 8, 9, 10, 11, 12, 13, 14] };
    await snarkjs.wtns.calculate(flat, wasm, theirs);
    expect(await witness(signals)).toEqual(new Uint8Array(theirs.data));
    expect(verificationKey).toEqual(await snarkjs.zKey.exportVerificationKey(zkey));
    const ours = await prove(signals);
    expect(await accepted(verificationKey, ours)).toBe(true);
    const { proof, publicSignals } = await snarkjs.groth16.prove(zkey, theirs);
    expect(groth16(curve, readFileSync(zkey)).verify(proof, ours.inputs)).toBe(true);
    expect(publicSignals).toEqual(ours.inputs);
  });
});

describe('however the work is shared', () => {
  const curve = bulkOn(BULK_BACKENDS[0], 'bn254');
  const { key, wtns, inputs } = chainFiles(bn254, 2048);

  test.each([
    [1, 1],
    [2, 2],
    [3, 3],
    [4, 4],
    [256, 8],
  ])('with at most %i workers, of which %i start', (most, started) =>
    watchingWorkers(async (workers) => {
      const result = await proveOnce(curve, key, wtns, most);
      expect(workers).toHaveLength(started);
      expect(result.inputs).toEqual(inputs);
      expect(await accepted(result.verificationKey, result)).toBe(true);
    }),
  );

  test('sections may come in any order, with others among them, in chunks of any size', async () => {
    const reordered = (kind, file) => container(kind, [[40, Uint8Array.of(1)], ...sectionsOf(file).reverse()]);
    const result = await proveOnce(
      curve,
      inChunks(reordered('zkey', key), 997),
      inChunks(reordered('wtns', wtns), 7),
      2,
    );
    expect(groth16(curve, reordered('zkey', key)).verify(result)).toBe(true);
    expect(await accepted(result.verificationKey, result)).toBe(true);
  });
});

test('each proof has its own blinding, in both of its degrees of freedom', async () => {
  const { key, wtns } = chainFiles(bn254, 8);
  const { proveWitness } = await prover(bn254, { key, workers: 0 });
  const proofs = await Promise.all([0, 1, 2].map(async () => (await proveWitness(wtns)).proof));
  // If A and B were only scaled against each other, C would stay the same.
  for (const name of ['pi_a', 'pi_b', 'pi_c']) expect(new Set(proofs.map((proof) => `${proof[name]}`)).size).toBe(3);
});

import { groth16 } from 'optate/groth16';
import { expect } from 'vitest';
import { bytes, eachCurve, expectError, readVector, vectorTest } from '../support/index.js';

const SNARKJS = {
  bn254: ['bn128-poseidon', 'bn128-iden3-authv2', 'bn128-sudoku'],
  bls12_381: ['bls12381-poseidon', 'bls12381-garaga'],
};

eachCurve((curve) => {
  const { G1, G2, Fr } = curve;
  const size = curve.Fp.toBytes(0n).length;

  /** Replacing any one of the named points by another valid one, or changing any one input, makes a valid proof fail. */
  function checkJson(key, proof, inputs, fields, write, options) {
    const { verify, verifyBatch } = groth16(curve, key, options);
    expect([
      verify(proof, inputs),
      verifyBatch([
        { proof, inputs },
        { proof, inputs },
      ]),
    ]).toEqual([true, true]);
    for (const [i, field] of fields.entries())
      expect(verify({ ...proof, [field]: write((i === 1 ? G2 : G1).random().toAffine()) }, inputs)).toBe(false);
    for (const [name, value] of Object.entries(inputs)) {
      expect(verify(proof, Object.assign(structuredClone(inputs), { [name]: Fr.add(BigInt(value), 1n) }))).toBe(false);
    }
  }

  /** The same for bytes. The inputs are the last `inputCount` words. */
  function checkBinary({ verify, inputCount }, proof, inputs, format) {
    expect(verify(proof, inputs)).toBe(true);
    for (const [offset, group] of [
      [0, G1],
      [size, G2],
      [3 * size, G1],
    ]) {
      const changed = bytes(proof);
      changed.set(group.random().toBytes({ format }), offset);
      expect(verify(changed, inputs)).toBe(false);
    }
    for (let i = 0; i < inputCount; i++)
      expect(verify(proof, inputs.with(-32 * i - 16, inputs.at(-32 * i - 16) ^ 1))).toBe(false);
  }

  for (const folder of SNARKJS[curve.name]) {
    vectorTest(`groth16/snarkjs/${folder}/verification_key.json`, (key) => {
      const [proof, inputs] = ['proof', 'public'].map((name) => readVector(`groth16/snarkjs/${folder}/${name}.json`));
      const allowUnsafeKey = folder === 'bn128-poseidon';
      if (allowUnsafeKey) expectError(() => groth16(curve, key), 'unsafe-key');
      const write = ({ x, y }) =>
        typeof x === 'bigint'
          ? [x, y, 1]
          : [
              [x.c0, x.c1],
              [y.c0, y.c1],
              [1, 0],
            ];
      checkJson(key, proof, inputs, ['pi_a', 'pi_b', 'pi_c'], write, { allowUnsafeKey });

      const changes = ['vk_beta_2', 'vk_gamma_2', 'vk_delta_2'].map((field) => ({
        [field]: write(G2.random().toAffine()),
      }));
      changes.push(
        { vk_alpha_1: write(G1.random().toAffine()) },
        { IC: key.IC.with(0, write(G1.random().toAffine())) },
      );
      for (const change of changes)
        expect(groth16(curve, { ...key, ...change }, { allowUnsafeKey }).verify(proof, inputs)).toBe(false);
    });
  }

  vectorTest('groth16/arkworks/prepared.json', (cases) => {
    const ours = cases.filter((item) => item.curve === curve.name.replace('_', ''));
    expect(ours).toHaveLength(2);
    for (const { proof, inputs, ...key } of ours)
      checkBinary(groth16(curve, key, { format: 'arkworks' }), proof, bytes(inputs), 'arkworks');
  });

  if (curve.name === 'bls12_381') {
    return vectorTest('groth16/gnark/bls12381-bellman.json', (cases) => {
      expect(cases).toHaveLength(12);
      for (const { vk, proof, inputs, valid } of cases) {
        const verifier = groth16(curve, vk, { format: 'gnark' });
        if (valid) checkBinary(verifier, proof, bytes(inputs), 'gnark');
        else if (inputs.length === 64 * verifier.inputCount) expect(verifier.verify(proof, inputs)).toBe(false);
        else expectError(() => verifier.verify(proof, inputs), 'length', 'inputs');
      }
    });
  }

  vectorTest('groth16/gnark/bn254-json/vk.json', (key) => {
    const [proof, inputs] = ['proof', 'public'].map((name) => readVector(`groth16/gnark/bn254-json/${name}.json`));
    const half = (c) => (typeof c === 'bigint' ? c : { A0: c.c0, A1: c.c1 });
    checkJson(key, proof, inputs, ['Ar', 'Bs', 'Krs'], ({ x, y }) => ({ X: half(x), Y: half(y) }));
    const { verify } = groth16(curve, key, { format: 'gnark' });
    expect([verify(proof, Object.values(inputs)), verify(proof, Object.values(inputs).reverse())]).toEqual([
      true,
      false,
    ]);
    expectError(() => verify({ ...proof, Commitments: [proof.Ar] }, inputs), 'unsupported', 'commitments');
    expectError(() => verify({ ...proof, CommitmentPok: proof.Ar }, inputs), 'unsupported', 'commitments');
    expectError(() => groth16(curve, { ...key, PublicAndCommitmentCommitted: [[]] }), 'unsupported', 'commitments');
  });

  vectorTest('groth16/gnark/bn254-binary.json', ({ vk, proof, public_witness }) =>
    checkBinary(groth16(curve, bytes(vk), { format: 'gnark' }), proof, bytes(public_witness), 'gnark'),
  );

  vectorTest('groth16/arkworks/bn254.json', ({ vk, proof, inputs }) => {
    const verifier = groth16(curve, vk, { format: 'arkworks' });
    checkBinary(verifier, proof, bytes(inputs.join('')), 'arkworks');
    expect(verifier.verify(proof, inputs.map(bytes))).toBe(true);
  });
}, Object.keys(SNARKJS));

import { bls12_381, bn254, bn256 } from 'optate';
import { precompiles } from 'optate/evm';
import { groth16 } from 'optate/groth16';
import * as snarkjs from 'snarkjs';
import { encodeFunctionData, parseAbi } from 'viem';
import { afterAll, describe, expect, test } from 'vitest';
import { binary, simulate, snarkjsJson } from '../../support/groth16.js';
import { eachCurve, expectError, hex } from '../../support/index.js';
import { curvePoint } from '../../support/outsiders.js';

afterAll(() => Promise.all([globalThis.curve_bn128?.terminate(), globalThis.curve_bls12381?.terminate()]));

const BINARY = ['gnark', 'arkworks'].flatMap((format) => [true, false].map((compressed) => ({ format, compressed })));

eachCurve(
  (curve) => {
    const r = curve.Fr.order;
    const other = curve.name === 'bn254' ? bls12_381 : bn254;
    const { key, prove } = simulate(curve, 3);
    const inputs = [5n, r - 1n, 2n ** 200n + 1n];
    const [vk, proof] = [snarkjsJson.key(key), snarkjsJson.proof(prove(inputs))];
    const { verify, verifyBatch } = groth16(curve, vk);

    test('snarkjs agrees on a right and a wrong proof', async () => {
      for (const list of [inputs, inputs.with(0, 6n)]) {
        expect([verify(proof, list), await snarkjs.groth16.verify(vk, list.map(String), proof)]).toEqual([
          list === inputs,
          list === inputs,
        ]);
      }
    });

    test('inputs are exactly the right number of integers below r', () => {
      expect(verify(proof, [5, `${r - 1n}`, `0X${inputs[2].toString(16).toUpperCase()}`])).toBe(true);

      for (const list of [inputs.slice(0, 2), [...inputs, 0n], [], null])
        expectError(() => verify(proof, list), 'length', "key's 3 inputs");
      for (const first of [5n + r, 5n - r, '-5'])
        expectError(() => verify(proof, inputs.with(0, first)), 'range', 'inputs[0]');
      for (const first of [2 ** 53, 5.5, true, null, [5]])
        expectError(() => verify(proof, inputs.with(0, first)), 'argument', 'inputs[0]');
      for (const first of ['', '0x', '5e0', '0b101', 'ff', '5 5'])
        expectError(() => verify(proof, inputs.with(0, first)), 'encoding', 'inputs[0]');
      expectError(() => verify(proof, { ...inputs }), 'argument', 'an array');
    });

    test("only gnark's keys take its JSON witness, whose values count by position", () => {
      const gnark = groth16(curve, binary('gnark', true).key(key), { format: 'gnark' });
      expect(gnark.verify(proof, { x: 5, rest: [{ y: -1 }, inputs[2]] })).toBe(true);
      expectError(() => gnark.verify(proof, { x: 5, y: -65_536, z: 1 }), 'range');
      expectError(() => gnark.verify(proof, { 1: 5, 0: 1, 2: 3 }), 'argument', 'numeric key');
      expectError(() => gnark.verify(proof, '{"x": 4, "y": {"x": "}"}, "\\u0078": 5}'), 'encoding', 'twice');
    });

    test('a bare JSON number is read exactly or refused', () => {
      expect(verify(proof, `[5.0, ${inputs[1]}, ${inputs[2]}]`)).toBe(true);
      expect(verify(proof, `[5, ${inputs[1]}, ${inputs[2] - 1n}]`)).toBe(false);
      for (const first of ['5.0000000000000000001', '5e0', '1e-400'])
        expectError(() => verify(proof, `[${first}, 1, 1]`), 'encoding', 'inputs[0]');
    });

    test("rapidsnark's files load: trailing NULs, no curve, and null for no inputs", () => {
      const empty = simulate(curve, 0);
      const file = (json) => Buffer.from(`${JSON.stringify(json)}\0\0\0`);
      const verifier = groth16(curve, file(snarkjsJson.key(empty.key)));
      const bare = { ...snarkjsJson.proof(empty.prove([])), curve: undefined };
      expect([
        verifier.verify(file(bare), file(null)),
        verifier.verify(bare, null),
        verifier.verify(bare, []),
        verifier.verify(proof, []),
      ]).toEqual([true, true, true, false]);
    });

    test('a key that allows forgery is refused unless allowed', () => {
      const weak = simulate(curve, 1, true).key;
      const forged = snarkjsJson.proof({ a: weak.alpha, b: weak.beta, c: weak.ic[0].add(weak.ic[1].mul(7n)).neg() });
      expect(groth16(curve, snarkjsJson.key(weak), { allowUnsafeKey: true }).verify(forged, [7])).toBe(true);
      const zero = [
        [0, 0],
        [1, 0],
        [0, 0],
      ];
      const keys = [
        snarkjsJson.key(weak),
        snarkjsJson.key({ ...key, delta: key.gamma.neg() }),
        { ...vk, vk_alpha_1: [0, 1, 0] },
      ];
      for (const unsafe of [...keys, ...['beta', 'gamma', 'delta'].map((name) => ({ ...vk, [`vk_${name}_2`]: zero }))])
        expectError(() => groth16(curve, unsafe), 'unsafe-key');
    });

    test('a malformed proof throws, and names its field', () => {
      const [[x, y], [xs, ys, zs], outsider] = [proof.pi_a, proof.pi_b, curvePoint(curve, 'G2')];
      const cases = [
        [{ pi_a: [x, BigInt(y) + 1n, 1] }, 'not-on-curve', 'proof.pi_a'],
        [{ pi_c: [BigInt(x) + curve.Fp.order, y, 1] }, 'range', 'proof.pi_c'],
        [{ pi_a: [x, y, 2] }, 'encoding', 'proof.pi_a[2]'],
        [{ pi_b: [xs.toReversed(), ys.toReversed(), zs] }, 'not-on-curve', /pi_b.*swapped/],
        [{ pi_b: [...[outsider.x, outsider.y].map(Object.values), zs] }, 'not-in-subgroup', 'proof.pi_b'],
        [{ protocol: { toString: 1 } }, 'argument', 'proof.protocol'],
        [{ curve: 5 }, 'argument', 'proof.curve'],
        [{ pi_c: undefined }, 'argument', 'proof.pi_c'],
      ];
      for (const [change, code, message] of cases)
        expectError(() => verify({ ...proof, ...change }, inputs), code, message);
      expectError(() => groth16(curve, { ...vk, nPublic: 2 }), 'length', 'IC');
      expectError(() => verify('{"pi_a":\n\n]', inputs), 'encoding', 'JSON');
      expectError(() => verify(inputs, proof), 'argument', 'proof');
      expectError(() => verify(vk, inputs), 'argument', 'got a key');
      expectError(() => verify(proof, proof), 'argument', 'got a proof');
    });

    test('PLONK, and another curve, are refused by name', () => {
      expectError(() => verify({ A: proof.pi_a, protocol: 'plonk' }, inputs), 'unsupported', 'PLONK proof');
      expectError(() => groth16(curve, { protocol: 'fflonk' }), 'unsupported', 'FFLONK key');
      const foreign = simulate(other, 3);
      const message = `expected one for ${curve.name}, got one for ${other.name}`;
      for (const change of [{}, { curve: undefined }]) {
        expectError(() => groth16(curve, { ...snarkjsJson.key(foreign.key), ...change }), 'curve-mismatch', message);
        expectError(
          () => verify({ ...snarkjsJson.proof(foreign.prove(inputs)), ...change }, inputs),
          'curve-mismatch',
          message,
        );
      }
      for (const { format, compressed } of BINARY) {
        const write = binary(format, compressed);
        expectError(() => groth16(curve, write.key(foreign.key), { format }), 'curve-mismatch', message);
        expectError(
          () => groth16(curve, vk, { format }).verify(write.proof(foreign.prove(inputs)), inputs),
          'curve-mismatch',
          message,
        );
      }
      expectError(() => groth16(bn256, vk), 'curve-mismatch');
    });

    test('a batch is valid only if every proof is, even when errors cancel', () => {
      const proofs = Array.from({ length: 40 }, (_, i) => prove(inputs.with(0, BigInt(i))));
      const items = proofs.map((item, i) => ({ proof: snarkjsJson.proof(item), inputs: inputs.with(0, i) }));
      expect([verifyBatch(items), verifyBatch(items.slice(0, 1)), verifyBatch([])]).toEqual([true, true, false]);
      for (const i of [0, 39])
        expect(verifyBatch(items.with(i, { ...items[i], inputs: inputs.with(0, 99) }))).toBe(false);
      const error = curve.G1.random();
      const shifted = [error, error.neg()].map((shift, i) => ({
        ...items[i],
        proof: snarkjsJson.proof({ ...proofs[i], c: proofs[i].c.add(shift) }),
      }));
      const exchanged = [0, 1].map((i) => ({ ...items[i], inputs: items[1 - i].inputs }));
      expect([verifyBatch(shifted), verifyBatch(exchanged)]).toEqual([false, false]);
      expectError(() => verifyBatch(items.with(7, { proof, inputs: [] })), 'length', 'items[7].inputs');
    });

    test('a batch decodes its points together, in any layouts, and names the first bad one', () => {
      const batches = [];
      const watched = (name) => ({
        ...curve[name],
        fromBytesBatch(list, options) {
          const points = curve[name].fromBytesBatch(list, options);
          batches.push(`${points.length} of ${name}`);
          return points;
        },
      });
      const options = { format: 'gnark' };
      const verifier = groth16({ ...curve, G1: watched('G1'), G2: watched('G2') }, vk, options);
      const writers = [snarkjsJson.proof, binary('gnark', true).proof, binary('gnark', false).proof];
      const items = Array.from({ length: 75 }, (_, i) => ({ proof: writers[i % 3](prove(inputs)), inputs }));
      expect(verifier.verifyBatch(items)).toBe(true);
      // Each of gnark's proofs has a fourth point.
      expect(batches).toEqual(['200 of G1', '75 of G2']);

      const { x, y } = curvePoint(curve, 'G2');
      const [ax, ay] = proof.pi_a.map(BigInt);
      for (const [change, code, field] of [
        [{ pi_b: [x, y].map(({ c0, c1 }) => [c0, c1]) }, 'not-in-subgroup', 'pi_b'],
        [{ pi_a: [0n, 0n, 1n] }, 'not-on-curve', 'pi_a'],
        [{ pi_a: [ax + 2n ** 384n, ay] }, 'range', 'pi_a'],
      ]) {
        const spoilt = items.with(40, { proof: { ...proof, ...change }, inputs });
        for (const list of [spoilt, spoilt.with(60, null)]) {
          expectError(() => verifier.verifyBatch(list), code, `items[40].proof.${field}`);
        }
      }
    });

    describe.each(BINARY)('$format, compressed: $compressed', ({ format, compressed }) => {
      const write = binary(format, compressed);
      const [keyBytes, proofBytes, inputBytes] = [write.key(key), write.proof(prove(inputs)), write.inputs(inputs)];
      const verifier = groth16(curve, keyBytes, { format });

      test('reads bytes and hex, with or without a header on the inputs', () => {
        for (const given of [inputBytes, inputBytes.subarray(-96), `0x${hex(inputBytes)}`, inputs])
          expect(verifier.verify(hex(proofBytes), given)).toBe(true);
        expect(verifier.verify(proofBytes, write.inputs(inputs.with(1, 0n)))).toBe(false);
        expectError(() => verifier.verify(proofBytes, write.inputs(inputs.with(1, r))), 'range', 'inputs[1]');
      });

      test('refuses other lengths, huge counts and an unnamed format', () => {
        for (const resize of [(bytes) => bytes.subarray(0, -1), (bytes) => Buffer.concat([bytes, Buffer.of(0)])]) {
          expectError(() => groth16(curve, resize(keyBytes), { format }), 'length');
          expectError(() => verifier.verify(resize(proofBytes), inputs), 'length');
          expectError(() => verifier.verify(proofBytes, resize(inputBytes)), 'length');
        }
        const size = key.alpha.toBytes({ compressed }).length;
        const offset = (format === 'gnark' ? 9 : 7) * size;
        expectError(() => groth16(curve, Buffer.from(keyBytes).fill(0xff, offset, offset + 4), { format }), 'length');
        expectError(() => groth16(curve, Buffer.from(keyBytes).fill(0x99, 0, 4)), 'argument', 'format');
        if (format === 'arkworks')
          return expectError(
            () => groth16(curve, binary('gnark', compressed).key(key), { format }),
            'length',
            'gnark format',
          );

        const committed = Buffer.concat([
          proofBytes.subarray(0, 4 * size),
          Buffer.of(0, 0, 0, 1),
          proofBytes.subarray(0, size),
          proofBytes.subarray(0, size),
        ]);
        expectError(() => verifier.verify(committed, inputs), 'unsupported', 'commitments');
        expectError(() => groth16(curve, keyBytes.with(-5, 1), { format }), 'unsupported', 'commitments');
        expectError(() => verifier.verify(proofBytes, inputBytes.with(7, 1)), 'argument', 'public witness');
      });
    });
  },
  ['bn254', 'bls12_381'],
);

describe('Solidity calldata', () => {
  const { key, prove } = simulate(bn254, 2);
  const inputs = [3n, 2n ** 250n];
  const proof = snarkjsJson.proof(prove(inputs));
  const { toCalldata, fromCalldata } = groth16(bn254, snarkjsJson.key(key));
  const calldata = toCalldata(proof, inputs);

  test("equals snarkjs's, and comes back from arguments, text and ABI bytes", async () => {
    const text = await snarkjs.groth16.exportSolidityCallData(proof, inputs.map(String));
    expect(calldata).toEqual(JSON.parse(`[${text}]`));
    const data = encodeFunctionData({
      abi: parseAbi(['function verifyProof(uint[2] a, uint[2][2] b, uint[2] c, uint[2] x)']),
      args: calldata,
    });
    for (const given of [calldata, text, JSON.stringify(calldata), data, Buffer.from(data.slice(10), 'hex')])
      expect(fromCalldata(given)).toEqual({ proof, inputs });
  });

  test("passes a verifier contract's pairing check", () => {
    const [a, b, c] = calldata.map((words) =>
      words
        .flat()
        .map((word) => word.slice(2))
        .join(''),
    );
    const evm = (point) => point.toHex({ format: 'evm' });
    const sum = key.ic[0].add(bn254.G1.msm(key.ic.slice(1), inputs));
    const input =
      a + b + evm(key.alpha.neg()) + evm(key.beta) + evm(sum.neg()) + evm(key.gamma) + c + evm(key.delta.neg());
    expect(precompiles({ bn254 }).run(8, input).at(-1)).toBe(1);
  });

  test("says when B's halves were not swapped", () => {
    expectError(() => fromCalldata(calldata.with(1, proof.pi_b.slice(0, 2))), 'not-on-curve', /calldata: b.*swapped/);
    expectError(() => fromCalldata(calldata.with(3, [1])), 'length', 'inputs');
    expectError(() => fromCalldata(calldata.with(0, [2n ** 256n + BigInt(calldata[0][0]), calldata[0][1]])), 'range');
    expectError(
      () => groth16(bls12_381, snarkjsJson.key(simulate(bls12_381, 0).key)).fromCalldata(calldata),
      'unsupported',
    );
  });
});

import { Common, Hardfork, Mainnet } from '@ethereumjs/common';
import { EVM, getActivePrecompiles, RustBN254 } from '@ethereumjs/evm';
import { sha256 } from '@noble/hashes/sha2.js';
import fc from 'fast-check';
import { precompiles } from 'optate/evm';
import { initRustBN } from 'rustbn-wasm';
import { expect, test } from 'vitest';
import { bigEndian, hex } from '../../../support/index.js';
import { byteChange, changed, join } from '../support/bytes.js';
import { edgeInteger, edgeScalar } from '../support/edges.js';
import { agreed, everywhere, fuzz, outcome } from '../support/harness.js';
import { encodings } from '../support/points.js';

const LAYOUT = { format: 'evm', compressed: false };
const [bns, blss] = [everywhere('bn254'), everywhere('bls12_381')];
const ours = bns.map((bn254, i) => precompiles({ bn254, bls12_381: blss[i] }));

// Its precompiles run on Parity's bn for BN254, and on noble for BLS12-381.
const common = new Common({ chain: Mainnet, hardfork: Hardfork.Prague });
const evm = new EVM({ common, bn254: new RustBN254(await initRustBN()) });

async function theirs(address, data) {
  const precompile = getActivePrecompiles(common).get(hex(bigEndian(address, 20)));
  const result = await precompile({ data, gasLimit: 10n ** 9n, common, _EVM: evm });
  return result.exceptionError ? undefined : { output: hex(result.returnValue), gas: result.executionGasUsed };
}

const joined = (parts) => join(...parts.flat());

function inputs(curve, width) {
  const point = (group) => encodings(curve, group, LAYOUT);
  const scalar = edgeScalar(curve).map((k) => bigEndian(k, 32));
  const element = edgeInteger(curve.Fp.order).map((c) => bigEndian(c, width));
  const change = byteChange({ width, modulus: curve.Fp.order });
  const damaged = (parts) => fc.oneof(parts.map(joined), changed(parts.map(joined), change, 1));
  const cancelling = edgeScalar(curve).map((k) => {
    const [P, Q] = [curve.G1.generator, curve.G2.generator];
    return [P.mul(k), Q, P.neg(), Q.mul(k)].map((member) => member.toBytes(LAYOUT));
  });
  return {
    add: (group) =>
      damaged(
        fc.oneof(
          fc.tuple(point(group), point(group)),
          point(group).map((P) => [P, P]),
        ),
      ),
    mul: (group, maxLength) => damaged(fc.array(fc.tuple(point(group), scalar), { minLength: 1, maxLength })),
    pairing: damaged(fc.oneof(cancelling, fc.array(fc.tuple(point('G1'), point('G2')), { maxLength: 2 }))),
    map: (degree) => damaged(fc.tuple(...Array(degree).fill(element))),
  };
}

const [bn, bls] = [inputs(bns[0], 32), inputs(blss[0], 64)];
const ALL = ['accepted', 'range', 'not-on-curve', 'length', 'not-in-subgroup'];

test.each([
  ['0x06', 60, ALL.slice(0, 3), bn.add('G1')],
  ['0x07', 40, ALL.slice(0, 3), bn.mul('G1', 1)],
  ['0x08', 15, ALL, bn.pairing],
  ['0x0b', 40, ALL.slice(0, 4), bls.add('G1')],
  ['0x0c', 15, ALL, bls.mul('G1', 3)],
  ['0x0d', 30, ALL.slice(0, 4), bls.add('G2')],
  ['0x0e', 10, ALL, bls.mul('G2', 2)],
  ['0x0f', 10, ALL, bls.pairing],
  ['0x10', 20, ['accepted', 'range', 'length'], bls.map(1)],
  ['0x11', 10, ['accepted', 'range', 'length'], bls.map(2)],
])('%s has the output, the gas and the failures of @ethereumjs/evm', (address, runs, outcomes, arbitrary) =>
  fuzz(runs, outcomes, arbitrary, async (input) => {
    const result = agreed(ours, ({ run, gas }) => ({ gas: gas(address, input), output: hex(run(address, input)) }));
    expect(result.value).toEqual(await theirs(Number(address), input));
    return outcome(result);
  }),
);

test('0x0a opens a constant polynomial at any z below r, to its value alone', () => {
  const [{ Fr, Fp, G1 }] = blss;
  const opening = (z, y) => {
    const commitment = G1.generator.mul(y).toBytes();
    return join(sha256(commitment).with(0, 1), bigEndian(z, 32), Fr.toBytes(y), commitment, G1.identity.toBytes());
  };
  const valid = fc.tuple(edgeScalar(blss[0]), edgeScalar(blss[0])).map(([z, y]) => opening(z % Fr.order, y % Fr.order));
  const change = fc.oneof(
    byteChange({ width: 32, modulus: Fr.order }),
    byteChange({ width: 48, modulus: Fp.order }),
    encodings(blss[0], 'G1', { format: 'zcash', compressed: true }).map(
      (proof) => (input) => join(input.subarray(0, 144), proof),
    ),
  );
  const outcomes = ['accepted', 'argument', 'length', 'range', 'encoding', 'not-in-subgroup'];
  return fuzz(60, outcomes, changed(valid, change), (input) => {
    const result = agreed(ours, ({ run }) => hex(run(0x0a, input)));
    const [z, y] = [32, 64].map((at) => BigInt(`0x0${hex(input.subarray(at, at + 32))}`));
    const isValid = z < Fr.order && y < Fr.order && hex(opening(z, y)) === hex(input);
    expect(result.value).toBe(isValid ? hex(bigEndian(4096, 32)) + Fr.order.toString(16) : undefined);
    return outcome(result);
  });
});

import { Common, Hardfork, Mainnet } from '@ethereumjs/common';
import { createEVM, EVM } from '@ethereumjs/evm';
import { createAddressFromString } from '@ethereumjs/util';
import { bls12_381, bn254 } from 'optate';
import { precompiles } from 'optate/evm';
import { describe, expect, test } from 'vitest';
import { BACKENDS, bytes, expectError, hex, on, readVector, vectorTest } from '../../support/index.js';
import { curvePoint } from '../../support/outsiders.js';

const EIP2537 = [
  [0x0b, 'add_G1', 'blsG1Add'],
  [0x0c, 'msm_G1', 'blsG1MultiExp'],
  [0x0c, 'mul_G1', 'blsG1Mul'],
  [0x0d, 'add_G2', 'blsG2Add'],
  [0x0e, 'msm_G2', 'blsG2MultiExp'],
  [0x0e, 'mul_G2', 'blsG2Mul'],
  [0x0f, 'pairing_check', 'blsPairing'],
  [0x10, 'map_fp_to_G1', 'blsMapG1'],
  [0x11, 'map_fp2_to_G2', 'blsMapG2'],
];
const FILES = [
  [0x06, 'eip196-197/bn256Add'],
  [0x07, 'eip196-197/bn256ScalarMul'],
  [0x08, 'eip196-197/bn256Pairing'],
  [0x0a, 'kzg/pointEvaluation'],
  ...EIP2537.flatMap(([address, eip, geth]) =>
    [`eip/${eip}_bls`, `eip/fail-${eip}_bls`, `geth/${geth}`, `geth/fail-${geth}`].map((file) => [
      address,
      `eip2537/${file}`,
    ]),
  ),
].filter(([, file]) => file !== 'eip2537/eip/msm_G2_bls');
const CODES = [
  [/length/, 'length'],
  [/subgroup/, 'not-in-subgroup'],
  [/not on curve/, 'not-on-curve'],
  [/top bytes|encoding/, 'range'],
];

const words = (...values) => values.map((value) => value.toString(16).padStart(64, '0')).join('');
const p = bn254.Fp.order;
const [g1, g2] = [words(1n, 2n), bn254.G2.generator.toHex({ format: 'evm' })];
const { x, y } = bn254.G2.generator.toAffine();
const outsider = curvePoint(bn254, 'G2');

/** The failing cases of EIP-196 and EIP-197. */
const BN254_FAILURES = [
  [0x06, words(1n, 3n) + g1, 'not-on-curve'],
  [0x06, g1 + words(0n, 1n), 'not-on-curve'],
  [0x06, words(1n), 'not-on-curve'],
  [0x06, words(1n + p, 2n) + g1, 'range'],
  [0x06, g1 + words(1n, 2n + p), 'range'],
  [0x06, words(p, 0n), 'range'],
  [0x07, words(1n, 3n, 0n), 'not-on-curve'],
  [0x07, words(1n + p, 2n, 1n), 'range'],
  [0x08, (g1 + g2).slice(2), 'length'],
  [0x08, `${g1}${g2}00`, 'length'],
  [0x08, words(1n, 3n) + g2, 'not-on-curve'],
  [0x08, words(1n, 3n, 0n, 0n, 0n, 0n), 'not-on-curve'],
  [0x08, g1 + words(x.c0, x.c1, y.c0, y.c1), 'not-on-curve'],
  [0x08, g1 + words(x.c1 + p, x.c0, y.c1, y.c0), 'range'],
  [0x08, g1 + words(x.c1, x.c0, y.c1, y.c0 + p), 'range'],
  ...[g1, words(0n, 0n)].map((first) => [
    0x08,
    g1 + g2 + first + words(outsider.x.c1, outsider.x.c0, outsider.y.c1, outsider.y.c0),
    'not-in-subgroup',
  ]),
];

describe.each(BACKENDS)('on %s', (backend) => {
  const { run, gas } = precompiles({ bn254: on(backend, 'bn254'), bls12_381: on(backend, 'bls12_381') });

  for (const [address, file] of FILES) {
    vectorTest(`${file}.json`, (cases) => {
      expect(cases.length).toBeGreaterThan(0);
      for (const { Name, Input, Expected, Gas, ExpectedError } of cases) {
        if (ExpectedError)
          expectError(() => run(address, Input), CODES.find(([pattern]) => pattern.test(ExpectedError))[1]);
        else expect([hex(run(address, bytes(Input))), gas(address, Input)], Name).toEqual([Expected, BigInt(Gas)]);
      }
    });
  }

  test("BN254's failing cases fail", () => {
    for (const [address, input, code] of BN254_FAILURES)
      expectError(() => run(address, input), code, `precompile 0x0${address}: input`);
  });

  vectorTest(
    'kzg/pointEvaluation.json',
    ([{ Input }]) => {
      const input = bytes(Input);
      for (const i of [0, 31, 63, 95]) expectError(() => run(0x0a, input.with(i, input[i] ^ 1)), 'argument');
      expectError(() => run(0x0a, Input.slice(0, -96) + bls12_381.G1.generator.toHex()), 'argument', 'valid proof');
      expectError(() => run(0x0a, input.with(32, 0xff)), 'range');
      for (const other of [Input.slice(2), `${Input}00`]) expectError(() => run(0x0a, other), 'length');
    },
    'point evaluation fails on any change',
  );
});

test('an address is an integer, hex or bytes, and only given curves have theirs', () => {
  const { run, gas } = precompiles({ bn254 });
  for (const address of [6, 6n, '0x06', `0x${'6'.padStart(40, '0')}`, new Uint8Array(20).with(19, 6)])
    expect(hex(run(address, g1))).toBe(g1);
  for (const address of [5, 9, 0x0b, -6, 2n ** 64n + 6n, new Uint8Array(20).fill(6)])
    expectError(() => gas(address, ''), 'unsupported');
  expectError(() => run('six', ''), 'argument');
  expectError(() => precompiles({ bn254: bls12_381 }), 'curve-mismatch');
});

describe('inside @ethereumjs/evm', async () => {
  const ours = precompiles({ bn254, bls12_381 });
  const adapters = ours.ethereumjs();
  const called = new Set();
  for (const adapter of Object.values(adapters)) {
    for (const [name, method] of Object.entries(adapter)) adapter[name] = (input) => called.add(name) && method(input);
  }
  const stock = await createEVM({ common: new Common({ chain: Mainnet, hardfork: Hardfork.Prague }) });
  const plugged = new EVM({
    common: stock.common,
    blockchain: stock.blockchain,
    stateManager: stock.stateManager,
    ...adapters,
  });
  const gasLimit = 1_000_000_000n;

  async function call(evm, address, input) {
    const { execResult } = await evm.runCall({
      to: createAddressFromString(`0x${address.toString(16).padStart(40, '0')}`),
      data: bytes(input),
      gasLimit,
    });
    return {
      failed: execResult.exceptionError !== undefined,
      output: hex(execResult.returnValue),
      gas: execResult.executionGasUsed,
    };
  }

  test("every plug-in point gives what the EVM's own code does, and our gas", async () => {
    const random = (group) => group.random().toHex({ format: 'evm' });
    const [{ G1, G2, Fp }, k] = [bls12_381, 'fe'.repeat(32)];
    const element = () => Fp.random().toString(16).padStart(128, '0');
    const cases = [
      [0x06, random(bn254.G1) + random(bn254.G1)],
      [0x06, ''],
      [0x07, random(bn254.G1) + k.slice(10)],
      [0x08, random(bn254.G1) + random(bn254.G2)],
      [0x08, ''],
      [0x0b, random(G1) + random(G1)],
      [0x0b, random(G1).repeat(2)],
      [0x0c, (random(G1) + k).repeat(3)],
      [0x0d, random(G2) + random(G2)],
      [0x0e, (random(G2) + k).repeat(2)],
      [0x0f, random(G1) + random(G2)],
      [0x10, element()],
      [0x11, element() + element()],
    ];
    for (const [address, input] of cases) {
      const expected = { failed: false, output: hex(ours.run(address, input)), gas: ours.gas(address, input) };
      expect([await call(plugged, address, input), await call(stock, address, input)]).toEqual([expected, expected]);
    }
    expect(called.size).toBe(10);
  });

  test('a failing call fails in both, and uses all its gas', async () => {
    for (const [address, input] of BN254_FAILURES) {
      for (const evm of [plugged, stock])
        expect(await call(evm, address, input), input).toEqual({ failed: true, output: '', gas: gasLimit });
    }
  });

  vectorTest(
    `${FILES[0][1]}.json`,
    async () => {
      for (const [address, file] of FILES.filter(([address]) => address !== 0x0a)) {
        for (const { Name, Input, Expected = '', Gas = gasLimit, ExpectedError } of readVector(`${file}.json`)) {
          expect(await call(plugged, address, Input), Name).toEqual({
            failed: Boolean(ExpectedError),
            output: Expected,
            gas: BigInt(Gas),
          });
        }
      }
    },
    'the public vectors pass through the adapters',
  );
});

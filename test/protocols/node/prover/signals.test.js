// Signals, and the ways in which a circuit refuses them.
import { readFileSync } from 'node:fs';
import { transformSync } from 'esbuild';
import fc from 'fast-check';
import { bn254 } from 'optate/bulk';
import { prover } from 'optate/prover';
import { afterAll, describe, expect, test } from 'vitest';
import { shapes } from '../../../support/circuits/files.js';
import { root, sample } from '../../../support/index.js';
import { expectRejection } from '../../../support/prover.js';

const { wasm, zkey, signals } = await shapes();
const r = bn254.Fr.order;
const without = (...names) => Object.fromEntries(Object.entries(signals).filter(([name]) => !names.includes(name)));
const withCorner = (value) => ({ ...signals, matrix: [value, 0, 0, 0, 0, 0] });

describe.each([0, 1])('with %i workers', async (workers) => {
  const { prove, witness, close } = await prover(bn254, {
    key: readFileSync(zkey),
    circuit: readFileSync(wasm),
    workers,
  });
  afterAll(close);

  test('a value may be written in any of the usual ways, and is taken modulo r', async () => {
    for (const [value, expected] of [
      ...[26n, 26, '26', '+26', ' 026 ', '0x1a', '0X1A', r + 26n, `${26n - r}`].map((form) => [form, 26n]),
      ...[-1n, -1, '-1', '-0x1', r - 1n].map((form) => [form, r - 1n]),
      [true, 1n],
      [false, 0n],
      [[[2 ** 53 - 1]], 2n ** 53n - 1n],
    ]) {
      const { inputs } = await prove({ ...signals, k: value, password: expected });
      expect(inputs[1]).toBe(`${expected}`);
    }
  });

  test('arrays and buses may be flat, and fields may be in any order or have their full names', async () => {
    const expected = await witness(signals);
    const { segment, ...others } = signals;
    for (const same of [
      { ...signals, matrix: signals.matrix.flat(), segment: [1, 2, 3, 4, 5, 6] },
      {
        ...signals,
        segment: {
          weights: [5, 6],
          ends: [
            { y: 2, x: 1 },
            { y: 4, x: 3 },
          ],
        },
      },
      { 'segment.weights': segment.weights, 'segment.ends': segment.ends, ...others },
    ])
      expect(await witness(same)).toEqual(expected);
  });

  test('signals are copied when the call is made', async () => {
    const given = structuredClone(signals);
    const result = witness(given);
    given.matrix[0][0] = 13;
    expect(await result).toEqual(await witness(signals));
  });

  test.each([
    [without('password'), 'argument', /24 values in all, got 23. Missing: 'password'$/],
    [without('k', 'segment'), 'argument', /Missing: 'k'; 'segment'$/],
    [{}, 'argument', /Missing: 'k'; 'segment'; 'grid'; 3 more$/],
    [
      without('aVeryLongSignalName'),
      'argument',
      /Missing: a signal of 2 values that follows 'password', whose name is too long/,
    ],
    [
      { ...signals, segment: { ...signals.segment, ends: [{ x: 1 }, { x: 3, y: 4 }] } },
      'argument',
      /'segment.ends\[0\].y'$/,
    ],
    [{ ...without('matrix'), matirx: signals.matrix }, 'argument', /'matirx', which is not one. Missing: 'matrix'$/],
    [{ ...signals, out: 1 }, 'argument', /'out', which is not one$/],
    [{ ...signals, k: [1, 2] }, 'length', /signals.k: expected 1 value, got 2$/],
    [{ ...signals, matrix: [[1, 2, 3]] }, 'length', /signals.matrix: expected 6 values, got 3$/],
    [{ ...signals, matrix: [] }, 'length', /signals.matrix: expected 6 values, got 0$/],
    [{ ...without('k'), 'segment.ends[0].x': 1 }, 'argument', /'segment.ends\[0\].x' twice/],
    [{ ...without('k'), segment: [1, 2, 3, 4, 5, 6], 'segment.ends[0].x': 1 }, 'argument', /twice/],
    [{ ...signals, k: 23 }, 'range', /assertion failed. Error in template Equal_\d line: 16. .*Shapes_\d line: 32$/],
    [withCorner(13), 'range', /assertion failed. Error in template Shapes_\d line: 33$/],
    [withCorner(14), 'range', /the circuit stopped: .*zero/],
    [JSON.stringify(signals), 'argument', /got a string. Parse JSON first/],
    [[signals], 'argument', /got an array/],
    [{ ['x'.repeat(257)]: 1 }, 'limit', /at most 256 characters/],
  ])('bad signals %# are refused, and the next proof is right', async (given, code, message) => {
    await expectRejection(prove(given), code, message);
    expect((await prove(signals)).inputs[1]).toBe('22');
  });

  test('a value that is no integer is named by its place, and never shown', async () => {
    for (const value of [7.77e77, 7.77, '7.77', '777 777', '', '7e77', 'ff777', '7'.repeat(257), null, undefined]) {
      const error = await prove({ ...signals, matrix: [[1, value, 3], signals.matrix[1]] }).catch((reason) => reason);
      expect(error.argument).toBe('prove: signals.matrix[0][1]');
      expect(error.message).not.toContain('77');
    }
    await expectRejection(prove({ ...signals, matrix: new Uint8Array(6) }), 'argument', /Array.from/);
  });

  test("the circuit's log is heard only when asked for, after a failure too", async () => {
    const lines = [];
    const onLog = (line) => lines.push(line);
    await witness({ ...signals, k: 1, password: 1 });
    await witness(signals, { onLog });
    await expectRejection(prove({ ...signals, k: -1 }, { onLog }), 'range');
    expect(lines).toEqual(['k is 22', `k is ${r - 1n}`]);
  });
});

test('any name of up to eight letters is found from its hash', async () => {
  const { code } = transformSync(readFileSync(`${root}/src/prover/names.ts`, 'utf8'), { loader: 'ts' });
  const { hashOf, nameOf } = await import(`data:text/javascript,${encodeURIComponent(code)}`);
  // From the specification of FNV.
  expect(hashOf('foobar')).toBe(0x85944171f73967e8n);
  const names = [...sample(fc.stringMatching(/^\w{1,7}$/), 20), 'aZ_9zA0_', 'a_______', 'bzzzzzzz', '_'];
  for (const name of names) expect(nameOf(hashOf(name), [])).toBe(name);
});

// Whatever ends a call, the next one gives the right answer.
import { execFileSync } from 'node:child_process';
import { runInNewContext } from 'node:vm';
import { expect, test } from 'vitest';
import { BACKENDS, eachCurve, root } from '../../support/index.js';
import { eachBinary } from '../../support/instances.js';

/** Touches every kind of argument and result. */
function answers({ Fr, G1, G2, GT, pairing }) {
  const Q = G2.fromBytes(G2.generator.double().mul(5n).toBytes());
  const sum = G1.msm(Array(20).fill(G1.generator), Array(20).fill(Fr.inv(20n)));
  return [pairing(sum, Q.prepare()).equals(GT.generator.pow(10n)), sum.toHex() === G1.generator.toHex()];
}

test.each(BACKENDS.filter((backend) => backend !== 'native'))('running out of memory on %s', (backend) => {
  // With 4 MB, 500 points fit, 12,000 fit only as arguments, and 40,000 do not even so.
  const program = `const curve = require('optate').bls12_381.withBackend('${backend}');
    const { G1 } = curve;
    for (const length of [12_000, 40_000, 500, 12_000]) {
      try {
        console.log(G1.msm(Array(length).fill(G1.generator), Array(length).fill(3n)).equals(G1.generator.mul(BigInt(3 * length))));
      } catch ({ code, message }) {
        console.log(code, message);
      }
      console.log(...(${answers})(curve));
    }`;
  const flags = [...process.execArgv.filter((flag) => flag.includes('wasm')), '--wasm-max-mem-pages=64'];
  const lines = execFileSync(process.execPath, [...flags, '--eval', program], { cwd: root, encoding: 'utf8' });
  const refusal = 'limit optate ran out of memory: pass fewer items in one call';
  expect(lines).toBe([refusal, refusal, 'true', refusal].map((outcome) => `${outcome}\ntrue true\n`).join(''));
});

eachBinary(
  (curve, { memory }) => {
    test('an MSM that is stopped after it has grown the memory', () => {
      const [points, scalars] = [curve.G2.generator.double(), curve.Fr.inv(3n)].map((item) => Array(16_000).fill(item));
      const run = () => {
        for (;;) curve.G2.msm(points, scalars);
      };
      const before = memory.buffer;
      // The arguments take 7 MB, and the working memory comes on top.
      for (let timeout = 20; memory.buffer.byteLength < 10e6; timeout *= 2) {
        expect(timeout).toBeLessThan(60_000);
        expect(() => runInNewContext('run()', { run }, { timeout })).toThrow('timed out');
        expect(answers(curve)).toEqual([true, true]);
      }
      expect(before.byteLength).toBe(0);
    });
  },
  { names: ['bls12_381'] },
);

eachCurve(
  (curve) => {
    test("calls in which the caller's stack overflows", () => {
      const outcomes = new Set();
      // On the way back up, each level has a little more stack, until one has enough.
      const descend = () => {
        try {
          return descend();
        } catch (error) {
          outcomes.add(error.constructor);
          return answers(curve);
        }
      };
      answers(curve);
      expect([descend(), answers(curve)].flat()).toEqual([true, true, true, true]);
      expect([...outcomes]).toEqual([RangeError]);
    });
  },
  ['bn254'],
);

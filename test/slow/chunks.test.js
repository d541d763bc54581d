import { test } from 'vitest';
import { below, eachCurve, expectSame, sample } from '../support/index.js';

eachCurve(
  (curve) => {
    test.each([
      ['G1', 65_536],
      ['G2', 16_384],
    ])('msm in %s is right around its chunks of %i', (name, chunk) => {
      const { generator, msm } = curve[name];
      const values = sample(below(curve.Fr.order), 1009);
      const pool = values.slice(0, 101).map((k) => generator.mul(k));
      for (const length of [chunk - 1, chunk, chunk + 1]) {
        const points = Array.from({ length }, (_, i) => pool[i % pool.length]);
        const scalars = Array.from({ length }, (_, i) => values[i % values.length]);
        const total = scalars.reduce((sum, k, i) => sum + values[i % pool.length] * k, 0n);
        expectSame(msm(points, scalars), generator.mul(total));
      }
    });
  },
  ['bn254'],
);

// The control for `npm run test:checked`: its binaries do assert their bounds, and the shipped ones are the others.
import { expect, test } from 'vitest';
import { CURVES } from '../../support/index.js';
import { eachBinary } from '../../support/instances.js';

eachBinary(
  (_, { memory, scratch, size, double }) => {
    test('limbs past their bounds trap in a checked build, and only there', () => {
      new Float64Array(memory.buffer, scratch(), size(0) / 8).fill(2 ** 49);
      if (process.env.OPTATE_CHECKED) expect(() => double(0)).toThrow('unreachable');
      else expect(double(0)).toBe(0);
    });
  },
  { names: CURVES },
);

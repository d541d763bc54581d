// The control for `npm run test:checked`: its binaries do assert their bounds, and the shipped ones are the others.
import { expect, test } from 'vitest';
import { GroupId } from '../../../src/generated/numbers.ts';
import { CURVES } from '../../support/index.js';
import { eachBinary } from '../../support/instances.js';

const { G1 } = GroupId;

eachBinary(
  (_, { memory, scratch, size, double }) => {
    test('limbs past their bounds trap in a checked build, and only there', () => {
      new Float64Array(memory.buffer, scratch(), size(G1) / 8).fill(2 ** 49);
      if (process.env.OPTATE_CHECKED) expect(() => double(G1)).toThrow('unreachable');
      else expect(double(G1)).toBe(0);
    });
  },
  { names: CURVES },
);

// Each shipped binary takes the same branches, and touches the same addresses, whatever the secret.
import { expect, test } from 'vitest';
import { below, bigEndian, sample } from '../../support/index.js';
import { eachBinary, eachBulkBinary } from '../../support/instances.js';
import { secretCases } from '../../support/secrets.js';
import { withTrace } from '../../support/trace.js';

function suite(curve, exports) {
  const [r, width] = [curve.Fr.order, curve.Fr.toBytes(0n).length];
  const bits = BigInt(8 * width);
  const keys = [1n, 2n, r - 1n, 2n ** (bits / 2n), 2n ** (bits - 4n) - 1n, ...sample(below(r), 3)];
  const scalars = [0n, r, 2n ** bits - 1n, ...keys];
  const { anyScalar, anyKey } = secretCases(curve);

  /** The distinct traces, after a first run that builds whatever is kept for later. */
  function traces(prepare, secrets) {
    const all = [secrets[0], ...secrets].map((secret) => {
      const operation = prepare(bigEndian(secret, width));
      [exports.trace.value, exports.events.value] = [0n, 0];
      operation();
      expect(exports.events.value).toBeGreaterThan(100);
      return `${exports.events.value} events with the hash ${exports.trace.value}`;
    });
    return [...new Set(all.slice(1))];
  }

  test.each(Object.entries(anyScalar))('%s has one trace', (_, prepare) =>
    expect(traces(prepare, scalars)).toHaveLength(1),
  );
  test.each(Object.entries(anyKey))('%s has one trace', (_, prepare) => expect(traces(prepare, keys)).toHaveLength(1));

  test.each(['G1', 'G2'])('the control, mulVartime in %s, has a trace for each scalar', (group) => {
    expect(traces((k) => () => curve[group].generator.mulVartime(k), keys)).toHaveLength(keys.length);
  });
}

eachBinary(suite, { change: withTrace });
eachBulkBinary(suite, { change: withTrace });

import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { OptateError } from 'optate';
import { groth16 } from 'optate/groth16';
import { prover } from 'optate/prover';
import { describe, expect, test } from 'vitest';
import { BULK_BACKENDS, BULK_CURVES, bulkOn } from '../../../support/bulk.js';
import { shapes } from '../../../support/circuits/files.js';
import { container, sectionsOf } from '../../../support/circuits/setup.js';
import { chainFiles, inChunks, withSection } from '../../../support/prover.js';
import { byteChange, changed, position } from '../support/bytes.js';
import { agreed, fuzz, outcome } from '../support/harness.js';

/** The word for how the work ends. Any other error than optate's fails the test. */
const ending = (work) =>
  work().then(
    () => 'proved',
    (error) => {
      if (!(error instanceof OptateError)) throw error;
      expect(error.message.length).toBeLessThan(600);
      return error.code;
    },
  );

/** A file with changes to its sections' contents, to the list of them, or to any of its bytes. */
function damaged(kind, file, field) {
  const ids = sectionsOf(file).map(([id]) => id);
  const counts = fc.constantFrom(0, 1, 2, 3, 4, 8, 16, 2 ** 17, 2 ** 25, 2 ** 31, 2 ** 32 - 1);
  const setCount = fc.tuple(fc.nat(40), counts).map(([word, count]) => (bytes) => {
    const copy = Buffer.from(bytes);
    if (4 * word + 4 <= copy.length) copy.writeUInt32LE(count, 4 * word);
    return copy;
  });
  const inBytes = fc.oneof(byteChange({ ...field, little: true }), setCount);
  const inSections = fc.oneof(
    {
      weight: 4,
      arbitrary: fc.tuple(fc.constantFrom(...ids), inBytes).map(
        ([id, change]) =>
          (bytes) =>
            withSection(bytes, id, change),
      ),
    },
    fc
      .subarray(ids, { minLength: ids.length - 1 })
      .chain((kept) => fc.shuffledSubarray(kept, { minLength: kept.length }))
      .map(
        (order) => (bytes) =>
          container(
            kind,
            order.flatMap((wanted) => sectionsOf(bytes).filter(([id]) => id === wanted)),
          ),
      ),
  );
  return fc.oneof(
    { weight: 3, arbitrary: changed(fc.constant(file), inSections) },
    changed(fc.constant(file), inBytes, 1),
  );
}

describe.each(BULK_CURVES)('on %s, a damaged file is refused, or proves what the true key accepts', (name) => {
  const curves = BULK_BACKENDS.map((backend) => bulkOn(backend, name));
  const [curve] = curves;
  const { key, wtns } = chainFiles(curve, 4);
  const chunkSizes = fc.constantFrom(3, 61, 2 ** 20);

  test('a key', () => {
    const keys = damaged('zkey', key, { width: name === 'bn254' ? 32 : 48, modulus: curve.Fp.order });
    const outcomes = ['proved', 'length', 'encoding', 'range', 'not-on-curve', 'curve-mismatch', 'limit', 'accepted'];
    return fuzz(120, outcomes, fc.tuple(keys, chunkSizes), async ([given, size]) => {
      const verifier = agreed(curves, (each) => groth16(each, given, { allowUnsafeKey: true }).inputCount);
      const endings = new Set();
      for (const each of curves) {
        const work = async () => {
          const { proveWitness } = await prover(each, { key: inChunks(given, size), workers: 0 });
          const result = await proveWitness(wtns);
          expect(groth16(curve, given, { allowUnsafeKey: true }).verify(result)).toBe(true);
        };
        endings.add(await ending(work));
      }
      expect([...endings], 'the back ends differ').toHaveLength(1);
      return [...endings, outcome(verifier)];
    });
  });

  test('a witness', async () => {
    const { proveWitness } = await prover(curve, { key, workers: 0 });
    const { verify } = groth16(curve, key);
    const files = damaged('wtns', wtns, { width: 32, modulus: curve.Fr.order });
    await fuzz(
      150,
      ['proved', 'length', 'encoding', 'range', 'curve-mismatch'],
      fc.tuple(files, chunkSizes),
      ([given, size]) => ending(async () => expect(verify(await proveWitness(inChunks(given, size)))).toBe(true)),
    );
  });
});

describe('with a circuit', async () => {
  const curve = bulkOn(BULK_BACKENDS[0], 'bn254');
  const { wasm, zkey, signals } = await shapes();
  const [key, circuit] = [zkey, wasm].map((path) => readFileSync(path));

  test('any signals are refused, or give a witness', async () => {
    const { witness } = await prover(curve, { key, circuit, workers: 0 });
    const names = fc.oneof(
      fc.constantFrom('k', 'grid', 'segment', 'segment.ends', '__proto__', 'k[0]', ''),
      fc.string(),
    );
    const values = fc.oneof(
      fc.bigInt(),
      fc.anything({ withBigInt: true, withTypedArray: true, withSparseArray: true }),
    );
    await fuzz(150, ['proved', 'argument', 'encoding', 'length', 'range'], fc.tuple(names, values), ([name, value]) =>
      ending(() => witness({ ...signals, [name]: value })),
    );
  });

  // Damaged code may never end, so this only loads it.
  test('a damaged .wasm is refused, or loads', () => {
    const flips = fc.tuple(fc.oneof(fc.nat(1200), position), fc.integer({ min: 1, max: 255 }));
    return fuzz(100, ['proved', 'encoding'], flips, ([at, mask]) => {
      const given = circuit.map((byte, i) => (i === at % circuit.length ? byte ^ mask : byte));
      return ending(() => prover(curve, { key, circuit: given, workers: 0 }));
    });
  });
});

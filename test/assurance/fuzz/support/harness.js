// Runs a case on every back end, and counts how cases end.
import { shake256 } from '@noble/hashes/sha3.js';
import fc from 'fast-check';
import { OptateError } from 'optate';
import { expect, vi } from 'vitest';
import { BACKENDS, on, utf8 } from '../../../support/index.js';

const seed = Number(process.env.OPTATE_SEED ?? 1);
const scale = process.env.OPTATE_FUZZ_SCALE;

const CODES =
  'length encoding range not-on-curve not-in-subgroup curve-mismatch argument unsafe-key decryption limit unsupported';
/** The ways in which a point is refused. */
export const BAD_POINT = CODES.split(' ').slice(0, 5);

// Keys, proofs and ciphertexts must come out the same when a seed is replayed.
const stream = shake256.create().update(utf8(`${seed}`));
vi.spyOn(crypto, 'getRandomValues').mockImplementation((bytes) => stream.xofInto(bytes));

/** A curve on each back end. Every engine has `simd128`, so a run on one other back end still compares two. */
export const everywhere = (name) => [...new Set(['simd128', ...BACKENDS])].map((backend) => on(backend, name));

function attempt(call, subject) {
  try {
    return { value: call(subject) };
  } catch (error) {
    if (!(error instanceof OptateError)) throw error;
    expect(CODES.split(' ')).toContain(error.code);
    return { code: error.code };
  }
}

/** The `{value}` or the `{code}` of an OptateError, which must be the same for each subject. */
export function agreed(subjects, call) {
  const [first, ...others] = subjects.map((subject) => attempt(call, subject));
  for (const other of others) expect(other, 'the back ends differ').toEqual(first);
  return first;
}

/** A word for a result of `agreed`. */
export const outcome = ({ code, value }) => code ?? (typeof value === 'boolean' ? `${value}` : 'accepted');

/**
 * Checks a property, which returns a word or several for how its case ended. It goes on beyond `runs` until each of
 * `outcomes` has come up, and fails if one does not: a generator that never gets past the first check would otherwise pass.
 */
export async function fuzz(runs, outcomes, arbitrary, check) {
  const [name, counts] = [expect.getState().currentTestName, {}];
  const property = fc.asyncProperty(fc.noBias(arbitrary), async (value) => {
    for (const word of [await check(value)].flat()) counts[word] = (counts[word] ?? 0) + 1;
  });
  const missing = () => outcomes.filter((word) => !counts[word]);
  // Tests that share an arbitrary get different cases from it.
  const seeds = shake256.create().update(utf8(`${seed} ${name}`));
  for (let round = 0; round === 0 || (round < 500 && missing().length > 0); round++) {
    const numRuns = round === 0 ? runs * Number(scale ?? 1) : 5;
    await fc.assert(property, { seed: new DataView(seeds.xof(4).buffer).getInt32(0), numRuns }).catch((error) => {
      error.message = `With OPTATE_SEED=${seed}: ${error.message}`;
      throw error;
    });
  }
  if (scale) console.log(`${name}: ${JSON.stringify(counts)}`);
  expect(missing(), 'outcomes that no case reached').toEqual([]);
}

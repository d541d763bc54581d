// Parameter files as people save them, and as they get them wrong.
import fc from 'fast-check';
import { OptateError } from 'optate';
import { pbc } from 'optate/pbc';
import { expect, test } from 'vitest';
import { PARAMETERS } from '../../bench/suites/pbc-parameters.mjs';
import { expectError, property } from '../support/index.js';
import { valuesOf } from '../support/plain-curve.js';

const { a, d159, f } = PARAMETERS;
const changed = (text, values) =>
  Object.entries(values).reduce(
    (file, [key, value]) => `${file.replace(RegExp(`^${key} .*\\n`, 'm'), '')}${key} ${value}\n`,
    text,
  );

test.each(Object.entries(PARAMETERS))('%s, in any order, with comments, CRLF or UTF-16', (_, text) => {
  const lines = text.trim().split('\n').reverse();
  const untidy = `\ufeff# A comment\r\n\r\n${lines.map((line) => ` ${line.replace(' ', ' \t')} # why\u2028not`).join('\r\n\r\n')}`;
  const expected = pbc(text).GT.generator.toHex();
  for (const file of [untidy, Buffer.from(untidy), Buffer.from(untidy, 'utf16le')])
    expect(pbc(file).GT.generator.toHex()).toBe(expected);
});

test.each(['a1', 'e', 'g', 'i'])('type %s is refused by name', (type) => {
  expectError(() => pbc(changed(a, { type })), 'unsupported', `got type '${type}'`);
});

test('text that is no parameter file', () => {
  expectError(() => pbc(''), 'encoding', 'a line for type');
  expectError(() => pbc('param/a.param'), 'encoding', 'not its name');
  expectError(() => pbc(`${a}q 7`), 'encoding', /line 9.*'q' again/);
  expectError(() => pbc(`${a}x 1 2`), 'encoding', 'line 9');
  expectError(() => pbc(a.replace(/^h .*/m, '')), 'encoding', 'a line for h');
  expectError(() => pbc(changed(a, { h: '0x10' })), 'encoding', 'h: expected a decimal integer');
  expectError(() => pbc({ type: 'a' }), 'argument', 'text or bytes');
});

test('sizes past the limits', () => {
  const u = 238n << 130n;
  const r = 36n * u ** 4n + 36n * u ** 3n + 18n * u ** 2n + 6n * u + 1n;
  const twoAdic = changed(f, { q: r + 6n * u ** 2n, r, beta: 5, alpha0: 4, alpha1: 1 });
  expectError(() => pbc(changed(a, { q: 2n ** 2203n - 1n })), 'limit', 'at most 2048 bits');
  expectError(() => pbc(changed(a, { h: '1'.repeat(4001) })), 'limit', 'digits');
  expectError(() => pbc(twoAdic), 'limit', 'at most 128 factors of 2');
  expectError(() => pbc(a + ' '.repeat(2 ** 17)), 'limit');
});

const [A, D, F] = [a, d159, f].map(valuesOf);

/** The nth power of type f's alpha. */
function alphaTo(n, { q, beta, alpha0: c0, alpha1: c1 } = F) {
  const { alpha0, alpha1 } = n === 1 ? { alpha0: 1n, alpha1: 0n } : alphaTo(n - 1);
  return { alpha0: (alpha0 * c0 + beta * alpha1 * c1) % q, alpha1: (alpha0 * c1 + alpha1 * c0) % q };
}

test.each([
  ['q must be prime', a, { q: A.q + 4n }],
  // A strong pseudoprime to every prime base up to 37.
  ['r must be prime', a, { r: 318665857834031151167461n }],
  ['at least 16 bits', a, { r: -A.r }],
  ['embedding degree', a, { r: D.r }],
  ['embedding degree', f, { q: A.q, r: A.r }],
  ['must be q \\+ 1', a, { h: A.h + 12n }],
  ['exp2', a, { exp1: 106 }],
  ['exp2', a, { exp1: 106, sign1: 2 }],
  ['exp2', a, { exp2: 4096 + 159 }],
  ['b must not be zero', d159, { b: 0 }],
  ['n must be h·r', d159, { h: 2 }],
  ['within 2√q', d159, { h: 2, n: 2n * D.r }],
  ['singular', d159, { a: D.q - 3n, b: 2 }],
  ['the curve must have the number of points', d159, { b: D.b + 1n }],
  ['nqr must not be a square', d159, { nqr: 4 }],
  ['irreducible', d159, { coeff0: 0 }],
  // (t + 1)(t + 2)(t + 3), and (t + 1)(t² − nqr).
  ['irreducible', d159, { coeff0: 6, coeff1: 11, coeff2: 6 }],
  ['irreducible', d159, { coeff0: D.q - D.nqr, coeff1: D.q - D.nqr, coeff2: 1 }],
  ['nk must be', d159, { nk: 1 }],
  ['hk must be', d159, { hk: 1 }],
  ['beta must not be a square', f, { beta: 9 }],
  ['neither a square nor a cube', f, alphaTo(2)],
  ['neither a square nor a cube', f, alphaTo(3)],
  ['the curve must have the number of points', f, { b: 1 }],
  // This gives the other twist of degree 6.
  ['its twist must have the number of points', f, alphaTo(5)],
])('is refused: %s', (reason, text, values) => {
  expectError(() => pbc(changed(text, values)), 'argument', RegExp(reason));
});

test('a coefficient must be reduced, and k must be 6', () => {
  expectError(() => pbc(changed(f, { b: F.b + F.q })), 'range', 'b: expected');
  expectError(() => pbc(changed(d159, { k: 10 })), 'unsupported', 'k: expected 6');
});

test('a file with one number changed is refused, or gives a pairing', () =>
  property(
    120,
    fc.constantFrom(a, d159, f),
    fc.nat(),
    fc.bigInt(-4n, 4n),
    fc.boolean(),
    (text, index, step, isRelative) => {
      const entries = Object.entries(valuesOf(text));
      const [key, value] = entries[index % entries.length];
      let curve;
      try {
        curve = pbc(changed(text, { [key]: isRelative ? value + step : step }));
      } catch (error) {
        return error instanceof OptateError;
      }
      const { G1, G2, GT, pairing } = curve;
      return (
        !GT.generator.isIdentity() && pairing(G1.generator.mul(2n), G2.generator.mul(3n)).equals(GT.generator.pow(6n))
      );
    },
  ));

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { deposit } from 'optate/deposit';
import { expect, test } from 'vitest';
import { root } from '../../../support/index.js';
import { byteChange, changed } from '../support/bytes.js';
import { agreed, everywhere, fuzz } from '../support/harness.js';
import { decimalChange, hexChange, hexOf, shapeChange } from '../support/json.js';
import { encodings } from '../support/points.js';

const [entry] = JSON.parse(readFileSync(join(root, 'examples/data/deposit_data.json'), 'utf8'));
const { amount, network_name, ...signed } = entry;

test('a damaged deposit file is valid only if each entry still says the same', () => {
  const curves = everywhere('bls12_381');
  const checkers = curves.map((curve) => deposit(curve));
  const donors = ['G1', 'G2'].map((group) => encodings(curves[0], group, { format: 'zcash', compressed: true }));
  const change = fc.oneof(
    hexChange(byteChange({ width: 48, modulus: curves[0].Fp.order, donors })),
    hexChange(byteChange({ width: 4, modulus: 2n ** 32n - 1n })),
    decimalChange(2n ** 64n),
    shapeChange({ network_name: ['mainnet', ' HOODI', 'another'], fork_version: ['00000000'], amount: [1, 2n ** 64n] }),
  );
  const roots = ['deposit_message_root', 'deposit_data_root'];
  const outcomes = ['true', ...roots, 'signature', 'network_name', 'argument', 'length', 'encoding', 'range'];

  /** With the roots that fit the other fields, as a forger would write them: only the signature then stands in the way. */
  function rerooted(data) {
    const problems = agreed(checkers.slice(0, 1), ({ findProblems }) => findProblems(data)).value ?? [];
    return [data].flat().map((item, i) => {
      const wrong = problems.filter(({ index, field }) => index === i && roots.includes(field));
      return { ...item, ...Object.fromEntries(wrong.map(({ field, message }) => [field, message.slice(-64)])) };
    });
  }

  const damaged = changed(fc.constantFrom(entry, [entry], [entry, entry]), change);
  return fuzz(80, outcomes, fc.oneof(damaged, damaged.map(rerooted)), (data) => {
    const { code, value } = agreed(checkers, ({ verify, findProblems }) => verify(data) || findProblems(data));
    for (const given of value === true ? [data].flat() : []) {
      for (const field of Object.keys(signed)) expect(hexOf(given[field])).toBe(signed[field]);
      expect(BigInt(given.amount)).toBe(BigInt(amount));
      if (typeof given.network_name === 'string') expect(given.network_name.trim().toLowerCase()).toBe(network_name);
    }
    return code ?? (value === true ? 'true' : value.map(({ field }) => field));
  });
});

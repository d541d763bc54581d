import fc from 'fast-check';
import { kzg } from 'optate/kzg';
import { describe, expect, test } from 'vitest';
import { hex } from '../../../support/index.js';
import { byteChange, changed, join } from '../support/bytes.js';
import { agreed, BAD_POINT, everywhere, fuzz, outcome } from '../support/harness.js';
import { files, hexChange, parsedOrFiles, shapeChange } from '../support/json.js';
import { encodings } from '../support/points.js';

const curves = everywhere('bls12_381');
const [curve] = curves;
const { Fr, Fp, G1, G2 } = curve;

// With a root of unity as the secret, every Lagrange point but one is the identity, which is quick to decode.
const secret = Fr.pow(7n, (Fr.order - 1n) / 4096n);
const setup = {
  g1_lagrange: Array(4096).fill(G1.identity.toHex()).with(1, G1.generator.toHex()),
  g2_monomial: [1n, secret].map((k) => G2.generator.mul(k).toHex()),
};

const lines = (json) => {
  const lists = [json?.g1_lagrange, json?.g2_monomial].map((list) => (Array.isArray(list) ? list : []));
  const words = [...lists.map(({ length }) => `${length}`), ...lists.flat()];
  return words.filter((word) => typeof word === 'string').join('\n');
};

const donors = ['G1', 'G2'].map((group) => encodings(curve, group, { format: 'zcash', compressed: true }));
const change = hexChange(byteChange({ width: 48, modulus: Fp.order, donors }));
const damaged = changed(
  fc.constant(setup),
  fc.oneof(change, change, shapeChange({ g1_lagrange: [setup.g2_monomial] })),
);
const setups = fc.oneof(parsedOrFiles(damaged), files(damaged.map(lines))).filter(({ given }) => given !== undefined);

describe('a damaged setup is refused, or', () => {
  test('verifies for its own secret alone', () => {
    // 3x + 7 is 22 at 5.
    const opening = [
      G1.generator.mul(3n * secret + 7n).toBytes(),
      Fr.toBytes(5n),
      Fr.toBytes(22n),
      G1.generator.mul(3n).toBytes(),
    ];
    return fuzz(60, ['true', 'argument', ...BAD_POINT], setups, ({ text, given }) => {
      const result = agreed(curves, (on) => kzg(on, { setup: given }).verifyKzgProof(...opening));
      if (result.value) expect(text.toLowerCase()).toContain(setup.g2_monomial[1]);
      return outcome(result);
    });
  });

  test('commits as the whole one does', () => {
    // The blob's element i is i + 1, and bit reversal puts the secret's at 2048.
    const blob = join(...Array.from({ length: 4096 }, (_, i) => Fr.toBytes(BigInt(i + 1))));
    return fuzz(20, ['accepted', 'length', 'encoding'], setups, ({ given }) => {
      const result = agreed(curves, (on) => hex(kzg(on, { setup: given }).blobToKzgCommitment(blob)));
      if (result.value) expect(result.value).toBe(G1.generator.mul(2049n).toHex());
      return outcome(result);
    });
  });
});

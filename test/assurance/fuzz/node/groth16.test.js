import fc from 'fast-check';
import { groth16 } from 'optate/groth16';
import { describe, expect, test } from 'vitest';
import { encodePoint } from '../../../support/formats.js';
import { binary, simulate, snarkjsJson } from '../../../support/groth16.js';
import { bytes, hex } from '../../../support/index.js';
import { byteChange, changed, join } from '../support/bytes.js';
import { agreed, BAD_POINT, everywhere, fuzz, outcome } from '../support/harness.js';
import { decimalChange, files, hexChange, parsedOrFiles, shapeChange, stringify } from '../support/json.js';
import { encodings, points } from '../support/points.js';

const FIELDS = {
  protocol: ['groth', 'plonk'],
  curve: ['bn128', 'BLS12-381', 'bw6'],
  nPublic: [0, 2, '0x2', 3],
  ...Object.fromEntries(['G1', 'Ar', 'IC', 'pi_a', 'Qk', 'alpha_g1_beta_g2'].map((name) => [name, [{}, '00']])),
  ...Object.fromEntries(['Commitments', 'CommitmentKeys', 'CommitmentPok'].map((name) => [name, [[], { X: 1, Y: 2 }]])),
};

function gnarkPoint(point) {
  const [X, Y] = Object.values(point.toAffine()).map((c) =>
    typeof c === 'object' ? { A0: `${c.c0}`, A1: `${c.c1}` } : `${c}`,
  );
  return { X, Y };
}

const gnarkJson = {
  key: ({ alpha, beta, gamma, delta, ic }) => ({
    G1: { Alpha: gnarkPoint(alpha), K: ic.map(gnarkPoint) },
    G2: { Beta: gnarkPoint(beta), Gamma: gnarkPoint(gamma), Delta: gnarkPoint(delta) },
  }),
  proof: ({ a, b, c }) => ({ Ar: gnarkPoint(a), Bs: gnarkPoint(b), Krs: gnarkPoint(c), CommitmentPok: { X: 0, Y: 0 } }),
  inputs: ([first, ...rest]) => ({ First: `${first}`, Rest: rest.map(String) }),
};

/** Every integer in a text, in order. Those that carry meaning here are all large. */
const integersIn = (text) => (text.match(/0x[0-9a-f]+|\d+/gi) ?? []).map(BigInt).filter((x) => x >> 128n > 0n);

function isSubsequence(wanted, found) {
  return found.reduce((count, item) => count + Number(item === wanted[count]), 0) === wanted.length;
}

describe.each(['bn254', 'bls12_381'])('%s', (name) => {
  const curves = everywhere(name);
  const [curve] = curves;
  const [p, r, width] = [curve.Fp.order, curve.Fr.order, curve.Fp.toBytes(0n).length];
  const { key, prove } = simulate(curve, 2);
  const inputs = [curve.Fr.random(), curve.Fr.random()];
  const proof = prove(inputs);
  const valid = { key, proof, inputs };
  /** Negating both sides of a pairing is the one change within reach that leaves a document true. */
  const twins = {
    key: [key, { ...key, alpha: key.alpha.neg(), beta: key.beta.neg() }],
    proof: [proof, { ...proof, a: proof.a.neg(), b: proof.b.neg() }],
    inputs: [inputs],
  };

  /** Any coordinates, with what the writers use of a point. */
  const impostor = (group) =>
    points(curve, group).any.map(({ coordinates }) => ({
      group,
      curve: name,
      toAffine: () => coordinates,
      toBytes: (layout) => encodePoint(curve, coordinates, layout),
      sub: () => curve[group].identity,
    }));

  /** A document with changes, or with one point replaced before it is written. */
  function damaged(writer, role, change) {
    const document = changed(fc.constant(writer[role](valid[role])), change);
    if (role === 'inputs') return document;
    const replaced = Object.entries(valid[role]).map(([part, value]) =>
      impostor(value.group ?? 'G1').map((point) =>
        writer[role]({ ...valid[role], [part]: part === 'ic' ? value.with(1, point) : point }),
      ),
    );
    return fc.oneof(document, document, fc.oneof(...replaced));
  }

  /** Verifies with one of the three documents replaced. */
  function verifier(writer, format, role) {
    const written = Object.fromEntries(Object.entries(valid).map(([part, value]) => [part, writer[part](value)]));
    const prepared = new Map(curves.map((on) => [on, groth16(on, written.key, { format })]));
    return (given) => {
      const documents = { ...written, [role]: given };
      return agreed(curves, (on) => {
        const { verify } = role === 'key' ? groth16(on, given, { format }) : prepared.get(on);
        return verify(documents.proof, documents.inputs);
      });
    };
  }

  describe.each(['key', 'proof', 'inputs'])('a damaged %s verifies only if it still says the same', (role) => {
    const modulus = role === 'inputs' ? r : p;
    const refusals = role === 'inputs' ? ['length', 'range'] : ['length', 'range', 'not-on-curve', 'not-in-subgroup'];

    test.each([
      ['snarkjs', snarkjsJson],
      ['gnark', gnarkJson],
    ])("in %s's JSON", (_, writer) => {
      const verify = verifier(writer, undefined, role);
      const change = fc.oneof(decimalChange(modulus), shapeChange(FIELDS));
      const documents = parsedOrFiles(damaged(writer, role, change));
      const meanings = twins[role].map((twin) => integersIn(stringify(writer[role](twin))));
      const outcomes = ['true', 'false', 'argument', 'encoding', ...refusals.slice(1)];
      return fuzz(60, role === 'inputs' ? outcomes : [...outcomes, 'unsupported'], documents, ({ text, given }) => {
        const result = verify(given);
        if (result.value) expect(meanings.some((meaning) => isSubsequence(meaning, integersIn(text)))).toBe(true);
        return outcome(result);
      });
    });

    test.each([
      ['gnark', true],
      ['gnark', false],
      ['arkworks', true],
      ['arkworks', false],
    ])("in %s's bytes, compressed: %s", (format, compressed) => {
      const [writer, layout] = [binary(format, compressed), { format, compressed }];
      const verify = verifier(writer, format, role);
      const little = format === 'arkworks' && (role === 'inputs' || name === 'bn254');
      const change = byteChange({ modulus, width: role === 'inputs' ? 32 : width, little });
      // gnark's key also holds β and δ in G1, which verification does not use.
      const parts = (twin) =>
        role === 'inputs'
          ? [hex(writer.inputs(twin).subarray(-64))]
          : Object.entries(twin)
              .flatMap(([part, value]) => (part.endsWith('1') ? [] : value))
              .map((point) => point.toHex(layout));
      const meaning = new RegExp(twins[role].map((twin) => parts(twin).join('.*')).join('|'));
      return fuzz(30, ['true', 'false', ...refusals], damaged(writer, role, change), (given) => {
        const result = verify(given);
        if (result.value) expect(hex(given)).toMatch(meaning);
        return outcome(result);
      });
    });
  });

  test("so does arkworks' prepared key", () => {
    const layout = { format: 'arkworks' };
    const fields = {
      gamma_abc_g1: key.ic.map((point) => point.toHex(layout)).join(''),
      alpha_g1_beta_g2: curve.pairing(key.alpha, key.beta).toHex(layout),
      gamma_g2_neg: key.gamma.neg().toHex(layout),
      delta_g2_neg: key.delta.neg().toHex(layout),
    };
    const verify = verifier(binary('arkworks', true), 'arkworks', 'key');
    const change = fc.oneof(
      hexChange(byteChange({ modulus: p, width, little: name === 'bn254' })),
      shapeChange(FIELDS),
    );
    return fuzz(60, ['true', 'argument', ...BAD_POINT], changed(fc.constant(fields), change), (given) => {
      const result = verify(given);
      for (const field of result.value ? Object.keys(fields) : []) {
        expect(stringify(given[field]).toLowerCase()).toContain(fields[field]);
      }
      return outcome(result);
    });
  });

  if (name !== 'bn254') return;

  test('damaged calldata is refused, or is written back as the same words', () => {
    const verifiers = curves.map((on) => groth16(on, snarkjsJson.key(key)));
    const calldata = verifiers[0].toCalldata(snarkjsJson.proof(proof), inputs);
    const change = byteChange({ width: 32, modulus: p });
    const words = bytes(calldata.flat(2).join('').replaceAll('0x', ''));
    const withB = encodings(curve, 'G2', { format: 'evm' }).map((b) =>
      join(words.subarray(0, 64), b, words.subarray(192)),
    );
    const lists = changed(fc.constant(calldata), fc.oneof(hexChange(change), shapeChange(FIELDS)));
    const arbitrary = fc.oneof(
      fc.oneof(changed(fc.constant(words), change), withB).map((given) => ({
        given,
        text: hex(given.subarray(given.length % 32)).replace(/.{64}/g, ' 0x$&'),
      })),
      lists.map((given) => ({ given, text: stringify(given) })),
      files(lists.map((list) => stringify(list).slice(1, -1))).map(({ text }) => ({ given: text, text })),
    );
    return fuzz(150, ['accepted', 'argument', ...BAD_POINT], arbitrary, ({ given, text }) => {
      const result = agreed(verifiers, ({ fromCalldata, toCalldata }) => {
        const read = fromCalldata(given);
        return toCalldata(read.proof, read.inputs);
      });
      if (result.value) expect(integersIn(stringify(result.value))).toEqual(integersIn(text));
      return outcome(result);
    });
  });
});

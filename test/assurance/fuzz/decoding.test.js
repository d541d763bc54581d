import blst from '@chainsafe/blst';
import fc from 'fast-check';
import { beforeAll, describe, expect, test } from 'vitest';
import { encodePoint, GT_FORMATS, layouts } from '../../support/formats.js';
import { bytes as bytesOf, CURVES, hex } from '../../support/index.js';
import { byteChange, changed, join } from './support/bytes.js';
import { edgeResidue, edgeScalar } from './support/edges.js';
import { agreed, BAD_POINT, everywhere, fuzz, outcome } from './support/harness.js';
import { mclOn } from './support/mcl.js';
import { encodings, ladder, points, tower } from './support/points.js';

const isLittleEndian = ({ name }, format) => format === 'mcl' || (format === 'arkworks' && name !== 'bls12_381');

function unlessThrown(call) {
  try {
    return call();
  } catch {
    return undefined;
  }
}

describe.each(CURVES)('%s', (name) => {
  const curves = everywhere(name);
  const [curve] = curves;
  const [modulus, r, width] = [curve.Fp.order, curve.Fr.order, curve.Fp.toBytes(0n).length];
  let mcl;
  beforeAll(async () => {
    mcl = await mclOn(curve);
  });

  describe.each(['G1', 'G2'])('%s', (group) => {
    const { any, hasCofactor } = points(curve, group);
    // mcl's format, the only one of fp254bnb, has no flags that can be wrong.
    const impossible = [!hasCofactor && 'not-in-subgroup', name === 'fp254bnb' && 'encoding'];
    const outcomes = ['accepted', ...BAD_POINT].filter((word) => !impossible.includes(word));

    test('edge and small-order coordinates are judged alike as numbers and as bytes', () =>
      fuzz(
        25,
        outcomes.filter((word) => /^accepted|^not/.test(word)),
        fc.tuple(any, fc.constantFrom(...layouts(curve))),
        ([{ coordinates, kind }, { format, compressed }]) => {
          const result = agreed(curves, (on) => on[group].fromAffine(coordinates).toAffine());
          expect(result).toEqual(kind === 'accepted' ? { value: coordinates } : { code: kind });
          // Compression drops the y that is off the curve.
          const bytes = encodePoint(curve, coordinates, { format, compressed: compressed && kind !== 'not-on-curve' });
          expect(agreed(curves, (on) => on[group].fromBytes(bytes, { format }).toAffine())).toEqual(result);
          return kind;
        },
      ));

    function comparePeers(bytes, format, point) {
      if (blst && format === 'zcash') {
        const theirs = unlessThrown(() =>
          group === 'G1' ? blst.PublicKey.fromBytes(bytes, true) : blst.Signature.fromBytes(bytes, true, true),
        );
        // As a key or a signature, blst refuses the identity.
        expect(theirs && hex(theirs.toBytes()), 'blst').toBe(point?.isIdentity() ? undefined : point?.toHex());
      }
      if (mcl && format === 'mcl' && bytes.length === curve[group].identity.toBytes({ format }).length) {
        const theirs = unlessThrown(() => mcl[`deserializeHexStrTo${group}`](hex(bytes)));
        expect(theirs?.serializeToHexStr(), 'mcl').toBe(point?.toHex({ format }));
      }
    }

    const damaged = layouts(curve).map((layout) => {
      const { format } = layout;
      const fields = {
        modulus,
        width: format === 'evm' && width > 32 ? 64 : width,
        little: isLittleEndian(curve, format),
      };
      return fc.tuple(changed(encodings(curve, group, layout), byteChange(fields)), fc.constant(format));
    });

    test('damaged bytes are refused, or are the one encoding of a member; blst and mcl agree', () =>
      fuzz(100, outcomes, fc.oneof(...damaged), ([bytes, format]) => {
        const result = agreed(curves, (on) => on[group].fromBytes(bytes, { format }).toAffine());
        const point = result.code ? undefined : curve[group].fromAffine(result.value);
        if (point) {
          const forms = layouts(curve).filter((layout) => layout.format === format);
          expect(forms.map((layout) => point.toHex(layout))).toContain(hex(bytes));
          expect(ladder(curve[group].identity, point, r).isIdentity()).toBe(true);
        }
        comparePeers(bytes, format, point);
        return outcome(result);
      }));
  });

  describe('GT', () => {
    const { Fp12 } = tower(curve);

    test('of edge values in Fp12, its subfields and its cyclotomic subgroup, only those of order r are read', () => {
      const sparse = fc
        .tuple(fc.array(edgeResidue(modulus), { minLength: 12, maxLength: 12 }), fc.constantFrom(0, 1, 2, 6, 12, 12))
        .map(([values, count]) => Fp12.fromBytes(join(...values.map((c, i) => curve.Fp.toBytes(i < count ? c : 0n)))));
      const unitary = sparse.filter((f) => !Fp12.is0(f)).map((f) => Fp12.div(Fp12.conjugate(f), f));
      const cyclotomic = unitary.map((f) => Fp12.mul(Fp12.frobeniusMap(f, 2), f));
      const values = fc.oneof(sparse, unitary, cyclotomic).map((f) => hex(Fp12.toBytes(f)));
      return fuzz(6, ['accepted', 'not-in-subgroup'], values, (text) => {
        const result = agreed(curves, ({ GT }) => GT.fromHex(text, { format: 'tower' }).toHex({ format: 'tower' }));
        const isMember = Fp12.eql(Fp12.pow(Fp12.fromBytes(bytesOf(text)), r), Fp12.ONE);
        expect(result).toEqual(isMember ? { value: text } : { code: 'not-in-subgroup' });
        return outcome(result);
      });
    });

    const damaged = GT_FORMATS.map((format) => {
      const valid = fc
        .tuple(edgeScalar(curve), fc.boolean())
        .map(([k, compressed]) => curve.GT.generator.pow(k).toBytes({ format, compressed }));
      const change = byteChange({ modulus, width, little: ['arkworks', 'mcl'].includes(format) });
      return fc.tuple(changed(valid, change), fc.constant(format));
    });

    test('damaged bytes are refused, or are the one encoding of a member', () =>
      fuzz(60, ['accepted', 'length', 'range', 'not-in-subgroup'], fc.oneof(...damaged), ([bytes, format]) => {
        const result = agreed(curves, ({ GT }) => GT.fromBytes(bytes, { format }).toBytes({ format: 'tower' }));
        if (result.value) {
          const element = curve.GT.fromBytes(result.value, { format: 'tower' });
          expect(element.toHex({ format, compressed: bytes.length === 6 * width })).toBe(hex(bytes));
          expect(Fp12.pow(Fp12.fromBytes(result.value), r)).toEqual(Fp12.ONE);
        }
        return outcome(result);
      }));
  });
});

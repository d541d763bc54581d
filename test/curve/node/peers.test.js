import { bls12_381 as nobleBls } from '@noble/curves/bls12-381.js';
import { bn254 as nobleBn } from '@noble/curves/bn254.js';
import mcl from 'mcl-wasm';
import { beforeAll, describe, expect, test } from 'vitest';
import { below, eachCurve, expectSame, hex, sample } from '../../support/index.js';

const MCL = { bls12_381: mcl.BLS12_381, bn254: mcl.BN_SNARK1, fp254bnb: mcl.BN254 };
const NOBLE = { bls12_381: nobleBls, bn254: nobleBn };

describe('mcl-wasm', () =>
  eachCurve(({ name, Fr, G1, G2, GT, pairing }) => {
    // mcl holds one curve at a time, so no value of its outlives a suite.
    beforeAll(() => mcl.init(MCL[name]));
    const format = { format: 'mcl' };
    const scalar = (k) => mcl.deserializeHexStrToFr(hex(Fr.toBytes(k).reverse()));
    const agree = (group, ours, theirs) => {
      expect(ours.toHex(format)).toBe(theirs.serializeToHexStr());
      expectSame(group.fromBytes(theirs.serialize(), format), ours);
    };

    test('agrees on random points, multiples, pairings and powers', () => {
      for (const [i, k] of sample(below(Fr.order), 24).entries()) {
        const [p, q] = [mcl.hashAndMapToG1(`${k}`), mcl.hashAndMapToG2(`${i}`)];
        const [P, Q] = [G1.fromBytes(p.serialize(), format), G2.fromBytes(q.serialize(), format)];
        expect([1n, ...Object.values(P.toAffine())].join(' ')).toBe(p.getStr(10));
        expect([1n, ...Object.values(Q.toAffine()).flatMap(Object.values)].join(' ')).toBe(q.getStr(10));
        agree(G1, P.mul(k), mcl.mul(p, scalar(k)));
        agree(G2, Q.mul(k), mcl.mul(q, scalar(k)));
        agree(GT, pairing(P, Q), mcl.pairing(p, q));
        agree(GT, pairing(P, Q).pow(k), mcl.pow(mcl.pairing(p, q), scalar(k)));
      }
    });

    test('agrees on the identities', () => {
      agree(G1, G1.identity, new mcl.G1());
      agree(G2, G2.identity, new mcl.G2());
      agree(GT, GT.identity, mcl.pairing(new mcl.G1(), mcl.hashAndMapToG2('')));
    });
  }, Object.keys(MCL)));

describe('noble', () =>
  eachCurve(({ name, Fr, Fp, G1, G2, pairing }) => {
    const noble = NOBLE[name];

    test('agrees on the fields, and on random multiples and pairings', () => {
      expect([Fr.order, Fp.order]).toEqual([noble.fields.Fr.ORDER, noble.fields.Fp.ORDER]);
      const scalars = sample(below(Fr.order), 16);
      for (const [a, b] of scalars.slice(8).map((a, i) => [a, scalars[i]])) {
        const [p, q] = [noble.G1.Point.BASE.multiply(a), noble.G2.Point.BASE.multiply(b)];
        const [P, Q] = [G1.generator.mul(a), G2.generator.mul(b)];
        expect([P.toAffine(), Q.toAffine()]).toEqual([p.toAffine(), q.toAffine()]);
        expect(pairing(P, Q).toHex({ format: 'tower' })).toBe(hex(noble.fields.Fp12.toBytes(noble.pairing(p, q))));
        for (const compressed of name === 'bls12_381' ? [true, false] : []) {
          expect([P.toHex({ compressed }), Q.toHex({ compressed })]).toEqual([
            p.toHex(compressed),
            q.toHex(compressed),
          ]);
        }
      }
    });
  }, Object.keys(NOBLE)));

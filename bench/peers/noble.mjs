import { pippenger } from '@noble/curves/abstract/curve.js';
import { bls12_381 } from '@noble/curves/bls12-381.js';
import { bn254 } from '@noble/curves/bn254.js';
import { DST } from './optate.mjs';

/** @type {(curve: import('optate').Curve) => import('../suites/curve.mjs').Functions | undefined} */
export function noble(curve) {
  const peer = { bls12_381, bn254 }[curve.name];
  if (!peer) return undefined;
  const { Fr, Fp12 } = peer.fields;
  const bound = (field, names) => Object.fromEntries(names.map((name) => [name, field[name].bind(field)]));

  const points = (name) => {
    const { Point } = peer[name];
    const common = {
      from: (point) => Point.fromAffine(point.toAffine()),
      to: (point) => curve[name].fromAffine(point.toAffine()),
      // Its pairing checks a point's subgroup when it first sees the point. The others check on decoding.
      validate: (point) => point.assertValidity(),
      add: (a, b) => a.add(b),
      sub: (a, b) => a.subtract(b),
      neg: (a) => a.negate(),
      mul: (a, k) => a.multiply(k),
      mulGenerator: (k) => Point.BASE.multiply(k),
      msm: (bases, scalars) => () => pippenger(Point, bases, scalars),
    };
    if (peer === bn254) return common;
    return {
      ...common,
      hash: (message) => peer[name].hashToCurve(message, { DST: DST[name] }),
      compress: (a) => a.toBytes(true),
      decompress: (bytes) => Point.fromBytes(bytes),
    };
  };

  return {
    Fr: { from: (x) => x, to: (x) => x, ...bound(Fr, ['add', 'sub', 'neg', 'mul', 'div', 'inv']) },
    G1: points('G1'),
    G2: points('G2'),
    GT: {
      from: (x) => Fp12.fromBytes(x.toBytes({ format: 'tower' })),
      to: (x) => curve.GT.fromBytes(Fp12.toBytes(x), { format: 'tower' }),
      ...bound(Fp12, ['mul', 'div', 'inv', 'pow']),
    },
    pairing: {
      full: (p, q) => peer.pairing(p, q),
      miller: (p, q) => peer.pairing(p, q, false),
      finalExponentiation: (f) => Fp12.finalExponentiate(f),
      product: (pairs) => peer.pairingBatch(pairs.map(([g1, g2]) => ({ g1, g2 }))),
    },
  };
}

/**
 * BLS signatures. It has no batch verification of separate signatures.
 * @type {() => import('../suites/curve.mjs').Functions}
 */
export function nobleBls() {
  const peer = bls12_381.longSignatures;
  const hash = (message) => peer.hash(message, DST.G2);
  return {
    sign: (sk, message) => peer.sign(hash(message), sk).toBytes(),
    verify: (pk, message, sig) => peer.verify(sig, hash(message), pk),
    aggregateVerify: (pks, messages, sig) =>
      peer.verifyBatch(
        sig,
        pks.map((publicKey, i) => ({ publicKey, message: hash(messages[i]) })),
      ),
    fastAggregateVerify: (pks, message, sig) => peer.verify(sig, hash(message), peer.aggregatePublicKeys(pks)),
  };
}

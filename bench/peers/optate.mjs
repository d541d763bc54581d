import * as native from 'optate/native';

/** @typedef {import('../suites/curve.mjs').Library} Library */

/** The tags that mcl-wasm has built in. */
export const DST = {
  G1: 'BLS_SIG_BLS12381G1_XMD:SHA-256_SSWU_RO_POP_',
  G2: 'BLS_SIG_BLS12381G2_XMD:SHA-256_SSWU_RO_POP_',
};

/** Each wasm back end, and the feature that it needs. */
export const FEATURES = { relaxed: 'Relaxed SIMD', wide: 'Wide arithmetic', simd128: 'SIMD' };

/**
 * The curve as users get it, then on each other back end that runs here.
 * @type {(curve: import('optate').Curve) => import('optate').Curve[]}
 */
export function backends(curve) {
  const others = Object.keys(FEATURES).flatMap((name) => {
    try {
      return name === curve.backend ? [] : curve.withBackend(name);
    } catch {
      return [];
    }
  });
  return [curve, ...others];
}

/**
 * The curve on the addon, if that is built.
 * @type {(curve: import('optate').Curve) => import('optate').Curve[]}
 */
export function addon(curve) {
  try {
    return [{ ...native }[curve.name].withBackend('native')];
  } catch (error) {
    console.error(`Skipping: ${error.message}`);
    return [];
  }
}

/** @type {(reference: import('optate').Curve) => Library[]} */
export function optateBackends(reference) {
  return backends(reference).map((curve) => {
    const conversions = (name) => ({
      from: (x) => (curve === reference ? x : curve[name].fromBytes(x.toBytes())),
      to: (x) => reference[name].fromBytes(x.toBytes()),
    });
    const points = (name) => ({
      ...conversions(name),
      add: (a, b) => a.add(b),
      sub: (a, b) => a.sub(b),
      neg: (a) => a.neg(),
      mul: (a, k) => a.mul(k),
      mulGenerator: (k) => curve[name].generator.mul(k),
      hash: (message) => curve[name].hashToCurve(message, { dst: DST[name] }),
      compress: (a) => a.toBytes(),
      decompress: (bytes) => curve[name].fromBytes(bytes),
      msm: (bases, scalars) => () => curve[name].msm(bases, scalars),
    });
    return {
      name: `optate ${curve.backend}`,
      Fr: { ...curve.Fr, from: (x) => x, to: (x) => x },
      G1: points('G1'),
      G2: points('G2'),
      GT: {
        ...conversions('GT'),
        mul: (a, b) => a.mul(b),
        div: (a, b) => a.div(b),
        inv: (a) => a.inv(),
        pow: (a, k) => a.pow(k),
      },
      pairing: {
        full: curve.pairing,
        miller: (p, q) => curve.millerLoop([[p, q]]),
        finalExponentiation: (f) => f.finalExponentiation(),
        product: curve.pairingProduct,
      },
    };
  });
}

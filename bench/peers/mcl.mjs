import mcl from 'mcl-wasm';

const CURVES = { bls12_381: mcl.BLS12_381, bn254: mcl.BN_SNARK1, fp254bnb: mcl.BN254 };

/** `mulVec` overflows its stack at twice these lengths. Its time per point is already flat at half of them. */
const MSM_CHUNK = { G1: 4096, G2: 2048 };

/** @type {(curve: import('optate').Curve) => Promise<import('../suites/curve.mjs').Functions | undefined>} */
export async function mclWasm(curve) {
  if (!(curve.name in CURVES)) return undefined;
  await mcl.init(CURVES[curve.name]);
  if (curve.name === 'bls12_381') mcl.setMapToMode(mcl.IRTF);

  const { add, sub, neg, mul, div, inv, pow } = mcl;
  const parse = (Type, method, input) => {
    const value = new Type();
    value[method](input);
    return value;
  };
  /** The same checks as ours. A BN curve has no cofactor in G1, so there is nothing to check. */
  const checkSubgroups = (on) => {
    mcl.verifyOrderG1(on && curve.name === 'bls12_381');
    mcl.verifyOrderG2(on);
  };
  const to = (name) => (x) => curve[name].fromBytes(x.serialize(), { format: 'mcl' });

  const points = (name) => {
    const from = (point) => {
      const coordinates = Object.values(point.toAffine()).flatMap((c) => (name === 'G1' ? c : [c.c0, c.c1]));
      checkSubgroups(false);
      const converted = parse(mcl[name], 'setStr', `1 ${coordinates.join(' ')}`);
      checkSubgroups(true);
      return converted;
    };
    const generator = from(curve[name].generator);
    return {
      from,
      to: to(name),
      add,
      sub,
      neg,
      mul,
      mulGenerator: (k) => mul(generator, k),
      hash: mcl[`hashAndMapTo${name}`],
      compress: (a) => a.serialize(),
      decompress: (bytes) => parse(mcl[name], 'deserialize', bytes),
      msm(bases, scalars) {
        const chunks = [];
        for (let at = 0; at < bases.length; at += MSM_CHUNK[name]) {
          chunks.push([bases, scalars].map((list) => list.slice(at, at + MSM_CHUNK[name])));
        }
        return () => chunks.map((chunk) => mcl.mulVec(...chunk)).reduce((a, b) => add(a, b));
      },
    };
  };

  return {
    Fr: { from: (x) => parse(mcl.Fr, 'setStr', `${x}`), to: (x) => x.getStr(), add, sub, neg, mul, div, inv },
    G1: points('G1'),
    G2: points('G2'),
    GT: { from: (x) => parse(mcl.GT, 'deserialize', x.toBytes({ format: 'mcl' })), to: to('GT'), mul, div, inv, pow },
    pairing: {
      full: mcl.pairing,
      miller: mcl.millerLoop,
      finalExponentiation: mcl.finalExp,
      product: (pairs) => mcl.finalExp(pairs.map(([p, q]) => mcl.millerLoop(p, q)).reduce((a, b) => mul(a, b))),
    },
  };
}

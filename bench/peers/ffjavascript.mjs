import { buildBls12381, buildBn128 } from 'ffjavascript';

const BUILDERS = { bls12_381: buildBls12381, bn254: buildBn128 };

/** @type {(parts: Uint8Array[]) => Uint8Array} */
function concatenate(parts) {
  const all = new Uint8Array(parts.length * parts[0].length);
  for (const [i, part] of parts.entries()) all.set(part, i * part.length);
  return all;
}

/**
 * The same bytes with each scalar's in the other order.
 * @type {(scalars: Uint8Array) => Uint8Array}
 */
function reversed(scalars) {
  const copy = scalars.slice();
  for (let at = 0; at < copy.length; at += 32) copy.subarray(at, at + 32).reverse();
  return copy;
}

/**
 * On one thread. It has no table for fixed bases, so it gives its plain MSM for those.
 * @type {(curve: import('optate').Curve) => Promise<import('../suites/bulk.mjs').VectorLibrary>}
 */
export async function ffjavascriptVectors(curve) {
  const { Fr, G1 } = await BUILDERS[curve.name](true);
  async function msm(points, scalars) {
    const buffers = [await G1.batchUtoLEM(points), reversed(scalars)];
    return {
      run: () => G1.multiExpAffine(...buffers),
      read: (point) => G1.toObject(G1.toAffine(point))[0],
      isAsync: true,
    };
  }
  async function fft(scalars) {
    const buffer = await Fr.batchToMontgomery(reversed(scalars));
    return {
      run: () => Fr.fft(buffer),
      read: async (values) => reversed(await Fr.batchFromMontgomery(values)),
      isAsync: true,
    };
  }
  return { msm, fixedMsm: msm, fft };
}

/**
 * On one thread. It has no hashing, and its decompression checks no subgroup, so it is not in those rows.
 * @type {(curve: import('optate').Curve) => Promise<import('../suites/curve.mjs').Functions | undefined>}
 */
export async function ffjavascript(curve) {
  const peer = await BUILDERS[curve.name]?.(true);
  if (!peer) return undefined;
  const { Fr, Gt } = peer;
  const bound = (object, names) => Object.fromEntries(names.map((name) => [name, object[name].bind(object)]));
  const width = curve.Fp.toBytes(0n).length;

  const points = (name) => {
    const group = peer[name];
    const from = (point) =>
      group.fromObject(Object.values(point.toAffine()).map((c) => (name === 'G1' ? c : [c.c0, c.c1])));
    const generator = from(curve[name].generator);
    return {
      from,
      to(point) {
        const [x, y] = group.toObject(group.toAffine(point)).map((c) => (name === 'G1' ? c : { c0: c[0], c1: c[1] }));
        return curve[name].fromAffine({ x, y });
      },
      ...bound(group, ['add', 'sub', 'neg']),
      mul: (a, k) => group.timesFr(a, k),
      mulGenerator: (k) => group.timesFr(generator, k),
      msm(bases, scalars) {
        const buffers = [concatenate(bases), concatenate(scalars.map((k) => Fr.fromMontgomery(k)))];
        return () => group.multiExpAffine(...buffers);
      },
    };
  };

  const miller = (p, q) =>
    peer.millerLoop(peer.prepareG1(peer.G1.toJacobian(p)), peer.prepareG2(peer.G2.toJacobian(q)));
  return {
    msmIsAsync: true,
    Fr: { from: (x) => Fr.e(x), to: (x) => Fr.toObject(x), ...bound(Fr, ['add', 'sub', 'neg', 'mul', 'div', 'inv']) },
    G1: points('G1'),
    G2: points('G2'),
    GT: {
      from(x) {
        const bytes = x.toBytes({ format: 'tower' });
        return concatenate(
          Array.from({ length: 12 }, (_, i) =>
            peer.F1.e(curve.Fp.fromBytes(bytes.subarray(i * width, (i + 1) * width))),
          ),
        );
      },
      to: (x) => curve.GT.fromBytes(concatenate(Gt.toObject(x).flat(2).map(curve.Fp.toBytes)), { format: 'tower' }),
      ...bound(Gt, ['mul', 'div', 'inv']),
      pow: (a, k) => Gt.exp(a, Fr.fromMontgomery(k)),
    },
    pairing: {
      full: (p, q) => peer.pairing(p, q),
      miller,
      finalExponentiation: (f) => peer.finalExponentiation(f),
      product: (pairs) => peer.finalExponentiation(pairs.map(([p, q]) => miller(p, q)).reduce((a, b) => Gt.mul(a, b))),
    },
  };
}

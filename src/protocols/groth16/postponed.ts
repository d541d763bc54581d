/** Decoding the points of many proofs together, whichever layouts they come in. */
import { concat } from '../../bytes.js';
import type { Affine, Curve, Fp2, PointFormat } from '../../curve/types.js';
import { byteLength, fromBigint } from '../../integers.js';
import type { AnyGroup } from '../arguments.js';
import type { Proof } from './model.js';

/** Stands for a point until it is decoded. It has no methods, so a reader that uses it as a point throws. */
class Pending {
  point: unknown;
  constructor(readonly bytes: Uint8Array) {}
}

/** A group whose `fromBytes` and `fromAffine` only note what they are given, and the function that decodes all of that. */
function postponing(group: AnyGroup, p: bigint): [group: unknown, decode: () => void] {
  const byFormat = new Map<PointFormat | undefined, Pending[]>();
  const width = byteLength(p);

  function fromBytes(bytes: Uint8Array, options?: { format?: PointFormat }): Pending {
    const pending = new Pending(bytes);
    const list = byFormat.get(options?.format);
    if (list) list.push(pending);
    else byFormat.set(options?.format, [pending]);
    return pending;
  }

  function fromAffine(coordinates: Affine<bigint | Fp2> | null): unknown {
    const pair = coordinates ? [coordinates.x, coordinates.y] : [];
    const integers = pair.flatMap((c) => (typeof c === 'bigint' ? c : [c.c1, c.c0]));
    // As bytes, a larger integer could be read as flags, and zeros as the identity.
    const fitsBytes = integers.every((c) => c < p) && integers.some((c) => c > 0n);
    if (!fitsBytes) return group.fromAffine(coordinates);
    return fromBytes(concat(...integers.map((c) => fromBigint(c, width))), { format: 'gnark' });
  }

  function decode(): void {
    for (const [format, list] of byFormat) {
      const encodings = list.map(({ bytes }) => bytes);
      const points = group.fromBytesBatch(encodings, { format }).values();
      for (const pending of list) pending.point = points.next().value;
    }
  }

  return [{ identity: group.identity, fromBytes, fromAffine }, decode];
}

const resolved = <P>(point: P): P => (point instanceof Pending ? (point.point as P) : point);

/**
 * What `read(curve)` gives, but with the points of its proofs decoded together. It first runs `read` on a stand-in for
 * the curve. If anything is bad, it runs it again on the curve itself, which then throws the usual error.
 */
export function readTogether<T extends { readonly proof: Proof }>(curve: Curve, read: (curve: Curve) => T[]): T[] {
  const [G1, decodeG1] = postponing(curve.G1 as unknown as AnyGroup, curve.Fp.order);
  const [G2, decodeG2] = postponing(curve.G2 as unknown as AnyGroup, curve.Fp.order);
  try {
    const items = read({ ...curve, G1, G2 } as Curve);
    decodeG1();
    decodeG2();
    return items.map((item) => {
      const { a, b, c } = item.proof;
      return { ...item, proof: { ...item.proof, a: resolved(a), b: resolved(b), c: resolved(c) } };
    });
  } catch {
    return read(curve);
  }
}

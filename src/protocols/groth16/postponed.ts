/** Decoding the points of many proofs together, whichever layouts they come in. */
import { concat } from '../../bytes.js';
import type { Affine, Curve, Fp2, PointFormat } from '../../curve/types.js';
import { byteLength, fromBigint } from '../../integers.js';
import type { AnyGroup } from '../arguments.js';
import type { Proof } from './model.js';
import type { ProofReader } from './read.js';

/** Stands for a point until it is decoded. A reader may keep it, or ask whether it is the identity. */
class Pending {
  point: unknown;

  constructor(
    readonly bytes: Uint8Array,
    readonly isIdentity: () => boolean,
  ) {}
}

/** Makes a stand-in for a group, whose `fromBytes` and `fromAffine` give pending points. `decode` fills those in. */
function postponing(group: AnyGroup, p: bigint): [group: unknown, decode: () => void] {
  const byFormat = new Map<PointFormat | undefined, Pending[]>();
  const width = byteLength(p);

  function fromBytes(bytes: Uint8Array, options?: { format?: PointFormat }): Pending {
    const pending = new Pending(bytes, () => group.fromBytes(bytes, options).isIdentity());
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
    byFormat.clear();
  }

  return [{ identity: group.identity, fromBytes, fromAffine }, decode];
}

/** Collects proofs, and decodes all their points together when the first point is needed. */
export class ProofQueue {
  readonly #curve: Curve;
  readonly #standIn: Curve;
  readonly #decoders: readonly (() => void)[];
  /** The readers of the proofs whose points are pending. */
  #readers: ProofReader[] = [];

  constructor(curve: Curve) {
    const [G1, decodeG1] = postponing(curve.G1 as unknown as AnyGroup, curve.Fp.order);
    const [G2, decodeG2] = postponing(curve.G2 as unknown as AnyGroup, curve.Fp.order);
    this.#curve = curve;
    this.#standIn = { ...curve, G1, G2 } as Curve;
    this.#decoders = [decodeG1, decodeG2];
  }

  /** The proof that `read` gives. Getting one of its points calls {@link decode}. */
  add(read: ProofReader): Proof {
    let proof: Proof;
    this.#readers.push(read);
    try {
      proof = read(this.#standIn);
    } catch {
      this.decode();
      return read(this.#curve);
    }
    const decoded = <P>(point: P): P => {
      this.decode();
      return point instanceof Pending ? (point.point as P) : point;
    };
    return {
      ...proof,
      get a() {
        return decoded(proof.a);
      },
      get b() {
        return decoded(proof.b);
      },
      get c() {
        return decoded(proof.c);
      },
    };
  }

  /** Decodes the pending points. If one is bad, it reads their proofs again one by one, for the usual error. */
  decode(): void {
    try {
      for (const decode of this.#decoders) decode();
    } catch (error) {
      for (const read of this.#readers) read(this.#curve);
      throw error;
    }
    this.#readers = [];
  }
}

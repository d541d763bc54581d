/**
 * How each kind of argument lies in the scratch area. `rust/calls/src/kinds.rs` is the other side, and describes the
 * layouts. Only the stubs in `generated/calls` use these, and they trust their arguments to be valid.
 *
 * A kind has a type, which is that of a stub's parameter, and an object of the same name, which writes and reads it.
 */
import { FORMAT_NUMBERS, type FormatName, GroupId, type PointGroupId } from '../generated/numbers.js';
import type { Core } from './core.js';
import type { Limbs, Packed, RawInteger } from './scratch.js';

/** A kind that a call can take. `group` is the call's own, and means nothing in a call on the whole curve. */
interface Input<T> {
  /** The bytes that the value takes, with its padding. */
  size(core: Core, group: GroupId, value: T): number;
  write(core: Core, at: number, value: T): void;
}

/** A kind that a call can give. */
interface Output<T> {
  /** The bytes to leave for it, with their padding. */
  room(core: Core, group: GroupId): number;
  read(core: Core, at: number, group: GroupId): T;
}

/** A kind that a call can change in place. */
interface InPlace<T> extends Input<T> {
  readInto(core: Core, at: number, value: T): void;
}

/** What a stub returns for an `Out` of a kind. */
export type Result<K> = K extends Output<infer T> ? T : never;

const HEADER = 16;

function padded(size: number): number {
  return (size + 15) & ~15;
}

function writeLimbs(core: Core, at: number, limbs: Limbs): void {
  core.scratch.writeLimbs(at, limbs);
}

function elementRoom(core: Core, group: GroupId): number {
  return padded(core.sizes.element[group]);
}

export type Element = Limbs;
export const Element: Input<Element> & Output<Limbs> = {
  size: elementRoom,
  room: elementRoom,
  write: writeLimbs,
  read: (core, at, group) => core.scratch.readLimbs(at, core.sizes.element[group]),
};

/** An {@link Element} of one group, whichever the call's is. */
function elementOf(group: GroupId): Input<Limbs> & Output<Limbs> {
  const room = (core: Core): number => elementRoom(core, group);
  return { size: room, room, write: writeLimbs, read: (core, at) => Element.read(core, at, group) };
}

export type G1Point = Limbs;
export const G1Point = /* @__PURE__ */ elementOf(GroupId.G1);

export type G2Point = Limbs;
export const G2Point = /* @__PURE__ */ elementOf(GroupId.G2);

export type GtElement = Limbs;
export const GtElement = /* @__PURE__ */ elementOf(GroupId.GT);

export type MillerValue = Limbs;
export const MillerValue = GtElement;

function tableRoom(core: Core, group: GroupId): number {
  return padded(core.sizes.table[group]);
}

export type Table = Limbs;
export const Table: Input<Table> & Output<Limbs> = {
  size: tableRoom,
  room: tableRoom,
  write: writeLimbs,
  read: (core, at, group) => core.scratch.readManyLimbs(at, core.sizes.table[group]),
};

function preparedRoom(core: Core): number {
  return padded(core.sizes.prepared);
}

export type Prepared = Limbs;
export const Prepared: Input<Prepared> & Output<Limbs> = {
  size: preparedRoom,
  room: preparedRoom,
  write: writeLimbs,
  read: (core, at) => core.scratch.readManyLimbs(at, core.sizes.prepared),
};

export interface Pair {
  readonly p: G1Point;
  readonly q: G2Point | Prepared;
  readonly isPrepared: boolean;
}
export const Pair: Input<Pair> = {
  size: (core, _, { isPrepared }) =>
    HEADER + elementRoom(core, GroupId.G1) + (isPrepared ? preparedRoom(core) : elementRoom(core, GroupId.G2)),
  write(core, at, { p, q, isPrepared }) {
    Flag.write(core, at, isPrepared);
    writeLimbs(core, at + HEADER, p);
    writeLimbs(core, at + HEADER + elementRoom(core, GroupId.G1), q);
  },
};

function scalarRoom(core: Core): number {
  return padded(core.sizes.scalar);
}

function writeScalar(core: Core, at: number, value: RawInteger): void {
  core.scratch.writeInteger(at, core.sizes.scalar, value);
}

export type Scalar = RawInteger;
export const Scalar: Input<Scalar> & Output<Uint8Array<ArrayBuffer>> = {
  size: scalarRoom,
  room: scalarRoom,
  write: writeScalar,
  read: (core, at) => core.scratch.readBytes(at, core.sizes.scalar),
};

export type PublicScalar = bigint;
export const PublicScalar: Input<PublicScalar> & Output<bigint> = {
  size: scalarRoom,
  room: scalarRoom,
  write: writeScalar,
  read: (core, at) => core.scratch.readInteger(at, core.sizes.scalar),
};

function integerRoom(core: Core): number {
  return core.sizes.integer;
}

export type Integer = RawInteger;
export const Integer: Input<Integer> & Output<bigint> = {
  size: integerRoom,
  room: integerRoom,
  write: (core, at, value) => core.scratch.writeInteger(at, core.sizes.integer, value),
  read: (core, at) => core.scratch.readInteger(at, core.sizes.integer),
};

function coordinateRoom(core: Core, group: GroupId): number {
  return core.sizes.degree[group as PointGroupId] * core.sizes.integer;
}

export type Coordinate = readonly bigint[];
export const Coordinate: Input<Coordinate> & Output<bigint[]> = {
  size: coordinateRoom,
  room: coordinateRoom,
  write(core, at, integers) {
    for (const [i, integer] of integers.entries()) Integer.write(core, at + i * core.sizes.integer, integer);
  },
  read(core, start, group) {
    const end = start + coordinateRoom(core, group);
    const integers: bigint[] = [];
    for (let at = start; at < end; at += core.sizes.integer) integers.push(Integer.read(core, at, group));
    return integers;
  },
};

export type Bytes = Uint8Array;
export const Bytes: InPlace<Bytes> & Output<Uint8Array<ArrayBuffer>> = {
  size: (_, __, bytes) => HEADER + padded(bytes.length),
  room: (core) => HEADER + core.sizes.encoding,
  write({ scratch }, at, bytes) {
    scratch.writeWord(at, bytes.length);
    scratch.writeBytes(at + HEADER, bytes);
  },
  read: ({ scratch }, at) => scratch.readBytes(at + HEADER, scratch.readWord(at)),
  readInto: ({ scratch }, at, bytes) => scratch.readBytesInto(at + HEADER, bytes),
};

export type Scalars = Packed;
export const Scalars: InPlace<Packed> = {
  size: (_, __, packed) => HEADER + packed.byteLength,
  write({ scratch }, at, packed) {
    scratch.writeWord(at, packed.byteLength);
    scratch.writeLimbs(at + HEADER, packed);
  },
  readInto: ({ scratch }, at, packed) => scratch.readPacked(at + HEADER, packed),
};

export type GroupScalars = Packed;
export const GroupScalars = Scalars;

export type Points = Packed;
export const Points = Scalars;

/** How many points are packed. Each has two of an element's three coordinates. */
export function pointCount(core: Core, group: GroupId, points: Points): number {
  return (3 * points.byteLength) / (2 * core.sizes.element[group]);
}

/** The bytes of any typed array. */
function bytesOf({ buffer, byteOffset, byteLength }: ArrayBufferView): Uint8Array {
  return new Uint8Array(buffer, byteOffset, byteLength);
}

function joinedLength(pieces: Joined): number {
  return pieces.reduce((length, { byteLength }) => length + byteLength, 0);
}

/** Visits the bytes of each piece, with their place behind the header at `start`. */
function forEachPiece(start: number, pieces: Joined, visit: (at: number, bytes: Uint8Array) => void): void {
  let at = start + HEADER;
  for (const piece of pieces) {
    visit(at, bytesOf(piece));
    at += piece.byteLength;
  }
}

export type Joined = readonly ArrayBufferView[];
export const Joined: InPlace<Joined> = {
  size: (_, __, pieces) => HEADER + padded(joinedLength(pieces)),
  write({ scratch }, start, pieces) {
    scratch.writeWord(start, joinedLength(pieces));
    forEachPiece(start, pieces, (at, bytes) => scratch.writeBytes(at, bytes));
  },
  readInto: ({ scratch }, start, pieces) =>
    forEachPiece(start, pieces, (at, bytes) => scratch.readBytesInto(at, bytes)),
};

export type Count = number;
export const Count: Input<Count> = {
  size: () => HEADER,
  write: (core, at, count) => core.scratch.writeWord(at, count),
};

export type Flag = boolean;
export const Flag: Input<Flag> = {
  size: () => HEADER,
  write: (core, at, flag) => core.scratch.writeWord(at, Number(flag)),
};

export type Format = FormatName;
export const Format: Input<Format> = {
  size: () => HEADER,
  write: (core, at, name) => core.scratch.writeWord(at, FORMAT_NUMBERS[name]),
};

function writeListHeader({ scratch }: Core, at: number, count: number, size: number): void {
  scratch.writeWord(at, count);
  scratch.writeWord(at + 4, size);
}

/** A list of any kind. Each method takes the kind of the items first. */
export const List = {
  size<T>(kind: Input<T>, core: Core, group: GroupId, items: readonly T[]): number {
    let size = HEADER;
    for (const item of items) size += kind.size(core, group, item);
    return size;
  },

  write<T>(kind: Input<T>, core: Core, start: number, group: GroupId, items: readonly T[]): void {
    let at = start + HEADER;
    for (const item of items) {
      kind.write(core, at, item);
      at += kind.size(core, group, item);
    }
    writeListHeader(core, start, items.length, at - start - HEADER);
  },

  room(kind: Output<unknown>, core: Core, group: GroupId, count: number): number {
    return HEADER + count * kind.room(core, group);
  },

  /** Writes the header of a list of outputs, which tells the call how many there are. */
  announce(kind: Output<unknown>, core: Core, at: number, group: GroupId, count: number): void {
    writeListHeader(core, at, count, count * kind.room(core, group));
  },

  read<T>(kind: Output<T>, core: Core, at: number, group: GroupId, count: number): T[] {
    const room = kind.room(core, group);
    const items: T[] = [];
    for (let i = 0; i < count; i++) items.push(kind.read(core, at + HEADER + i * room, group));
    return items;
  },
};

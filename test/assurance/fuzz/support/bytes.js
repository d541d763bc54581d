// Damage to bytes that knows where their fields are.
import fc from 'fast-check';
import { bigEndian, hex } from '../../../support/index.js';
import { bitLength, edgeInteger } from './edges.js';

/** A position, to be reduced modulo a length. */
export const position = fc.nat(2 ** 20);

/** From `least` to three of the changes, most often one. Each is a function from a value to a new one. */
export const changed = (original, change, least = 0) =>
  fc
    .tuple(original, fc.constantFrom(least, 1, 1, 1, 1, 2, 2, 3), change, change, change)
    .map(([value, count, ...changes]) => changes.slice(0, count).reduce((result, apply) => apply(result), value));

export const join = (...parts) => Uint8Array.from(Buffer.concat(parts));

const spliced = (bytes, at, count, added = new Uint8Array()) =>
  join(bytes.subarray(0, at), added, bytes.subarray(at + count));
const overwritten = (bytes, at, added) => spliced(bytes, at, added.length, added).subarray(0, bytes.length);

/**
 * One change to bytes that hold integers of `width` bytes below `modulus`. These are aligned `offset` bytes from the
 * start, or with the end. `donors` are arbitraries of whole encodings to put in.
 */
export function byteChange({ width, modulus, little = false, offset = 0, donors = [] }) {
  const ordered = (bytes) => (little ? bytes.toReversed() : bytes);
  const bits = BigInt(bitLength(modulus));

  /** Gives `change` the bytes and where a field starts, or a run of fields that is `size(value)` long. */
  const atField = (extra, change, size = () => width) =>
    fc.tuple(position, fc.boolean(), extra).map(([n, fromEnd, value]) => (bytes) => {
      const start = fromEnd ? bytes.length % size(value) : offset;
      const count = Math.floor((bytes.length - start) / size(value));
      return count > 0 ? change(bytes, start + size(value) * (n % count), value) : bytes;
    });
  /** Leaves the flags above the integer. */
  const ofInteger = (extra, change) =>
    atField(extra, (bytes, at, value) => {
      const old = BigInt(`0x${hex(ordered(bytes.subarray(at, at + width)))}`);
      const flags = (old >> bits) << bits;
      const integer = BigInt.asUintN(8 * width, change(old - flags, value) | flags);
      return overwritten(bytes, at, ordered(bigEndian(integer, width)));
    });
  const flipped = (bytes, at, mask) => bytes.map((byte, i) => (i === at ? byte ^ mask : byte));
  const fields = fc.constantFrom(1, 2, 4).map((count) => count * width);
  const mask = fc.constantFrom(0x80, 0x40, 0x20, 0xc0, 0xff, 1, 2);

  return fc.oneof(
    ofInteger(edgeInteger(modulus), (_, edge) => edge),
    ofInteger(fc.constant(modulus), (x, p) => x + p),
    ofInteger(fc.constant(modulus), (x, p) => p - (x % p)),
    atField(mask, (bytes, at, bit) => flipped(bytes, little ? at + width - 1 : at, bit)),
    // Beside the fields are the counts, the headers and Go's flags.
    atField(fc.tuple(fc.integer({ min: -8, max: width + 8 }), mask), (bytes, at, [by, bit]) =>
      flipped(bytes, at + by, bit),
    ),
    fc.tuple(fc.integer({ min: -8, max: 11 }), mask).map(
      ([at, bit]) =>
        (bytes) =>
          flipped(bytes, at < 0 ? bytes.length + at : at, bit),
    ),
    atField(fc.tuple(fields, fc.constantFrom(0, 0, 0xff)), (bytes, at, [length, byte]) =>
      overwritten(bytes, at, new Uint8Array(length).fill(byte)),
    ),
    atField(fields, (bytes, at, length) => {
      const [first, second] = [at, at + length].map((start) => bytes.subarray(start, start + length));
      return overwritten(bytes, at, join(second, first));
    }),
    fc.oneof(
      atField(fields, spliced),
      atField(fields, (bytes, at, length) => spliced(bytes, at, 0, bytes.subarray(at, at + length))),
      position.map((n) => (bytes) => bytes.subarray(0, n % (bytes.length + 1))),
      fc.constantFrom(1, 4, 8, 32, width).map((length) => (bytes) => join(bytes, new Uint8Array(length))),
    ),
    ...donors.map((donor) => ({ arbitrary: atField(donor, overwritten, ({ length }) => length), weight: 2 })),
  );
}

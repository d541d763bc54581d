/** Converts between `bigint`s and big-endian bytes. */

/** How many bytes a positive integer needs. */
export function byteLength(value: bigint): number {
  return (value.toString(16).length + 1) >> 1;
}

/** Reads an unsigned big-endian integer of `length` bytes, eight at a time while that is possible. */
export function readBigint(view: DataView, offset: number, length: number): bigint {
  const end = offset + length;
  let value = 0n;
  let at = offset;
  for (; at + 8 <= end; at += 8) value = at === offset ? view.getBigUint64(at) : (value << 64n) | view.getBigUint64(at);
  for (; at < end; at++) value = (value << 8n) | BigInt(view.getUint8(at));
  return value;
}

/** Writes the low `length` bytes of an integer, big-endian. It works back from the last byte. */
export function writeBigint(view: DataView, offset: number, length: number, value: bigint): void {
  let rest = value;
  let at = offset + length;
  for (; (at - offset) % 8 > 0; rest >>= 8n) view.setUint8(--at, Number(rest & 255n));
  for (; at > offset + 8; at -= 8, rest >>= 64n) view.setBigUint64(at - 8, rest);
  if (at > offset) view.setBigUint64(offset, rest);
}

/** The unsigned integer that these big-endian bytes hold. */
export function toBigint(bytes: Uint8Array): bigint {
  return readBigint(new DataView(bytes.buffer, bytes.byteOffset), 0, bytes.length);
}

/** The low `length` bytes of an integer, big-endian. */
export function fromBigint(value: bigint, length: number): Uint8Array<ArrayBuffer> {
  const view = new DataView(new ArrayBuffer(length));
  writeBigint(view, 0, length, value);
  return new Uint8Array(view.buffer);
}

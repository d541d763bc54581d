// Long random vectors, made quickly and in little memory.

/** @import { BulkCurve, ScalarVector } from 'optate/bulk' */

/** How many points are objects at a time. */
const PART = 256;

/** @type {(curve: BulkCurve, length: number) => ScalarVector} */
export function randomScalars({ Fr }, length) {
  const bytes = new Uint8Array(32 * length);
  for (let at = 0; at < bytes.length; at += 2 ** 16) crypto.getRandomValues(bytes.subarray(at, at + 2 ** 16));
  const leadingByte = Number(Fr.order >> 248n);
  for (let at = 0; at < bytes.length; at += 32) bytes[at] %= leadingByte;
  return Fr.vector(bytes);
}

/**
 * Distinct points of G1 as bytes, one after another. Each is the last one plus one of a few random steps.
 * @type {(curve: BulkCurve, length: number, options?: object) => Uint8Array}
 */
export function randomPointBytes({ G1 }, length, options) {
  const steps = Array.from({ length: 64 }, G1.random);
  let point = G1.random();
  const next = () => (point = point.add(steps[Math.floor(Math.random() * steps.length)]));
  const stride = point.toBytes(options).length;
  const bytes = new Uint8Array(stride * length);
  for (let start = 0; start < length; start += PART) {
    const points = Array.from({ length: Math.min(PART, length - start) }, next);
    bytes.set(G1.vector(points).toBytes(options), stride * start);
  }
  return bytes;
}

// Writes binaries as the text that rust/unpack describes and reads.

// rust/unpack documents these four.
const FIRST_CHARACTER = 35;
const RADIX = 92;
const COMMON = 89;
const COPY = 91;

/** A shorter run is left to gzip, which makes the download smaller. */
const SHORTEST = 20;

/** How many earlier places with the same start are tried. */
const CANDIDATES = 200;

/** @type {(value: number, count: number) => number[]} */
const toDigits = (value, count) =>
  Array.from({ length: count }, (_, i) => Math.floor(value / RADIX ** (count - 1 - i)) % RADIX);

/**
 * Turns each byte that seems to be an offset or a new local into its difference from the last of its kind.
 * @type {(bytes: Buffer) => Buffer}
 */
function differences(bytes) {
  const last = [0, 0];
  return bytes.map((byte, at) => {
    const [c, b, a] = [bytes[at - 3], bytes[at - 2], bytes[at - 1]];
    const isOffset = ((b === 0x29 || b === 0x37) && a === 3) || (c === 0xfd && (b === 0 || b === 11) && a <= 4);
    if (!isOffset && a !== 0x21 && a !== 0x22) return byte;
    const difference = (byte & 0x80) | ((byte - last[Number(isOffset)]) & 0x7f);
    last[Number(isOffset)] = byte;
    return difference;
  });
}

/**
 * The text for `bytes` from `start` on.
 * @type {(bytes: Buffer, start: number, alphabet: number[]) => string}
 */
function encode(bytes, start, alphabet) {
  /** @type {Map<string, number[]>} */
  const places = new Map();
  const keyAt = (at) => bytes.toString('latin1', at, at + SHORTEST);
  const digits = [];
  for (let at = start, indexed = 0; at < bytes.length; ) {
    for (; indexed < at; indexed++) {
      const key = keyAt(indexed);
      if (places.has(key)) places.get(key).push(indexed);
      else places.set(key, [indexed]);
    }
    let distance = 0;
    let length = 0;
    for (const from of (places.get(keyAt(at)) ?? []).slice(-CANDIDATES).reverse()) {
      const most = Math.min(at - from, bytes.length - at, RADIX ** 2 - 1);
      let run = 0;
      while (run < most && bytes[from + run] === bytes[at + run]) run++;
      if (run > length && at - from < RADIX ** 3) [distance, length] = [at - from, run];
    }
    if (length >= SHORTEST) {
      digits.push(COPY, ...toDigits(distance, 3), ...toDigits(length, 2));
      at += length;
    } else {
      const rank = alphabet.indexOf(bytes[at++]);
      digits.push(...(rank < COMMON ? [rank] : toDigits(COMMON * RADIX + rank - COMMON, 2)));
    }
  }
  return Buffer.from(digits.map((digit) => FIRST_CHARACTER + digit)).toString('latin1');
}

/** @type {(binaries: Record<string, Buffer>) => import('../src/runtime/unpack.js').Packed} */
export function pack(binaries) {
  const [first] = Object.values(binaries);
  const streams = Object.entries(binaries).map(([name, binary]) => {
    const parts = binary === first ? [first] : [first, binary];
    return { name, length: binary.length, bytes: differences(Buffer.concat(parts)) };
  });
  const counts = Array(256).fill(0);
  for (const { bytes, length } of streams) for (const byte of bytes.subarray(bytes.length - length)) counts[byte]++;
  const alphabet = [...counts.keys()].sort((a, b) => counts[b] - counts[a]);
  const texts = streams.map(({ name, bytes, length }) => [
    name,
    [length, encode(bytes, bytes.length - length, alphabet)],
  ]);
  return { alphabet, binaries: Object.fromEntries(texts) };
}

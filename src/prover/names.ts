/** A compiled circuit knows its inputs only by the 64-bit FNV-1a hashes of their names. This hashes a name, and finds one. */

const BASIS = 0xcbf29ce484222325n;
/** 2⁴⁰ + 435. */
const PRIME = 0x100000001b3n;
/** 1/PRIME modulo 2⁶⁴. */
const INVERSE = 0xce965057aff6957bn;

const LETTERS = 'abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_';

/** How many letters at the start of a name are tried, and how many at its end are solved for. */
const GUESSED = 3;
const SOLVED = 5;

/** The hash of a name, or of one that goes on from the state `start`. */
export function hashOf(name: string, start = BASIS): bigint {
  let state = start;
  for (let i = 0; i < name.length; i++) state = BigInt.asUintN(64, (state ^ BigInt(name.charCodeAt(i))) * PRIME);
  return state;
}

/** The letters whose exclusive or changes the state by the digits of `sum`, or undefined if there are none. */
function lettersOf(sum: number, start: bigint, length: number): string | undefined {
  const changes: number[] = [];
  for (let rest = sum; changes.length < length; rest = Math.round(rest / 435)) {
    const change = rest - 435 * Math.round(rest / 435);
    if (Math.abs(change) > 127) return undefined;
    changes.unshift(change);
  }
  let low = Number(start & 255n);
  let letters = '';
  for (const change of changes) {
    letters += String.fromCharCode(low ^ (low + change));
    low = ((low + change) * 435) & 255;
  }
  return /^\w+$/.test(letters) ? letters : undefined;
}

/**
 * The `length` letters that take a state to the hash. Each letter changes the state by less than 128, and modulo 2⁴⁰
 * the state is then multiplied by 435. So the changes are the digits, in base 435, of a number that is known modulo 2⁴⁰.
 * For two letters, hash = ((start + d₁)·435 + d₂)·435, and so hash/435 − start·435 = d₁·435 + d₂.
 */
function ending(start: bigint, hash: bigint, length: number): string | undefined {
  const power = 435 ** (length - 1);
  const residue = Number(BigInt.asIntN(40, hash * INVERSE - start * BigInt(power)));
  const wraps = Math.round((128 * power) / 2 ** 40);
  for (let wrap = -wraps; wrap <= wraps; wrap++) {
    const letters = lettersOf(residue + wrap * 2 ** 40, start, length);
    if (letters && hashOf(letters, start) === hash) return letters;
  }
  return undefined;
}

function longEnding(start: bigint, hash: bigint, guesses: number): string | undefined {
  for (const letter of guesses > 0 ? LETTERS : '') {
    const next = hashOf(letter, start);
    const rest = ending(next, hash, SOLVED) ?? longEnding(next, hash, guesses - 1);
    if (rest) return letter + rest;
  }
  return undefined;
}

/** The name with this hash, if it has at most 8 letters, or at most 5 after one of the prefixes. */
export function nameOf(hash: bigint, prefixes: Iterable<string>): string | undefined {
  for (const prefix of ['', ...prefixes]) {
    const start = hashOf(prefix);
    for (let length = 1; length <= SOLVED; length++) {
      const letters = ending(start, hash, length);
      if (letters) return prefix + letters;
    }
  }
  return longEnding(BASIS, hash, GUESSED);
}

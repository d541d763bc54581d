/** Formats by name, and the messages for bytes that are refused. */
import { concat } from '../bytes.js';
import { OptateError } from '../errors.js';
import { alternatives, choiceArgument, copyOf, describe, optionsArgument, refuse, sizeOf } from '../input.js';
import { byteLength } from '../integers.js';
import type { Kind, Limbs, Refusal } from '../runtime/core.js';
import type { Context } from './context.js';

/** Positions in the core's enums. */
const POINT_FORMATS: Readonly<Record<string, number>> = { zcash: 0, gnark: 1, arkworks: 2, mcl: 3, evm: 4, go: 5 };
const GT_FORMATS: Readonly<Record<string, number>> = { tower: 0, gnark: 1, go: 1, arkworks: 2, mcl: 2, blst: 3 };

export const GROUP_NAMES = ['G1', 'G2', 'GT'] as const;

/** What was expected and what came, when a value fails the check with this code. */
export function complaint({ code }: Refusal, kind: Kind): [string, string] {
  if (code === 'range') return ['coordinates below the field modulus p', 'one that is not'];
  if (code === 'encoding') return ['valid flag bits', 'flags that do not fit the rest'];
  if (code === 'not-on-curve') return ['a point on the curve', 'coordinates that are not on it'];
  return [`an element of ${GROUP_NAMES[kind]}`, 'a value outside that subgroup'];
}

/** Reads and writes the elements of one group. */
export class Codec {
  readonly #context: Context;
  readonly #kind: Kind;
  readonly #ids: Readonly<Record<string, number>>;
  /** Those of this curve. */
  readonly #formats: readonly string[];
  readonly #default: string;

  constructor(context: Context, kind: Kind) {
    this.#context = context;
    this.#kind = kind;
    this.#ids = kind === 2 ? GT_FORMATS : POINT_FORMATS;
    this.#formats =
      kind === 2 && context.defaultGTFormat in GT_FORMATS ? Object.keys(GT_FORMATS) : context.pointFormats;
    this.#default = kind === 2 ? context.defaultGTFormat : context.pointFormats[0];
  }

  encode(element: Limbs, options: unknown, call: string): Uint8Array<ArrayBuffer> {
    const given = optionsArgument(options, call, ['format', 'compressed']);
    const format = this.#format(given.format, call);
    const { compressed = this.#kind !== 2 && format !== 'evm' } = given;
    if (typeof compressed !== 'boolean') refuse('argument', `${call}: compressed`, 'a boolean', describe(compressed));
    const bytes = this.#context.loader.core.encode(this.#kind, element, this.#id(format), compressed);
    if (bytes.length === 0)
      throw new OptateError('unsupported', `${call}: the ${format} format has no compressed form`);
    return bytes;
  }

  /** Reads a caller's own arrays. `argument(index)` names one. */
  decode(given: readonly Uint8Array[], options: unknown, call: string, argument: (index: number) => string): Limbs[] {
    const format = this.#format(optionsArgument(options, call, ['format']).format, call);
    const encodings = given.map((bytes, index) => {
      const size = sizeOf(bytes);
      // The core refuses an empty array just as it would the long one.
      return size > this.#context.loader.core.shape.encoding
        ? new Uint8Array()
        : copyOf(bytes, size, `${call}: ${argument(index)}`);
    });
    const result = this.#context.loader.core.decode(this.#kind, encodings, this.#id(format));
    if (Array.isArray(result)) return result;

    const { code, index } = result;
    const [expected, got] =
      code === 'length'
        ? [`${this.#lengths(format)} bytes`, `${sizeOf(given[index] as Uint8Array)}`]
        : complaint(result, this.#kind);
    const what = `${call}: ${argument(index)} (${this.#context.name}, ${format} format)`;
    return refuse(code, what, expected, got + this.#hint(encodings[index] as Uint8Array, format));
  }

  #format(value: unknown, call: string): string {
    if (value === undefined) return this.#default;
    if (typeof value === 'string' && Object.hasOwn(this.#ids, value) && !this.#formats.includes(value)) {
      refuse('unsupported', `${call}: format`, `${alternatives(this.#formats)} on ${this.#context.name}`, `'${value}'`);
    }
    return choiceArgument(value, `${call}: format`, this.#formats);
  }

  #id(format: string): number {
    // PBC's format is its core's only one.
    return this.#ids[format] ?? 0;
  }

  #lengths(format: string): string {
    const { core } = this.#context.loader;
    const lengths = [true, false].map((compressed) => core.encodedLength(this.#kind, this.#id(format), compressed));
    return lengths.filter((length) => length > 0).join(' or ');
  }

  /** How the refused bytes could have been read. */
  #hint(bytes: Uint8Array, format: string): string {
    const reads = (kind: Kind, name: string, swapped: boolean, input = bytes): boolean =>
      Array.isArray(this.#context.loader.core.decode(kind, [input], this.#id(name), swapped));
    const others = this.#formats.filter((other) => other !== format && reads(this.#kind, other, false));
    if (others.length > 0) return `. These bytes are valid in the format ${alternatives(others)}`;
    // Swapped halves have their flags either in the usual place, or carried along with the half.
    const exchanged = (): Uint8Array => concat(bytes.subarray(bytes.length >> 1), bytes.subarray(0, bytes.length >> 1));
    const isCompressedG2 = this.#kind === 1 && bytes.length === 2 * byteLength(this.#context.p);
    if (
      (this.#kind > 0 && reads(this.#kind, format, true)) ||
      (isCompressedG2 && reads(1, format, false, exchanged()))
    ) {
      return '. These bytes are valid with the two halves of each Fp2 value (c0 and c1) swapped';
    }
    if (
      format === 'go' &&
      this.#kind === 1 &&
      bytes.length === 128 &&
      reads(1, format, false, concat(Uint8Array.of(1), bytes))
    ) {
      return '. These bytes are valid after a leading byte 1, which golang.org/x/crypto/bn256 leaves out';
    }
    const twin = this.#kind === 0 ? 1 : 0;
    if (this.#kind < 2 && reads(twin, format, false)) return `. These bytes are a valid ${GROUP_NAMES[twin]} point`;
    return '';
  }
}

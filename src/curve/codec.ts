/** Formats by name, and the errors for bytes that are refused. */
import { concat } from '../bytes.js';
import { OptateError } from '../errors.js';
import * as calls from '../generated/calls/base.js';
import { type FormatName, GroupId, GT_FORMATS, POINT_FORMATS } from '../generated/numbers.js';
import { alternatives, choiceArgument, copyOf, describe, optionsArgument, refuse, sizeOf } from '../input.js';
import { byteLength } from '../integers.js';
import type { Core } from '../runtime/core.js';
import { Refusal } from '../runtime/refusal.js';
import type { Limbs } from '../runtime/scratch.js';
import * as chunks from './chunks.js';
import type { Context } from './context.js';

/** What was expected and what came, when a value of this group is refused for anything but its length. */
export function complaint({ code }: Refusal, group: GroupId): [expected: string, received: string] {
  if (code === 'range') return ['coordinates below the field modulus p', 'one that is not'];
  if (code === 'encoding') return ['valid flag bits', 'flags that do not fit the rest'];
  if (code === 'not-on-curve') return ['a point on the curve', 'coordinates that are not on it'];
  return [`an element of ${GroupId[group]}`, 'a value outside that subgroup'];
}

/** A format, compressed or not. */
interface Form {
  readonly format: FormatName;
  readonly compressed: boolean;
}

/** A form, and the bytes that each encoding takes in a list. */
export interface ListForm extends Form {
  readonly stride: number;
}

function refuseCompressed(format: FormatName, call: string): never {
  throw new OptateError('unsupported', `${call}: the ${format} format has no compressed form`);
}

/** Reads and writes the elements of one group. */
export class Codec {
  readonly #context: Context;
  readonly #group: GroupId;
  /** The formats that this group has on some named curve. */
  readonly #known: readonly string[];
  /** The formats that it has on this curve. */
  readonly #formats: readonly FormatName[];
  readonly #default: FormatName;

  constructor(context: Context, group: GroupId) {
    const { pointFormats, gtFormats, defaultGTFormat } = context.declaration;
    const isGT = group === GroupId.GT;
    this.#context = context;
    this.#group = group;
    this.#known = isGT ? GT_FORMATS : POINT_FORMATS;
    this.#formats = isGT ? gtFormats : pointFormats;
    this.#default = isGT ? defaultGTFormat : pointFormats[0];
  }

  get #core(): Core {
    return this.#context.loader.core;
  }

  /** The form that a caller's options for writing ask for. */
  #formArgument(options: unknown, call: string): Form {
    const given = optionsArgument(options, call, ['format', 'compressed']);
    const format = this.#formatArgument(given.format, call);
    const { compressed = this.#group !== GroupId.GT && format !== 'evm' } = given;
    if (typeof compressed !== 'boolean') refuse('argument', `${call}: compressed`, 'a boolean', describe(compressed));
    return { format, compressed };
  }

  encode(element: Limbs, options: unknown, call: string): Uint8Array<ArrayBuffer> {
    const { format, compressed } = this.#formArgument(options, call);
    const bytes = calls.encode(this.#core, this.#group, element, format, compressed);
    return bytes.length > 0 ? bytes : refuseCompressed(format, call);
  }

  /** The form that a caller's options ask for, of encodings that follow each other. */
  listForm(options: unknown, call: string): ListForm {
    const { format, compressed } = this.#formArgument(options, call);
    const stride = calls.encodedLength(this.#core, this.#group, format, compressed);
    return stride > 0 ? { format, compressed, stride } : refuseCompressed(format, call);
  }

  /** Reads a caller's own arrays. `argument(index)` names one of them. */
  decode(given: readonly Uint8Array[], options: unknown, call: string, argument: (index: number) => string): Limbs[] {
    return this.read(given, options, call, argument, (format, encodings) =>
      chunks.decode(this.#core, this.#group, format, encodings),
    );
  }

  /** What `reader` makes of copies of a caller's own arrays. If it refuses one, this throws the error for that. */
  read<T>(
    given: readonly Uint8Array[],
    options: unknown,
    call: string,
    argument: (index: number) => string,
    reader: (format: FormatName, encodings: readonly Uint8Array[]) => T | Refusal,
  ): T {
    const format = this.#formatArgument(optionsArgument(options, call, ['format']).format, call);
    const encodings = given.map((bytes, index) => {
      const size = sizeOf(bytes);
      // An array that is too long for any format is not copied. An empty one is refused for the same reason.
      return size > this.#core.sizes.encoding ? new Uint8Array() : copyOf(bytes, size, `${call}: ${argument(index)}`);
    });
    const result = reader(format, encodings);
    if (!(result instanceof Refusal)) return result;
    const { index } = result;
    const what = `${call}: ${argument(index)}`;
    return this.refuse(result, encodings[index] as Uint8Array, format, what, sizeOf(given[index] as Uint8Array));
  }

  /** Throws the error for an encoding that was refused. `size` is that of the caller's array. */
  refuse(refusal: Refusal, bytes: Uint8Array, format: FormatName, what: string, size = bytes.length): never {
    const [expected, received] =
      refusal.code === 'length' ? [`${this.#lengths(format)} bytes`, `${size}`] : complaint(refusal, this.#group);
    const reading = this.#otherReading(bytes, format);
    return refuse(refusal.code, what, expected, received, {
      context: `${this.#context.declaration.name}, ${format} format`,
      hint: reading && `These bytes are ${reading}`,
    });
  }

  #formatArgument(value: unknown, call: string): FormatName {
    if (value === undefined) return this.#default;
    if (this.#known.includes(value as string) && !this.#formats.includes(value as FormatName)) {
      const expected = `${alternatives(this.#formats)} on ${this.#context.declaration.name}`;
      refuse('unsupported', `${call}: format`, expected, `'${value}'`);
    }
    return choiceArgument(value, `${call}: format`, this.#formats);
  }

  /** Such as `48 or 96`. */
  #lengths(format: FormatName): string {
    const lengths = [true, false].map((compressed) => calls.encodedLength(this.#core, this.#group, format, compressed));
    return lengths.filter((length) => length > 0).join(' or ');
  }

  #isValid(bytes: Uint8Array, format: FormatName, { group = this.#group, swapped = false } = {}): boolean {
    return !(chunks.decode(this.#core, group, format, [bytes], swapped) instanceof Refusal);
  }

  /** How bytes that were refused in this format could have been read, if they could. */
  #otherReading(bytes: Uint8Array, format: FormatName): string | undefined {
    const others = this.#formats.filter((other) => other !== format && this.#isValid(bytes, other));
    if (others.length > 0) return `valid in the format ${alternatives(others)}`;
    if (this.#isValidSwapped(bytes, format)) return 'valid with the two halves of each Fp2 value (c0 and c1) swapped';
    if (this.#group === GroupId.GT) return undefined;

    const mayLackPrefix = format === 'go' && this.#group === GroupId.G2 && bytes.length === 128;
    if (mayLackPrefix && this.#isValid(concat(Uint8Array.of(1), bytes), format)) {
      return 'valid after a leading byte 1, which golang.org/x/crypto/bn256 leaves out';
    }
    const group = this.#group === GroupId.G1 ? GroupId.G2 : GroupId.G1;
    return this.#isValid(bytes, format, { group })
      ? `a valid ${GroupId[group]} point`
      : this.#derReading(bytes, format);
  }

  /** A public key in DER starts with the tag of a sequence, and ends with the point. */
  #derReading(bytes: Uint8Array, format: FormatName): string | undefined {
    if (bytes[0] !== 0x30) return undefined;
    for (const group of [GroupId.G1, GroupId.G2]) {
      const length = calls.encodedLength(this.#core, group, format, true);
      if (this.#isValid(bytes.subarray(-length), format, { group }))
        return `a ${GroupId[group]} key in DER, as the Internet Computer's are: the point is their last ${length}`;
    }
    return undefined;
  }

  /** Whoever swapped the halves either left the flag bits in their usual place, or moved them with their half. */
  #isValidSwapped(bytes: Uint8Array, format: FormatName): boolean {
    if (this.#group === GroupId.G1) return false;
    if (this.#isValid(bytes, format, { swapped: true })) return true;
    const half = byteLength(this.#context.declaration.p);
    const isCompressedG2 = this.#group === GroupId.G2 && bytes.length === 2 * half;
    return isCompressedG2 && this.#isValid(concat(bytes.subarray(half), bytes.subarray(0, half)), format);
  }
}

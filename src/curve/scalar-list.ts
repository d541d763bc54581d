/** A copy of a caller's list of scalars. Those given as bytes share one array, since an array apiece costs 200 bytes. */
import { outOfMemory } from '../input.js';
import type { RawInteger } from '../runtime/scratch.js';
import type { Context } from './context.js';
import { scalarArgument } from './value.js';

/** Plain data, which can be sent to a worker. */
export interface ScalarList {
  /** Each scalar, or null if it is in `bytes`. */
  readonly integers: readonly (bigint | null)[];
  /** A place of `width` bytes for each scalar. It is empty if none came as bytes. */
  readonly bytes: Uint8Array;
  readonly width: number;
}

function allocate(size: number, what: string): Uint8Array {
  try {
    return new Uint8Array(size);
  } catch (cause) {
    throw outOfMemory(what, cause);
  }
}

/** Checks and copies a list whose length is known to be within the limit. */
export function scalarListArgument(list: unknown, length: number, what: string, context: Context): ScalarList {
  const width = context.scalarLength;
  const integers = new Array<bigint | null>(length);
  let bytes: Uint8Array | undefined;
  for (let index = 0; index < length; index++) {
    const scalar = scalarArgument((list as unknown[])[index], `${what}[${index}]`, context);
    if (typeof scalar === 'bigint') {
      integers[index] = scalar;
      continue;
    }
    integers[index] = null;
    bytes ??= allocate(length * width, what);
    bytes.set(scalar, index * width);
  }
  return { integers, bytes: bytes ?? new Uint8Array(), width };
}

/** A copy of a part of the list. */
export function slice({ integers, bytes, width }: ScalarList, start: number, end: number): ScalarList {
  return { integers: integers.slice(start, end), bytes: bytes.slice(start * width, end * width), width };
}

/** A part of the list, as a call takes it. */
export function scalarsIn({ integers, bytes, width }: ScalarList, start: number, end: number): RawInteger[] {
  const bytesAt = (index: number): Uint8Array => bytes.subarray(index * width, (index + 1) * width);
  return integers.slice(start, end).map((integer, i) => integer ?? bytesAt(start + i));
}

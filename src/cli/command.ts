/** What the commands share. */
import type { Curve, CurveName } from '../curve/types.js';
import { IMPORTERS } from '../generated/importers.js';

export type Flags = Readonly<Record<string, string | boolean | undefined>>;

/** What a command found. */
export interface Outcome {
  /** The verdict. Absent if the command verifies nothing. */
  readonly valid?: boolean;
  /** The lines to print above the verdict, without `--json`. */
  readonly lines: readonly string[];
  /** What to say on standard error, with or without `--json`. */
  readonly warnings?: readonly string[];
  /** The fields to print beside the verdict, with `--json`. */
  readonly details: object;
}

export interface Command {
  /** What follows the command's name, one line for each form. An operand that ends in `...` may be repeated. */
  readonly forms: readonly string[];
  /** The help text that follows the usage lines. */
  readonly help: string;
  readonly options: Readonly<Record<string, { readonly type: 'string' | 'boolean' }>>;
  run(operands: readonly string[], flags: Flags): Promise<Outcome>;
}

/** Input that cannot be verified either way, or proved: exit status 2. */
export class Unusable extends Error {
  constructor(
    message: string,
    readonly code = 'usage',
    readonly file?: string,
  ) {
    super(file === undefined ? message : `${file}: ${message}`);
  }
}

/** One line, with escapes for the characters that a terminal would act on. Files' names and contents may hold them. */
export function printable(line: string): string {
  return line.replace(/[\p{Cc}\p{Cf}]/gu, (character) => `\\u{${character.codePointAt(0)?.toString(16)}}`);
}

/** Imports only the curve that is needed, since each one adds to the start-up time. */
export function loadCurve(name: CurveName): Promise<Curve> {
  return IMPORTERS[name]();
}

/** The value of a flag that must be one of `choices`. Without a `fallback`, the flag is required. */
export function choiceFlag<T extends string>(flags: Flags, name: string, choices: readonly T[], fallback?: T): T {
  const value = flags[name] ?? fallback;
  if (choices.includes(value as T)) return value as T;
  throw new Unusable(`--${name} ${value === undefined ? 'is required, and ' : ''}must be one of ${choices.join(', ')}`);
}

const CHUNK = 128;
const PROGRESS_INTERVAL_MS = 500;

/** Does the work a chunk at a time. If that takes a while, it reports progress on standard error. */
export function inChunks<T, R>(
  items: readonly T[],
  noun: string,
  work: (chunk: T[], start: number) => readonly R[],
): R[] {
  const results: R[] = [];
  let reported = performance.now();
  for (let start = 0; start < items.length; start += CHUNK) {
    if (performance.now() - reported > PROGRESS_INTERVAL_MS) {
      console.error(`Checked ${start} of ${items.length} ${noun}`);
      reported = performance.now();
    }
    results.push(...work(items.slice(start, start + CHUNK), start));
  }
  return results;
}

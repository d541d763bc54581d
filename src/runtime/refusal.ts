/** What a stub returns in place of its result when the call refuses an input. */
import type { ErrorCode } from '../errors.js';
import { REASONS } from '../generated/numbers.js';

export class Refusal {
  readonly code: ErrorCode;
  /** The position of the input in the call's list, or 0 if there is no list. */
  readonly index: number;

  constructor(code: ErrorCode, index: number) {
    this.code = code;
    this.index = index;
  }

  /** Reads a status other than 0, as `rust/calls/src/reply.rs` writes it. */
  static fromStatus(status: number): Refusal {
    return new Refusal(REASONS[(status & 0xff) - 1] as ErrorCode, status >>> 8);
  }
}

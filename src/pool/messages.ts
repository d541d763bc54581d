/** What passes between a thread and its workers. */
import type { Declaration } from '../curve/context.js';
import type { CurveName } from '../curve/types.js';
import type { ErrorCode, ErrorParts } from '../errors.js';
import { describe } from '../input.js';
import type { BackendName, Code } from '../runtime/engine.js';

/** The first message to a worker. */
export interface Setup {
  readonly declaration: Declaration<CurveName>;
  readonly backend: BackendName;
  readonly code: Code;
}

/** Each later message: the name of a registered task, and what it is to work on. */
export interface Order {
  readonly task: string;
  readonly input: unknown;
}

/** An `OptateError` as plain data. */
export interface SentError {
  readonly code: ErrorCode;
  readonly message: string;
  readonly parts: ErrorParts;
}

/** A worker answers `Setup` with 'ready', and each order with its outcome. */
export type Reply = 'ready' | { readonly output: unknown } | { readonly error: SentError };

/** The buffers of the typed arrays in a message, for moving them to the other thread. A shared one needs no moving. */
export function buffersIn(message: unknown): ArrayBuffer[] {
  if (ArrayBuffer.isView(message))
    return describe(message.buffer) === 'an ArrayBuffer' ? [message.buffer as ArrayBuffer] : [];
  return typeof message === 'object' && message !== null ? Object.values(message).flatMap(buffersIn) : [];
}

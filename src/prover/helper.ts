/** Objects on another thread, or on this one, whose methods are called one at a time and in order. */
import { OptateError } from '../errors.js';
import { program } from '../generated/workers/prover.js';
import { outOfMemory } from '../input.js';
import type { AbortableCall } from '../pool/abortable.js';
import { buffersIn, type Order, type Reply } from '../pool/messages.js';
import { startHint, startThread, type Thread } from '../pool/threads.js';
import { performOn, type Role } from './roles.js';

/** How many orders a worker has at once. With a second at hand, it need not wait while this thread is busy. */
const IN_FLIGHT = 2;

type Arguments<Method> = Method extends (...args: infer A) => unknown ? A : never;
type Output<Method> = Method extends (...args: never[]) => infer R ? R : never;

interface Request extends Order {
  /** If this has been aborted by the order's turn, the order is dropped. */
  readonly call: AbortableCall | undefined;
  resolve(output: unknown): void;
  reject(reason: unknown): void;
}

export abstract class Helper<T> {
  /** The requests that are yet to be started, oldest first. */
  protected readonly waiting: Request[] = [];

  /**
   * Calls a method, after those that were asked for before. Typed arrays among the arguments are given away, with their
   * whole buffers. Without a `call`, nothing can abort it.
   */
  ask<K extends keyof T & string>(
    call: AbortableCall | undefined,
    task: K,
    ...input: Arguments<T[K]>
  ): Promise<Output<T[K]>> {
    const output = new Promise((resolve, reject) => this.waiting.push({ call, task, input, resolve, reject }));
    // Several may fail together, and only the first failure is awaited.
    output.catch(() => {});
    this.dispatch();
    return output as Promise<Output<T[K]>>;
  }

  /** Whether its thread keeps the process alive. */
  abstract setBusy(isBusy: boolean): void;

  /** Frees it. Whoever waits for it must have been aborted. */
  abstract stop(): void;

  protected abstract dispatch(): void;

  /** The next request that is still wanted. */
  protected next(): Request | undefined {
    for (;;) {
      const request = this.waiting.shift();
      if (!request?.call?.signal.aborted) return request;
      request.reject(request.call.signal.reason);
    }
  }
}

/** Objects on this thread. Other events run between their methods. */
export class LocalHelper<T> extends Helper<T> {
  #objects: readonly object[] | undefined;
  #isRunning = false;

  constructor(objects: readonly object[]) {
    super();
    this.#objects = objects;
  }

  setBusy(): void {}

  stop(): void {
    this.#objects = undefined;
  }

  protected async dispatch(): Promise<void> {
    if (this.#isRunning) return;
    this.#isRunning = true;
    for (let request = this.next(); request; request = this.next()) {
      try {
        // Even without a pause this waits, so that `ask` returns before the work begins.
        await (request.call?.isOverdue && request.call.pause());
        request.resolve(this.#objects && performOn(this.#objects, request));
      } catch (error) {
        request.reject(error instanceof RangeError ? outOfMemory(`${request.call?.name}`, error) : error);
      }
    }
    this.#isRunning = false;
  }
}

/** A worker did not start, with the code `unsupported`; or it died, with the code `limit`. */
export class WorkerError extends OptateError {}

function deathError(hadStarted: boolean, cause: unknown): OptateError {
  if (hadStarted) return new WorkerError('limit', "a prover's worker died, perhaps for lack of memory", { cause });
  return new WorkerError('unsupported', `the prover could not start a worker${startHint('pass `workers: 0`')}`, {
    cause,
  });
}

/** Objects on a thread of their own. If the thread dies, every request fails from then on. */
export class ThreadHelper<T> extends Helper<T> {
  readonly #thread: Thread;
  readonly #started: Request[] = [];
  #hasStarted = false;
  #death: OptateError | undefined;

  /** The thread starts at once, and boots while the curve loads. */
  constructor() {
    super();
    try {
      this.#thread = startThread(program, {
        onMessage: (reply) => this.#receive(reply as Reply),
        onDeath: (cause) => this.#die(cause),
      });
    } catch (cause) {
      throw deathError(false, cause);
    }
  }

  /** Comes before the first request. */
  assign(role: Role): this {
    this.#post(role);
    return this;
  }

  setBusy(isBusy: boolean): void {
    this.#thread.setBusy(isBusy);
  }

  stop(): void {
    this.#die(undefined);
  }

  protected dispatch(): void {
    while (!this.#death && this.#started.length < IN_FLIGHT) {
      const request = this.next();
      if (!request) return;
      this.#started.push(request);
      this.#post({ task: request.task, input: request.input }, buffersIn(request.input));
    }
    if (!this.#death) return;
    for (const { reject } of [...this.#started.splice(0), ...this.waiting.splice(0)]) reject(this.#death);
  }

  #post(message: Role | Order, transfer?: ArrayBuffer[]): void {
    try {
      this.#thread.post(message, transfer);
    } catch (cause) {
      this.#die(cause);
    }
  }

  #receive(reply: Reply): void {
    this.#hasStarted = true;
    if (reply === 'ready') return;
    const request = this.#started.shift();
    this.dispatch();
    if ('output' in reply) request?.resolve(reply.output);
    else request?.reject(new OptateError(reply.error.code, reply.error.message, reply.error.parts));
  }

  #die(cause: unknown): void {
    if (this.#death) return;
    this.#death = deathError(this.#hasStarted, cause);
    this.#thread.stop();
    this.dispatch();
  }
}

/** Hands the pieces of each job to workers, first come, first served. */
import { OptateError } from '../errors.js';
import { program } from '../generated/workers/pool.js';
import type { Order, Reply, Setup } from './messages.js';
import { startHint, startThread, type Thread } from './threads.js';

/** An order, and the buffers in it that are moved to the worker instead of being copied. */
export interface Parcel extends Order {
  readonly transfer?: ArrayBuffer[];
}

/** A part of a job. Its parcel is made only when a worker is free, so that few exist at once. */
export interface Piece {
  /** The index of the first item that it covers. */
  readonly start: number;
  /** How many items it covers. */
  readonly size: number;
  parcel(): Parcel;
}

/** Receives the output of a piece. If it throws, the job fails. If it says `settled`, the job needs no more pieces. */
export type Collect = (output: unknown, piece: Piece) => 'settled' | undefined;

/** A job whose pieces are not all done. */
interface PendingJob {
  /** The pieces that no worker has yet, the next one last. */
  readonly waiting: Piece[];
  readonly collect: Collect;
  unfinished: number;
  resolve(): void;
  reject(reason: unknown): void;
}

/** A worker, and the piece that it has. */
interface Slot {
  readonly thread: Thread;
  isReady: boolean;
  work?: { readonly job: PendingJob; readonly piece: Piece } | undefined;
}

function deathError(hadStarted: boolean, cause: unknown): OptateError {
  if (hadStarted) return new OptateError('limit', "a pool's worker died, perhaps for lack of memory", { cause });
  return new OptateError(
    'unsupported',
    `the pool could not start a worker${startHint('call the curve itself instead')}`,
    { cause },
  );
}

export class Scheduler {
  #capacity: number;
  #isDispatching = false;
  readonly #setup: () => Setup;
  readonly #slots = new Set<Slot>();
  /** The jobs that are not yet settled, oldest first. */
  readonly #jobs = new Set<PendingJob>();

  constructor(capacity: number, setup: () => Setup) {
    this.#capacity = capacity;
    this.#setup = setup;
  }

  /** On abort the job fails at once. Pieces that are running finish, and their results are dropped. */
  async run(pieces: readonly Piece[], collect: Collect, signal: AbortSignal): Promise<void> {
    signal.throwIfAborted();
    if (pieces.length === 0) return;
    return new Promise((resolve, reject) => {
      const abort = (): void => job.reject(signal.reason);
      const end = (): void => {
        signal.removeEventListener('abort', abort);
        this.#jobs.delete(job);
        this.#dispatch();
      };
      const job: PendingJob = {
        waiting: [...pieces].reverse(),
        collect,
        unfinished: pieces.length,
        resolve: () => resolve(end()),
        reject(reason) {
          reject(reason);
          end();
        },
      };
      signal.addEventListener('abort', abort);
      this.#jobs.add(job);
      this.#dispatch();
    });
  }

  /** Stops every worker. Its jobs must have been aborted. */
  stop(): void {
    for (const { thread } of this.#slots) thread.stop();
    this.#slots.clear();
  }

  /** Gives waiting pieces to idle workers. A job that fails meanwhile calls this again, and that call does nothing. */
  #dispatch(): void {
    if (this.#isDispatching) return;
    this.#isDispatching = true;
    for (const job of this.#jobs) if (!this.#serve(job)) break;
    this.#isDispatching = false;
    for (const { thread, work } of this.#slots) thread.setBusy(work !== undefined && this.#jobs.size > 0);
  }

  /** Hands out the pieces of one job. Returns false if the workers ran out first. */
  #serve(job: PendingJob): boolean {
    try {
      while (job.waiting.length > 0) {
        const slot = [...this.#slots].find(({ work }) => !work) ?? this.#start();
        if (!slot) return false;
        const piece = job.waiting.pop() as Piece;
        const { transfer, ...order } = piece.parcel();
        slot.thread.post(order, transfer);
        slot.work = { job, piece };
      }
    } catch (error) {
      job.reject(error);
    }
    return true;
  }

  /** After a worker has failed to start, the pool makes do with the others. Returns whether there are any. */
  #shrink(): boolean {
    if (this.#slots.size > 0) this.#capacity = this.#slots.size;
    return this.#slots.size > 0;
  }

  /** A new worker, unless there are enough. */
  #start(): Slot | undefined {
    if (this.#slots.size >= this.#capacity) return undefined;
    let slot: Slot | undefined;
    try {
      const thread = startThread(program, {
        onMessage: (reply) => this.#receive(slot as Slot, reply as Reply),
        onDeath: (cause) => this.#remove(slot as Slot, cause),
      });
      slot = { thread, isReady: false };
      thread.post(this.#setup());
    } catch (error) {
      slot?.thread.stop();
      if (this.#shrink()) return undefined;
      throw deathError(false, error);
    }
    this.#slots.add(slot);
    return slot;
  }

  #receive(slot: Slot, reply: Reply): void {
    if (reply === 'ready') {
      slot.isReady = true;
      return;
    }
    const { work } = slot;
    slot.work = undefined;
    const isWanted = work !== undefined && this.#jobs.has(work.job);
    if (isWanted && 'error' in reply) {
      const { code, message, parts } = reply.error;
      work.job.reject(new OptateError(code, message, parts));
    }
    // The worker gets its next piece before this thread spends time on the last.
    this.#dispatch();
    if (!isWanted || 'error' in reply || !this.#jobs.has(work.job)) return;
    try {
      const isSettled = work.job.collect(reply.output, work.piece) === 'settled';
      if (isSettled || --work.job.unfinished === 0) work.job.resolve();
    } catch (error) {
      work.job.reject(error);
    }
  }

  /** Removes a worker that has died. Only the job that the worker was serving fails. The next piece starts a new worker. */
  #remove(slot: Slot, cause: unknown): void {
    if (!this.#slots.delete(slot)) return;
    slot.thread.stop();
    if (!slot.isReady && this.#shrink()) slot.work?.job.waiting.push(slot.work.piece);
    else slot.work?.job.reject(deathError(slot.isReady, cause));
    this.#dispatch();
  }
}

/** What a program may set for the dependents that call snarkjs for it. */
import { describe, optionsArgument, refuse } from '../../input.js';
import { workersArgument } from '../../pool/setup.js';
import { WorkerError } from '../../prover/helper.js';
import type { Configuration } from './types.js';

interface Settings {
  allowUnsafeKey?: boolean;
  workers?: number;
}

let shared: Settings | undefined;

/**
 * The settings live on `globalThis`, so that every copy of this module sees them. A bundle holds two copies if the program
 * imports the module and a dependent requires it.
 */
export function settings(): Settings {
  const key = Symbol.for('optate/compat/snarkjs');
  shared ??= (Reflect.get(globalThis, key) as Settings | undefined) ?? {};
  Reflect.set(globalThis, key, shared);
  return shared;
}

/** Changes how later calls work, including those that your dependencies make. snarkjs has no such function. */
export function configure(options: Configuration): void {
  const { allowUnsafeKey, workers } = optionsArgument(options, 'configure', ['allowUnsafeKey', 'workers']);
  if (allowUnsafeKey !== undefined && typeof allowUnsafeKey !== 'boolean')
    refuse('argument', 'configure: allowUnsafeKey', 'a boolean', describe(allowUnsafeKey));
  if (workers !== undefined) settings().workers = workersArgument(workers, 'configure: workers', 0);
  if (allowUnsafeKey !== undefined) settings().allowUnsafeKey = allowUnsafeKey;
}

/**
 * Runs `work` with a number of workers, or undefined for the default. A host may have no threads, or a policy against ours.
 * So if a worker does not start, this work and all later work run on this thread.
 */
export async function withWorkers<T>(options: unknown, work: (workers: number | undefined) => Promise<T>): Promise<T> {
  try {
    return await work(Object(options).singleThread ? 0 : settings().workers);
  } catch (error) {
    if (!(error instanceof WorkerError) || error.code !== 'unsupported') throw error;
    settings().workers = 0;
    return work(0);
  }
}

/** What a program may set for the dependents that call snarkjs for it. */
import { OptateError } from '../../errors.js';
import { describe, optionsArgument, refuse } from '../../input.js';
import { workersArgument } from '../../pool/setup.js';
import type { Configuration } from './types.js';

export const settings: { allowUnsafeKey: boolean; workers: number | undefined } = {
  allowUnsafeKey: false,
  workers: undefined,
};

/** Changes how later calls work, including those that your dependencies make. snarkjs has no such function. */
export function configure(options: Configuration): void {
  const given = optionsArgument(options, 'configure', ['allowUnsafeKey', 'workers']);
  const { allowUnsafeKey = settings.allowUnsafeKey } = given;
  if (typeof allowUnsafeKey !== 'boolean')
    refuse('argument', 'configure: allowUnsafeKey', 'a boolean', describe(allowUnsafeKey));
  if (given.workers !== undefined) settings.workers = workersArgument(given.workers, 'configure: workers', 0);
  settings.allowUnsafeKey = allowUnsafeKey;
}

/**
 * Runs `work` with a number of workers, or undefined for the default. A host may have no threads, or a policy against ours.
 * So if the work is refused as unsupported but then succeeds on this thread, later work stays here too.
 */
export async function withWorkers<T>(options: unknown, work: (workers: number | undefined) => Promise<T>): Promise<T> {
  const workers = Object(options).singleThread ? 0 : settings.workers;
  try {
    return await work(workers);
  } catch (error) {
    if (workers === 0 || !(error instanceof OptateError) || error.code !== 'unsupported') throw error;
    const result = await work(0);
    settings.workers = 0;
    return result;
  }
}

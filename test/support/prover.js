// What the prover's tests share.
import { OptateError } from 'optate';
import { expect } from 'vitest';
import { chain, container, sectionsOf, writeKey, writeWitness } from './circuits/setup.js';

/** The key and the witness of a chain with this many rows, and its public inputs. */
export function chainFiles(curve, rowCount, seed) {
  const { system, witness } = chain(curve, rowCount);
  return {
    key: writeKey(curve, system, { seed }),
    wtns: writeWitness(curve, witness),
    witness,
    inputs: [`${witness[1]}`],
  };
}

/** A copy of a file, in which `change` has got a copy of one section. It changes that, or gives another. */
export function withSection(file, wanted, change) {
  const sections = sectionsOf(file).map(([id, bytes]) => {
    const copy = Buffer.from(bytes);
    const changed = id === wanted ? change(copy) : undefined;
    return [id, changed instanceof Uint8Array ? changed : copy];
  });
  return container(String.fromCharCode(...file.subarray(0, 4)), sections);
}

/** A stream of the bytes, in chunks of this size. */
export async function* inChunks(bytes, size) {
  for (let at = 0; at < bytes.length; at += size) yield bytes.subarray(at, at + size);
}

/** The promise rejects with an OptateError that has this code, and a message that matches. */
export async function expectRejection(promise, code, message = /./) {
  const error = await promise.then(
    () => 'no error',
    (reason) => reason,
  );
  expect(error).toBeInstanceOf(OptateError);
  expect(error.code, error.message).toBe(code);
  expect(error.message).toMatch(message);
  return error;
}

/** Runs `body` while Node's `Worker` is replaced by what `extend` makes of it. */
export async function withWorkers(extend, body) {
  const threads = process.getBuiltinModule('node:worker_threads');
  const { Worker } = threads;
  threads.Worker = extend(Worker);
  try {
    return await body();
  } finally {
    threads.Worker = Worker;
  }
}

/** Runs `body` with the list of the workers that start meanwhile. */
export function watchingWorkers(body) {
  const workers = [];
  const construct = (Worker, args) => workers[workers.push(new Worker(...args)) - 1];
  return withWorkers(
    (Worker) => new Proxy(Worker, { construct }),
    () => body(workers),
  );
}

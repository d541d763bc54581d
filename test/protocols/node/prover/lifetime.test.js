// Progress, aborting, closing, and workers that die.
import { execFileSync } from 'node:child_process';
import { createReadStream, readFileSync } from 'node:fs';
import { PassThrough } from 'node:stream';
import { setTimeout as delay } from 'node:timers/promises';
import { bn254 } from 'optate/bulk';
import { groth16 } from 'optate/groth16';
import { prover } from 'optate/prover';
import { describe, expect, test } from 'vitest';
import { shapes } from '../../../support/circuits/files.js';
import { root } from '../../../support/index.js';
import { chainFiles, expectRejection, watchingWorkers, withWorkers } from '../../../support/prover.js';

const { key, wtns } = chainFiles(bn254, 512);
const { verify } = groth16(bn254, key);
const { wasm, zkey, signals } = await shapes();
const endless = { ...signals, matrix: [15, 0, 0, 0, 0, 0] };
const reason = new Error('enough');
const isRunning = ({ threadId }) => threadId !== -1;

describe.each([0, 2])('with %i workers', (workers) => {
  test('progress rises to its total, and a proof may be aborted at each report', async () => {
    const { proveWitness, close } = await prover(bn254, { key, workers });
    const reports = [];
    await proveWitness(wtns, { onProgress: (...report) => reports.push(report) });
    const [, total] = reports[0];
    expect(reports.length).toBeGreaterThan(5);
    expect(reports.at(-1)).toEqual([total, total]);
    expect(reports.every(([done, all], i) => all === total && done > (reports[i - 1]?.[0] ?? 0))).toBe(true);

    for (let last = 1; last <= reports.length; last++) {
      const controller = new AbortController();
      let count = 0;
      const onProgress = () => ++count === last && controller.abort(reason);
      await expect(proveWitness(wtns, { signal: controller.signal, onProgress })).rejects.toBe(reason);
      expect(verify(await proveWitness(wtns))).toBe(true);
      expect(count).toBe(last);
    }
    close();
  });

  test('calls may overlap, and one that fails or is aborted while it waits leaves the others alone', async () => {
    const { proveWitness, close } = await prover(bn254, { key, workers });
    const controller = new AbortController();
    const given = wtns.slice();
    const calls = [
      proveWitness(wtns),
      proveWitness(wtns, { signal: controller.signal }),
      proveWitness(wtns, { onProgress: () => controller.signal.throwIfAborted() }),
      proveWitness(Promise.reject(reason)),
      proveWitness(wtns, { signal: AbortSignal.abort(reason) }),
      proveWitness(given),
    ];
    given.fill(0);
    controller.abort(reason);
    const outcomes = await Promise.all(calls.map((call) => call.then(verify, (error) => error.cause ?? error)));
    expect(outcomes).toEqual([true, reason, reason, reason, reason, true]);
    close();
  });

  test('closing rejects the running, the waiting and the later calls, and ends the workers', () =>
    watchingWorkers(async (started) => {
      const { proveWitness, close } = await prover(bn254, { key, workers });
      const calls = [proveWitness(wtns, { onProgress: close }), proveWitness(wtns)];
      await Promise.all(calls.map((call) => expectRejection(call, 'argument', /the prover is closed/)));
      await expectRejection(proveWitness(wtns), 'argument', /the prover is closed/);
      close();
      expect(started).toHaveLength(workers);
      await expect.poll(() => started.some(isRunning), { timeout: 20_000 }).toBe(false);
    }));

  test('loading may be aborted while both streams stall, which cancels them and ends the workers', () =>
    watchingWorkers(async (started) => {
      let cancelled = 0;
      const stalling = (bytes) =>
        new ReadableStream({ start: (stream) => stream.enqueue(bytes), cancel: () => cancelled++ });
      const controller = new AbortController();
      const loading = prover(bn254, {
        key: stalling(key.subarray(0, key.length / 2)),
        circuit: stalling(Uint8Array.of(0)),
        workers,
        signal: controller.signal,
        onProgress: () => setTimeout(() => controller.abort(reason), 50),
      });
      await expect(loading).rejects.toBe(reason);
      await expect.poll(() => [cancelled, started.some(isRunning)], { timeout: 20_000 }).toEqual([2, false]);
    }));
});

test('a call answers for its stream or promise, even if it never reads it', async () => {
  const { proveWitness, close } = await prover(bn254, { key, workers: 0 });
  const [, absent] = [proveWitness(wtns), proveWitness(createReadStream(`${zkey}.absent`))];
  await expectRejection(absent, 'argument', /ENOENT/);

  const stalled = new PassThrough();
  await expect(proveWitness(stalled, { signal: AbortSignal.timeout(50) })).rejects.toThrow(/timeout/);
  const { buffer } = wtns.slice();
  const fromBuffer = proveWitness(buffer);
  new Uint8Array(buffer).fill(0);
  expect(verify(await fromBuffer)).toBe(true);

  close();
  const unread = createReadStream(zkey);
  for (const given of [unread, Promise.reject(reason)])
    await expectRejection(proveWitness(given), 'argument', /closed/);
  const aborted = { key: Promise.reject(reason), signal: AbortSignal.abort(reason) };
  await expect(prover(bn254, aborted)).rejects.toBe(reason);

  let isCancelled = false;
  const late = delay(50, new Response(new ReadableStream({ cancel: () => (isCancelled = true) })));
  await expectRejection(prover(bn254, { key: late, circuit: new Response('', { status: 404 }) }), 'argument', /404/);
  await expect.poll(() => [stalled.destroyed, unread.destroyed, isCancelled]).toEqual([true, true, true]);
});

test('a circuit that never ends is stopped by the signal, and the key stays loaded', () =>
  watchingWorkers(async (started) => {
    const { prove, close } = await prover(bn254, { key: readFileSync(zkey), circuit: readFileSync(wasm), workers: 1 });
    await expect(prove(endless, { signal: AbortSignal.timeout(500) })).rejects.toHaveProperty('name', 'TimeoutError');
    const { signal } = new AbortController();
    for (const options of [{}, { signal }, { signal }]) expect((await prove(signals, options)).inputs[1]).toBe('22');
    await expect.poll(() => started.map(isRunning), { timeout: 20_000 }).toEqual([true, false, true]);
    close();
  }));

test('if a worker dies, that call and the later ones say so', () =>
  watchingWorkers(async (started) => {
    const { proveWitness, close } = await prover(bn254, { key, workers: 2 });
    await expectRejection(proveWitness(wtns, { onProgress: () => started[1].terminate() }), 'limit', /worker died/);
    await expectRejection(proveWitness(wtns), 'limit', /worker died/);
    close();
  }));

test.each([
  ['cannot be made', () => undefined],
  ['fails as it starts', (Worker) => new Proxy(Worker, { construct: (_, [, options]) => new Worker('?', options) })],
])('a worker that %s is reported', (_, extend) =>
  withWorkers(extend, () => expectRejection(prover(bn254, { key }), 'unsupported', /could not start a worker/)),
);

test('a process waits for its proofs, and ends without closing its prover', () => {
  const program = `
    import { createReadStream as open } from 'node:fs';
    import { bn254 } from 'optate/bulk';
    import { prover } from 'optate/prover';
    const [key, circuit, signals, endless] = JSON.parse(process.argv[1]);
    await prover(bn254, { key: open(key) });
    await prover(bn254, { key: open(key), circuit: open(key) }).catch(({ code }) => console.log(code));
    const { prove } = await prover(bn254, { key: open(key), circuit: open(circuit) });
    await prove(endless, { signal: AbortSignal.timeout(200) }).catch(({ name }) => console.log(name));
    await prove(signals, { signal: new AbortController().signal });
    setTimeout(async () => console.log((await prove(signals)).inputs[1]), 100);`;
  const args = ['--input-type=module', '-e', program, JSON.stringify([zkey, wasm, signals, endless])];
  const output = execFileSync(process.execPath, args, { cwd: root, encoding: 'utf8', timeout: 60_000 });
  expect(output).toBe('encoding\nTimeoutError\n22\n');
});

// The forms of a file, and which keys stay ready.
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { bn254 } from 'optate/bulk';
import { configure, groth16, wtns, zKey } from 'optate/compat/snarkjs';
import { groth16 as verifier } from 'optate/groth16';
import { afterAll, describe, expect, test, vi } from 'vitest';
import { chainOf } from '../../../support/circuits/files.js';
import { container, sectionsOf } from '../../../support/circuits/setup.js';
import '../../../support/compat.js';
import { root } from '../../../support/index.js';
import { chainFiles, expectRejection, watchingWorkers, withSection, withWorkers } from '../../../support/prover.js';

const folder = mkdtempSync(join(tmpdir(), 'optate-'));

/** The server's files, by path, each with its headers. */
const served = new Map();
const server = createServer(({ url }, response) => {
  if (url === '/stalled') return void server.emit('stalled', response);
  const [body, headers] = served.get(url) ?? ['<html>'];
  response.writeHead(served.has(url) ? 200 : 404, { 'content-length': body.length, ...headers }).end(body);
});
await once(server.listen(0, '127.0.0.1'), 'listening');
const origin = `http://127.0.0.1:${server.address().port}`;

afterAll(() => {
  server.close().closeAllConnections();
  rmSync(folder, { recursive: true });
});

function onDisk(bytes, name) {
  writeFileSync(join(folder, name), bytes);
  return join(folder, name);
}

function onServer(bytes, name, headers) {
  served.set(`/${name}`, [bytes, headers]);
  return `${origin}/${name}`;
}

const circuit = await chainOf(8);
const { signals } = circuit;
const [wasm, zkey] = [circuit.wasm, circuit.zkey].map((path) => readFileSync(path));

const isValid = (key, result) => verifier(bn254, key).verify(result);

/** A key and a witness that no other test has used. */
let seed = 0;
const fresh = () => chainFiles(bn254, 16, ++seed);

/** With a section that nobody reads, a key is too large to be compared byte for byte. */
const padded = (key) => container('zkey', [...sectionsOf(key), [50, new Uint8Array(2 ** 25)]]);

/** Proves with `file`, checks the proof with `key`, and says whether a prover had to be loaded. */
const loads = (file, { key, wtns: witness }) =>
  watchingWorkers(async (workers) => {
    expect(isValid(key, await groth16.prove(file, witness))).toBe(true);
    return workers.length > 0;
  });

test.each(
  Object.entries({
    'a path': onDisk,
    'a file: URL': (bytes, name) => pathToFileURL(onDisk(bytes, name)),
    "{type: 'file'}": (bytes, name) => ({ type: 'file', fileName: onDisk(bytes, name) }),
    'an address': onServer,
    'a URL object': (bytes, name) => new URL(onServer(bytes, name)),
    'a Buffer at an odd offset': (bytes) => Buffer.concat([Buffer.alloc(1), bytes]).subarray(1),
    'an ArrayBuffer': (bytes) => new Uint8Array(bytes).buffer,
    "{type: 'mem'}": (data) => ({ type: 'mem', data }),
    "{type: 'bigMem'}": (bytes) => ({ type: 'bigMem', data: [bytes.subarray(0, 50), bytes.subarray(50)] }),
  }),
)('each file may be %s', async (_, form) => {
  const witness = { type: 'mem' };
  await wtns.calculate(signals, form(wasm, 'wasm'), witness);
  const key = await zKey.exportVerificationKey(form(zkey, 'zkey'));
  expect(isValid(key, await groth16.fullProve(signals, form(wasm, 'wasm'), form(zkey, 'zkey')))).toBe(true);
  expect(isValid(key, await groth16.prove(form(zkey, 'zkey'), form(witness.data, 'wtns')))).toBe(true);
});

test('a witness is written to a path or to memory, and after a failure nothing is', async () => {
  const [path, other] = ['a.wtns', 'b.wtns'].map((name) => join(folder, name));
  const [small, big] = [{ type: 'mem' }, { type: 'bigMem' }];
  for (const output of [path, { type: 'file', fileName: other }, small, big])
    await wtns.calculate(signals, wasm, output);
  await expectRejection(wtns.calculate({}, wasm, path), 'argument');
  for (const bytes of [readFileSync(path), readFileSync(other), Buffer.concat(big.data)])
    expect(bytes.equals(small.data)).toBe(true);
  await expectRejection(wtns.calculate(signals, wasm, `${origin}/a`), 'argument', /cannot be written/);
  await expectRejection(wtns.calculate(signals, wasm, join(path, 'a')), 'argument', /wtns: writing it failed/);
});

test("a key's header may come last", async () => {
  const files = fresh();
  expect(
    await loads(container('zkey', [[50, new Uint8Array(2 ** 18)], ...sectionsOf(files.key).reverse()]), files),
  ).toBe(true);
});

test.each([
  ['a missing file', 'argument', /zkey: reading it failed: ENOENT/, () => [wasm, join(folder, 'none')]],
  ['a file: URL that is malformed', 'argument', /zkey: reading it failed/, () => [wasm, 'file://[']],
  [
    'a key with bytes after its end',
    'length',
    /where its last section ends/,
    () => [wasm, Buffer.concat([zkey, wasm])],
  ],
  ['a folder', 'argument', /zkey: reading it failed: EISDIR/, () => [wasm, folder]],
  ['a missing address', 'argument', /wasm: .*the status 404/, () => [`${origin}/none`, zkey]],
  ['a page', 'encoding', /zkey: .*HTML/, () => [wasm, onServer('<!doctype html>', 'page')]],
  ['files in the wrong order', 'encoding', /zkey: .*got WebAssembly/, () => [zkey, wasm]],
  ['a key that is cut short', 'length', /cut short/, () => [wasm, zkey.subarray(0, 100)]],
  ['a key for another circuit', 'length', /another circuit/, () => [wasm, fresh().key]],
  ['an empty memory file', 'argument', /zkey: .*no bytes/, () => [wasm, { type: 'mem' }]],
  ['no file', 'argument', /wasm: .*got undefined/, () => [undefined, zkey]],
])('%s is named', async (_, code, message, files) => {
  await expectRejection(groth16.fullProve(signals, ...files()), code, message);
});

describe('a key stays ready until its file changes', () => {
  /** The file keeps its name, its size and its time of modification. */
  function overwritten(bytes) {
    const path = onDisk(bytes, 'same.zkey');
    utimesSync(path, 1e9, 1e9);
    return path;
  }
  const shared = new Uint8Array(fresh().key.length);

  test.each(
    Object.entries({
      'at a path': overwritten,
      'at a path, if it is large': (key) => overwritten(padded(key)),
      'at an address': (key) => onServer(key, 'same.zkey'),
      'at an address, if it is large': (key) => onServer(padded(key), 'same.zkey', { etag: `"${++seed}"` }),
      'in one array': (key) => {
        shared.set(key);
        return shared;
      },
    }),
  )('%s', async (_, place) => {
    for (const files of [fresh(), fresh()]) {
      const file = place(files.key);
      expect([await loads(file, files), await loads(file, files)]).toEqual([true, false]);
    }
  });

  test('a large one at an address that states no version is loaded each time', async () => {
    const files = fresh();
    const file = onServer(padded(files.key), 'same.zkey');
    expect([await loads(file, files), await loads(file, files)]).toEqual([true, true]);
  });
});

test('four keys stay, and the workers of an older one end', async () => {
  const keys = Array.from({ length: 5 }, fresh);
  await watchingWorkers(async (workers) => {
    for (const { key, wtns: witness } of keys) await groth16.prove(key, witness);
    await vi.waitFor(() =>
      expect(workers.map(({ threadId }) => threadId > 0)).toEqual([false, true, true, true, true]),
    );
  });
  const loaded = [];
  for (const files of keys.reverse()) loaded.push(await loads(files.key, files));
  expect(loaded).toEqual([false, false, false, false, true]);
});

test('calls at once share one loading, and more keys at once than can stay all finish', async () => {
  const keys = Array.from({ length: 6 }, fresh);
  await watchingWorkers(async (workers) => {
    const jobs = [...keys, ...keys];
    const results = await Promise.all(jobs.map(({ key, wtns: witness }) => groth16.prove(key, witness)));
    expect(results.map((result, i) => isValid(jobs[i].key, result))).not.toContain(false);
    expect(workers).toHaveLength(6);
  });
});

test('calls that wait for one key hold no copy of it', async () => {
  const files = fresh();
  const key = padded(files.key);
  await groth16.prove(key, files.wtns);
  const before = process.memoryUsage().arrayBuffers;
  const calls = Array.from({ length: 12 }, () => groth16.prove(key, files.wtns));
  await calls[0];
  expect(process.memoryUsage().arrayBuffers - before).toBeLessThan(key.length);
  await Promise.all(calls);
});

test('a circuit that is slow to come holds up no other proof with its key', async () => {
  const stalled = once(server, 'stalled');
  const waiting = groth16.fullProve(signals, `${origin}/stalled`, zkey);
  const [response] = await stalled;
  expect(isValid(zkey, await groth16.fullProve(signals, wasm, zkey))).toBe(true);
  response.end(wasm);
  expect(isValid(zkey, await waiting)).toBe(true);
});

test('a refused call costs no worker, and is not tried again without them', async () => {
  await groth16.fullProve(signals, wasm, zkey);
  const plonk = withSection(zkey, 1, (section) => section.writeUInt32LE(2));
  await watchingWorkers(async (workers) => {
    await expectRejection(groth16.fullProve({ ['x'.repeat(300)]: 1 }, wasm, zkey), 'limit');
    await expectRejection(groth16.fullProve(signals, wasm, plonk), 'unsupported', /PLONK/);
    await groth16.fullProve(signals, wasm, zkey);
    expect(workers).toEqual([]);
  });
  const files = fresh();
  expect(await loads(files.key, files)).toBe(true);
});

test('after a worker dies, the key is loaded again', async () => {
  const files = fresh();
  await watchingWorkers(async (workers) => {
    await groth16.prove(files.key, files.wtns);
    await workers[0].terminate();
  });
  await expectRejection(groth16.prove(files.key, files.wtns), 'limit', /died/);
  expect(await loads(files.key, files)).toBe(true);
});

test('a script exits by itself, whether its calls succeed or fail', () => {
  const script = `import { groth16, wtns } from 'optate/compat/snarkjs';
    const [signals, wasm, zkey] = ${JSON.stringify([signals, circuit.wasm, circuit.zkey])};
    const calls = [[signals, wasm, zkey], [{}, wasm, zkey], [signals, zkey, wasm], [signals, wasm, 'none']];
    const results = await Promise.allSettled(calls.map((args) => groth16.fullProve(...args)));
    await wtns.calculate(signals, wasm, { type: 'mem' });
    console.log(results.map(({ status }) => status).join());`;
  const options = { cwd: root, input: script, encoding: 'utf8', timeout: 60_000 };
  expect(execFileSync(process.execPath, ['--input-type=module'], options)).toBe(
    'fulfilled,rejected,rejected,rejected\n',
  );
});

test('where no worker starts, this thread proves, and no other is tried again', async () => {
  const start = vi.fn(() => {
    throw new Error('no threads');
  });
  await withWorkers(
    (Worker) => new Proxy(Worker, { construct: start }),
    async () => {
      for (const tries of [1, 1]) {
        const files = fresh();
        expect(isValid(files.key, await groth16.prove(files.key, files.wtns))).toBe(true);
        expect(start).toHaveBeenCalledTimes(tries);
      }
      expect(isValid(zkey, await groth16.fullProve(signals, wasm, zkey))).toBe(true);
    },
  );
  configure({ workers: 1 });
  const files = fresh();
  expect(await loads(files.key, files)).toBe(true);
});

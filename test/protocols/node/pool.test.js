import { execFileSync } from 'node:child_process';
import { getEventListeners } from 'node:events';
import { sha512 } from '@noble/hashes/sha2.js';
import { keccak_256 } from '@noble/hashes/sha3.js';
import { bls12_381, bn254, OptateError } from 'optate';
import { bls } from 'optate/bls';
import { createPool } from 'optate/pool';
import { afterAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { eachBulkCurve } from '../../support/bulk.js';
import { below, bigEndian, eachCurve, expectError, expectSame, hex, root, sample, utf8 } from '../../support/index.js';

const list = (length, make) => Array.from({ length }, (_, i) => make(i));

async function expectRejection(promise, code, message) {
  const error = await promise.then(
    () => undefined,
    (thrown) => thrown,
  );
  expect(error).toBeInstanceOf(OptateError);
  expect(error).toMatchObject({ code, message: expect.stringContaining(message) });
}

function signers(scheme, count, messageOf = (i) => utf8(`message ${i}`)) {
  return list(count, (i) => {
    const [secretKey, message] = [bigEndian(BigInt(i + 1), 32), messageOf(i)];
    return { publicKey: scheme.publicKey(secretKey), message, signature: scheme.sign(secretKey, message) };
  });
}

const aggregateOf = (scheme, items) => [
  items.map((item) => item.publicKey),
  items.map((item) => item.message),
  scheme.aggregate(items.map((item) => item.signature)),
];

eachBulkCurve((curve) => {
  const { Fr, G1, G2 } = curve;
  const pool = createPool(curve, { workers: 3 });
  afterAll(pool.close);

  test.each(['G1', 'G2'])('%s.msm takes vectors, beside lists too, and leaves them whole', async (name) => {
    const group = curve[name];
    const scalars = sample(below(Fr.order), 100);
    const points = group.vector(list(100, (i) => group.generator.mul(BigInt(i))));
    const factors = Fr.vector(scalars);
    for (const length of [0, 1, 100, 7]) {
      const [some, theirs] = [points.slice(0, length), factors.slice(0, length)];
      const expected = group.generator.mul(theirs.toArray().reduce((sum, k, i) => sum + BigInt(i) * k, 0n));
      expectSame(await pool[name].msm(some, theirs), expected);
      expectSame(await pool[name].msm(some, theirs.toArray()), expected);
      expectSame(await pool[name].msm(some.toArray(), theirs), expected);
    }
  });

  test('wrong vectors are named', async () => {
    const [points, factors] = [G1.vector([G1.generator]), Fr.vector([1n])];
    await expectRejection(pool.G1.msm(points, Fr.vector([1n, 2n])), 'length', 'G1.msm: scalars: expected 1, one for');
    await expectRejection(pool.G2.msm(points, factors), 'argument', 'G2.msm: points');
    await expectRejection(pool.G1.msm([G1.generator, G2.generator], factors), 'argument', 'G1.msm: points[1]');
    await expectRejection(pool.G1.msm(points, [1]), 'argument', 'G1.msm: scalars[0]');
    await expectRejection(pool.G1.msm(points.toBytes(), factors), 'argument', 'G1.msm: points: expected an array');
    await expectRejection(createPool(bn254).G1.msm(points, factors), 'argument', 'G1.msm: points');
  });
});

eachCurve((curve) => {
  const { Fr, G1, G2, GT } = curve;
  const pool = createPool(curve, { workers: 3 });
  afterAll(pool.close);
  const [logs, scalars] = [list(200, (i) => BigInt(i)), sample(below(Fr.order), 200)];
  const dot = (length) => logs.slice(0, length).reduce((sum, log, i) => sum + log * scalars[i], 0n);

  test.each(['G1', 'G2'])('%s.msm is the sum of the multiples', async (name) => {
    const points = logs.map((log) => curve[name].generator.mul(log));
    const mixed = scalars.map((k, i) => [k, k - Fr.order, bigEndian(k, 32)][i % 3]);
    for (const length of [0, 1, 2, 4, 200]) {
      expectSame(
        await pool[name].msm(points.slice(0, length), mixed.slice(0, length)),
        curve[name].generator.mul(dot(length)),
      );
    }
  });

  test('products of pairings take plain and prepared points', async () => {
    const pairs = list(100, (i) => [G1.generator.mul(logs[i]), G2.generator.mul(scalars[i])]).map(([p, q], i) => [
      p,
      i % 7 ? q : q.prepare(),
    ]);
    for (const length of [0, 1, 100])
      expectSame(await pool.pairingProduct(pairs.slice(0, length)), GT.generator.pow(dot(length)));
    expect(await pool.pairingCheck(pairs)).toBe(false);
    expect(await pool.pairingCheck([...pairs, [G1.generator.mul(-dot(100)), G2.generator]])).toBe(true);
  });

  test('signatures come as bytes, hex or points', async () => {
    const options = { keys: 'G1', variant: 'basic' };
    const [scheme, verifier] = [bls(curve, options), pool.bls(options)];
    const forms = (group, bytes, i) => [bytes, hex(bytes), group.fromBytes(bytes)][i % 3];
    const items = signers(scheme, 10).map(({ publicKey, message, signature }, i) => ({
      publicKey: forms(G1, publicKey, i),
      message,
      signature: forms(G2, signature, i + 1),
    }));
    expect(await verifier.verifyBatch(items)).toBe(true);
    expect(await verifier.aggregateVerify(...aggregateOf(scheme, items))).toBe(true);
    expect(await verifier.findInvalid(items.with(8, { ...items[8], message: utf8('other') }))).toEqual([8]);
  });
});

describe('on one curve', () => {
  const { G1, G2 } = bn254;
  const pool = createPool(bn254, { workers: 2 });
  afterAll(pool.close);
  const manyPairs = (length) => Array(length).fill([G1.generator, G2.generator]);

  test.each([
    { keys: 'G1', variant: 'basic' },
    { keys: 'G1', variant: 'pop', dst: 'another tag' },
    { keys: 'G2', variant: 'aug', format: 'arkworks' },
    { keys: 'G2', variant: 'pop', hash: keccak_256, format: 'mcl' },
  ])('BLS answers as optate/bls does, with %o', async (options) => {
    const [scheme, verifier, { keys, variant, format }] = [bls(bn254, options), pool.bls(options), options];
    const items = signers(scheme, 140);
    const [publicKeys, messages, signature] = aggregateOf(scheme, items);
    const other = keys === 'G1' ? G2 : G1;
    // The first and the last signer share a message, and would be in different pieces.
    const repeated = signers(scheme, 140, (i) => utf8(`message ${i % 139}`));
    const opposite = bn254[keys].fromBytes(publicKeys[0], { format }).neg();
    const cancelling = [[...publicKeys, opposite], [...messages, messages[0]], aggregateOf(scheme, items.slice(1))[2]];

    for (const [args, expected] of [
      [[publicKeys, messages, signature], true],
      [aggregateOf(scheme, repeated), variant !== 'basic'],
      [cancelling, false],
      [[publicKeys, messages.with(139, utf8('other')), signature], false],
      [[publicKeys.with(70, 'not hex'), messages, signature], false],
      [[[...publicKeys, bn254[keys].identity], [...messages, utf8('free')], signature], false],
      [[publicKeys, messages, new Uint8Array(3)], false],
      [[publicKeys, messages, other.identity], false],
      [[[], [], other.identity], false],
    ]) {
      expect([await verifier.aggregateVerify(...args), scheme.aggregateVerify(...args)]).toEqual([expected, expected]);
    }

    const swapped = (i, j) => ({ ...items[i], signature: items[j].signature });
    const bad = items
      .with(3, swapped(3, 139))
      .with(139, swapped(139, 3))
      .with(71, { ...items[71], publicKey: '' });
    expect(await Promise.all([items, bad, []].map((batch) => verifier.verifyBatch(batch)))).toEqual([
      true,
      false,
      false,
    ]);
    expect(await Promise.all([items, bad, []].map((batch) => verifier.findInvalid(batch)))).toEqual([
      [],
      [3, 71, 139],
      [],
    ]);
  });

  test('an aggregate that has a bad signature, or a repeat that is forbidden, costs the workers nothing', async () => {
    const options = { keys: 'G1', variant: 'basic' };
    const scheme = bls(bn254, options);
    const [publicKeys, messages, signature] = aggregateOf(scheme, signers(scheme, 4));
    const { aggregateVerify } = pool.bls(options);
    const onProgress = () => expect.unreachable();
    expect(await aggregateVerify(publicKeys, messages.with(3, messages[0]), signature, { onProgress })).toBe(false);
    expect(await aggregateVerify(publicKeys, messages, signature.subarray(1), { onProgress })).toBe(false);
  });

  test('bad arguments are named, with their index in the whole list', async () => {
    expectError(() => createPool('bn254'), 'argument', 'createPool: curve');
    expectError(() => createPool(bn254, { workers: 0 }), 'range', 'workers');
    expectError(() => createPool(bn254, { threads: 2 }), 'argument', "'threads'");
    expectError(() => pool.bls({ keys: 'G1', variant: 'pop', hash: sha512, dst: 'tag' }), 'unsupported', 'Keccak-256');
    await expectRejection(pool.G1.msm([G1.generator], []), 'length', 'G1.msm: scalars');
    await expectRejection(pool.G2.msm([G1.generator], [1n]), 'argument', 'G2.msm: points[0]');
    await expectRejection(pool.G1.msm([G1.generator], [1]), 'argument', 'scalars[0]');
    await expectRejection(pool.G1.msm(new Array(2 ** 24 + 1), []), 'limit', 'points');
    const stranger = manyPairs(100).with(99, [bls12_381.G1.generator, G2.generator]);
    await expectRejection(pool.pairingCheck(stranger), 'curve-mismatch', 'pairs[99][0]');
    await expectRejection(pool.pairingCheck([], { signal: true }), 'argument', 'AbortSignal');
    await expectRejection(pool.pairingCheck([], { onProgress: 1 }), 'argument', 'onProgress');
    const verifier = pool.bls({ keys: 'G1', variant: 'pop' });
    const items = Array(100).fill({ publicKey: '', message: utf8(''), signature: '' });
    await expectRejection(
      verifier.verifyBatch(items.with(99, { ...items[0], message: 'text' })),
      'argument',
      'items[99].message',
    );
    await expectRejection(verifier.aggregateVerify([G2.generator], [utf8('')], ''), 'argument', 'publicKeys[0]');
  });

  test('progress rises to the total, and a list may change once the call has returned', async () => {
    const [pairs, seen] = [manyPairs(1200), []];
    const product = pool.pairingProduct(pairs, { onProgress: (...counts) => seen.push(counts) });
    pairs.fill(null);
    expectSame(await product, bn254.GT.generator.pow(1200n));
    expect(seen.length).toBeGreaterThan(4);
    expect(seen).toEqual(seen.toSorted(([a], [b]) => a - b).map(([done]) => [done, 1200]));
    expect(seen.at(-1)).toEqual([1200, 1200]);
  });

  test('bytes, items and pairs may be reused as soon as the call has returned', async () => {
    const options = { keys: 'G1', variant: 'pop' };
    const [verifier, [good, other]] = [pool.bls(options), signers(bls(bn254, options), 2)];
    const [item, pair, scalar] = [{ ...good, signature: other.signature.slice() }, manyPairs(1)[0], bigEndian(1n, 32)];
    const calls = [
      verifier.aggregateVerify([good.publicKey], [good.message], item.signature),
      verifier.verifyBatch([item]),
      pool.pairingCheck([pair]),
      pool.G1.msm([G1.generator], [scalar]).then((sum) => sum.isIdentity()),
    ];
    item.signature.set(good.signature);
    item.signature = good.signature;
    pair[0] = G1.identity;
    scalar.fill(0);
    expect(await Promise.all(calls)).toEqual([false, false, false, false]);
  });

  test('a pool makes do with the workers that start, and without any rejects every call', async () => {
    const [real, getBuiltinModule, started] = [
      process.getBuiltinModule('node:worker_threads'),
      process.getBuiltinModule,
      [],
    ];
    const Worker = new Proxy(real.Worker, {
      construct(Type, args) {
        if (started.length > 0) throw new Error('EAGAIN');
        return started[started.push(new Type(...args)) - 1];
      },
    });
    const spy = vi.spyOn(process, 'getBuiltinModule');
    spy.mockImplementation((name) => (name === 'node:worker_threads' ? { Worker } : getBuiltinModule(name)));
    onTestFinished(() => spy.mockRestore());
    const fresh = createPool(bn254, { workers: 2 });
    expectSame(await fresh.pairingProduct(manyPairs(70)), bn254.GT.generator.pow(70n));

    const first = fresh.pairingCheck(manyPairs(50_000), { onProgress: () => started[0].terminate() });
    await new Promise((resolve) => started[0].once('message', resolve));
    const results = await Promise.allSettled([first, ...list(5000, () => fresh.pairingCheck(manyPairs(1)))]);
    expect(new Set(results.map(({ reason }) => reason.code))).toEqual(new Set(['limit', 'unsupported']));
  });

  test('an abort or a throwing callback ends its own call only', async () => {
    const [controller, reason] = [new AbortController(), new Error('enough')];
    let calls = 0;
    const onProgress = () => ++calls && controller.abort(reason);
    const results = await Promise.allSettled([
      pool.pairingCheck(manyPairs(50_000), { signal: controller.signal, onProgress }),
      pool.pairingCheck(manyPairs(100), { onProgress: () => JSON.parse('') }),
      pool.pairingCheck([], { signal: AbortSignal.abort(reason) }),
      pool.pairingProduct(manyPairs(70)),
    ]);
    expect(results.map((result) => result.reason)).toEqual([reason, expect.any(SyntaxError), reason, undefined]);
    expectSame(results[3].value, bn254.GT.generator.pow(70n));
    expect(calls).toBe(1);
  });

  test('other events run while a long list is read, and an abort there is heard', async () => {
    const [controller, length] = [new AbortController(), 2 ** 21];
    const points = Array(length)
      .fill(G1.generator)
      .with(length - 1, 'never reached');
    setTimeout(() => controller.abort());
    await expect(pool.G1.msm(points, Array(length).fill(1n), { signal: controller.signal })).rejects.toMatchObject({
      name: 'AbortError',
    });
  });

  test('a dead worker rejects its call, and is replaced', async () => {
    const [fresh, started] = [createPool(bn254, { workers: 1 }), []];
    const note = (worker) => started.push(worker);
    process.on('worker', note);
    onTestFinished(() => fresh.close(process.off('worker', note)));
    const doomed = fresh.pairingCheck(manyPairs(50_000), { onProgress: () => started[0].terminate() });
    const waiting = doomed.catch(() => fresh.pairingProduct(manyPairs(3)));
    await expectRejection(doomed, 'limit', 'died');
    expectSame(await waiting, bn254.GT.generator.pow(3n));
    expect(started).toHaveLength(2);
  });

  test('closing rejects what is running, waiting and yet to come', async () => {
    const fresh = createPool(bn254, { workers: 1 });
    const calls = [fresh.pairingCheck(manyPairs(1000), { onProgress: fresh.close }), fresh.pairingCheck(manyPairs(10))];
    await Promise.all(calls.map((call) => expectRejection(call, 'argument', 'closed')));
    await expectRejection(fresh.G1.msm([], []), 'argument', 'closed');
  });
});

test.each([
  ['import', 'module', "import { bn254 } from 'optate'; import { createPool } from 'optate/pool';"],
  [
    'the CommonJS build',
    'commonjs',
    "const { bn254 } = require('./dist/cjs'), { createPool } = require('./dist/cjs/pool');",
  ],
])('by %s, a process waits for its calls and then exits, without close', (_, type, imports) => {
  const script = `${imports} const pool = createPool(bn254), pairs = Array(99).fill([bn254.G1.generator, bn254.G2.generator]);
    pool.pairingCheck(pairs).then(() => setTimeout(() => pool.pairingCheck(pairs).then(console.log), 50));`;
  const options = { cwd: root, encoding: 'utf8', timeout: 60_000 };
  expect(execFileSync(process.execPath, [`--input-type=${type}`, '-e', script], options)).toBe('false\n');
});

test('calls on one signal share a listener, and all are aborted by it', async () => {
  const pool = createPool(bls12_381, { workers: 1 });
  const controller = new AbortController();
  const { signal } = controller;
  const start = () => Array.from({ length: 20 }, () => pool.G1.msm([bls12_381.G1.generator], [2n], { signal }));
  const first = start();
  expect(getEventListeners(signal, 'abort')).toHaveLength(1);
  await Promise.all(first);
  expect(getEventListeners(signal, 'abort')).toHaveLength(0);
  const second = start();
  controller.abort('stop');
  expect(await Promise.allSettled(second)).toEqual(Array(20).fill({ status: 'rejected', reason: 'stop' }));
  pool.close();
});

test('a batch or an aggregate ends at its first bad piece', async () => {
  const suite = { keys: 'G1', variant: 'pop' };
  const { keygen, publicKey, sign } = bls(bls12_381, suite);
  const secretKey = keygen();
  const message = Uint8Array.of(1);
  const item = { publicKey: publicKey(secretKey), message, signature: sign(secretKey, message) };
  const pool = createPool(bls12_381, { workers: 1 });
  const progress = [];
  const options = { onProgress: (done) => progress.push(done) };
  const items = Array(2000).fill(item);
  expect(await pool.bls(suite).verifyBatch(items.with(0, { ...item, message: Uint8Array.of(2) }), options)).toBe(false);
  const keys = items.map(() => item.publicKey).with(0, 'ff');
  const messages = items.map((_, i) => Uint8Array.of(i, i >> 8));
  expect(await pool.bls(suite).aggregateVerify(keys, messages, item.signature, options)).toBe(false);
  expect(progress).toEqual([2000, 2000]);
  pool.close();
});

// The forms in which files come, and the files that are refused.
import { createReadStream, openAsBlob, readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import binaryen from 'binaryen';
import * as plain from 'optate';
import { bls12_381, bn254 } from 'optate/bulk';
import { groth16 } from 'optate/groth16';
import { prover } from 'optate/prover';
import * as snarkjs from 'snarkjs';
import { afterAll, describe, expect, test } from 'vitest';
import { BULK_BACKENDS, bulkOn } from '../../../support/bulk.js';
import { shapes } from '../../../support/circuits/files.js';
import { container, sectionsOf, storedPoints, writeWitness } from '../../../support/circuits/setup.js';
import { expectError, utf8 } from '../../../support/index.js';
import { chainFiles, expectRejection, inChunks, withSection } from '../../../support/prover.js';

afterAll(() => globalThis.curve_bn128?.terminate());

const { wasm, zkey, signals } = await shapes();
const [circuit, circuitKey] = [wasm, zkey].map((path) => readFileSync(path));
const { key, wtns, witness } = chainFiles(bn254, 16);
const other = chainFiles(bls12_381, 16);
const load = (options, curve = bn254) => prover(curve, { workers: 0, ...options });

/** Where the header of a key on BN254 has its counts, and its point δ in G2. */
const [VARIABLES, INPUTS, ROWS, DELTA] = [72, 76, 80, 532];
const withCount = (at, count) => withSection(key, 2, (bytes) => bytes.writeUInt32LE(count, at));
const withoutSection = (kind, file, unwanted) =>
  container(
    kind,
    sectionsOf(file).filter(([id]) => id !== unwanted),
  );
const HTML = utf8('\n<!doctype html><title>Not found</title>');

test.each(
  Object.entries({
    'an ArrayBuffer': (path) => new Uint8Array(readFileSync(path)).buffer,
    'unaligned bytes': (path) => Uint8Array.of(0, ...readFileSync(path)).subarray(1),
    'a Blob': (path) => openAsBlob(path),
    'a Response': (path) => new Response(readFileSync(path)),
    'a promise of a Response with a false length': async (path) =>
      new Response(readFileSync(path), { headers: { 'content-length': '9007199254740991' } }),
    'a web stream': (path) => new Blob([readFileSync(path)]).stream(),
    'a byte stream that closes while it is being read': (path) =>
      new ReadableStream({
        type: 'bytes',
        start(stream) {
          stream.enqueue(new Uint8Array(readFileSync(path)));
          setTimeout(() => stream.close(), 200);
        },
      }),
    'a stream that is not marked as one of bytes': (path) => ReadableStream.from(inChunks(readFileSync(path), 999)),
    "Node's stream": (path) => createReadStream(path, { highWaterMark: 100 }),
    'a stream that reuses its buffer': async function* (path) {
      const buffer = new Uint8Array(500);
      for await (const chunk of inChunks(readFileSync(path), 500)) {
        buffer.set(chunk);
        yield buffer.subarray(0, chunk.length);
      }
    },
  }),
)('files may be %s', async (_, open) => {
  const reports = [];
  const { prove } = await load({
    key: open(zkey),
    circuit: open(wasm),
    onProgress: (...report) => reports.push(report),
  });
  expect(groth16(bn254, circuitKey).verify(await prove(signals))).toBe(true);
  expect(reports.pop()).toEqual([circuitKey.length, circuitKey.length]);
  expect(reports.length).toBeGreaterThan(0);
  for (const [i, [done, total]] of reports.entries())
    expect(done > (reports[i - 1]?.[0] ?? 0) && done < total).toBe(true);
});

test('a circuit may be compiled already', async () => {
  const { prove } = await load({ key: circuitKey, circuit: new WebAssembly.Module(circuit) });
  expect((await prove(signals)).inputs[1]).toBe('22');
});

describe('a bad key is named', () => {
  const sections = sectionsOf(key);
  const huge = Buffer.from(key);
  huge.writeBigUInt64LE(2n ** 63n, 16);

  test.each([
    ['for the other curve', other.key, 'curve-mismatch', /one for bn254, got one for bls12_381/],
    ['with another prime', withSection(key, 2, (bytes) => bytes.fill(1, 4, 8)), 'curve-mismatch', /unknown curve/],
    ['for fflonk', withSection(key, 1, (bytes) => bytes.writeUInt32LE(10)), 'unsupported', /an fflonk key/],
    ['of a later version', container('zkey', sections, 2), 'unsupported', /version 2/],
    ['cut short', key.subarray(0, 2000), 'length', /got 2000. The file is cut short/],
    ['without its last byte', key.subarray(0, -1), 'length', /cut short/],
    ['with more behind it', Buffer.concat([key, key]), 'length', /where its last section ends, got more/],
    ['without IC', withoutSection('zkey', key, 3), 'encoding', /a section 3/],
    ['with a section twice', container('zkey', [...sections, sections[4]]), 'encoding', /section 5 twice/],
    [
      'with a false count of variables',
      withCount(VARIABLES, 2 ** 25),
      'length',
      /section 5: expected 2147483648 bytes/,
    ],
    ['with too many variables', withCount(VARIABLES, 2 ** 32 - 1), 'limit', /at most 33554432 variables/],
    ['with too many rows', withCount(ROWS, 2 ** 26), 'limit', /at most 33554432 rows/],
    ['with too many inputs', withCount(INPUTS, 2 ** 17 + 1), 'limit', /public inputs/],
    ['with more inputs than variables', withCount(INPUTS, 17), 'length', /more variables than its 17/],
    ['with a domain of 12', withCount(ROWS, 12), 'length', /power of two/],
    ['with a section of 2^63 bytes', huge, 'limit', /at most 34359738368 bytes/],
    ['with a damaged IC', withSection(key, 3, (bytes) => bytes.fill(1, 70, 74)), 'not-on-curve', /key.IC\[1\]/],
    ['with a coordinate above p', withSection(key, 2, (bytes) => bytes.fill(255, DELTA)), 'range', /key.delta/],
  ])('%s, by the prover and by the verifier', async (_, bad, code, message) => {
    await expectRejection(load({ key: bad }), code, message);
    await expectRejection(load({ key: inChunks(bad, 5) }), code, message);
    expectError(() => groth16(bn254, bad), code, message);
  });

  test.each([
    ['an HTML page', HTML, 'encoding', /got HTML, such as a server's error page/],
    ['an empty file', new Uint8Array(), 'encoding', /got an empty file/],
    ['a short message', utf8('404'), 'encoding', /got text/],
    ['a pointer', utf8('version https://git-lfs.github.com/spec/v1'), 'encoding', /Git LFS/],
    ['a verification key', utf8('{"protocol": "groth16"}'), 'encoding', /got JSON/],
    ['compressed', gzipSync(key), 'encoding', /gzip/],
    ['the circuit', circuit, 'encoding', /got WebAssembly/],
    ['the witness', wtns, 'encoding', /got a .wtns file/],
    ['a path', 'circuit.zkey', 'argument', /pass fetch\(url\)/],
    ['absent', undefined, 'argument', /bytes, a Blob, a Response or a stream, got undefined/],
    ['a 404', new Response(HTML, { status: 404, headers: { 'content-type': 'text/html' } }), 'argument', /404.*HTML/],
    ['a stream of text', createReadStream(zkey, 'utf8'), 'argument', /a stream of bytes, got a string/],
    ['without H', withoutSection('zkey', key, 9), 'encoding', /a section 9/],
    ['with a false count of entries', withSection(key, 4, (bytes) => bytes.fill(1, 0, 4)), 'length', /section 4/],
    ['with no count of entries', withSection(key, 4, () => new Uint8Array()), 'length', /section 4/],
    ...[0, 4, 8].map((at) => [
      `with word ${at / 4} of an entry out of range`,
      withSection(key, 4, (bytes) => bytes.writeUInt32LE([2, 16, 17][at / 4], 4 + 44 + at)),
      'range',
      /entry 1: expected a place/,
    ]),
    ['with a large coefficient', withSection(key, 4, (bytes) => bytes.fill(255, 16, 48)), 'range', /entry 0.*below r/],
    ['with δ = 0', withSection(key, 2, (bytes) => bytes.fill(0, DELTA)), 'unsafe-key', /delta/],
  ])('%s', (_, bad, code, message) => expectRejection(load({ key: bad }), code, message));

  test.each([
    [5, 64, 'variable 4'],
    [7, 128, 'variable 4'],
    [8, 64, 'variable 6'],
    [9, 64, 'row 4'],
  ])('with a damaged point in section %i, on a worker too', async (id, size, place) => {
    const bad = withSection(key, id, (bytes) => bytes.fill(1, 4 * size, 4 * size + 4));
    for (const workers of [0, 2])
      await expectRejection(load({ key: bad, workers }), 'not-on-curve', `key, section ${id}, ${place}:`);
  });

  test.each([0, 2])('with several faults, for the first of them, on %i workers', async (workers) => {
    const damage = (bytes) => bytes.fill(1, 256, 260);
    const bad = withSection(withSection(key, 5, damage), 9, damage).subarray(0, -1);
    for (const given of [bad, inChunks(bad, 3)])
      await expectRejection(load({ key: given, workers }), 'not-on-curve', 'key, section 5, variable 4:');
  });

  test.each(BULK_BACKENDS)('with two bad points side by side, for the first, on %s', async (backend) => {
    const [offCurve, aboveP] = [Buffer.alloc(64, 1), Buffer.alloc(64, 255)];
    const loadWith = (...points) =>
      load({ key: withSection(key, 9, (bytes) => bytes.set(Buffer.concat(points))) }, bulkOn(backend, 'bn254'));
    await expectRejection(loadWith(offCurve, aboveP), 'not-on-curve', 'section 9, row 0:');
    await expectRejection(loadWith(aboveP, offCurve), 'range', 'section 9, row 0:');
  });

  test('a PLONK key from snarkjs', async () => {
    const [tau, prepared, plonk] = [0, 1, 2].map(() => ({ type: 'mem' }));
    await snarkjs.powersOfTau.newAccumulator(await snarkjs.curves.getCurveFromName('bn128'), 3, tau);
    await snarkjs.powersOfTau.preparePhase2(tau, prepared);
    // The constraint x·x = y, in a .r1cs.
    const words = (...values) => new Uint8Array(Uint32Array.from(values).buffer);
    const term = (variable) => words(1, variable, 1, 0, 0, 0, 0, 0, 0, 0);
    const r1cs = container('r1cs', [
      [1, Buffer.concat([sectionsOf(wtns)[0][1].subarray(0, 36), words(3, 1, 0, 1, 3, 0, 1)])],
      [2, Buffer.concat([2, 2, 1].map(term))],
      [3, words(0, 0, 1, 0, 2, 0)],
    ]);
    await snarkjs.plonk.setup(r1cs, prepared, plonk);
    await expectRejection(load({ key: plonk.data }), 'unsupported', /expected a Groth16 key, got a PLONK key/);
    expectError(() => groth16(bn254, plonk.data), 'unsupported', /a PLONK key/);
  });

  test('a stream that fails, and one that never ends, which is cancelled', async () => {
    await expectRejection(
      load({ key: createReadStream(`${zkey}.absent`) }),
      'argument',
      /key: reading it failed.*ENOENT/,
    );
    const cancelled = [];
    const endless = (bytes) =>
      new ReadableStream({ pull: (stream) => stream.enqueue(bytes), cancel: () => cancelled.push(bytes) });
    await expectRejection(load({ key: endless(key) }), 'length', /got more/);
    await expect.poll(() => cancelled).toEqual([key]);
  });
});

describe('a bad circuit is named', () => {
  const exporting = (...names) =>
    binaryen
      .parseText(`(module (func $f) ${names.map((name) => `(export "${name}" (func $f))`).join(' ')})`)
      .emitBinary();

  test.each([
    ['an HTML page', HTML, 'encoding', /circuit: .*got HTML/],
    ['the key', circuitKey, 'encoding', /got a .zkey file/],
    ['cut short', circuit.subarray(0, 9000), 'encoding', /cut short/],
    ['from circom 1', exporting('init', 'getFrLen', 'getNVars', 'getSignalOffset32'), 'unsupported', /circom 1/],
    ['another program', exporting('main'), 'encoding', /other WebAssembly/],
  ])('%s', (_, bad, code, message) => expectRejection(load({ key: circuitKey, circuit: bad }), code, message));

  test("one that is not the key's", async () => {
    await expectRejection(load({ key, circuit }), 'length', /17 variables, as the key has.*for another circuit/);
    await expectRejection(load({ key: other.key, circuit }, bls12_381), 'curve-mismatch', /--prime bls12381/);
    await expectRejection((await load({ key })).prove(signals), 'argument', /a prover that has a circuit/);
  });
});

describe('no bad proof is handed out', () => {
  const changed = (index, value) => writeWitness(bn254, witness.with(index, value));

  test.each([
    ['that breaks a constraint', changed(9, 1n), 'range', /does not satisfy the constraints/],
    ['with another output', changed(1, 1n), 'range', /does not satisfy the constraints/],
    ['without the constant', changed(0, 2n), 'range', /value 0: expected the constant 1/],
    ['with r for a value', changed(5, bn254.Fr.order), 'range', /value 5: expected one below r/],
    ['for another circuit', writeWitness(bn254, witness.slice(0, -1)), 'length', /another circuit/],
    ['for another curve', other.wtns, 'curve-mismatch', /another curve/],
    ['with fewer values than it counts', withSection(wtns, 2, (bytes) => bytes.subarray(32)), 'length', /17 var/],
    ['with no values', withoutSection('wtns', wtns, 2), 'encoding', /a section 2/],
    ['cut short', wtns.subarray(0, 100), 'length', /cut short/],
    ['that is HTML', HTML, 'encoding', /got HTML/],
  ])('for a witness %s', async (_, bad, code, message) => {
    const { proveWitness } = await load({ key });
    await expectRejection(proveWitness(bad), code, message);
    expect(groth16(bn254, key).verify(await proveWitness(wtns))).toBe(true);
  });

  test('for a key whose sections are from two setups', async () => {
    const [, h] = sectionsOf(chainFiles(bn254, 16, 'another').key)[8];
    const { proveWitness } = await load({ key: withSection(key, 9, () => h) });
    await expectRejection(proveWitness(wtns), 'range', /the key is damaged/);
  });

  test('for a key with a point outside its group', async () => {
    // (0, 2) has order 3 on BLS12-381, and the pairing does not see it. The constant multiplies point 0 of A.
    const { Fp } = bls12_381;
    const [, a] = sectionsOf(other.key)[4];
    const [x, y] = [0, 48].map((at) =>
      BigInt(
        `0x${Buffer.from(a.subarray(at, at + 48))
          .reverse()
          .toString('hex')}`,
      ),
    );
    const [px, py] = [x, y].map((stored) => Fp.div(stored, 1n << 384n));
    const slope = Fp.div(py - 2n, px);
    const sumX = Fp.sub(slope * slope, px);
    const outsider = storedPoints(bls12_381, 1, 1, () => ({ x: sumX, y: Fp.neg(slope * sumX + 2n) }));
    const { proveWitness } = await load({ key: withSection(other.key, 5, (bytes) => bytes.set(outsider)) }, bls12_381);
    await expectRejection(proveWitness(other.wtns), 'not-in-subgroup', /key: expected points of G1/);
  });
});

test('the curve and the options are checked', async () => {
  await expectRejection(load({ key }, plain.bn254), 'unsupported', /Import bn254 from 'optate\/bulk'/);
  await expectRejection(load({ key }, plain.bn256), 'curve-mismatch', /bn254 or bls12_381/);
  await expectRejection(load({ zkey: key }), 'argument', /the key 'zkey'/);
  for (const workers of [-1, 1.5, 257]) await expectRejection(load({ key, workers }), 'range', /from 0 to 256/);
  const { proveWitness } = await load({ key });
  await expectRejection(proveWitness(wtns, { onProgress: 1 }), 'argument', /a function/);
  await expectRejection(proveWitness(wtns, { signal: {} }), 'argument', /an AbortSignal/);
});

import { execFileSync, spawnSync } from 'node:child_process';
import {
  chmodSync,
  copyFileSync,
  lstatSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { bls12_381, bn254 } from 'optate/bulk';
import * as snarkjs from 'snarkjs';
import { afterAll, beforeEach, expect, test } from 'vitest';
import { shapes } from '../../../support/circuits/files.js';
import { chain, container, sectionsOf, writeKey, writeWitness } from '../../../support/circuits/setup.js';
import { root } from '../../../support/index.js';
import { chainFiles } from '../../../support/prover.js';

const MAIN = join(root, 'dist/esm/cli/main.js');
const folder = mkdtempSync(join(tmpdir(), 'optate-cli-'));
const at = (name) => join(folder, name);
const json = (name) => JSON.parse(readFileSync(at(name)));
afterAll(() => {
  rmSync(folder, { recursive: true });
  return globalThis.curve_bn128?.terminate();
});

function file(name, contents) {
  writeFileSync(
    at(name),
    typeof contents === 'string' || contents instanceof Uint8Array ? contents : JSON.stringify(contents),
  );
  return name;
}

const optate = (args, input) =>
  spawnSync(process.execPath, [MAIN, 'groth16', ...args], { cwd: folder, input, encoding: 'utf8', timeout: 60_000 });

const { wasm, zkey, signals } = await shapes();
copyFileSync(wasm, at('c.wasm'));
copyFileSync(zkey, at('c.zkey'));
file('input.json', signals);
const { key, wtns, witness } = chainFiles(bn254, 16);
file('k.zkey', key);
file('w.wtns', wtns);
const OUTPUTS = ['proof.json', 'public.json'];

beforeEach(() => {
  for (const name of OUTPUTS) file(name, 'as it was');
});

test("fullprove writes what snarkjs verifies, reads a bare integer exactly, and shows the circuit's log", async () => {
  const k = 3n ** 100n;
  const text = JSON.stringify({ ...signals, password: `${k}` }).replace('"k":22', `"k":${k}`);
  const result = optate(['fullprove', file('big.json', `\ufeff${text}\r\n`), 'c.wasm', 'c.zkey', 'p.json', 'i.json']);
  expect(result).toMatchObject({ status: 0, stdout: expect.stringContaining('to p.json'), stderr: `k is ${k}\n` });
  expect(json('i.json')[1]).toBe(`${k}`);
  const verificationKey = await snarkjs.zKey.exportVerificationKey(zkey);
  expect(await snarkjs.groth16.verify(verificationKey, json('i.json'), json('p.json'))).toBe(true);

  expect(optate(['calldata', 'c.zkey', 'i.json', 'p.json']).stdout.trim()).toBe(
    (await snarkjs.groth16.exportSolidityCallData(json('p.json'), json('i.json'))).replaceAll(' ', ''),
  );
  expect(optate(['verify', 'k.zkey', file('one.json', ['1']), 'p.json']).status).toBe(1);
  expect(optate(['verify', 'i.json', 'p.json', 'c.zkey']).stderr).toMatch(/wrong order.*c.zkey holds the key/);
});

test('prove takes its curve from the key, which may come from standard input with its header last', () => {
  const other = chainFiles(bls12_381, 16);
  const reversed = container('zkey', sectionsOf(other.key).reverse());
  const { stdout } = optate(['prove', '-', file('other.wtns', other.wtns), '--workers', '0', '--json'], reversed);
  expect(JSON.parse(stdout)).toEqual({ curve: 'bls12_381', proof: json('proof.json'), inputs: other.inputs });
  expect(optate(['verify', '-', 'public.json', 'proof.json'], reversed).status).toBe(0);
});

test('a key may be longer than any other file', () => {
  const padded = Buffer.from(container('zkey', [...sectionsOf(key), [11, new Uint8Array()]]));
  padded.writeUInt32LE(2 ** 27, padded.length - 8);
  truncateSync(at(file('long.zkey', padded)), padded.length + 2 ** 27);
  expect(optate(['prove', 'long.zkey', 'w.wtns']).status).toBe(0);
  expect(optate(['verify', 'long.zkey', 'public.json', 'proof.json']).status).toBe(0);
});

test('a key from an unfinished setup proves with a warning, and does not verify without the flag', () => {
  const unsafe = file('unsafe.zkey', writeKey(bn254, chain(bn254, 16).system, { isUnsafe: true }));
  const forged = expect.stringMatching(/can be forged/);
  expect(optate(['prove', unsafe, 'w.wtns'])).toMatchObject({ status: 0, stderr: forged });
  expect(optate(['verify', unsafe, 'public.json', 'proof.json'])).toMatchObject({ status: 2, stderr: forged });
  expect(optate(['verify', unsafe, 'public.json', 'proof.json', '--allow-unsafe-key']).status).toBe(0);
});

test.each([
  [['prove', 'k.zkey', file('bad.wtns', writeWitness(bn254, witness.with(5, 1n)))], /bad.wtns: .*does not satisfy/],
  [['prove', file('cut.zkey', key.subarray(0, 3000)), 'w.wtns'], /cut.zkey: .*cut short/],
  [['prove', file('page.zkey', '<html>'), 'w.wtns'], /page.zkey: .*HTML/],
  [['prove', 'w.wtns', 'k.zkey'], /w.wtns: .*expected a .zkey file, got a .wtns file/],
  [['prove', 'c.zkey', 'w.wtns'], /w.wtns: .*another circuit/],
  [['prove', 'k.zkey', 'absent'], /absent: cannot read it: there is no such file/],
  [['prove', 'k.zkey', '.'], /cannot read it: it is a folder/],
  [['prove', 'k.zkey', 'w.wtns', 'proof.json', 'absent/public.json'], /absent.public.json: .*no such folder/],
  [['prove', 'k.zkey', 'w.wtns', 'proof.json', '.'], /cannot write it: it is a folder/],
  [['prove', 'k.zkey', 'w.wtns', 'proof.json', './proof.json'], /named twice/],
  [['prove', 'k.zkey', 'w.wtns', 'proof.json', 'k.zkey'], /k.zkey: it is named twice/],
  [['prove', 'k.zkey', 'w.wtns', 'proof.json', '-'], /an output cannot be -/],
  [['prove', 'k.zkey', 'w.wtns', '--workers', 'many'], /--workers must be/],
  [['fullprove', 'c.zkey', 'c.wasm', 'input.json'], /c.zkey: .*The order is INPUT CIRCUIT KEY/],
  [['fullprove', 'input.json', 'absent', 'c.zkey'], /absent: cannot read it/],
  [['fullprove', 'input.json', 'c.wasm', 'k.zkey'], /c.wasm: .*another circuit/],
  [['fullprove', file('few.json', { ...signals, k: undefined }), 'c.wasm', 'c.zkey'], /few.json: .*Missing: 'k'/],
  [['fullprove', file('no.json', { ...signals, k: 1 }), 'c.wasm', 'c.zkey'], /^k is 1\n.*no.json: .*line: 16/],
  [['fullprove', file('odd.json', { '\x1b[2J': 1 }), 'c.wasm', 'c.zkey'], /'\\u\{1b\}\[2J'/],
])('%j is refused, and changes no file', (args, message) => {
  const before = readdirSync(folder);
  expect(optate(args)).toMatchObject({ status: 2, stdout: '', stderr: expect.stringMatching(message) });
  expect(readdirSync(folder)).toEqual(before);
  for (const name of OUTPUTS) expect(readFileSync(at(name), 'utf8')).toBe('as it was');
});

const onLinux = test.runIf(process.platform === 'linux');

onLinux('a write that fails leaves both files as they were', () => {
  const before = readdirSync(folder);
  expect(optate(['prove', 'k.zkey', 'w.wtns', 'proof.json', '/dev/full']).stderr).toMatch(/dev.full: cannot write/);
  expect(readdirSync(folder)).toEqual(before);
  expect(readFileSync(at('proof.json'), 'utf8')).toBe('as it was');
});

onLinux('a link and a device are written through, and not replaced', () => {
  symlinkSync('public.json', at('link.json'));
  expect(optate(['prove', 'k.zkey', 'w.wtns', '/dev/null', 'link.json']).status).toBe(0);
  expect([lstatSync(at('link.json')).isSymbolicLink(), json('public.json')]).toEqual([true, [`${witness[1]}`]]);
});

onLinux('a file keeps its permissions, and one that standard output appends to keeps its contents', () => {
  chmodSync(at('public.json'), 0o600);
  const script = '"$@" groth16 prove k.zkey w.wtns /dev/stdout public.json >> proof.json';
  execFileSync('sh', ['-c', script, 'sh', process.execPath, MAIN], { cwd: folder });
  expect(readFileSync(at('proof.json'), 'utf8')).toMatch(/^as it was\{.*pi_a.*Wrote/s);
  expect(lstatSync(at('public.json')).mode & 0o777).toBe(0o600);
});

onLinux('a link that leads to itself is named', () => {
  symlinkSync('loop', at('loop'));
  expect(optate(['prove', 'loop', 'w.wtns']).stderr).toMatch(/^optate: loop: cannot read it: ELOOP.*\n$/);
});

onLinux('a terminal shows a progress bar', () => {
  const command = `stty cols 80; '${process.execPath}' '${MAIN}' groth16 prove k.zkey w.wtns`;
  const shown = execFileSync('script', ['-qec', command, '/dev/null'], { cwd: folder, encoding: 'utf8' });
  expect(shown).toMatch(/Loading the key \[.*Proving \[=*-+\] \d+%.*Wrote/s);
});

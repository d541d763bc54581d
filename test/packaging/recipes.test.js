// The samples of docs/switching.md, each inside the package that it is for.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import blst from '@chainsafe/bls/blst-native';
import { create } from '@chainsafe/bls-keystore';
import { Certificate, IC_ROOT_KEY } from '@icp-sdk/core/agent';
import { Principal } from '@icp-sdk/core/principal';
import { bn254 } from 'optate';
import { groth16 } from 'optate/compat/snarkjs';
import { Bls, Engine } from 'ox';
import { afterAll, expect, test, vi } from 'vitest';
import { simulate, snarkjsJson } from '../support/groth16.js';
import { bigEndian, bytes, hex, root } from '../support/index.js';
import { expectRejection } from '../support/prover.js';

const folder = mkdtempSync(join(root, 'build/sample-'));
afterAll(() => rmSync(folder, { recursive: true }));

const samples = [...readFileSync(join(root, 'docs/switching.md'), 'utf8').matchAll(/^```js\n(.*?)^```/gms)];
const WORDS = ['allowUnsafeKey', 'blsVerify', 'Engine', 'signerOf'];

/** Runs the sample that holds this word, and gives its exports. */
function load(word) {
  const file = join(folder, `${word}.js`);
  writeFileSync(file, samples[WORDS.indexOf(word)][1]);
  return import(file);
}

test('each sample is tested', () => {
  expect(samples.map(([, code]) => WORDS.find((word) => code.includes(word)))).toEqual(WORDS);
});

test('allowing a forgeable key', async () => {
  const { key, prove } = simulate(bn254, 1);
  const json = snarkjsJson.key(key);
  const args = [{ ...json, vk_delta_2: json.vk_gamma_2 }, [3n], snarkjsJson.proof(prove([3n]))];
  await expectRejection(groth16.verify(...args), 'unsafe-key');
  await load('allowUnsafeKey');
  expect(await groth16.verify(...args)).toBe(false);
});

test("the Internet Computer's certificates, with a delegation, and with a signature that is wrong or no point", async () => {
  const file = 'node_modules/@icp-sdk/core/lib/esm/agent/agent/http/__certificates__/goldenCertificates.js';
  // The package's own sample, whose module ends by declaring a test.
  vi.stubGlobal('test', () => {});
  const { goldenCertificates } = await import(join(root, file));
  const blsVerify = vi.fn((await load('blsVerify')).blsVerify);
  const check = (certificate) =>
    Certificate.create({
      certificate: bytes(certificate),
      rootKey: bytes(IC_ROOT_KEY),
      principal: { subnetId: Principal.fromText('uzr34-akd3s-xrdag-3ql62-ocgoh-ld2ao-tamcv-54e7j-krwgb-2gm4z-oqe') },
      disableTimeVerification: true,
      blsVerify,
    });
  const { cert } = await check(goldenCertificates.mainnetApplication);
  expect(blsVerify.mock.results.map(({ value }) => value)).toEqual([true, true]);
  const negated = cert.signature.map((byte, i) => (i === 0 ? byte ^ 0x20 : byte));
  for (const wrong of [negated, new Uint8Array(48)]) {
    const forged = goldenCertificates.mainnetApplication.replace(hex(cert.signature), hex(wrong));
    await expect(check(forged)).rejects.toThrow(/signature/i);
  }
});

test('ox gives the same points and verdicts as with its own engine, but for the identity', async () => {
  const secretKeys = [5n, 7n].map((k) => `0x${hex(bigEndian(k, 32))}`);
  const [payload, other] = ['0x0102', '0x0103'];
  const settings = ['short-key:long-sig', 'long-key:short-sig'].flatMap((size) => [{ size }, { size, suite: 'a tag' }]);
  const results = () =>
    settings.map(({ size, suite }) => {
      const publicKey = Bls.aggregate(secretKeys.map((privateKey) => Bls.getPublicKey({ privateKey, size })));
      const signature = Bls.aggregate(secretKeys.map((privateKey) => Bls.sign({ payload, privateKey, size, suite })));
      const verdicts = [payload, other].map((one) => Bls.verify({ payload: one, publicKey, signature, suite }));
      return { publicKey, signature, verdicts };
    });
  const expected = results();
  expect(expected.map(({ verdicts }) => verdicts)).toEqual(Array(4).fill([true, false]));
  const identities = { payload, publicKey: bytes('c0'.padEnd(96, '0')), signature: bytes('c0'.padEnd(192, '0')) };
  expect(() => Bls.verify(identities)).toThrow();

  await load('Engine');
  expect(Object.keys(Engine.get().Bls)).toHaveLength(4);
  expect(results()).toEqual(expected);
  expect(Bls.verify(identities)).toBe(false);
});

test("a keystore's key signs as in blst", async () => {
  const [secretKey, signingRoot] = [bigEndian(3n ** 150n, 32), bigEndian(9n, 32)];
  const keystore = await create('a password', secretKey, blst.secretKeyToPublicKey(secretKey), 'm/12381/3600/0/0/0');
  const { signerOf } = await load('signerOf');
  const sign = await signerOf(JSON.parse(JSON.stringify(keystore)), 'a password');
  expect(hex(sign(signingRoot))).toBe(hex(blst.sign(secretKey, signingRoot)));
  await expect(signerOf(keystore, 'another')).rejects.toThrow(/password/i);
});

import { createHash } from 'node:crypto';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import * as snarkjs from 'snarkjs';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { shapes } from '../support/circuits/files.js';
import { buildDapp } from '../support/dapp.js';
import { curves, readVector, root, vectorTest } from '../support/index.js';
import { chromiumPages, lacks, overflow, PHONE, tabTo } from '../support/site.js';

const sample = (path) => JSON.parse(readFileSync(join(root, 'examples/dapp/samples', `${path}.json`)));
const NAMES = ['verification_key', 'proof', 'public'];
const [key, proof, inputs] = NAMES.map((name) => sample(`bn254/${name}`));
const [info, beacon] = ['info', 'beacon'].map((name) => sample(`quicknet/${name}`));

const bytesOf = (contents) =>
  Buffer.from(typeof contents === 'string' || Buffer.isBuffer(contents) ? contents : JSON.stringify(contents, null, 1));
const file = (name, contents) => ({ name, mimeType: 'application/json', buffer: bytesOf(contents) });
const files = (contents) => Object.entries(contents).map((entry) => file(...entry));

async function drop(page, contents) {
  const list = files(contents).map(({ name, buffer }) => [name, [...buffer]]);
  const dataTransfer = await page.evaluateHandle((list) => {
    const transfer = new DataTransfer();
    for (const [name, bytes] of list) transfer.items.add(new File([new Uint8Array(bytes)], name));
    return transfer;
  }, list);
  for (const type of ['dragover', 'drop']) await page.dispatchEvent('h1', type, { dataTransfer });
}

const expectText = (page, selector, pattern) =>
  expect.poll(() => page.innerText(selector), { timeout: 20_000 }).toMatch(pattern);
const expectVerdict = (page, panel, pattern) => expectText(page, `#${panel} .verdict`, pattern);

describe.skipIf(lacks('chromium'))('the dapp', () => {
  let folder;
  beforeAll(() => {
    folder = mkdtempSync(join(tmpdir(), 'optate-'));
    buildDapp(folder);
  });
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  afterAll(() => Promise.all([globalThis.curve_bn128?.terminate(), globalThis.curve_bls12381?.terminate()]));
  const open = chromiumPages(() => join(folder, 'dist'));

  test("from the keyboard, a sample verifies, and its calldata is copied as snarkjs's", async () => {
    const page = await open('', { context: { permissions: ['clipboard-read', 'clipboard-write'] } });
    await expectVerdict(page, 'groth16', 'Add the verification key, the proof and the public inputs.');
    const press = async (name) => {
      await tabTo(page, page.getByRole('button', { name }));
      await page.keyboard.press('Enter');
    };
    await press('BN254 sample');
    await expectVerdict(page, 'groth16', /^Valid proof.*BN254/s);
    await press('Copy the calldata');
    await expectText(page, '#groth16 .copied', 'Copied');
    const expected = await snarkjs.groth16.exportSolidityCallData(proof, inputs);
    expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(expected.replaceAll(' ', ''));

    const chooser = page.waitForEvent('filechooser');
    await press('Choose a file for the public inputs');
    await (await chooser).setFiles(file('other.json', ['34', inputs[1]]));
    await expectVerdict(page, 'groth16', /^Invalid proof/);
    expect(await page.isVisible('#calldata')).toBe(false);
    await press('Clear the proof’s files');
    await expectVerdict(page, 'groth16', /^Nothing to verify/);
  });

  /** The page's proof is one that snarkjs accepts, with snarkjs's calldata. Returns its inputs. */
  async function expectProof(page) {
    await expectVerdict(page, 'prover', /^Proof made/);
    await expectVerdict(page, 'groth16', /^Valid proof/);
    const [made, statement, itsKey] = await Promise.all(
      ['proof', 'inputs', 'key'].map(async (role) => JSON.parse(await page.inputValue(`#${role}`))),
    );
    expect(await snarkjs.groth16.verify(itsKey, statement, made)).toBe(true);
    const calldata = made.curve === 'bn128' ? await snarkjs.groth16.exportSolidityCallData(made, statement) : '';
    expect(await page.inputValue('#calldata')).toBe(calldata.replaceAll(' ', ''));
    return statement;
  }

  test('a phone proves the sample circuit offline, and is told of a wrong factor', async () => {
    const page = await open('', { context: PHONE });
    await page.context().setOffline(true);
    await page.tap('text=Sample circuit');
    await expectVerdict(page, 'prover', /^Ready to prove/);
    await page.tap('#prover .run');
    expect(await expectProof(page)).toEqual([`${2n ** 64n + 1n}`]);
    expect(await overflow(page)).toBe(0);
    for (const [text, pattern] of [
      ['{"product": 7, "p": 1, "q": 7}', /^Cannot prove.*assertion failed.*Factor_\d line: 13/s],
      ['{"product": 6, "p": 2}', /Missing: 'q'/],
      ['{"<b>": 1}', /'<b>', which is not one/],
      ['{', /not JSON/],
    ]) {
      await page.fill('#signals', text);
      await page.tap('#prover .run');
      await expectVerdict(page, 'prover', pattern);
    }
  });

  test("a visitor's circuit on the other curve is proved, after one that is cancelled and a key that is HTML", async () => {
    const page = await open();
    const { wasm, zkey, signals } = await shapes('bls12_381');
    const endless = { ...signals, matrix: [15, 0, 0, 0, 0, 0] };
    const choose = async (contents) => {
      await page.setInputFiles('#files', files(contents));
      await expectVerdict(page, 'prover', /^Ready to prove/);
      await page.click('#prover .run');
    };
    await choose({ 'a.zkey': '<html>', b: readFileSync(wasm), 'input.json': endless });
    await expectVerdict(page, 'prover', /^Cannot prove.*key: .*got HTML/s);
    await choose({ c: readFileSync(zkey) });
    await expectVerdict(page, 'prover', /^Proving/);
    await page.getByRole('button', { name: 'Cancel' }).click();
    await expectVerdict(page, 'prover', /^Ready to prove/);
    await page.fill('#signals', JSON.stringify(signals));
    await page.click('#prover .run');
    expect((await expectProof(page))[1]).toBe('22');
  });

  test('a phone verifies the other samples offline, within its width', async () => {
    const page = await open('', { context: { ...PHONE, colorScheme: 'dark' } });
    await page.context().setOffline(true);
    await page.tap('text=BLS12-381 sample');
    await expectVerdict(page, 'groth16', /^Valid proof.*only for BN254.*BLS12-381/s);
    await page.tap('text=quicknet sample');
    await expectVerdict(page, 'drand', /^Valid beacon.*from drand’s quicknet.*12040883.*14 Oct 2024 17:13:33/s);
    expect(await page.inputValue('#randomness')).toBe(
      createHash('sha256').update(beacon.signature, 'hex').digest('hex'),
    );
    expect(await overflow(page)).toBe(0);
  });

  test('dropped files find their places by their contents, however they were saved', async () => {
    const page = await open();
    const text = (value) => `\ufeff${JSON.stringify(value, null, 1).replaceAll('\n', '\r\n')}`;
    const utf16 = (value) => Buffer.from(text(value), 'utf16le');
    await drop(page, {
      a: text(inputs),
      b: utf16(beacon),
      'key.json': utf16(proof),
      'proof.json': utf16(key).swap16(),
    });
    await expectVerdict(page, 'groth16', /^Valid proof/);
    await expectVerdict(page, 'drand', /^Valid beacon/);
    const sources = await page.locator('.source').allTextContents();
    expect(sources).toEqual(['', 'proof.json', 'key.json', 'a', 'quicknet, built in', 'b']);

    await page.setInputFiles(
      '#files',
      files({ empty: '', r1cs: 'r1cs\0', huge: Buffer.alloc(6e6), one: proof, two: proof }),
    );
    await expectText(
      page,
      '#notes',
      /^empty .*is empty.*r1cs .*not a .zkey.*huge .*over 5 MB.*two .*already the proof/s,
    );
  });

  test('each fault is told with its file and its field', async () => {
    const page = await open();
    const { order } = curves.bn254.Fr;
    const otherPoint = curves.bls12_381.G1.generator.toHex();
    for (const [role, contents, pattern] of [
      ['proof', { ...proof, pi_a: ['1', '1', '1'] }, /proof in bad\n+proof.pi_a .*not-on-curve/s],
      ['proof', sample('bls12-381/proof'), /proof in bad.*curve-mismatch/s],
      ['proof', { A: [], protocol: 'plonk' }, /proof in bad.*a PLONK proof/s],
      ['proof', JSON.stringify(proof).slice(0, 99), /proof in bad.*ends early/s],
      ['proof', `// saved\n${JSON.stringify(proof)}`, /proof in bad.*expected JSON, got other text/s],
      ['inputs', ['33'], /inputs in bad.*the key's 2 inputs, got 1/s],
      ['inputs', `[${33n + order}, 2024]`, /inputs in bad\n+inputs\[0\].*below the group order/s],
      ['key', { ...key, vk_delta_2: key.vk_gamma_2 }, /key in bad.*can be forged.*phase-2 contribution.*unsafe-key/s],
      ['beacon', { ...beacon, round: 1 }, /^Invalid beacon.*for round 1\./s],
      ['beacon', { ...beacon, signature: otherPoint }, /^Invalid beacon.*not this chain's/s],
      ['beacon', { ...beacon, randomness: '00'.repeat(32) }, /^Invalid beacon.*randomness is not the hash/s],
      ['beacon', { ...beacon, signature: 'abcd' }, /beacon in bad\n+signature.*got 2/s],
      ['beacon', '{"round": 1,', /beacon in bad.*ends early/s],
      ['chain', { ...info, period: 4 }, /info in bad\n+chainInfo.hash/s],
      ['chain', { ...info, public_key: otherPoint }, /info in bad\n+public_key/s],
    ]) {
      await drop(page, { key, proof, inputs, chain: info, beacon, [role]: '', bad: contents });
      await expectVerdict(page, ['beacon', 'chain'].includes(role) ? 'drand' : 'groth16', pattern);
      const marked = page.locator('[aria-invalid="true"]');
      await expect
        .poll(() => marked.evaluateAll((areas) => areas.map(({ id }) => id)))
        .toEqual(pattern.source.startsWith('^Invalid') ? [] : [role]);
    }
  });

  test('no verdict outlives a file that was meant to be replaced', async () => {
    const page = await open();
    const pick = (role) => (contents) => page.setInputFiles(`[data-role="${role}"] input`, files(contents));
    for (const [panel, give, contents] of [
      ['groth16', drop.bind(null, page), { 'proof.json': '' }],
      ['groth16', drop.bind(null, page), { 'proof.json': '<html>Not found</html>' }],
      ['groth16', drop.bind(null, page), { 'public.json': '\0\0\0' }],
      ['groth16', drop.bind(null, page), { download: '' }],
      ['groth16', drop.bind(null, page), { download: '{"pi', inputs }],
      ['groth16', pick('key'), { a: '' }],
      ['groth16', pick('proof'), { a: Buffer.alloc(6e6) }],
      ['drand', drop.bind(null, page), { 'beacon.json': ' ' }],
      ['drand', drop.bind(null, page), { download: '{"rou' }],
      ['drand', pick('beacon'), { a: '' }],
    ]) {
      await drop(page, { key, proof, inputs, beacon });
      await expectVerdict(page, panel, /^Valid/);
      await give(contents);
      await expectVerdict(page, panel, /^(Nothing to verify|Not verified|Cannot use)/);
      expect(await page.inputValue(`#${panel} .output textarea`)).toBe('');
    }
  });

  test('a name settles which of two files takes a field', async () => {
    const page = await open();
    const good = { 'verification_key.json': key, 'proof.json': proof, 'public.json': inputs };
    for (const extra of [
      { 'witness.json': ['1', '33', '2024', '3'] },
      { 'old.json': JSON.stringify(key).slice(0, 30) },
      { 'vk.json': JSON.stringify(key).slice(0, 300) },
    ]) {
      await page.click('#groth16 .clear');
      await drop(page, { ...extra, ...good });
      await expectVerdict(page, 'groth16', /^Valid proof/);
      expect(await page.locator('#groth16 .source').allTextContents()).toEqual(Object.keys(good));
    }
    await drop(page, { 'verification_key.json': JSON.stringify(key).slice(0, 30) });
    await expectVerdict(page, 'groth16', /key in verification_key.json.*ends early/s);
  });

  test('a proof that holds its inputs needs no third file', async () => {
    const page = await open();
    await drop(page, { key, result: { proof, publicSignals: inputs } });
    await expectVerdict(page, 'groth16', /^Valid proof.*inputs in its own file/s);
  });

  test('after Clear a quicknet beacon needs no info, and a repeated field is refused', async () => {
    const page = await open();
    await page.click('#drand .clear');
    await page.fill('#beacon', JSON.stringify(beacon));
    await expectVerdict(page, 'drand', /^Valid beacon/);
    await page.fill('#beacon', `{"round": 5, ${JSON.stringify(beacon).slice(1)}`);
    await expectVerdict(page, 'drand', /^Cannot use the beacon.*"round" twice/s);
    await page.fill('#beacon', JSON.stringify({ ...beacon, signature: 'ab'.repeat(96) }));
    await expectVerdict(page, 'drand', /^Invalid beacon.*of another chain/s);
  });

  test("no fault is told in a programmer's words", async () => {
    const page = await open();
    const documents = { key, proof, inputs, chain: info, beacon };
    await drop(page, documents);
    await expectVerdict(page, 'drand', /^Valid/);
    for (const [role, document] of Object.entries(documents)) {
      const changes = Object.keys(document).flatMap((field) =>
        [undefined, null, true, 1.5, 'x', [], {}, ['0', '0']].map((value) =>
          Object.assign(structuredClone(document), { [field]: value }),
        ),
      );
      const texts = [...changes, null, 5, 'x', [], {}].map((value) => JSON.stringify(value));
      const verdicts = await page.locator(`#${role}`).evaluate(
        (area, texts) =>
          texts.map((value) => {
            Object.assign(area, { value }).dispatchEvent(new Event('input', { bubbles: true }));
            return area.closest('section').querySelector('.verdict p').textContent;
          }),
        [...texts, JSON.stringify(document)],
      );
      expect(verdicts.filter((text) => /undefined|bigint|Uint8Array|\bpass\b|\bNaN\b|Cannot read/i.test(text))).toEqual(
        [],
      );
    }
  });

  test('a chain is not called quicknet for its name alone', async () => {
    const page = await open();
    await page.fill('#chain', JSON.stringify({ ...info, hash: undefined, genesis_time: 0 }));
    await page.fill('#beacon', JSON.stringify(beacon));
    await expectVerdict(page, 'drand', /^Valid beacon.*Make sure that this is the chain/s);
  });

  test('markup in names and contents stays text', async () => {
    const page = await open('', { context: PHONE });
    const markup = '</textarea><img src=x onerror=alert(1)><script>alert(2)</script>';
    await drop(page, {
      [`key${markup.repeat(3)}`]: { ...key, curve: '<img src=x>', [markup]: markup },
      proof,
      inputs,
      [`beacon${markup}`]: '{"round": <img src=x>}',
      [`other${markup}`]: markup,
    });
    await expectText(page, '#notes', `other${markup} was not used`);
    await expectVerdict(page, 'groth16', `key${markup}`);
    await expectVerdict(page, 'groth16', 'got <img src=x>');
    await expectVerdict(page, 'drand', /beacon<\/textarea>.*syntax error/s);
    expect(await page.inputValue('#key')).toContain(markup);
    expect(await page.locator('img, body script').count()).toBe(0);
    expect(await overflow(page)).toBe(0);
  });

  test('a browser without WebAssembly is blamed, and not a file', async () => {
    const page = await open('', { flags: ['--js-flags=--jitless'] });
    await drop(page, { key, proof, inputs, beacon });
    for (const panel of ['groth16', 'drand']) await expectVerdict(page, panel, /^This browser .*no WebAssembly/s);
  });

  for (const circuit of ['bn128-sudoku', 'bn128-iden3-authv2', 'bls12381-garaga']) {
    vectorTest(`groth16/snarkjs/${circuit}/proof.json`, async () => {
      const page = await open();
      await drop(
        page,
        Object.fromEntries(NAMES.map((name) => [name, readVector(`groth16/snarkjs/${circuit}/${name}.json`)])),
      );
      await expectVerdict(page, 'groth16', /^Valid proof/);
    });
  }

  vectorTest('drand/chains.json', async (chains) => {
    const page = await open();
    for (const { info, beacons } of chains) {
      const last = beacons.at(-1);
      await page.fill('#chain', JSON.stringify(info));
      await page.fill('#beacon', JSON.stringify(last));
      expect(await page.inputValue('#randomness')).toBe(last.randomness);
      await page.fill('#beacon', JSON.stringify({ ...last, round: last.round + 1 }));
      await expectVerdict(page, 'drand', /^Invalid beacon/);
    }
  });
});

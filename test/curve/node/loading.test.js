import { execFileSync } from 'node:child_process';
import { bn254 } from 'optate';
import { expect, test } from 'vitest';
import { BACKENDS, expectError, root } from '../../support/index.js';

/** The value of `expression` in a new process, where `setup` runs before the import. */
function inFreshProcess(setup, expression) {
  const script = `${setup};
    const { bn254, bls12_381 } = await import('optate');
    const failure = async (call) => { try { await call(); } catch ({ code, message }) { return { code, message }; } };
    console.log(JSON.stringify(await (${expression})));`;
  const flags = process.execArgv.filter((flag) => flag.includes('wasm'));
  return JSON.parse(execFileSync(process.execPath, [...flags, '--input-type=module', '-e', script], { cwd: root }));
}

const COUNT_COMPILES = `const compiled = [];
  WebAssembly.Module = new Proxy(WebAssembly.Module, {
    construct: (Module, [bytes]) => (compiled.push(bytes.length), new Module(bytes)),
  })`;

test.runIf(BACKENDS.includes('relaxed'))('the fastest back end is the default', () => {
  expect(bn254.backend).toBe('relaxed');
});

test.runIf(BACKENDS.includes('simd128'))('another can be asked for', () => {
  expect(bn254.withBackend('simd128').backend).toBe('simd128');
  expect(bn254.withBackend('simd128')).not.toBe(bn254);
  expectError(() => bn254.withBackend('wide'), 'unsupported');
  expectError(() => bn254.withBackend('fast'), 'argument', "'relaxed', 'wide', 'simd128' or 'native'");
});

test('importing and destructuring compile nothing, and a curve compiles once', () => {
  const counts = inFreshProcess(
    COUNT_COMPILES,
    `(({ Fr, G1, G2, pairing }) => [
      (Fr.add(1n, 2n), compiled.length),
      (pairing(G1.generator, G2.generator), compiled.filter((size) => size > 10_000).length),
    ])(bn254)`,
  );
  expect(counts).toEqual([0, 1]);
});

test('ready() compiles in the background, and values made meanwhile stay valid', () => {
  const afterReady = 'bn254.ready().then(() => (bn254.GT.generator, compiled.filter((size) => size > 10_000).length))';
  expect(inFreshProcess(COUNT_COMPILES, afterReady)).toBe(0);
  const racing = '((ready, P) => ready.then(() => P.add(P).toHex()))(bn254.ready(), bn254.G1.generator)';
  expect(inFreshProcess('', racing)).toBe(bn254.G1.generator.double().toHex());
});

test.runIf(BACKENDS.includes('relaxed') && BACKENDS.includes('simd128'))(
  'an unfused multiply-add makes the loader fall back',
  () => {
    const unfused = `WebAssembly.Instance = new Proxy(WebAssembly.Instance, {
    construct(Instance, args) {
      const instance = new Instance(...args);
      return instance.exports.f ? { exports: { f: (x, y, z) => x * y + z } } : instance;
    },
  })`;
    const result = inFreshProcess(
      unfused,
      `Promise.all([bn254.backend, bn254.GT.generator, failure(() => bn254.withBackend('relaxed'))])`,
    );
    expect(result).toEqual([
      'simd128',
      bn254.GT.generator.toHex(),
      { code: 'unsupported', message: expect.stringContaining('not fused') },
    ]);
  },
);

test.each([
  ['no WebAssembly', 'delete globalThis.WebAssembly', 'has no WebAssembly'],
  ['no SIMD', 'WebAssembly.validate = () => false', 'SIMD'],
  [
    'compiling forbidden',
    "WebAssembly.Module = WebAssembly.instantiate = function () { throw new WebAssembly.CompileError('refused'); }",
    'wasm-unsafe-eval',
  ],
])('with %s, the import succeeds and the first use says why it cannot', (_, setup, reason) => {
  const error = { code: 'unsupported', message: expect.stringContaining(reason) };
  expect(inFreshProcess(setup, 'Promise.all([failure(() => bn254.G1.generator), failure(bls12_381.ready)])')).toEqual([
    error,
    error,
  ]);
});

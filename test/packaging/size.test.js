import { gzipSync } from 'node:zlib';
import { buildSync } from 'esbuild';
import { describe, expect, test } from 'vitest';
import { curvesIn, only } from '../hosts/support/contents.js';
import { CURVES, root } from '../support/index.js';

const LIMIT = 180_000;

/** As a user's bundler would make it, dependencies included. */
function bundle(contents) {
  const options = { bundle: true, minify: true, format: 'esm', write: false };
  const { outputFiles, warnings } = buildSync({ stdin: { contents, resolveDir: root }, ...options });
  expect(warnings).toEqual([]);
  return outputFiles[0].text;
}

describe.each(CURVES.flatMap((name) => [`optate/${name.replace('_', '-')}`, 'optate'].map((path) => [name, path])))(
  '%s from %s',
  (name, path) => {
    const text = bundle(`export { ${name} } from '${path}';`);
    const size = gzipSync(text, { level: 9 }).length;

    test('brings in no other curve', () => expect(curvesIn(text)).toEqual(only(name)));
    test(`is ${size} bytes gzipped, of at most ${LIMIT}`, () => expect(size).toBeLessThanOrEqual(LIMIT));
  },
);

test.each(['bls', 'deposit', 'drand', 'evm', 'groth16', 'ibe', 'kzg', 'pool', 'pbc'])(
  "optate/%s holds no named curve's binary",
  (name) => {
    expect(curvesIn(bundle(`export * from 'optate/${name}';`)).binaries).toEqual([]);
  },
);

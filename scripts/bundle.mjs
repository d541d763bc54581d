// Writes the JavaScript of dist/: the same source, bundled once for each kind of host.
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { build, transform } from 'esbuild';
import { root } from './shell.mjs';
import { CURVES } from './wasm.mjs';

/** @typedef {import('esbuild').BuildOptions} Options */

/** @type {Options} */
const COMMON = { absWorkingDir: root, bundle: true, platform: 'neutral', target: 'es2022', write: false };

const manifest = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
const exported = Object.entries(manifest.exports).filter(([, conditions]) => conditions.import);

/** @type {(target: string) => string} */
const sourceOf = (target) => target.replace(/^(\.\/)?dist\/esm\/(.*)\.js$/, 'src/$2.ts');

/** Laid out as src/ is, beside the declarations. */
const NESTED = {
  entryPoints: exported.flatMap(([, entry]) => [entry.import, entry.node?.import].filter(Boolean).map(sourceOf)),
  outbase: 'src',
  chunkNames: 'chunks/chunk-[hash]',
  external: ['*.cjs'],
};

/** One folder, with a file named after each import path. */
const FLAT = {
  entryPoints: exported.map(([path, entry]) => ({ in: sourceOf(entry.import), out: path.slice(2) || 'index' })),
  chunkNames: 'chunk-[hash]',
};

/** The imports of a curve's entry point, and of its embedded binaries. */
const [CURVE, BINARIES] = ['/curves', '/generated/wasm'].map((path) => RegExp(`${path}/(${CURVES.join('|')})\\.js$`));

/** @type {(path: string, contents: string | Uint8Array) => void} */
function write(path, contents) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, contents);
}

/** @type {(entry: string, options: Options) => Promise<string>} */
export const bundleText = async (entry, options) =>
  (await build({ ...COMMON, entryPoints: [entry], ...options })).outputFiles[0].text;

/**
 * Writes one build as a few shared chunks, since a host spends more time finding a small module than running it.
 * @param {string} name
 * @param {Options} options
 * @param {(text: string) => Promise<string>} [convert]
 * @returns {Promise<void>}
 */
async function emit(name, options, convert = async (text) => text) {
  const { outputFiles } = await build({
    ...COMMON,
    outdir: `dist/${name}`,
    splitting: true,
    format: 'esm',
    ...options,
  });
  for (const { path, text } of outputFiles) {
    // No chunk has side effects, and users' bundlers warn of an import that is made for those alone.
    write(path, await convert(text.replace(/import ?"[^"]*chunk-\w+\.js";\n?/g, '')));
  }
  if (options.packages === 'external') return;
  const notices = Object.keys(manifest.dependencies).map((dependency) => {
    const file = dependency === 'jsonc-parser' ? 'LICENSE.md' : 'LICENSE';
    const licence = readFileSync(join(root, 'node_modules', dependency, file), 'utf8');
    return `This folder holds code from ${dependency}.\n\n${licence}`;
  });
  write(join(root, 'dist', name, 'LICENSES.txt'), notices.join('\n\n'));
}

/**
 * Leaves the imports that match as imports, of the path that `move` gives.
 * @type {(filter: RegExp, move: (path: string) => string) => import('esbuild').Plugin}
 */
const keepImports = (filter, move) => ({
  name: 'keep-imports',
  setup: ({ onResolve }) =>
    onResolve({ filter }, ({ path }) => ({ path: move(path), external: true, sideEffects: false })),
});

/**
 * Gives each curve static imports from dist/wasm in place of its embedded binaries.
 * @type {(query: string) => import('esbuild').Plugin}
 */
const precompiled = (query) => ({
  name: 'precompiled',
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /\/runtime\/embedded\.js$/ }, () => ({ path: join(root, 'src/runtime/precompiled.ts') }));
    onResolve({ filter: BINARIES }, ({ path }) => ({ path: basename(path, '.js'), namespace: 'modules' }));
    onLoad({ filter: /generated.pbc\.ts$/ }, () => ({
      contents: "import simd128 from 'pbc-simd128.wasm'; export const binaries = { simd128 };",
    }));
    onResolve({ filter: /\.wasm$/ }, ({ path }) => ({ path: `../wasm/${path}${query}`, external: true }));
    onLoad({ filter: /./, namespace: 'modules' }, ({ path: curve }) => ({
      contents: `import relaxed from '${curve}-relaxed.wasm';
        import simd128 from '${curve}-simd128.wasm';
        import probe from 'probe.wasm';
        export const binaries = { relaxed, simd128, probe };`,
    }));
  },
});

/** For Node, Deno, Bun and bundlers. It shares the embedded binaries with dist/browser, which must stand alone. */
const emitModules = () =>
  emit('esm', {
    ...NESTED,
    entryPoints: [...NESTED.entryPoints, sourceOf(manifest.bin.optate)],
    packages: 'external',
    plugins: [
      // Otherwise a curve's entry point would be one more file to load, which only exports from a chunk.
      keepImports(CURVE, (path) => path),
      keepImports(BINARIES, (path) => `../../browser/binaries/${basename(path)}`),
    ],
  });

/** For loaders that cannot require an ES module, such as Jest's. The dependencies are ES modules, so it holds them. */
async function emitCommonJs() {
  await emit('cjs', NESTED, async (text) => (await transform(text, { format: 'cjs', platform: 'node' })).code);
  write(join(root, 'dist/cjs/package.json'), '{ "type": "commonjs", "sideEffects": false }\n');
  const addon = await bundleText('src/native/addon.cts', { format: 'cjs' });
  for (const name of ['esm', 'cjs']) write(join(root, 'dist', name, 'native/addon.cjs'), addon);
}

/** For a page with no bundler: it imports nothing from outside its folder. */
async function emitBrowser() {
  await emit('browser', {
    ...FLAT,
    minify: true,
    plugins: [
      keepImports(CURVE, (path) => `./${basename(path)}`),
      keepImports(BINARIES, (path) => `./binaries/${basename(path)}`),
    ],
  });
  for (const curve of CURVES) {
    const text = await bundleText(`src/generated/wasm/${curve}.ts`, { format: 'esm', minify: true });
    write(join(root, 'dist/browser/binaries', `${curve}.js`), text);
  }
}

/** For hosts that compile no bytes at run time. Each has its own spelling for the import of a compiled module. */
async function emitPrecompiled() {
  await emit('workerd', { ...FLAT, packages: 'external', plugins: [precompiled('')] });
  await emit('edge-light', { ...FLAT, packages: 'external', plugins: [precompiled('?module')] });
  const features = await bundleText('src/runtime/features.ts', { format: 'esm' });
  const { multiplyAddProbe } = await import(`data:text/javascript,${encodeURIComponent(features)}`);
  write(join(root, 'dist/wasm/probe.wasm'), multiplyAddProbe());
  for (const file of [
    'pbc-simd128.wasm',
    ...CURVES.flatMap((curve) => [`${curve}-relaxed.wasm`, `${curve}-simd128.wasm`]),
  ]) {
    copyFileSync(join(root, 'build', file), join(root, 'dist/wasm', file));
  }
}

/** @returns {Promise<void>} */
export async function bundle() {
  await Promise.all([emitModules(), emitCommonJs(), emitBrowser(), emitPrecompiled()]);
}

// Writes the JavaScript of dist/: the same source, bundled once for each kind of host.
import { copyFileSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, relative, sep } from 'node:path';
import { build, transform } from 'esbuild';
import { root, update } from './shell.mjs';

/** @import { BuildOptions, Plugin } from 'esbuild' */
/** @import { Binaries } from './package.mjs' */

/** @type {BuildOptions} */
const COMMON = {
  absWorkingDir: root,
  bundle: true,
  platform: 'neutral',
  mainFields: ['main'],
  target: 'es2022',
  write: false,
};

const manifest = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
const exported = Object.entries(manifest.exports).filter(([, conditions]) => conditions.import);

/** What the builds for Node and for bundlers import. The others hold the dependencies too. */
const IMPORTED = ['node:*', ...Object.keys(manifest.dependencies)];

/** Every build holds its part of these. jsonc-parser's ES modules are not marked as such, so Node could not import them. */
const HELD = ['jsonc-parser'];

/** Only the command line uses these, so its build holds them, and no other user installs them. */
const HELD_FOR_CLI = ['progress'];

/** @type {(target: string) => string} */
const sourceOf = (target) => target.replace(/^(\.\/)?dist\/esm\/(.*)\.js$/, 'src/$2.ts');

/** The entry points of a build that is laid out as src/ is, beside the declarations. */
const NESTED = exported.flatMap(([, entry]) => [entry.import, entry.node?.import].filter(Boolean).map(sourceOf));

/** The entry points of a build that has a file named after each import path. */
const FLAT = exported.map(([path, entry]) => ({ in: sourceOf(entry.import), out: path.slice(2) || 'index' }));

/** @type {(entry: string, options: BuildOptions) => Promise<string>} */
export const bundleText = async (entry, options) =>
  (await build({ ...COMMON, entryPoints: [entry], ...options })).outputFiles[0].text;

/** @type {(file: string) => string} */
const inSource = (file) => relative(join(root, 'src'), file).replaceAll(sep, '/');

/** Begins the path in dist/ of an import that is kept. `emit` makes it relative to the file that it ends up in. */
const IN_DIST = 'dist:';

/**
 * Keeps the imports of some modules out of the bundle. `places` gives the path in dist/ of each, by its path in src/.
 * @type {(places: Record<string, string>) => Plugin}
 */
const keepImports = (places) => ({
  name: 'keep-imports',
  setup({ onResolve }) {
    onResolve({ filter: /^\.\.?\// }, ({ path, resolveDir, kind }) => {
      const place = places[inSource(join(resolveDir, path))];
      if (place && kind !== 'entry-point') return { path: IN_DIST + place, external: true, sideEffects: false };
    });
  },
});

/** The modules in src/ that use a curve, or export one. */
const ABOVE_THE_CURVE = /^(bulk|cli|compat|pbc|pool|protocols|prover|generated\/(bulk|full|lite|native)|index|lite)\b/;

/**
 * Puts all that a curve needs in one chunk, which saves a host from finding eight. esbuild gives a chunk to each set of
 * modules that the same entry points reach, so this lets every module above the curve's layers reach all of them.
 * @type {Plugin}
 */
const oneCurveChunk = {
  name: 'one-curve-chunk',
  setup({ onLoad }) {
    const imports = ['curve/create.ts', 'runtime/embedded.js', 'generated/declarations.ts'].map(
      (path) => `import ${JSON.stringify(join(root, 'src', path).replaceAll(sep, '/'))};`,
    );
    onLoad({ filter: /\.ts$/ }, ({ path }) => {
      if (!ABOVE_THE_CURVE.test(inSource(path))) return undefined;
      return { contents: [readFileSync(path, 'utf8'), ...imports].join('\n'), loader: 'ts' };
    });
  },
};

/** @type {(file: string, text: string) => string} */
function withRelativeImports(file, text) {
  return text.replace(RegExp(`"${IN_DIST}([^"]+)"`, 'g'), (_, place) => {
    const path = relative(dirname(file), join(root, 'dist', place)).replaceAll(sep, '/');
    return JSON.stringify(path.startsWith('.') ? path : `./${path}`);
  });
}

/**
 * Writes the licences of the packages whose code a build holds.
 * @type {(name: string, packages: string[]) => void}
 */
function writeLicences(name, packages) {
  const notices = packages.map((dependency) => {
    const folder = join(root, 'node_modules', dependency);
    const licence = readdirSync(folder).find((file) => /^licen[cs]e/i.test(file));
    return `This folder holds code from ${dependency}.\n\n${readFileSync(join(folder, licence), 'utf8')}`;
  });
  update(join(root, 'dist', name, 'LICENSES.txt'), notices.join('\n\n'));
}

/**
 * Writes one build as a few shared chunks, since a host spends more time finding a small module than running it.
 * @param {string} name
 * @param {BuildOptions} options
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
    plugins: [...options.plugins, oneCurveChunk],
    logOverride: { 'ignored-bare-import': 'silent' },
  });
  for (const { path, text } of outputFiles) {
    // No chunk has side effects, and users' bundlers warn of an import that is made for those alone.
    const needed = text.replace(/import ?"[^"]*chunk-\w+\.js";\n?/g, '');
    update(path, await convert(withRelativeImports(path, needed)));
  }
  const dependencies = options.external ? [] : Object.keys(manifest.dependencies);
  writeLicences(name, [...dependencies, ...HELD, ...(name === 'esm' ? HELD_FOR_CLI : [])]);
}

/** @type {(program: string) => string | undefined} */
const bulkCurveOf = (program) => program.match(/^(.*)-bulk$/)?.[1];

/**
 * The modules of src/generated/wasm that hold the binaries of these programs.
 * @type {(programs: string[]) => string[]}
 */
const binaryModules = (programs) =>
  programs.flatMap((name) => (bulkCurveOf(name) ? [`${name}.js`] : [`${name}.js`, `${name}-wide.js`]));

/** Mainnet's setup is over a megabyte, so every build of ES modules shares that of dist/browser. */
const SHARED_SETUP = { 'generated/mainnet.js': 'browser/binaries/mainnet.js' };

/**
 * dist/esm shares these with dist/browser, which must stand alone.
 * @type {(programs: string[]) => Record<string, string>}
 */
const sharedBinaries = (programs) => ({
  ...Object.fromEntries(binaryModules(programs).map((file) => [`generated/wasm/${file}`, `browser/binaries/${file}`])),
  ...SHARED_SETUP,
});

/**
 * The modules that each export one curve object, by path in src/. A build makes each an entry point, and keeps the
 * imports of it. Otherwise it would be one more file to load, which only exports from a chunk.
 * @type {(programs: string[]) => string[]}
 */
const curveModules = (programs) =>
  programs.flatMap((name) =>
    bulkCurveOf(name)
      ? [`generated/bulk/${bulkCurveOf(name)}.js`]
      : [`generated/full/${name}.js`, `generated/lite/${name}.js`],
  );

/** @type {(path: string) => string} */
const sourceOfModule = (path) => `src/${path.replace(/\.js$/, '.ts')}`;

/** @type {(name: string, programs: string[], moreEntries: string[], morePlaces: Record<string, string>) => BuildOptions} */
function nested(name, programs, moreEntries, morePlaces) {
  const kept = [...curveModules(programs), 'native/addon.cjs'];
  return {
    entryPoints: [...new Set([...NESTED, ...curveModules(programs).map(sourceOfModule), ...moreEntries])],
    outbase: 'src',
    chunkNames: 'chunks/chunk-[hash]',
    plugins: [keepImports({ ...Object.fromEntries(kept.map((path) => [path, `${name}/${path}`])), ...morePlaces })],
  };
}

/**
 * For Node, Deno, Bun and bundlers.
 * @type {(programs: string[]) => Promise<void>}
 */
const emitModules = (programs) =>
  emit('esm', {
    ...nested('esm', programs, [sourceOf(manifest.bin.optate)], sharedBinaries(programs)),
    external: IMPORTED,
  });

/**
 * For loaders that cannot require an ES module, such as Jest's. The dependencies are ES modules, so it holds them.
 * @type {(programs: string[]) => Promise<void>}
 */
async function emitCommonJs(programs) {
  const convert = async (text) => (await transform(text, { format: 'cjs', platform: 'node' })).code;
  await emit('cjs', nested('cjs', programs, [], {}), convert);
  update(join(root, 'dist/cjs/package.json'), '{ "type": "commonjs", "sideEffects": false }\n');
  const addon = await bundleText('src/native/addon.cts', { format: 'cjs' });
  for (const name of ['esm', 'cjs']) update(join(root, 'dist', name, 'native/addon.cjs'), addon);
}

/**
 * For a host that never runs the addon: a module that would try it gets the curves that say so.
 * @type {Plugin}
 */
const withoutAddon = {
  name: 'without-addon',
  setup({ onResolve }) {
    onResolve({ filter: /generated\/native\/index\.js$/ }, () => ({
      path: join(root, 'src/generated/native/absent.ts'),
    }));
  },
};

/** @type {(name: string, programs: string[], morePlaces: Record<string, string>) => BuildOptions} */
function flat(name, programs, morePlaces) {
  // A full curve's module is an import path already.
  const others = curveModules(programs)
    .filter((path) => !path.startsWith('generated/full/'))
    .map((path) => ({ in: sourceOfModule(path), out: path.replace(/^generated\/|\.js$/g, '') }));
  const places = curveModules(programs).map((path) => [path, path.replace(/^generated\/(full\/)?/, `${name}/`)]);
  return {
    entryPoints: [...FLAT, ...others],
    chunkNames: 'chunk-[hash]',
    plugins: [keepImports({ ...Object.fromEntries(places), ...morePlaces }), withoutAddon],
  };
}

/**
 * For a page with no bundler: it imports nothing from outside its folder.
 * @type {(programs: string[]) => Promise<void>}
 */
async function emitBrowser(programs) {
  await emit('browser', { ...flat('browser', programs, sharedBinaries(programs)), minify: true });
  for (const [path, place] of Object.entries(sharedBinaries(programs))) {
    update(join(root, 'dist', place), await bundleText(sourceOfModule(path), { format: 'esm', minify: true }));
  }
}

/**
 * The hosts that compile no bytes at run time. `query` ends the path of an import of a compiled module. A host that cannot
 * compile an import does not start at all, and Next.js runs its edge routes in whichever Node it is on, even Node 20.
 * @type {Record<string, Host>}
 */
const PRECOMPILING_HOSTS = {
  workerd: { query: '', backends: ['relaxed', 'simd128'] },
  'edge-light': { query: '?module', backends: ['simd128'] },
};

/** @typedef {{ query: string, backends: string[] }} Host */

/**
 * Puts static imports from dist/wasm in place of the embedded binaries.
 * @type {(binaries: Binaries, host: Host) => Plugin}
 */
const precompiled = (binaries, { query, backends }) => ({
  name: 'precompiled',
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /\/runtime\/embedded\.js$/ }, () => ({ path: join(root, 'src/runtime/precompiled.ts') }));
    onResolve({ filter: /\.wasm$/ }, ({ path }) => ({ path: `${IN_DIST}wasm/${path}${query}`, external: true }));
    onLoad({ filter: /generated.wasm.[\w-]+\.ts$/ }, ({ path }) => {
      const curve = basename(path, '.ts');
      if (curve.endsWith('-wide')) return { contents: 'export const wide = undefined;' };
      const files = importable(binaries, curve, backends).map(({ backend, name }) => [backend, name]);
      if (files.some(([backend]) => backend === 'relaxed')) files.push(['probe', 'probe.wasm']);
      const imports = files.map(([key, name]) => `import ${key} from '${name}';`);
      return { contents: `${imports.join('')} export const binaries = { ${files.map(([key]) => key)} };` };
    });
  },
});

/**
 * A curve's binaries in dist/wasm, for these back ends.
 * @type {(binaries: Binaries, curve: string, backends: string[]) => { backend: string, name: string, file: string }[]}
 */
const importable = (binaries, curve, backends) =>
  Object.entries(binaries[curve])
    .filter(([backend]) => backends.includes(backend))
    .map(([backend, file]) => ({ backend, name: `${curve}-${backend}.wasm`, file }));

/**
 * A build for each of those hosts, and the binaries that they import.
 * @type {(programs: string[], binaries: Binaries) => Promise<void>}
 */
async function emitPrecompiled(programs, binaries) {
  for (const [name, host] of Object.entries(PRECOMPILING_HOSTS)) {
    const options = flat(name, programs, SHARED_SETUP);
    await emit(name, { ...options, external: IMPORTED, plugins: [...options.plugins, precompiled(binaries, host)] });
  }
  const features = await bundleText('src/runtime/features.ts', { format: 'esm' });
  const { multiplyAddProbe } = await import(`data:text/javascript,${encodeURIComponent(features)}`);
  const folder = join(root, 'dist/wasm');
  mkdirSync(folder);
  writeFileSync(join(folder, 'probe.wasm'), multiplyAddProbe());
  const backends = Object.values(PRECOMPILING_HOSTS).flatMap((host) => host.backends);
  for (const { name, file } of Object.keys(binaries).flatMap((curve) => importable(binaries, curve, backends))) {
    copyFileSync(file, join(folder, name));
  }
}

/** @type {(binaries: Binaries) => Promise<void>} */
export async function bundle(binaries) {
  const programs = Object.keys(binaries).filter((name) => name !== 'pbc');
  await Promise.all([
    emitModules(programs),
    emitCommonJs(programs),
    emitBrowser(programs),
    emitPrecompiled(programs, binaries),
  ]);
}

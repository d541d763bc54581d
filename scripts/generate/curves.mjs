// Every module that lists the curves: their types, their declarations and their entry points.
import { kebabCase, literals } from './names.mjs';

/** @import { Curve, Description } from './index.mjs' */

/**
 * The sets of calls that a curve has beside the base one. Each is a feature of `rust/wasm`, and a module of `src/curve`
 * that exports a member of `Extras`. `rust/named/src/table.rs` gives the addon the same.
 * @type {Record<string, string[]>}
 */
const EXTRA_SETS = { bn256: ['cloudflare'] };

/** @type {(curve: Curve) => string[]} */
export const extraSets = ({ name }) => EXTRA_SETS[name] ?? [];

/** The curves of `optate/bulk`, which have a second set of binaries that hold the `bulk` and `prover` calls too. */
const BULK_CURVES = ['bls12_381', 'bn254'];

/** @type {(curve: Curve) => boolean} */
export const hasBulk = ({ name }) => BULK_CURVES.includes(name);

/**
 * A curve's name in import paths and file names.
 * @type {(curve: Curve) => string}
 */
export const fileName = ({ name }) => name.replaceAll('_', '-');

/** @type {(curves: Curve[], line: (curve: Curve) => string) => string} */
const each = (curves, line) => curves.map(line).join('\n');

/** @type {(sets: string[]) => string} */
const extraImports = (sets) => sets.map((set) => `import { ${set} } from '../../curve/${set}.js';\n`).join('');

/**
 * A kind of curve object: its type, the function that makes one, and the folder of src/ that holds both.
 * @typedef {{ type: string, create: string, folder: string }} Flavour
 * @type {Flavour}
 */
const PLAIN = { type: 'Curve', create: 'createCurve', folder: 'curve' };

/** @type {Flavour} */
const BULK = { type: 'BulkCurve', create: 'createBulkCurve', folder: 'bulk' };

/**
 * The export of a curve object that runs on the engines from `source`.
 * @type {(curve: Curve, flavour: Flavour, doc: string, source: string, sets: string[]) => string}
 */
const curveExport = ({ name }, { type, create }, doc, source, sets) => `\
/** ${doc} */
export const ${name}: ${type}<'${name}'> = /* @__PURE__ */ ${create}(
  ${name}Declaration,
  /* @__PURE__ */ ${source},
  { ${sets.join(', ')} },
);
`;

/** @type {(curves: Curve[], flavour: Flavour) => string} */
const entryImports = (curves, { type, create, folder }) => `\
import { ${create} } from '../../${folder}/create.js';
import type { ${type} } from '../../${folder}/types.js';
import { ${curves.map(({ name }) => `${name} as ${name}Declaration`).join(', ')} } from '../declarations.js';
`;

/** @type {(curve: Curve, isLite: boolean) => string} */
function wasmEntry(curve, isLite) {
  const doc = isLite ? `${curve.summary} This copy has no \`wide\` back end.` : curve.summary;
  const source = isLite ? 'wasmSource(binaries)' : 'wasmSource(binaries, wide)';
  return `${entryImports([curve], PLAIN)}${extraImports(extraSets(curve))}\
import { wasmSource } from '../../runtime/embedded.js';
import { binaries } from '../wasm/${fileName(curve)}.js';
${isLite ? '' : `import { wide } from '../wasm/${fileName(curve)}-wide.js';\n`}
${curveExport(curve, PLAIN, doc, source, extraSets(curve))}`;
}

/** @type {(curve: Curve) => string} */
const bulkEntry = (curve) => `${entryImports([curve], BULK)}\
import { wasmSource } from '../../runtime/embedded.js';
import { binaries } from '../wasm/${fileName(curve)}-bulk.js';

${curveExport(curve, BULK, `${curve.summary} This copy has vectors.`, 'wasmSource(binaries)', [])}`;

/** @type {(curves: Curve[]) => string} */
const wasmIndex = (curves) =>
  `${each(curves, (curve) => `export { ${curve.name} } from './${fileName(curve)}.js';`)}\n`;

/** @type {(curve: Curve, find: string, sets: string[]) => string} */
const nativeExport = (curve, find, sets) =>
  curveExport(
    curve,
    BULK,
    `The curve of \`optate/${fileName(curve)}\`, with vectors and at native speed.`,
    `nativeSource('${curve.name}', ${find})`,
    sets,
  );

/** @type {(curves: Curve[]) => string} */
const nativeIndex = (curves) => `${entryImports(curves, BULK)}${extraImports([...new Set(curves.flatMap(extraSets))])}\
import findAddon from '../../native/addon.cjs';
import { nativeSource } from '../../native/source.js';
import { digest } from '../digest.js';

${each(curves, (curve) => nativeExport(curve, '() => findAddon(digest)', extraSets(curve)))}`;

/**
 * What a bundle for a browser gets for `optate/native`: curves that say why they cannot run.
 * @type {(curves: Curve[]) => string}
 */
const nativeAbsent = (curves) => `${entryImports(curves, BULK)}\
import { nativeSource, noAddon } from '../../native/source.js';

${each(curves, (curve) => nativeExport(curve, 'noAddon', []))}`;

/** @type {(description: Description) => string} */
const types = ({ curves, gtFormats }) => `\
/** The \`name\` of each named curve. */
export type CurveName = ${curves.map(({ name }) => `'${name}'`).join(' | ')};

export const CURVE_NAMES: readonly CurveName[] = [${curves.map(({ name }) => `'${name}'`).join(', ')}];

/** The byte formats for points, by curve. The first of each is the curve's default. */
export type PointFormats = {
${each(curves, ({ name, pointFormats }) => `  ${name}: ${literals(pointFormats).join(' | ')};`)}
  pbc: 'pbc';
};

/** The byte formats for GT on every named curve. */
export type NamedGTFormat = ${literals(gtFormats).join(' | ')};
`;

/** @type {(curve: Curve) => string} */
const declaration = ({ name, p, r, pointFormats, defaultGTFormat }) => `\
export const ${name}: Declaration<'${name}'> = {
  name: '${name}',
  p: ${p}n,
  r: ${r}n,
  pointFormats: [${literals(pointFormats).join(', ')}],
  gtFormats: GT_FORMATS,
  defaultGTFormat: '${kebabCase(defaultGTFormat)}',
};
`;

/** @type {(curves: Curve[]) => string} */
const declarations = (curves) => `\
import type { Declaration } from '../curve/context.js';
import { GT_FORMATS } from './numbers.js';

${each(curves, declaration)}`;

/** @type {(curves: Curve[]) => string} */
const importers = (curves) => `\
import type { Curve, CurveName } from '../curve/types.js';

/** Imports one curve, and none of the others. */
export const IMPORTERS: { readonly [N in CurveName]: () => Promise<Curve<N>> } = {
${each(curves, (curve) => `  ${curve.name}: async () => (await import('./full/${fileName(curve)}.js')).${curve.name},`)}
};
`;

/**
 * The text of each module, by its path in src/generated.
 * @type {(description: Description) => Record<string, string>}
 */
export function curveModules(description) {
  const { curves } = description;
  const bulk = curves.filter(hasBulk);
  const entries = curves.flatMap((curve) => [
    [`full/${fileName(curve)}.ts`, wasmEntry(curve, false)],
    [`lite/${fileName(curve)}.ts`, wasmEntry(curve, true)],
  ]);
  return {
    'curves.ts': types(description),
    'declarations.ts': declarations(curves),
    'importers.ts': importers(curves),
    'full/index.ts': wasmIndex(curves),
    'lite/index.ts': wasmIndex(curves),
    'bulk/index.ts': wasmIndex(bulk),
    ...Object.fromEntries(bulk.map((curve) => [`bulk/${fileName(curve)}.ts`, bulkEntry(curve)])),
    'native/index.ts': nativeIndex(curves),
    'native/absent.ts': nativeAbsent(curves),
    ...Object.fromEntries(entries),
  };
}

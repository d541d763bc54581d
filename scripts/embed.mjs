// The TypeScript modules that hold the WebAssembly as text.
import { readFileSync, writeFileSync } from 'node:fs';
import { product } from './cache.mjs';
import { pack } from './pack.mjs';

const PACKED = "import type { Packed } from '../../runtime/unpack.js';\n\n";

/**
 * Packing takes a second, so its result is kept.
 * @type {(name: string, files: Record<string, string>) => Promise<import('../src/runtime/unpack.js').Packed>}
 */
async function packFiles(name, files) {
  const binaries = Object.fromEntries(Object.entries(files).map(([backend, file]) => [backend, readFileSync(file)]));
  // A product's path holds the digest of its inputs.
  const file = await product(`${name}.packed.json`, { files: ['scripts/pack.mjs'], settings: [files] }, async (file) =>
    writeFileSync(file, JSON.stringify(pack(binaries))),
  );
  return JSON.parse(readFileSync(file, 'utf8'));
}

/** @type {(exported: string, name: string, files: Record<string, string>) => Promise<string>} */
const packModule = async (exported, name, files) =>
  `${PACKED}export const ${exported}: Packed = ${JSON.stringify(await packFiles(name, files))};\n`;

/**
 * The modules for one program, by path in src/generated. `wide` has its own, so that optate/lite can leave it out.
 * @type {(name: string, files: Record<string, string>) => Promise<Record<string, string>>}
 */
export async function embedCurve(name, { wide, ...others }) {
  return {
    [`wasm/${name}.ts`]: await packModule('binaries', name, others),
    [`wasm/${name}-wide.ts`]: await packModule('wide', `${name}-wide`, wide ? { wide } : {}),
  };
}

/** @type {(file: string) => Promise<string>} */
export const embedPbc = (file) => packModule('binaries', 'pbc', { simd128: file });

/** @type {(file: string) => string} */
export const embedUnpacker = (file) =>
  `export const unpacker: readonly number[] = [${readFileSync(file).join(', ')}];\n`;

// Writes the TypeScript that is derived from the Rust declarations, which `rust/describe` prints.
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { product } from '../cache.mjs';
import { CORE } from '../digest.mjs';
import { step } from '../shell.mjs';
import { buildTool, rustVersion } from '../toolchain.mjs';
import { callsModule, exportsModule, numbersModule } from './calls.mjs';
import { curveModules } from './curves.mjs';

/**
 * @typedef {{ name: string, item: Kind | null }} Kind
 * @typedef {{ name: string, kind: Kind }} Argument
 * @typedef {{
 *   name: string, doc: string[], subject: string, stack: string, memory: string, arguments: Argument[], reply: string
 * }} Call
 * @typedef {{ name: string, calls: Call[] }} CallSet
 * @typedef {{ name: string, summary: string, p: string, r: string, pointFormats: string[], defaultGTFormat: string }} Curve
 * @typedef {{
 *   sets: CallSet[], curves: Curve[], groups: string[], reasons: string[],
 *   formats: string[], pointFormats: string[], gtFormats: string[]
 * }} Description
 */

/**
 * The calls, the numbers and the curves, as Rust declares them.
 * @returns {Promise<Description>}
 */
export async function describe() {
  const inputs = { files: [...CORE, 'rust/describe'], settings: [await rustVersion()] };
  const file = await product('description.json', inputs, (file) =>
    step('reading the declarations', async () => writeFileSync(file, execFileSync(await buildTool('describe')))),
  );
  return JSON.parse(readFileSync(file, 'utf8'));
}

/**
 * The text of each module, by its path in src/generated.
 * @type {(description: Description) => Record<string, string>}
 */
export const derivedModules = (description) => ({
  'numbers.ts': numbersModule(description),
  'exports.ts': exportsModule(description),
  ...Object.fromEntries(description.sets.map((set) => [`calls/${set.name}.ts`, callsModule(set)])),
  ...curveModules(description),
});

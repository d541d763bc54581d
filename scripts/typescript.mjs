// Compiles src/ to dist/: the declarations by tsc, and the JavaScript by esbuild.
import { chmodSync, cpSync } from 'node:fs';
import { join } from 'node:path';
import { bundle, bundleText } from './bundle.mjs';
import { root, runTool } from './shell.mjs';

/**
 * The modules that hold the workers' programs as text, by path in src/generated.
 * @returns {Promise<Record<string, string>>}
 */
export async function workerModules() {
  const modules = {};
  for (const folder of ['pool', 'prover']) {
    const program = await bundleText(`src/${folder}/worker.ts`, { format: 'iife', minify: true });
    modules[`workers/${folder}.ts`] = `export const program: string = ${JSON.stringify(program)};\n`;
  }
  return modules;
}

/** @type {(binaries: import('./package.mjs').Binaries) => Promise<void>} */
export async function compileTypeScript(binaries) {
  const args = ['--project', 'tsconfig.node.json', '--outDir', 'dist/esm', '--emitDeclarationOnly'];
  await runTool('typescript', 'tsc', args, { quiet: true });
  // The same declarations describe CommonJS in a folder whose package.json says so.
  cpSync(join(root, 'dist/esm'), join(root, 'dist/cjs'), { recursive: true });
  await bundle(binaries);
  chmodSync(join(root, 'dist/esm/cli/main.js'), 0o755);
}

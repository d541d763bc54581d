// Compiles src/ to dist/: the declarations by tsc, and the JavaScript by esbuild.
import { chmodSync, cpSync } from 'node:fs';
import { join } from 'node:path';
import { bundle, bundleText } from './bundle.mjs';
import { root, runTool, update } from './shell.mjs';

/**
 * Embeds the program of a pool's workers as text.
 * @returns {Promise<void>}
 */
export async function embedWorker() {
  const program = await bundleText('src/pool/worker.ts', { format: 'iife', minify: true });
  update(join(root, 'src/generated/worker.ts'), `export const program: string = ${JSON.stringify(program)};\n`);
}

/** @returns {Promise<void>} */
export async function compileTypeScript() {
  const args = ['--project', 'tsconfig.node.json', '--outDir', 'dist/esm', '--emitDeclarationOnly'];
  await runTool('typescript', 'tsc', args, { quiet: true });
  // The same declarations describe CommonJS in a folder whose package.json says so.
  cpSync(join(root, 'dist/esm'), join(root, 'dist/cjs'), { recursive: true });
  await bundle();
  chmodSync(join(root, 'dist/esm/cli/main.js'), 0o755);
}

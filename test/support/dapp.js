import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../../scripts/shell.mjs';
import { buildSite } from './site.js';

/** Sets the dapp up, checks its types and builds it, outside the repository, where it can reach only the package's exports. */
export function buildDapp(folder) {
  const filter = (path) => !/dapp.(node_modules|dist|circuit.build)$/.test(path);
  cpSync(join(root, 'examples/dapp'), folder, { recursive: true, filter });
  mkdirSync(join(folder, 'node_modules'));
  symlinkSync(root, join(folder, 'node_modules/optate'), 'junction');
  for (const tool of ['circom2', 'snarkjs', 'vite'])
    symlinkSync(join(root, 'node_modules', tool), join(folder, 'node_modules', tool), 'junction');
  execFileSync(process.execPath, ['circuit/setup.mjs'], { cwd: folder, encoding: 'utf8' });
  execFileSync(process.execPath, [join(root, 'node_modules/typescript/bin/tsc')], { cwd: folder, stdio: 'inherit' });
  buildSite(folder, join(folder, 'dist'));
  return join(folder, 'dist');
}

// npm runs this after an install in a clone, before a pack, and when a project installs optate from git or a folder.
// In a clone it builds only the back end that runs everywhere, so that a newcomer waits less. Otherwise it builds all.
import { realpathSync } from 'node:fs';
import { buildPackage } from './package.mjs';
import { main, root } from './shell.mjs';

const { npm_command: command, npm_config_global: isGlobal, INIT_CWD: startedIn } = process.env;
const isInstallInClone =
  ['install', 'ci'].includes(command) &&
  isGlobal !== 'true' &&
  startedIn !== undefined &&
  realpathSync(startedIn) === root;

main(() => buildPackage(isInstallInClone ? ['simd128'] : undefined));

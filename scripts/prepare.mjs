// npm runs this after an install in a clone, and so also in the one that it makes when a project installs optate from git.
// There it builds all. In any other it builds only the back end that runs everywhere, so that a newcomer waits less.
//
// It is the script `postprepare`, since npm warns of a `prepare` in a tarball, although it would not run it.
import { buildPackage } from './package.mjs';
import { main } from './shell.mjs';

/** npm sets this variable while it prepares a dependency from git. pnpm and Yarn run `prepack` then, which builds all. */
const isFromGit = process.env._PACOTE_NO_PREPARE_ !== undefined;

main(() => buildPackage(isFromGit ? undefined : ['simd128']));

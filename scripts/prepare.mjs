// npm runs this after an install in a clone. It builds only the back end that runs everywhere, so that a newcomer waits less.
// To install optate from git, npm makes a clone of its own and installs there. In that clone, this builds everything.
//
// package.json calls it `postprepare` and not `prepare`, since npm warns when it installs a tarball that has a `prepare`.
import { buildPackage } from './package.mjs';
import { main } from './shell.mjs';

/** npm sets this variable while it prepares a dependency from git. */
const isFromGit = process.env._PACOTE_NO_PREPARE_ !== undefined;

main(() => buildPackage(isFromGit ? undefined : ['simd128']));

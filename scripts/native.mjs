// Builds the package and the Node-API addon, for this machine or for `--target TRIPLE`.
import { parseArgs } from 'node:util';
import { buildAddon } from './addon.mjs';
import { buildPackage } from './package.mjs';
import { all, main } from './shell.mjs';

main(async () => {
  const { values } = parseArgs({ options: { target: { type: 'string' } } });
  await all([buildPackage(), buildAddon(values.target)]);
});

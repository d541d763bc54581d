// Builds the whole package, or only the back ends that are named as arguments.
import { buildPackage } from './package.mjs';
import { main } from './shell.mjs';
import { BACKENDS } from './wasm.mjs';

main(async () => {
  const backends = process.argv.slice(2);
  const unknown = backends.find((name) => !Object.hasOwn(BACKENDS, name));
  if (unknown) throw new Error(`The back ends are ${Object.keys(BACKENDS).join(', ')}, and not "${unknown}".`);
  await buildPackage(backends.length > 0 ? backends : undefined);
});

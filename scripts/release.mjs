// Packs every package of a release into build/release, and prints the tarballs in the order in which to publish them.
// It publishes nothing.
//
//   --out FOLDER       puts them there instead
//   --repository URL   names the source, which provenance needs
//   --tag TAG          for a real release: it fails unless the tag is the version's, and native/ has every platform
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { buildAddon } from './addon.mjs';
import { buildPackage } from './package.mjs';
import { main, root } from './shell.mjs';
import { addons, manifest, PLATFORMS, packAll } from './tarballs.mjs';

/** @type {() => void} */
function requireEveryPlatform() {
  const built = addons();
  const missing = PLATFORMS.filter((platform) => !built.has(platform));
  if (missing.length > 0) throw new Error(`native/ has no addon from this source for ${missing.join(', ')}.`);
}

main(async () => {
  const text = { type: 'string' };
  const { out, repository, tag } = parseArgs({ options: { out: text, repository: text, tag: text } }).values;
  if (tag !== undefined && tag !== `v${manifest.version}`)
    throw new Error(
      `package.json has the version ${manifest.version}, so the tag must be v${manifest.version}, and not ${tag}.`,
    );
  await buildPackage();
  // A real release gets every addon from the workflow, so this machine must not replace one with its own build.
  if (tag === undefined) await buildAddon();
  else requireEveryPlatform();
  for (const file of packAll(resolve(out ?? join(root, 'build/release')), repository)) console.log(file);
});

/**
 * Finds the addon. This file is CommonJS in both builds, so that it can know its own folder. It requires nothing,
 * since a bundle that is an ES module has no `require`.
 */

let found: string | undefined;

/** A binary's name holds the digest of its source, so that none is used with another version's JavaScript. */
function findAddon(digest: string): string {
  if (found) return found;
  const { existsSync } = process.getBuiltinModule('node:fs');
  const { join } = process.getBuiltinModule('node:path');
  if (typeof __dirname === 'undefined' || !existsSync(join(__dirname, 'addon.cjs'))) {
    throw new Error("a bundler has moved it away from its binary. To use it, mark 'optate' as external");
  }
  const platform = `${process.platform}-${process.arch}`;
  const files = [platform, `${platform}-musl`].map((name) =>
    join(__dirname, '../../../native', `${name}.${digest}.node`),
  );
  let reason = `this copy has no binary for ${platform}`;
  for (const file of files.filter(existsSync)) {
    try {
      process.dlopen({ exports: {} }, file);
      found = file;
      return found;
    } catch (error) {
      reason = `its binary for ${platform} does not load (${(error as Error).message})`;
    }
  }
  throw new Error(`${reason}. To get one, run \`npm run build:native\` in a clone of optate on this platform`);
}

export = findAddon;

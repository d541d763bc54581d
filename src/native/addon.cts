/**
 * Finds the addon. This file is CommonJS in both builds, so that it can know its own folder. It requires nothing,
 * since a bundle that is an ES module has no `require`.
 */

/** The members that we use of Node's modules. A page may hold this file, so it is checked without Node's types. */
interface Modules {
  'node:fs': { existsSync(path: string): boolean };
  'node:path': { join(...parts: string[]): string };
  'node:module': { createRequire(file: string): { resolve(name: string): string } };
}

declare const __dirname: string | undefined;
declare const process: {
  readonly platform: string;
  readonly arch: string;
  getBuiltinModule<K extends keyof Modules>(name: K): Modules[K];
  dlopen(module: object, file: string): void;
};

/** It depends on a package for each platform, such as `@optate/native-linux-x64`. npm installs the one that fits. */
const PACKAGE = '@optate/native';

let found: string | undefined;

/** The path of a package's package.json, resolved from `file`. The list is empty if the package is not installed. */
function manifestOf(name: string, file: string): string[] {
  try {
    return [process.getBuiltinModule('node:module').createRequire(file).resolve(`${name}/package.json`)];
  } catch {
    return [];
  }
}

/** A binary's name holds the digest of its source, so that none is used with another version's JavaScript. */
function findAddon(digest: string): string {
  if (found) return found;
  const { existsSync } = process.getBuiltinModule('node:fs');
  const { join } = process.getBuiltinModule('node:path');
  const self = typeof __dirname === 'string' && join(__dirname, 'addon.cjs');
  if (!self || !existsSync(self)) {
    throw new Error("a bundler has moved it away from its binary. To use it, mark 'optate' as external");
  }

  const platform = `${process.platform}-${process.arch}`;
  // pnpm and Yarn show a platform's package only to the one that depends on it.
  const dependents = [...manifestOf(PACKAGE, self), self];
  let reason = `this copy has no binary for ${platform}`;
  for (const name of [platform, `${platform}-musl`]) {
    const manifests = dependents.flatMap((file) => manifestOf(`${PACKAGE}-${name}`, file));
    const folders = [join(self, '../../../../native'), ...manifests.map((file) => join(file, '..'))];
    const file = folders.map((folder) => join(folder, `${name}.${digest}.node`)).find(existsSync);
    if (!file) {
      if (manifests.length > 0) reason = `the installed ${PACKAGE}-${name} is for another version of optate`;
      continue;
    }
    try {
      process.dlopen({ exports: {} }, file);
      found = file;
      return found;
    } catch (error) {
      reason = `its binary for ${platform} does not load (${(error as Error).message})`;
    }
  }
  throw new Error(
    `${reason}. To get one, install the addon's package as optate's docs/native.md says, ` +
      'or run `npm run build:native` in a clone of optate on this platform',
  );
}

export = findAddon;

// Writes licences.txt beside the built page. Vite's own list leaves out what only a worker imports, which is every peer.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const ROOT = join(import.meta.dirname, '../..');

/** @type {(folder: string) => string} */
function notice(folder) {
  const read = (file) => readFileSync(join(folder, file), 'utf8').trim();
  const { name, version, license, repository } = JSON.parse(read('package.json'));
  const texts = readdirSync(folder).filter((file) => /^(licen[cs]e|copying)/i.test(file));
  const source = repository ? [`Source: ${repository.url ?? repository}`] : [];
  return [`${name} ${version} (${license})`, ...source, ...texts.map(read)].join('\n\n');
}

/** @type {(path: string) => string[]} */
const packageOf = (path) => path.match(/^[^\0].*[/\\]node_modules[/\\](?:@[^/\\]+[/\\])?[^/\\]+/) ?? [];

/** @type {(folders: Iterable<string>) => string} */
const notices = (folders) => [ROOT, ...[...new Set(folders)].sort()].map(notice).join(`\n\n${'='.repeat(80)}\n\n`);

/**
 * `collect` notes the packages in a bundle, and `emit` writes the notices of all that were noted.
 * @type {() => { collect: import('vite').Plugin, emit: import('vite').Plugin }}
 */
export function licences() {
  const folders = new Set();
  return {
    collect: {
      name: 'collect-licences',
      renderChunk(_, { moduleIds }) {
        for (const folder of moduleIds.flatMap(packageOf)) folders.add(folder);
      },
    },
    emit: {
      name: 'emit-licences',
      generateBundle() {
        this.emitFile({ type: 'asset', fileName: 'licences.txt', source: notices(folders) });
      },
      // The development server makes no bundle, so it lists the packages that the page imports.
      configureServer({ middlewares, environments }) {
        middlewares.use('/licences.txt', async (_, response) => {
          const { depsOptimizer } = environments.client;
          await depsOptimizer.scanProcessing;
          const { optimized, discovered } = depsOptimizer.metadata;
          const imported = Object.values({ ...optimized, ...discovered }).flatMap(({ src }) => packageOf(src));
          response.writeHead(200, { 'content-type': 'text/plain; charset=utf-8' }).end(notices(imported));
        });
      },
    },
  };
}

// The released surface, against the reports in test/surface. `npm exec --no -- vitest run test/packaging/surface -u` accepts a change,
// which may only add.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Extractor, ExtractorConfig } from '@microsoft/api-extractor';
import { expect, test } from 'vitest';
import { root } from '../support/index.js';

const read = (...path) => readFileSync(join(root, ...path), 'utf8');
const manifest = JSON.parse(read('package.json'));
const entries = Object.entries(manifest.exports).filter(([, conditions]) => conditions.import);

/** The declarations of every entry point, each as a namespace. */
function typesReport() {
  const folder = mkdtempSync(join(root, 'build/surface-'));
  const entry = join(folder, 'entry.d.ts');
  const lines = entries.map(([path, conditions]) => {
    const name = `optate${path.slice(1)}`.replace(/\W/g, '_');
    return `export * as ${name} from '../../${conditions.node?.import ?? conditions.import}';`;
  });
  writeFileSync(entry, lines.join('\n'));
  const compilerOptions = { module: 'nodenext', target: 'es2022', lib: ['es2023', 'dom'], types: [], strict: true };
  const config = ExtractorConfig.prepare({
    configObject: {
      projectFolder: root,
      mainEntryPointFilePath: entry,
      newlineKind: 'lf',
      compiler: { overrideTsconfig: { compilerOptions, files: [entry] } },
      apiReport: { enabled: true, reportFolder: folder, reportTempFolder: folder, includeForgottenExports: true },
      tsdocMetadata: { enabled: false },
    },
    packageJsonFullPath: join(root, 'package.json'),
  });
  Extractor.invoke(config, { localBuild: true, messageCallback: (message) => (message.handled = true) });
  const report = readFileSync(join(folder, 'optate.api.md'), 'utf8');
  rmSync(folder, { recursive: true });
  return report.match(/```ts\n(.*)```/s)[1];
}

const types = typesReport();

test('the types', () => expect(types.replace(/^\s*\/\/.*\n/gm, '')).toMatchFileSnapshot('../surface/types.txt'));

test('every export and member has TSDoc', () => {
  expect(types).toContain('// @public\nclass OptateError');
  expect([...types.matchAll(/\(undocumented\)\n\s*(.*)/g)].map(([, declaration]) => declaration)).toEqual([]);
});

test('the import paths, and what they hold at run time', async () => {
  const lines = [];
  for (const [path, conditions] of entries) {
    const name = `optate${path.slice(1)}`;
    lines.push(`${name} (${Object.keys(conditions).join(', ')}): ${Object.keys(await import(name)).join(', ')}`);
  }
  lines.push(
    ...readdirSync(join(root, 'dist/browser'), { recursive: true })
      .filter((file) => /^(?!chunk|binaries).*\.js$/.test(file))
      .sort()
      .map((file) => `dist/browser/${file}`),
  );
  await expect(`${lines.join('\n')}\n`).toMatchFileSnapshot('../surface/exports.txt');
});

test('the commands and their flags', async () => {
  const help = (...args) =>
    execFileSync(process.execPath, [join(root, manifest.bin.optate), ...args, '--help'], { encoding: 'utf8' });
  const commands = new Set(help().match(/(?<=^ {2}optate )[a-z0-9]+( [a-z]+)?/gm));
  await expect([help(), ...[...commands].map((command) => help(...command.split(' ')))].join('\n')).toMatchFileSnapshot(
    '../surface/cli.txt',
  );
});

test("the crate's types", async () => {
  const files = [...readdirSync(join(root, 'rust/core/src/api')).map((file) => `api/${file}`), 'error.rs'];
  const items = files.flatMap((file) => [
    `// ${file}`,
    ...Array.from(
      read('rust/core/src', file)
        .replace(/^\s*\/\/.*\n/gm, '')
        .matchAll(/^ *(pub enum [^}]*\}|(pub (?!use)|impl\b)[^{;]*)/gm),
      ([item]) => item.replace(/\s+/g, ' ').trim(),
    ),
  ]);
  for (const file of ['layout', 'gt']) {
    items.push(
      read(`rust/core/src/encoding/${file}.rs`)
        .match(/^pub enum [^}]*\}/m)[0]
        .replace(/\/\/.*/g, '')
        .replace(/\s+/g, ' '),
    );
  }
  await expect(`${items.join('\n')}\n`).toMatchFileSnapshot('../surface/crate.txt');
});

/** Writing a command's results, so that no file is ever left half written. */
import { randomUUID } from 'node:crypto';
import { accessSync, constants, realpathSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { Unusable } from './command.js';
import { fileError } from './read.js';

/** A file that is to be written. */
export interface Output {
  readonly name: string;
  /** With every link followed. */
  readonly path: string;
  /** A device or a pipe, such as /dev/null, must not be replaced by a file. */
  readonly isSpecial: boolean;
}

function writing<T>(name: string, step: () => T): T {
  try {
    return step();
  } catch (error) {
    throw error instanceof Unusable ? error : fileError(error, 'write', name);
  }
}

function outputAt(name: string): Output {
  if (name === '-') throw new Unusable('an output cannot be -. With --json, the results are printed too');
  const found = statSync(name, { throwIfNoEntry: false });
  if (found?.isDirectory() || name.endsWith('/')) throw new Unusable('cannot write it: it is a folder', 'file', name);
  if (found && !found.isFile()) return { name, path: name, isSpecial: true };
  if (!statSync(dirname(name), { throwIfNoEntry: false }))
    throw new Unusable('cannot write it: there is no such folder', 'file', name);
  const path = found ? realpathSync.native(name) : join(realpathSync.native(dirname(name)), basename(name));
  accessSync(dirname(path), constants.W_OK);
  if (found) accessSync(path, constants.W_OK);
  return { name, path, isSpecial: false };
}

/** Checks, before a long job, that its outputs can be written and that none would replace an input or another output. */
export function planOutputs(names: readonly string[], inputs: readonly string[]): Output[] {
  const files = inputs.filter((input) => input !== '-' && statSync(input, { throwIfNoEntry: false })?.isFile());
  const taken = new Set(files.map((input) => realpathSync.native(input)));
  return names.map((name) => {
    const output = writing(name, () => outputAt(name));
    if (taken.has(output.path)) throw new Unusable('it is named twice, and would be overwritten', 'usage', name);
    if (!output.isSpecial) taken.add(output.path);
    return output;
  });
}

/** Writes every text to a new file beside its output, and only then renames them. */
export function writeOutputs(outputs: readonly Output[], texts: readonly string[]): void {
  const drafts = outputs.map(({ path, isSpecial }) =>
    isSpecial ? path : join(dirname(path), `.optate-${randomUUID()}`),
  );
  try {
    for (const [i, { name }] of outputs.entries())
      writing(name, () => writeFileSync(drafts[i] as string, texts[i] as string));
    for (const [i, { name, path, isSpecial }] of outputs.entries())
      if (!isSpecial) writing(name, () => renameSync(drafts[i] as string, path));
  } finally {
    for (const [i, { isSpecial }] of outputs.entries()) if (!isSpecial) rmSync(drafts[i] as string, { force: true });
  }
}

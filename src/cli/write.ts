/** Writing a command's results, so that no file is ever left half written. */
import { randomUUID } from 'node:crypto';
import {
  accessSync,
  constants,
  fstatSync,
  realpathSync,
  renameSync,
  rmSync,
  type Stats,
  statSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { Unusable } from './command.js';
import { onFile } from './read.js';

/** A file that is to be written. */
export interface Output {
  readonly name: string;
  /** Where the text goes first: a new file beside `path`, or else a device, a pipe or the descriptor of a standard stream. */
  readonly draft: string | number;
  /** What the draft is renamed to, with every link followed. It is absent unless the output is an ordinary file. */
  readonly path?: string;
  /** The permissions of the file that it replaces. */
  readonly mode?: number | undefined;
}

/** The descriptor of standard output or error, if that is this file. `/dev/stdout` may lead to one that a shell appends to. */
function descriptorOf({ dev, ino }: Stats): number | undefined {
  return [1, 2].find((descriptor) => {
    const stream = fstatSync(descriptor);
    return stream.dev === dev && stream.ino === ino;
  });
}

function outputAt(name: string): Output {
  if (name === '-') throw new Unusable('an output cannot be -. With --json, the results are printed too');
  const found = statSync(name, { throwIfNoEntry: false });
  if (found?.isDirectory() || name.endsWith('/')) throw new Unusable('cannot write it: it is a folder', 'file', name);
  const descriptor = found && descriptorOf(found);
  if (descriptor || (found && !found.isFile())) return { name, draft: descriptor ?? name };
  if (!statSync(dirname(name), { throwIfNoEntry: false }))
    throw new Unusable('cannot write it: there is no such folder', 'file', name);
  const path = found ? realpathSync.native(name) : join(realpathSync.native(dirname(name)), basename(name));
  accessSync(dirname(path), constants.W_OK);
  if (found) accessSync(path, constants.W_OK);
  return { name, draft: join(dirname(path), `.optate-${randomUUID()}`), path, mode: found?.mode };
}

/** Checks, before a long job, that its inputs exist, that its outputs can be written, and that none replaces another file of the job. */
export function planOutputs(names: readonly string[], inputs: readonly string[]): Output[] {
  const taken = new Set<string>();
  for (const input of inputs.filter((path) => path !== '-')) {
    onFile(input, 'read', () => statSync(input).isFile() && taken.add(realpathSync.native(input)));
  }
  return names.map((name) => {
    const output = onFile(name, 'write', () => outputAt(name));
    if (output.path === undefined) return output;
    if (taken.has(output.path)) throw new Unusable('it is named twice, and would be overwritten', 'usage', name);
    taken.add(output.path);
    return output;
  });
}

/** Writes every draft, and only then renames them. */
export function writeOutputs(outputs: readonly Output[], texts: readonly string[]): void {
  const files = outputs.filter(({ path }) => path !== undefined);
  try {
    for (const [i, { name, draft, mode }] of outputs.entries())
      onFile(name, 'write', () => writeFileSync(draft, texts[i] as string, { mode }));
    for (const { name, draft, path } of files) onFile(name, 'write', () => renameSync(draft as string, path as string));
  } finally {
    for (const { draft } of files) rmSync(draft as string, { force: true });
  }
}

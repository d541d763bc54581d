/** Finds the proofs in a list or in a folder, and verifies them together. */
import { opendirSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { OptateError } from '../../errors.js';
import { describe } from '../../input.js';
import { MAX_BATCH } from '../../limits.js';
import { failures, type Tests } from '../../protocols/batch.js';
import { isOnlyKey } from '../../protocols/groth16/json.js';
import { OWN_INPUTS, type Statement } from '../../protocols/groth16/verifier.js';
import { inChunks, Unusable } from '../command.js';
import { Source } from '../source.js';
import { type Documents, documentsOf, type LoadedKey } from './files.js';

/** One proof of many. */
export interface Item extends Pick<Documents, 'proof' | 'inputs'> {
  readonly file: string;
  /** What the output calls it. */
  readonly name: string;
}

export interface Problem {
  readonly index: number;
  readonly file: string;
  readonly message: string;
}

/** The proofs in a JSON file: one, an array of objects, or several one after another. */
export function itemsIn(source: Source): Item[] {
  // An array of anything but objects is one proof, in a contract's words.
  const isList = (value: unknown): boolean =>
    Array.isArray(value) && (value.length === 0 || value.some((item) => describe(item) === 'an object'));
  const proofs = source.items(isList);
  const file = source.name;
  const nameOf = (index: number): string => file + (proofs.length > 1 ? ` item ${index}` : '');
  return proofs.map((proof, index) => ({ proof, inputs: OWN_INPUTS, file, name: nameOf(index) }));
}

export function isFolder(path: string): boolean {
  try {
    return path !== '-' && statSync(path).isDirectory();
  } catch {
    // Opening it as a file gives the reason.
    return false;
  }
}

/** The files in a folder and its subfolders, in order of name. Hidden ones are left out, and links to folders count as files. */
function filesIn(root: string): string[] {
  const files: string[] = [];
  const folders = [root];
  for (const folder of folders) {
    try {
      const entries = opendirSync(folder);
      for (let entry = entries.readSync(); entry; entry = entries.readSync()) {
        if (!entry.name.startsWith('.')) (entry.isDirectory() ? folders : files).push(join(folder, entry.name));
        if (files.length + folders.length > MAX_BATCH) break;
      }
      entries.closeSync();
    } catch (error) {
      throw new Unusable(`cannot read it: ${(error as NodeJS.ErrnoException).code}`, 'file', folder);
    }
    if (files.length + folders.length > MAX_BATCH)
      throw new Unusable(`expected at most ${MAX_BATCH} files, got more`, 'limit', root);
  }
  return files.sort(new Intl.Collator('en', { numeric: true }).compare);
}

/** The file that holds a proof's inputs if the proof does not: its own name, with `public` in place of `proof`. */
function publicPathOf(path: string): string {
  return join(dirname(path), basename(path).replace(/(p)roof/i, '$1ublic'));
}

/** The proofs in a folder, and the files that were passed over: keys, and those that are neither JSON nor in a pair. */
export async function itemsInFolder(key: LoadedKey, folder: string): Promise<{ items: Item[]; ignored: string[] }> {
  const paths = filesIn(folder);
  const present = new Set(paths);
  const paired = paths.filter((path) => publicPathOf(path) !== path && present.has(publicPathOf(path)));
  const proofPaths = new Set(paired);
  const publicPaths = new Set(paired.map(publicPathOf));

  const found: Item[][] = [];
  const ignored: string[] = [];
  for (const path of paths.filter((path) => !publicPaths.has(path))) {
    if (proofPaths.has(path)) {
      const { proof, inputs } = documentsOf(key, await Source.open(path), await Source.open(publicPathOf(path)));
      found.push([{ proof, inputs, file: path, name: path }]);
      continue;
    }
    if (isFolder(path)) throw new Unusable('it is a link to a folder, which is not followed', 'file', path);
    // A file that is named as a proof is read whatever its extension, so that none is passed over.
    const items =
      /\.(json|jsonl|ndjson)$/i.test(path) || /proof/i.test(basename(path)) ? itemsIn(await Source.open(path)) : [];
    if (items.every(({ proof }) => isOnlyKey(proof))) ignored.push(path);
    else found.push(items);
  }
  if (found.length === 0) throw new Unusable('it holds no proofs, so there is nothing to verify', 'length', folder);
  return { items: found.flat(), ignored };
}

/** Why a well-formed proof is not valid. */
export function reasonFor({ isContradicted }: Statement): string {
  return isContradicted
    ? "the proof's own file states other inputs"
    : 'it is not a proof for this key and these inputs';
}

export function problemWith({ file, name }: Item, index: number, reason: string): Problem {
  return { index, file, message: `${name}: ${reason}` };
}

/** What is wrong with each item that is not valid. One that is malformed does not hide the others. */
export function problemsOf({ verifier }: LoadedKey, items: readonly Item[]): Problem[] {
  /** The call's result, or the message of its refusal. */
  function attempt<T>(call: () => T): T | string {
    try {
      return call();
    } catch (error) {
      if (!(error instanceof OptateError)) throw error;
      return error.message;
    }
  }

  const tests: Tests<Statement> = {
    one: (statement) => verifier.holds(statement),
    all: (statements) => verifier.allHold(statements),
    // A proof in a batch takes one of its three Miller loops, and no final exponentiation.
    costPerItem: 0.4,
    firstGroup: Number.POSITIVE_INFINITY,
  };
  return inChunks(items, 'proofs', (chunk, start) => {
    const readings = chunk.map(({ proof, inputs }) => attempt(() => verifier.read(proof, inputs, '')));
    const statements = readings.filter((reading) => typeof reading !== 'string');
    const failed = new Set(failures(statements, tests));
    return readings.flatMap((reading, i) => {
      if (typeof reading !== 'string' && !failed.has(reading)) return [];
      const reason =
        typeof reading === 'string'
          ? reading
          : (attempt(() => verifier.requireByteOrder(reading)) ?? reasonFor(reading));
      return [problemWith(chunk[i] as Item, start + i, reason)];
    });
  });
}

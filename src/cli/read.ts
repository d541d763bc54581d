/** Reading a file or standard input, no further than a limit. */
import { createReadStream, statSync } from 'node:fs';
import { Unusable } from './command.js';

const REASONS: Readonly<Record<string, string>> = {
  ENOENT: 'there is no such file',
  EISDIR: 'it is a folder',
  EACCES: 'permission is denied',
};

/**
 * The contents, or undefined if there are more than `most` bytes. It counts as it reads: a pipe or a device may never
 * end.
 */
async function readUpTo(path: string, most: number): Promise<Uint8Array | undefined> {
  if (path !== '-' && statSync(path).size > most) return undefined;
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of path === '-' ? process.stdin : createReadStream(path)) {
    size += chunk.length;
    if (size > most) return undefined;
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** The contents of a file, or for `-` of standard input. Errors call it `name`. */
export async function readOperand(path: string, name: string, most: number): Promise<Uint8Array> {
  const bytes = await readUpTo(path, most).catch((error: NodeJS.ErrnoException) => {
    if (error instanceof RangeError) throw new Unusable('there is not enough memory for it', 'limit', name);
    throw new Unusable(`cannot read it: ${REASONS[error.code ?? ''] ?? error.message}`, 'file', name);
  });
  if (!bytes) throw new Unusable(`expected at most ${most} bytes, got more`, 'limit', name);
  return bytes;
}

/** Opens the files of a command that verifies, whose key may be a `.zkey` of any size. */
import { isZkey, type VerifyingPart, ZkeyReader } from '../../protocols/groth16/zkey.js';
import type { Flags } from '../command.js';
import { Operand } from '../read.js';
import { blaming, Source } from '../source.js';

/** A `.zkey`, of which only the verification key is kept. Its `bytes` are the start of the file. */
export class ZkeySource extends Source {
  constructor(
    name: string,
    start: Uint8Array,
    readonly part: VerifyingPart,
  ) {
    super(name, start);
  }
}

async function openKey(path: string, { format = 'snarkjs' }: Flags): Promise<Source> {
  const operand = new Operand(path);
  const start = await operand.start();
  if (format !== 'snarkjs' || !isZkey(start)) return Source.read(operand);
  const reader = new ZkeyReader('key');
  for await (const chunk of operand) blaming(operand.name, () => reader.skim(chunk));
  return new ZkeySource(
    operand.name,
    start,
    blaming(operand.name, () => reader.end()),
  );
}

/** Reads the key, and then the other files. */
export async function openFiles([key, ...others]: readonly string[], flags: Flags): Promise<Source[]> {
  return [await openKey(key as string, flags), ...(await Source.openAll(others))];
}

/** Reads the files of the Groth16 commands. */
import type { Curve } from '../../curve/types.js';
import { OptateError } from '../../errors.js';
import { isBytes } from '../../input.js';
import { curveOfBinaryKey, isBinaryProof } from '../../protocols/groth16/binary.js';
import { INPUTS_HEADER_SIZE } from '../../protocols/groth16/inputs.js';
import { roleOf } from '../../protocols/groth16/json.js';
import { type BinaryFormat, type Key, requireSafeKey } from '../../protocols/groth16/model.js';
import { curveOfKey, readKey } from '../../protocols/groth16/read.js';
import { OWN_INPUTS, type Statement, Verifier } from '../../protocols/groth16/verifier.js';
import { isZkey } from '../../protocols/groth16/zkey.js';
import { type Command, choiceFlag, type Flags, loadCurve, Unusable } from '../command.js';
import type { Source } from '../source.js';
import { ZkeySource } from './key-file.js';

/** The options of every Groth16 command. */
export const OPTIONS: Command['options'] = { format: { type: 'string' }, 'allow-unsafe-key': { type: 'boolean' } };

export const OPTIONS_HELP = `  --format gnark|arkworks  read that library's binary files, raw or in hex; gnark for SP1 and RISC Zero
  --allow-unsafe-key       accept a key that lets anyone forge proofs, for tests`;

const ROLES = ['key', 'public inputs', 'proof'] as const;

/** Parsed JSON, or with a binary format the bytes that the file holds or spells in hex. */
function contentOf(source: Source, format: BinaryFormat | undefined): unknown {
  if (format) return source.hex() ?? (source.isText ? source.json() : source.bytes);
  if (source.isText) return source.json();
  throw new Unusable(
    'it is not JSON. For a binary file, pass --format gnark or --format arkworks',
    'encoding',
    source.name,
  );
}

/**
 * What to read the public inputs from. Whoever chooses an input can make its bytes look like text, so a file that has
 * the length of `count` binary inputs is taken as binary, and refused if it could be the inputs in JSON too.
 */
function inputsOf(source: Source, content: unknown, format: BinaryFormat | undefined, count: number): unknown {
  const surplus = source.bytes.length - 32 * count;
  const fitsAsBinary = format !== undefined && (surplus === 0 || surplus === INPUTS_HEADER_SIZE[format]);
  if (!fitsAsBinary) return content;
  if (content === undefined || isBytes(content) || (Array.isArray(content) && content.length !== count))
    return source.bytes;
  throw new Unusable(
    'it reads both as JSON and as binary inputs. Add a newline to JSON, or give binary in hex',
    'encoding',
    source.name,
  );
}

/** A file's content, or undefined if it does not parse. That error is reported later, once the order is checked. */
function tentativeContent(source: Source, format: BinaryFormat | undefined): unknown {
  try {
    return contentOf(source, format);
  } catch {
    return undefined;
  }
}

function roleOfContent(content: unknown, format: BinaryFormat | undefined): (typeof ROLES)[number] {
  if (!format || !isBytes(content)) return roleOf(content) ?? 'public inputs';
  if (isBinaryProof(content, format)) return 'proof';
  return curveOfBinaryKey(content, format) ? 'key' : 'public inputs';
}

/** Throws if the three files are the right ones in another order. */
function checkOrder(sources: readonly Source[], format: BinaryFormat | undefined): void {
  const roles = sources.map((source) =>
    !format && isZkey(source.bytes) ? 'key' : roleOfContent(tentativeContent(source, format), format),
  );
  const ordered = ROLES.map((role) => sources[roles.indexOf(role)]);
  if (ordered.includes(undefined) || ordered.every((source, i) => source === sources[i])) return;
  const found = sources.map(({ name }, i) => `${name} holds the ${roles[i]}`).join(', ');
  throw new Unusable(`the arguments are in the wrong order: ${found}. The order is KEY PUBLIC PROOF`);
}

/** The key that a command was given, ready to verify. */
export interface LoadedKey {
  readonly curve: Curve;
  readonly format: BinaryFormat | undefined;
  readonly verifier: Verifier;
}

async function decodeKey(file: Source, format: BinaryFormat | undefined): Promise<[Curve, Key]> {
  if (file instanceof ZkeySource) {
    const curve = await loadCurve(file.part.header.curve);
    return [curve, file.blame(() => file.part.decode(curve, 'key'))];
  }
  const content = contentOf(file, format);
  const curve = await loadCurve(file.blame(() => curveOfKey(content, 'key', format)) ?? 'bn254');
  return [curve, file.blame(() => readKey(curve, content, 'key', format))];
}

/** Loads the key from the first of a command's files. If there are three, it first checks their order. */
export async function loadKey(sources: readonly Source[], flags: Flags): Promise<LoadedKey> {
  const chosen = choiceFlag(flags, 'format', ['snarkjs', 'gnark', 'arkworks'], 'snarkjs');
  const format = chosen === 'snarkjs' ? undefined : chosen;
  if (sources.length === 3) checkOrder(sources, format);
  const [file] = sources as [Source];
  const [curve, key] = await decodeKey(file, format);
  if (flags['allow-unsafe-key'] !== true) file.blame(() => requireSafeKey(key, 'key', 'pass --allow-unsafe-key'));
  return { curve, format, verifier: new Verifier(curve, key, format) };
}

/** A proof and its inputs, as far as they have been parsed, with the files that they are in. */
export interface Documents {
  readonly proofFile: Source;
  readonly proof: unknown;
  /** Absent if the proof's file holds the inputs. */
  readonly publicFile?: Source;
  readonly inputs: unknown;
}

export function documentsOf({ format, verifier }: LoadedKey, proofFile: Source, publicFile?: Source): Documents {
  const proof = contentOf(proofFile, format);
  if (!publicFile) return { proofFile, proof, inputs: OWN_INPUTS };
  const binary = inputsOf(publicFile, tentativeContent(publicFile, format), format, verifier.inputCount);
  return { proofFile, proof, publicFile, inputs: binary ?? contentOf(publicFile, format) };
}

/** Runs a call on the documents. If the call refuses one, the error names its file too. */
function blame<T>({ proofFile, publicFile }: Documents, call: () => T): T {
  try {
    return call();
  } catch (error) {
    if (!(error instanceof OptateError)) throw error;
    const file = error.argument?.startsWith('inputs') ? (publicFile ?? proofFile) : proofFile;
    throw new Unusable(error.message, error.code, file.name);
  }
}

/** Reads one proof, and verifies it. */
export function verifyOne({ verifier }: LoadedKey, documents: Documents): { statement: Statement; valid: boolean } {
  return blame(documents, () => {
    const statement = verifier.read(documents.proof, documents.inputs, '');
    return { statement, valid: verifier.verify(statement) };
  });
}

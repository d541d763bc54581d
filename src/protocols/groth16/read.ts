/** Reads keys and proofs from whatever a caller holds: parsed JSON, its text, a file's bytes, or hex. */
import type { Curve, CurveName } from '../../curve/types.js';
import { isBytes, refuse, viewOf } from '../../input.js';
import { bytesOrHexArgument } from '../arguments.js';
import { fileArgument, jsonArgument, readJson } from '../document.js';
import { looksLikeJson, readText } from '../text.js';
import { type Binary, curveOfBinaryKey, readBinaryKey, readBinaryProof } from './binary.js';
import { curveOfJsonKey, isEnvelope, member, readJsonKey, readJsonProof, requireGroth16 } from './json.js';
import type { BinaryFormat, Key, Proof } from './model.js';
import { isZkey, skimZkey, type VerifyingPart } from './zkey.js';

type Content = { readonly json: unknown } | Binary;

/**
 * Decides whether a document is JSON or binary. With a binary format, bytes are always binary: public inputs could
 * otherwise be chosen to look like text.
 */
export function contentOf(value: unknown, what: string, format: BinaryFormat | undefined): Content {
  if (typeof value !== 'string' && !isBytes(value)) return { json: jsonArgument(value, what) };
  const given = fileArgument(value, what);
  if (format && typeof given !== 'string') return { bytes: given, format };
  const text = readText(given);
  if (looksLikeJson(text)) return { json: jsonArgument(readJson(text, what), what) };
  if (format) return { bytes: bytesOrHexArgument(text, what), format };
  return refuse(
    'argument',
    what,
    "JSON, or else the format 'gnark' or 'arkworks' to read binary",
    text ? 'neither' : 'nothing',
  );
}

/** The verification key in a `.zkey`, or undefined for any other document. With a binary format, bytes are never one. */
function zkeyIn(value: unknown, what: string, format: BinaryFormat | undefined): VerifyingPart | undefined {
  const bytes = !format && isBytes(value) ? viewOf(value, what) : undefined;
  return bytes && isZkey(bytes) ? skimZkey(bytes, what) : undefined;
}

/** The curve that a key is for, or undefined if that cannot be told. It decodes no point, so it needs no curve. */
export function curveOfKey(value: unknown, what: string, format: BinaryFormat | undefined): CurveName | undefined {
  const content = contentOf(value, what, format);
  return 'bytes' in content ? curveOfBinaryKey(content.bytes, content.format) : curveOfJsonKey(content.json, what);
}

/** Reads a verification key. Its IC has at least the constant term. */
export function readKey(curve: Curve, value: unknown, what: string, format: BinaryFormat | undefined): Key {
  const zkey = zkeyIn(value, what, format);
  if (zkey) return zkey.decode(curve, what);
  const content = contentOf(value, what, format);
  const key = 'bytes' in content ? readBinaryKey(curve, content, what) : readJsonKey(curve, content.json, what);
  return key.ic.length > 0 ? key : refuse('length', `${what}.IC`, 'at least one point', 'none');
}

function proofIn(curve: Curve, content: Content, what: string): Proof {
  return 'bytes' in content ? readBinaryProof(curve, content, what) : readJsonProof(curve, content.json, what);
}

/** What ZoKrates, snarkjs and iden3 call the public inputs beside a proof. */
export const INPUTS_FIELDS = ['inputs', 'publicSignals', 'pub_signals'];

/** Reads one proof, and decodes its points on `curve`. It reads a copy, so it is safe to call again. */
export type ProofReader = (curve: Curve) => Proof;

/** Copies a proof for its reader. The proof is bare, or in an object that may hold its inputs too. */
export function proofReader(value: unknown, what: string, format: BinaryFormat | undefined): ProofReader {
  const content = contentOf(value, what, format);
  return (curve) => readProof(curve, content, what, format);
}

function readProof(curve: Curve, content: Content, what: string, format: BinaryFormat | undefined): Proof {
  if ('bytes' in content || !isEnvelope(content.json)) return proofIn(curve, content, what);

  const envelope = content.json;
  requireGroth16(curve, envelope, what, 'proof');
  const inner = `${what}.proof`;
  const proof = proofIn(curve, contentOf(member(envelope, 'proof'), inner, format), inner);
  const [field, other] = INPUTS_FIELDS.filter((name) => member(envelope, name) !== undefined);
  if (other) refuse('argument', what, 'the inputs once', `both ${field} and ${other}`);
  if (field && proof.ownInputs && !proof.lastInputs)
    refuse('argument', what, 'the inputs once', `${field}, and more in the proof`);
  return field ? { ...proof, ownInputs: { document: member(envelope, field), what: `${what}.${field}` } } : proof;
}

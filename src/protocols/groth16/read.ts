/** Reads keys, proofs and inputs from whatever a caller holds: parsed JSON, its text, a file's bytes, or hex. */
import type { Curve, CurveName } from '../../curve/types.js';
import { describe, isBytes, listArgument, refuse } from '../../input.js';
import { bytesOrHexArgument, recordArgument } from '../arguments.js';
import { fileArgument, jsonArgument, readJson } from '../document.js';
import { looksLikeJson, readText } from '../text.js';
import {
  curveOfPreparedKey,
  keyShape,
  readBinaryInput,
  readBinaryInputs,
  readBinaryKey,
  readBinaryProof,
  readPreparedKey,
} from './binary.js';
import { curveOfJson, documentArgument, naturalArgument, readJsonKey, readJsonProof, roleOf } from './json.js';
import type { BinaryFormat, Key, Proof } from './model.js';

type Content = { readonly json: unknown } | { readonly bytes: Uint8Array; readonly format: BinaryFormat };

/**
 * Decides whether a document is JSON or binary. With a binary format, bytes are always binary: public inputs could
 * otherwise be chosen to look like text.
 */
function contentOf(value: unknown, what: string, format: BinaryFormat | undefined): Content {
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

/** The curve that a key is for, or undefined if that cannot be told. It decodes no point, so it needs no curve. */
export function curveOfKey(value: unknown, what: string, format: BinaryFormat | undefined): CurveName | undefined {
  const content = contentOf(value, what, format);
  if ('bytes' in content) return keyShape(content.bytes, content.format)?.curve;
  const json = recordArgument(content.json, what, 'a Groth16 key');
  return json.alpha_g1_beta_g2 === undefined ? curveOfJson(json, what) : curveOfPreparedKey(json, what);
}

function keyInAnyFormat(curve: Curve, value: unknown, what: string, format: BinaryFormat | undefined): Key {
  const content = contentOf(value, what, format);
  if ('bytes' in content) return readBinaryKey(curve, content.bytes, content.format, what);
  const json = documentArgument(curve, content.json, what, 'key');
  return json.alpha_g1_beta_g2 === undefined ? readJsonKey(curve, json, what) : readPreparedKey(curve, json, what);
}

/** Reads a verification key. Its IC has at least the constant term. */
export function readKey(curve: Curve, value: unknown, what: string, format: BinaryFormat | undefined): Key {
  const key = keyInAnyFormat(curve, value, what, format);
  return key.ic.length > 0 ? key : refuse('length', `${what}.IC`, 'at least one point', 'none');
}

export function readProof(curve: Curve, value: unknown, what: string, format: BinaryFormat | undefined): Proof {
  const content = contentOf(value, what, format);
  if ('bytes' in content) return readBinaryProof(curve, content.bytes, content.format, what);
  return readJsonProof(curve, documentArgument(curve, content.json, what, 'proof'), what);
}

/** The values of gnark's JSON witness, depth first in the file's order. */
function witnessValues(curve: Curve, value: unknown, what: string): bigint[] {
  const inner = (item: unknown, at: string): bigint[] => witnessValues(curve, item, at);
  if (Array.isArray(value)) return listArgument(value, what, inner).flat();
  // gnark writes the last 65,535 elements of the field as negative numbers.
  if (typeof value === 'number' && Number.isInteger(value) && value < 0 && value >= -0xffff)
    return [curve.Fr.order + BigInt(value)];
  if (describe(value) !== 'an object') return [naturalArgument(value, what)];
  return Object.entries(value as object).flatMap(([name, item]) => {
    // JavaScript moves such keys to the front, so the file's order is lost.
    if (/^\d+$/.test(name)) refuse('argument', what, 'names, or an array', `the numeric key ${name.slice(0, 24)}`);
    return inner(item, `${what}.${name.slice(0, 24)}`);
  });
}

/**
 * Reads the public inputs. There must be as many as the key has, and each must be below r: reducing one instead would
 * let a proof stand for two statements.
 */
export function readInputs(
  curve: Curve,
  value: unknown,
  what: string,
  format: BinaryFormat | undefined,
  key: Key,
): bigint[] {
  const content = contentOf(value, what, format);
  const count = key.ic.length - 1;

  function fromJson(json: unknown): bigint[] {
    // rapidsnark writes null for no inputs.
    if (json === null || json === undefined) return [];
    const role = roleOf(json);
    if (role) refuse('argument', what, 'the public inputs', `a ${role}`);
    // A key does not hold its inputs' names, so names cannot be checked. An object is accepted only because gnark
    // writes one.
    if (key.isGnark && describe(json) === 'an object') return witnessValues(curve, json, what);
    return listArgument(json, what, (item, at) =>
      isBytes(item) ? readBinaryInput(bytesOrHexArgument(item, at, 32), format) : naturalArgument(item, at),
    );
  }

  const inputs =
    'bytes' in content ? readBinaryInputs(content.bytes, content.format, what, count) : fromJson(content.json);
  if (inputs.length !== count) refuse('length', what, `the key's ${count} inputs`, `${inputs.length}`);
  const index = inputs.findIndex((input) => input >= curve.Fr.order);
  return index < 0
    ? inputs
    : refuse('range', `${what}[${index}]`, 'a value below the group order r', 'one that is not');
}

/**
 * Keys and proofs in the JSON of snarkjs and rapidsnark, and in gnark's. Every value here is a copy that `jsonArgument`
 * made, so reading it runs no code of the caller's.
 */
import type { Curve, CurveName, G1Point, G2Point } from '../../curve/types.js';
import { describe, itemsOf, listLength, refuse, stringArgument } from '../../input.js';
import { recordArgument, renaming } from '../arguments.js';
import { type Key, type Proof, refuseCommitments, requireCurve, requireFewInputs } from './model.js';

type Json = Readonly<Record<string, unknown>>;

/**
 * An integer that is not negative: a `bigint`, a safe number, or a string in decimal or in hex with `0x`. A string has
 * at most 256 digits, since reading it takes quadratic time.
 */
export function naturalArgument(value: unknown, what: string): bigint {
  const text = typeof value === 'string' ? stringArgument(value, what).trim() : '';
  if (typeof value === 'bigint' || Number.isSafeInteger(value) || /^(-?\d{1,256}|0x[0-9a-f]{1,256})$/i.test(text)) {
    const integer = BigInt(value as bigint | number | string);
    return integer >= 0n ? integer : refuse('range', what, 'a value that is not negative', 'a negative one');
  }
  const expected = 'an integer: a bigint, a safe number, decimal digits, or hex with 0x';
  if (typeof value === 'number') refuse('argument', what, expected, `${value}, which may have been rounded`);
  if (typeof value !== 'string') refuse('argument', what, expected, describe(value));
  const received = /^[0-9a-f]+$/i.test(text) ? 'hex without 0x, or too many digits' : 'another string';
  return refuse('encoding', what, expected, received);
}

/** Checks that a value is an array with one of these lengths. */
export function tupleArgument(value: unknown, what: string, ...lengths: readonly number[]): readonly unknown[] {
  const expected = `an array of ${lengths.join(' or ')}`;
  if (!Array.isArray(value)) refuse('argument', what, expected, describe(value));
  return lengths.includes(value.length) ? value : refuse('length', what, expected, `one of ${value.length}`);
}

/** The integers of one coordinate: `[c0, c1]` for snarkjs, and `{A0, A1}` for gnark. */
function coordinate(value: unknown, what: string, degree: 1 | 2): bigint[] {
  if (degree === 1) return [naturalArgument(value, what)];
  if (Array.isArray(value))
    return tupleArgument(value, what, 2).map((half, i) => naturalArgument(half, `${what}[${i}]`));
  return ['A0', 'A1'].map((half) => naturalArgument(recordArgument(value, what, 'a pair')[half], `${what}.${half}`));
}

/** The integers of x and then y, or null for the identity: `[x, y, z]` for snarkjs, and `{X, Y}` for gnark. */
function affine(value: unknown, what: string, degree: 1 | 2): bigint[] | null {
  if (!Array.isArray(value)) {
    const integers = ['X', 'Y'].flatMap((name) =>
      coordinate(recordArgument(value, what, 'a point')[name], `${what}.${name}`, degree),
    );
    return integers.some((c) => c !== 0n) ? integers : null;
  }
  const coordinates = tupleArgument(value, what, 3, 2).map((c, i) => coordinate(c, `${what}[${i}]`, degree));
  const [x = [], y = [], z = [1n]] = coordinates;
  const [z0, z1 = 0n] = z;
  if (z0 === 1n && z1 === 0n) return [...x, ...y];
  if (z0 === 0n && z1 === 0n && x.every((c) => c === 0n)) return null;
  return refuse('encoding', `${what}[2]`, 'z = 1, or x = z = 0 for the identity', 'another value');
}

function g1({ G1 }: Curve, value: unknown, what: string): G1Point {
  const c = affine(value, what, 1) as [bigint, bigint] | null;
  return renaming(what, () => G1.fromAffine(c && { x: c[0], y: c[1] }));
}

function g2({ G2 }: Curve, value: unknown, what: string): G2Point {
  const c = affine(value, what, 2) as [bigint, bigint, bigint, bigint] | null;
  return renaming(what, () => G2.fromAffine(c && { x: { c0: c[0], c1: c[1] }, y: { c0: c[2], c1: c[3] } }));
}

function icPoints(curve: Curve, list: unknown, what: string): G1Point[] {
  const length = listLength(list, what);
  requireFewInputs(length - 1, what);
  return itemsOf(list, length, what, (item, at) => g1(curve, item, at));
}

const member = (value: unknown, name: string): unknown => (value as Json | null | undefined)?.[name];

const nameArgument = (value: unknown, what: string): string =>
  typeof value === 'string' ? value.slice(0, 24) : refuse('argument', what, 'a name', describe(value));

/** Whether a document is a key or a proof, going by its fields. Undefined if it is neither. */
export function roleOf(json: unknown): 'key' | 'proof' | undefined {
  const has = (...names: readonly string[]): boolean => names.some((name) => member(json, name) !== undefined);
  if (has('vk_alpha_1', 'IC', 'alpha_g1_beta_g2') || member(member(json, 'G1'), 'Alpha') !== undefined) return 'key';
  return has('pi_a', 'pi_b') || member(member(json, 'Ar'), 'X') !== undefined ? 'proof' : undefined;
}

/** The curve that a key or proof names; or else the one that its coordinates' size points to, if that is clear. */
export function curveOfJson(json: Json, what: string): CurveName | undefined {
  if (json.curve !== undefined) {
    const name = nameArgument(json.curve, `${what}.curve`).toLowerCase().replace(/[-_]/g, '');
    if (['bn128', 'bn254', 'altbn128'].includes(name)) return 'bn254';
    return name === 'bls12381' ? 'bls12_381' : refuse('unsupported', `${what}.curve`, 'bn128 or bls12381', name);
  }
  const point = json.vk_beta_2 ?? member(json.G2, 'Beta') ?? json.pi_b ?? json.Bs;
  let integers: bigint[] | null;
  try {
    integers = affine(point, what, 2);
  } catch {
    return undefined;
  }
  // BN254's coordinates fit in 256 bits, and those of BLS12-381 almost never do.
  if (integers?.every((c) => c >> 256n === 0n)) return 'bn254';
  return integers?.every((c) => c >> 256n > 0n) ? 'bls12_381' : undefined;
}

/** Checks that a document is for Groth16 and for this curve, and that it is a key or a proof as `role` says. */
export function documentArgument(curve: Curve, value: unknown, what: string, role: 'key' | 'proof'): Json {
  const json = recordArgument(value, what, `a Groth16 ${role}`);
  // gnark names no protocol, but only its PLONK keys have Qk, and only its PLONK proofs have LRO.
  const implied = (json.Qk ?? json.LRO) ? 'plonk' : 'groth16';
  const protocol = nameArgument(json.protocol ?? implied, `${what}.protocol`);
  if (!/^groth(16)?$/i.test(protocol))
    refuse('unsupported', what, `a Groth16 ${role}`, `a ${protocol.toUpperCase()} ${role}`);
  const found = roleOf(json);
  if (found !== role)
    refuse('argument', what, `a Groth16 ${role}`, found ? `a ${found}` : 'an object with none of its fields');
  requireCurve(curve, curveOfJson(json, what), what);
  return json;
}

function requireNoCommitments(what: string, ...lists: readonly unknown[]): void {
  const isEmpty = (list: unknown): boolean =>
    list === undefined || list === null || (Array.isArray(list) && list.length === 0);
  if (!lists.every(isEmpty)) refuseCommitments(what);
}

export function readJsonKey(curve: Curve, json: Json, what: string): Key {
  const isGnark = json.G1 !== undefined;
  requireNoCommitments(what, json.PublicAndCommitmentCommitted, json.CommitmentKeys);
  /** Parses a field, given snarkjs's name for it and the two parts of gnark's. */
  const read = <T>(
    parse: (curve: Curve, value: unknown, what: string) => T,
    snarkjs: string,
    group: string,
    gnark: string,
  ): T =>
    isGnark
      ? parse(curve, member(json[group], gnark), `${what}.${group}.${gnark}`)
      : parse(curve, json[snarkjs], `${what}.${snarkjs}`);

  const ic = read(icPoints, 'IC', 'G1', 'K');
  const stated = json.nPublic === undefined ? undefined : naturalArgument(json.nPublic, `${what}.nPublic`);
  if (stated !== undefined && stated !== BigInt(ic.length - 1)) {
    // Writing a huge integer in decimal would take minutes.
    const sum = stated < 2n ** 64n ? ` = ${stated + 1n}` : '';
    refuse('length', `${what}.IC`, `nPublic + 1${sum} points`, `${ic.length}`);
  }
  return {
    // snarkjs's key also holds this pairing, as vk_alphabeta_12. Its own verifier ignores that, and so does this one.
    alphaBeta: curve.pairing(read(g1, 'vk_alpha_1', 'G1', 'Alpha'), read(g2, 'vk_beta_2', 'G2', 'Beta')),
    gamma: read(g2, 'vk_gamma_2', 'G2', 'Gamma'),
    delta: read(g2, 'vk_delta_2', 'G2', 'Delta'),
    ic,
    isGnark,
  };
}

export function readJsonProof(curve: Curve, json: Json, what: string): Proof {
  const [a, b, c] = json.Ar === undefined ? (['pi_a', 'pi_b', 'pi_c'] as const) : (['Ar', 'Bs', 'Krs'] as const);
  requireNoCommitments(what, json.Commitments);
  if (json.CommitmentPok !== undefined && affine(json.CommitmentPok, `${what}.CommitmentPok`, 1) !== null)
    refuseCommitments(what);
  return {
    a: g1(curve, json[a], `${what}.${a}`),
    b: g2(curve, json[b], `${what}.${b}`),
    c: g1(curve, json[c], `${what}.${c}`),
  };
}

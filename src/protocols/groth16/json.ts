/** The layouts of keys and proofs in JSON. Each is recognised by its fields, and never by whether it verifies. */
import { keccak_256 } from '@noble/hashes/sha3.js';
import type { Curve, CurveName, G2Point } from '../../curve/types.js';
import { describe, refuse } from '../../input.js';
import { fromBigint, toBigint } from '../../integers.js';
import { bytesOrHexArgument, renaming } from '../arguments.js';
import { PointReader } from './binary.js';
import { type Key, keyOf, type Proof, refuseCommitments, requireCurve } from './model.js';
import {
  affine,
  curveBySize,
  g1,
  g2,
  icPoints,
  naturalArgument,
  proofOfWords,
  wordArgument,
  wordsArgument,
  wordsOfPoints,
} from './values.js';

/** An array or a plain object that `jsonArgument` has copied. */
type Json = Readonly<Record<string, unknown>>;

/** One way to write a key or a proof. */
interface JsonLayout<T> {
  /** Whether a document says, by its fields, that it has this layout. */
  recognises(json: Json): boolean;
  /** The curve of a document that names none, if that is clear. */
  curve(json: Json, what: string): CurveName | undefined;
  read(curve: Curve, json: Json, what: string): T;
}

/** A field of a plain object. Any other value has none. */
export function member(value: unknown, name: string): unknown {
  return describe(value) === 'an object' ? (value as Json)[name] : undefined;
}

function hasAny(json: unknown, ...names: readonly string[]): boolean {
  return names.some((name) => member(json, name) !== undefined);
}

/** Reads a key from the paths of its fields, such as `G1.Alpha`. */
function keyAt(curve: Curve, json: Json, what: string, paths: readonly [string, string, string, string, string]): Key {
  requireNoCommitments(what, json.PublicAndCommitmentCommitted, json.CommitmentKeys);
  const [alpha, beta, gamma, delta, ic] = paths;
  const read = <T>(parse: (curve: Curve, value: unknown, what: string) => T, path: string): T =>
    parse(curve, path.split('.').reduce(member, json), `${what}.${path}`);
  const points = read(icPoints, ic);
  return keyOf(curve, read(g1, alpha), read(g2, beta), read(g2, gamma), read(g2, delta), points);
}

/** Reads a proof from the names of its three fields. */
function proofAt(curve: Curve, json: Json, what: string, [a, b, c]: readonly [string, string, string]): Proof {
  // A converter from gnark's layout may have kept these.
  requireNoCommitments(what, json.Commitments);
  if (json.CommitmentPok !== undefined && affine(json.CommitmentPok, `${what}.CommitmentPok`, 1) !== null)
    refuseCommitments(what);
  return {
    a: g1(curve, json[a], `${what}.${a}`),
    b: g2(curve, json[b], `${what}.${b}`),
    c: g1(curve, json[c], `${what}.${c}`),
  };
}

function requireNoCommitments(what: string, ...lists: readonly unknown[]): void {
  const isEmpty = (list: unknown): boolean =>
    list === undefined || list === null || (Array.isArray(list) && list.length === 0);
  if (!lists.every(isEmpty)) refuseCommitments(what);
}

/** The key also holds e(α, β), as `vk_alphabeta_12`. snarkjs's own verifier ignores that, and so does this one. */
const SNARKJS_KEY: JsonLayout<Key> = {
  recognises: (json) => hasAny(json, 'vk_alpha_1', 'vk_alfa_1', 'IC'),
  curve: (json) => curveBySize(json.vk_beta_2),
  read(curve, json, what) {
    const alpha = json.vk_alpha_1 === undefined && json.vk_alfa_1 !== undefined ? 'vk_alfa_1' : 'vk_alpha_1';
    const key = keyAt(curve, json, what, [alpha, 'vk_beta_2', 'vk_gamma_2', 'vk_delta_2', 'IC']);
    const stated = json.nPublic === undefined ? undefined : naturalArgument(json.nPublic, `${what}.nPublic`);
    if (stated === undefined || stated === BigInt(key.ic.length - 1)) return key;
    // Writing a huge integer in decimal would take minutes.
    const sum = stated < 2n ** 64n ? ` = ${stated + 1n}` : '';
    return refuse('length', `${what}.IC`, `nPublic + 1${sum} points`, `${key.ic.length}`);
  },
};

const GNARK_KEY: JsonLayout<Key> = {
  recognises: (json) => hasAny(json.G1, 'Alpha'),
  curve: (json) => curveBySize(member(json.G2, 'Beta')),
  read: (curve, json, what) => ({
    ...keyAt(curve, json, what, ['G1.Alpha', 'G2.Beta', 'G2.Gamma', 'G2.Delta', 'G1.K']),
    isGnark: true,
  }),
};

const ZOKRATES_KEY: JsonLayout<Key> = {
  recognises: (json) => hasAny(json, 'gamma_abc'),
  curve: (json) => curveBySize(json.beta),
  read: (curve, json, what) => keyAt(curve, json, what, ['alpha', 'beta', 'gamma', 'delta', 'gamma_abc']),
};

/** Sui's prepared key: four fields in arkworks' compressed bytes. */
const SUI_KEY: JsonLayout<Key> = {
  recognises: (json) => hasAny(json, 'alpha_g1_beta_g2'),
  curve: (json, what) =>
    bytesOrHexArgument(json.alpha_g1_beta_g2, `${what}.alpha_g1_beta_g2`).length === 576 ? 'bls12_381' : 'bn254',
  read(curve, json, what) {
    const options = { format: 'arkworks' } as const;
    const field = (name: string): Uint8Array => bytesOrHexArgument(json[name], `${what}.${name}`);
    const negated = (name: string): G2Point =>
      renaming(`${what}.${name}`, () => curve.G2.fromBytes(field(name), options).neg());
    const ic = field('gamma_abc_g1');
    const reader = new PointReader(curve, ic, 'arkworks', curve.Fp.toBytes(0n).length, what);
    return {
      alphaBeta: renaming(`${what}.alpha_g1_beta_g2`, () => curve.GT.fromBytes(field('alpha_g1_beta_g2'), options)),
      gamma: negated('gamma_g2_neg'),
      delta: negated('delta_g2_neg'),
      ic: reader.ic('.gamma_abc_g1', ic.length),
    };
  },
};

/** rapidsnark writes this too. */
const SNARKJS_PROOF: JsonLayout<Proof> = {
  recognises: (json) => hasAny(json, 'pi_a', 'pi_b'),
  curve: (json) => curveBySize(json.pi_b),
  read: (curve, json, what) => proofAt(curve, json, what, ['pi_a', 'pi_b', 'pi_c']),
};

const GNARK_PROOF: JsonLayout<Proof> = {
  recognises: (json) => hasAny(json.Ar, 'X'),
  curve: (json) => curveBySize(json.Bs),
  read: (curve, json, what) => proofAt(curve, json, what, ['Ar', 'Bs', 'Krs']),
};

/** `{a, b, c}`, as in the `proof` field of ZoKrates' file, or with decoded points. */
const PLAIN_PROOF: JsonLayout<Proof> = {
  recognises: (json) => ['a', 'b', 'c'].every((name) => typeof member(json, name) === 'object'),
  curve: (json) => curveBySize(json.b),
  read: (curve, json, what) => proofAt(curve, json, what, ['a', 'b', 'c']),
};

/** Solidity's `uint256[8]`. */
const EIGHT_WORDS: JsonLayout<Proof> = {
  recognises: (json) => Array.isArray(json) && json.length === 8,
  curve: () => 'bn254',
  read: (curve, json, what) => proofOfWords(curve, wordsArgument(json, what, 8), what),
};

/** `[a, b, c]` or `[a, b, c, inputs]`: the arguments of snarkjs's contract. */
const CONTRACT_ARGUMENTS: JsonLayout<Proof> = {
  recognises: (json) => Array.isArray(json) && [3, 4].includes(json.length) && Array.isArray(json[0]),
  curve: () => 'bn254',
  read(curve, json, what) {
    const proof = proofOfWords(curve, wordsOfPoints(Object.values(json), what), what);
    return json[3] === undefined ? proof : { ...proof, ownInputs: { document: json[3], what: `${what}[3]` } };
  },
};

/** The proof object of Semaphore 4. Its message and its scope enter the circuit as hashes. */
const SEMAPHORE_PROOF: JsonLayout<Proof> = {
  recognises: (json) => hasAny(json, 'points') && hasAny(json, 'merkleTreeRoot'),
  curve: () => 'bn254',
  read(curve, json, what) {
    const word = (name: string): bigint => wordArgument(json[name], `${what}.${name}`);
    const hash = (name: string): bigint => toBigint(keccak_256(fromBigint(word(name), 32))) >> 8n;
    const inputs = [word('merkleTreeRoot'), word('nullifier'), hash('message'), hash('scope')];
    return {
      ...proofOfWords(curve, wordsArgument(json.points, `${what}.points`, 8), `${what}.points`),
      ownInputs: { document: inputs, what: `${what}'s inputs` },
      lastInputs: inputs,
    };
  },
};

const LAYOUTS: { readonly key: readonly JsonLayout<Key>[]; readonly proof: readonly JsonLayout<Proof>[] } = {
  key: [SUI_KEY, GNARK_KEY, SNARKJS_KEY, ZOKRATES_KEY],
  proof: [GNARK_PROOF, SNARKJS_PROOF, SEMAPHORE_PROOF, PLAIN_PROOF, EIGHT_WORDS, CONTRACT_ARGUMENTS],
};

function isContainer(value: unknown): value is Json {
  return Array.isArray(value) || describe(value) === 'an object';
}

function layoutOf<T>(layouts: readonly JsonLayout<T>[], value: unknown): JsonLayout<T> | undefined {
  return isContainer(value) ? layouts.find((layout) => layout.recognises(value)) : undefined;
}

/** Whether a document is an object that holds a proof in its field `proof`, as `fullProve` and ZoKrates give. */
export function isEnvelope(value: unknown): boolean {
  return hasAny(value, 'proof') && !layoutOf(LAYOUTS.key, value) && !layoutOf(LAYOUTS.proof, value);
}

/** What an object is, going by its fields. Undefined if it is neither, and for any array: that could hold inputs. */
export function roleOf(value: unknown): 'key' | 'proof' | undefined {
  if (Array.isArray(value)) return undefined;
  if (layoutOf(LAYOUTS.key, value)) return 'key';
  return layoutOf(LAYOUTS.proof, value) || isEnvelope(value) ? 'proof' : undefined;
}

/** Whether a document is a key, and holds no proof beside it. */
export function isOnlyKey(value: unknown): boolean {
  return roleOf(value) === 'key' && !hasAny(value, 'proof') && !layoutOf(LAYOUTS.proof, value);
}

/** Whether a document has a layout whose fields' names no other file would use. */
function isDistinctive(value: unknown): boolean {
  return layoutOf<unknown>([SUI_KEY, GNARK_KEY, SNARKJS_KEY, GNARK_PROOF, SNARKJS_PROOF], value) !== undefined;
}

/** Whether an object can be gnark's JSON witness. Its fields may have any names, such as `a`, `b` and `c`, or `proof`. */
export function mayBeWitness(value: unknown): boolean {
  return describe(value) === 'an object' && !isDistinctive(value);
}

function nameArgument(value: unknown, what: string): string {
  return typeof value === 'string' ? value.slice(0, 24) : refuse('argument', what, 'a name', describe(value));
}

function namedCurve(value: unknown, what: string): CurveName | undefined {
  const given = member(value, 'curve');
  if (given === undefined) return undefined;
  const name = nameArgument(given, `${what}.curve`).toLowerCase().replace(/[-_]/g, '');
  if (['bn128', 'bn254', 'altbn128'].includes(name)) return 'bn254';
  return name === 'bls12381' ? 'bls12_381' : refuse('unsupported', `${what}.curve`, 'bn128 or bls12381', name);
}

/** Refuses a document that says that it is for another proof system, or for another curve. */
export function requireGroth16(curve: Curve, value: unknown, what: string, role: 'key' | 'proof'): void {
  // gnark names no protocol, but only its PLONK keys have Qk, and only its PLONK proofs have LRO.
  const implied = (member(value, 'Qk') ?? member(value, 'LRO')) ? 'plonk' : 'groth16';
  // Only ZoKrates calls it `scheme`.
  const field = hasAny(value, 'protocol') || isDistinctive(value) ? 'protocol' : 'scheme';
  const protocol = nameArgument(member(value, field) ?? implied, `${what}.${field}`);
  if (!/^(groth(16)?|g16)$/i.test(protocol))
    refuse('unsupported', what, `a Groth16 ${role}`, `a ${protocol.toUpperCase()} ${role}`);
  requireCurve(curve, namedCurve(value, what), what);
}

/** The curve that a key names, or else the one that its layout points to. */
export function curveOfJsonKey(value: unknown, what: string): CurveName | undefined {
  return namedCurve(value, what) ?? layoutOf(LAYOUTS.key, value)?.curve(value as Json, what);
}

function read<T>(
  layouts: readonly JsonLayout<T>[],
  role: 'key' | 'proof',
  curve: Curve,
  value: unknown,
  what: string,
): T {
  requireGroth16(curve, value, what, role);
  const layout = layoutOf(layouts, value);
  const found = roleOf(value);
  const expected = `a Groth16 ${role}`;
  if (found && found !== role) refuse('argument', what, expected, `a ${found}`);
  if (!layout) {
    const kind = describe(value);
    return refuse('argument', what, expected, kind === 'an object' ? 'an object with none of its fields' : kind);
  }
  if (!hasAny(value, 'curve')) requireCurve(curve, layout.curve(value as Json, what), what);
  return layout.read(curve, value as Json, what);
}

export function readJsonKey(curve: Curve, value: unknown, what: string): Key {
  return read(LAYOUTS.key, 'key', curve, value, what);
}

export function readJsonProof(curve: Curve, value: unknown, what: string): Proof {
  return read(LAYOUTS.proof, 'proof', curve, value, what);
}

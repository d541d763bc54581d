/** The four bytes with which the proofs of SP1 and RISC Zero name the verifier that they were made for. */
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { concat } from '../../bytes.js';
import type { G1Point, G2Point } from '../../curve/types.js';
import { joinWithOr, refuse, utf8 } from '../../input.js';
import { fromBigint } from '../../integers.js';
import type { Key } from './model.js';

/** RISC Zero's hash of a structure: its name, its fields' digests, and their number in two little-endian bytes. */
function structDigest(name: string, fields: readonly Uint8Array[]): Uint8Array {
  return sha256(concat(sha256(utf8(name)), ...fields, Uint8Array.of(fields.length, 0)));
}

function pointDigest(point: G1Point | G2Point): Uint8Array {
  return sha256(point.toBytes({ format: 'evm' }));
}

/**
 * RISC Zero hashes the key with the two constants that fix its circuits. Those are among its five inputs: the control
 * root is in the first two, 16 bytes in each, and the control id is the last.
 */
function riscZeroDigest({ factors, gamma, delta, ic }: Key, inputs: readonly bigint[]): Uint8Array | undefined {
  if (!factors || inputs.length !== 5 || inputs.slice(0, 2).some((half) => half >> 128n > 0n)) return undefined;
  const littleEndian = (index: number, length: number): Uint8Array =>
    fromBigint(inputs[index] as bigint, length).reverse();
  const icDigest = ic.reduceRight<Uint8Array>(
    (rest, point) => structDigest('risc0_groth16.VerifyingKey.IC', [pointDigest(point), rest]),
    new Uint8Array(32),
  );
  return structDigest('risc0.Groth16ReceiptVerifierParameters', [
    concat(littleEndian(0, 16), littleEndian(1, 16)),
    littleEndian(4, 32),
    structDigest('risc0_groth16.VerifyingKey', [...[...factors, gamma, delta].map(pointDigest), icDigest]),
  ]);
}

/** For each zkVM, the digest that its selector is the start of. Undefined if the key cannot be that zkVM's. */
const DIGESTS: Readonly<Record<string, (key: Key, inputs: readonly bigint[]) => Uint8Array | undefined>> = {
  SP1: ({ gnarkBytes }) => gnarkBytes && sha256(gnarkBytes),
  'RISC Zero': riscZeroDigest,
};

/** Refuses a proof whose selector is not one that this key and these inputs give. */
export function requireSelector(selector: Uint8Array, key: Key, inputs: readonly bigint[], what: string): void {
  const given = bytesToHex(selector);
  const choices: string[] = [];
  for (const [zkvm, digestOf] of Object.entries(DIGESTS)) {
    const digest = digestOf(key, inputs);
    if (!digest) continue;
    const expected = bytesToHex(digest.subarray(0, 4));
    if (expected === given) return;
    choices.push(`${expected} for ${zkvm}`);
  }
  if (choices.length === 0) {
    const hint = "SP1's can be checked only against the bytes of its key file";
    refuse('argument', what, 'no selector, for this key', `the selector ${given}`, { hint });
  }
  const hint = 'The proof was made for another key, or by another version of its zkVM';
  refuse('argument', what, `the selector ${joinWithOr(choices)}`, given, { hint });
}

/** Writes proofs and keys as snarkjs does: in decimal, with projective coordinates. */
import type { G1Point, G2Point, GTElement } from '../../curve/types.js';
import { toBigint } from '../../integers.js';
import type { Proof } from './model.js';
import type { SnarkjsProof } from './types.js';

export function snarkjsG1(point: G1Point): string[] {
  const affine = point.toAffine();
  return (affine ? [affine.x, affine.y, 1n] : [0n, 1n, 0n]).map(String);
}

export function snarkjsG2(point: G2Point): string[][] {
  const affine = point.toAffine();
  const zero = { c0: 0n, c1: 0n };
  const one = { c0: 1n, c1: 0n };
  return (affine ? [affine.x, affine.y, one] : [zero, one, zero]).map(({ c0, c1 }) => [`${c0}`, `${c1}`]);
}

/** The twelve coefficients, nested as the tower is. */
export function snarkjsGT(value: GTElement): string[][][] {
  const bytes = value.toBytes({ format: 'tower' });
  const width = bytes.length / 12;
  const coefficient = (index: number): string => `${toBigint(bytes.subarray(index * width, (index + 1) * width))}`;
  return [0, 1].map((w) => [0, 1, 2].map((v) => [0, 1].map((i) => coefficient(6 * w + 2 * v + i))));
}

/** A proof.json. `curve` is snarkjs's name for the curve. */
export function snarkjsProof<Name extends 'bn128' | 'bls12381'>({ a, b, c }: Proof, curve: Name): SnarkjsProof<Name> {
  return { pi_a: snarkjsG1(a), pi_b: snarkjsG2(b), pi_c: snarkjsG1(c), protocol: 'groth16', curve };
}

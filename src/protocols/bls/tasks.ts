/** The tasks of `lists.ts`, for a pool's workers. */
import { sha256 } from '@noble/hashes/sha2.js';
import { keccak_256 } from '@noble/hashes/sha3.js';
import type { Curve, Hash } from '../../curve/types.js';
import { type Registration, register } from '../../plan.js';
import { FIND_INVALID, PAIR_SIGNERS, VERIFY_BATCH } from './lists.js';
import { type HashName, type Recipe, Scheme } from './scheme.js';

const HASHES: Readonly<Record<HashName, Hash>> = { 'SHA-256': sha256, 'KECCAK-256': keccak_256 };

function restore(curve: Curve, recipe: unknown): Scheme {
  const { hash, ...options } = recipe as Recipe;
  return new Scheme(curve, { ...options, hash: HASHES[hash] });
}

export const BLS_TASKS: readonly Registration[] = [
  register(PAIR_SIGNERS, restore),
  register(VERIFY_BATCH, restore),
  register(FIND_INVALID, restore),
];

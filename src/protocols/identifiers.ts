/** How protocols name each curve. These names are part of signatures and ciphertexts, so they never change. */
import type { CurveName } from '../curve/types.js';
import { alternatives, refuse } from '../input.js';

interface Identifiers {
  /** The curve's name in a suite ID of RFC 9380, without the group. */
  readonly curveId: string;
  /** The name, in a suite ID, of the map that the curve's `hashToCurve` uses. */
  readonly mapId: 'SSWU' | 'SVDW';
  /** The byte that stands for the curve in the header of an IBE ciphertext. */
  readonly ibeByte: number;
}

const IDENTIFIERS: Readonly<Record<CurveName, Identifiers>> = {
  bls12_381: { curveId: 'BLS12381', mapId: 'SSWU', ibeByte: 1 },
  bn254: { curveId: 'BN254', mapId: 'SVDW', ibeByte: 2 },
  bn256: { curveId: 'BN256', mapId: 'SVDW', ibeByte: 3 },
  fp254bnb: { curveId: 'FP254BNB', mapId: 'SVDW', ibeByte: 4 },
};

/** A curve's identifiers. Only a curve from a later version of optate can have none. */
export function identifiersOf(name: CurveName): Identifiers {
  return IDENTIFIERS[name] ?? refuse('unsupported', 'curve', alternatives(Object.keys(IDENTIFIERS)), 'another');
}

/** The curve that a byte in an IBE header stands for, if there is one. */
export function curveOfIbeByte(byte: number | undefined): string | undefined {
  return Object.entries(IDENTIFIERS).find(([, { ibeByte }]) => ibeByte === byte)?.[0];
}

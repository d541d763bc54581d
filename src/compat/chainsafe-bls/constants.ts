/** The constants of `@chainsafe/bls`. */

/** The bytes in a secret key. */
export const SECRET_KEY_LENGTH: number = 32;
/** The bytes in a compressed public key. */
export const PUBLIC_KEY_LENGTH_COMPRESSED: number = 48;
/** The bytes in an uncompressed public key. */
export const PUBLIC_KEY_LENGTH_UNCOMPRESSED: number = 96;
/** The bytes in a compressed signature. */
export const SIGNATURE_LENGTH_COMPRESSED: number = 96;
/** The bytes in an uncompressed signature. */
export const SIGNATURE_LENGTH_UNCOMPRESSED: number = 192;

/** How to write a key or a signature. */
export enum PointFormat {
  /** As x and the sign of y. */
  compressed = 'compressed',
  /** As x and y. */
  uncompressed = 'uncompressed',
}

/** How blst would hold a decoded point. It has no effect here. */
export enum CoordType {
  /** As x and y. */
  affine = 0,
  /** As x, y and z. */
  jacobian = 1,
}

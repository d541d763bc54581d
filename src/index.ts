export type {
  Affine,
  AnyCurveName,
  BackendName,
  CloudflareHashOptions,
  Curve,
  CurveName,
  DecodeOptions,
  Element,
  EncodeOptions,
  Field,
  Fp2,
  G1Point,
  G2Point,
  Group,
  GTElement,
  GTFormat,
  GTTable,
  Hash,
  HashOptions,
  MillerValue,
  Pair,
  Point,
  PointFormat,
  PointGroup,
  PointTable,
  PreparedG2,
  Scalar,
  ScalarField,
  SecretArithmetic,
} from './curve/types.js';
export { bls12_381 } from './curves/bls12-381.js';
export { bn254 } from './curves/bn254.js';
export { bn256 } from './curves/bn256.js';
export { fp254bnb } from './curves/fp254bnb.js';
export { type ErrorCode, type ErrorParts, OptateError } from './errors.js';

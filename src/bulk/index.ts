/** `optate/bulk`: curves that have vectors. */
export * from '../common.js';
export * from '../generated/bulk/index.js';
export type {
  BulkCurve,
  BulkPointGroup,
  BulkScalarField,
  FixedBases,
  PointVector,
  RootOptions,
  ScalarVector,
  TransformOptions,
  Vector,
} from './types.js';

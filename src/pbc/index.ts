export { pbc } from './curve.js';
export { generateParameters } from './generate.js';
export type { Fq3, ParameterOptions, PbcCoordinate, PbcCurve, PbcPair, PbcPoint, PbcPrepared } from './types.js';

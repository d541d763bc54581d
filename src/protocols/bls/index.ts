import type { Curve, CurveName } from '../../curve/types.js';
import { curveArgument } from '../arguments.js';
import type { KeyGroup } from '../suite.js';
import { keyDerivation } from './keys.js';
import { Scheme } from './scheme.js';
import { signatures } from './signatures.js';
import { splitKey, thresholdKey } from './threshold.js';
import type { Bls, BlsOptions, OppositeInput, PointInput } from './types.js';

export type { Bls, BlsOptions, KeyShare, PartialSignature, ShareKeys, SignedMessage, ThresholdKey } from './types.js';

/** BLS signatures on a curve. Ethereum's are `bls(bls12_381, {keys: 'G1', variant: 'pop'})`. */
export function bls<N extends CurveName, G extends KeyGroup>(
  curve: Curve<N>,
  options: BlsOptions<N, G>,
): Bls<PointInput<N, G>, OppositeInput<N, G>> {
  const scheme = new Scheme(curveArgument(curve, 'bls: curve'), options);
  return Object.freeze<Bls<unknown, unknown>>({
    ...keyDerivation(scheme),
    ...signatures(scheme),
    splitKey: (secretKey, sizes) => splitKey(scheme, secretKey, sizes),
    thresholdKey: (description: unknown) => thresholdKey(scheme, description),
  });
}

/** `optate/compat/chainsafe-bls`: all that `@chainsafe/bls` exports, from any of its import paths. */
import { choiceArgument } from '../../input.js';
import { curve } from './ethereum.js';
import { bls, type IBls, type Implementation } from './functions.js';

export * from './constants.js';
export * from './errors.js';
export { PublicKey, type PublicKeyArg } from './public-key.js';
export { SecretKey } from './secret-key.js';
export { Signature, type SignatureArg, type SignatureSet } from './signature.js';
export { bls, bls as default, type IBls, type Implementation };

/** Loads the curve in the background. Without this, the first use loads it. */
export async function init(implementation: Implementation = 'optate'): Promise<void> {
  choiceArgument(implementation, 'implementation', ['herumi', 'blst-native', 'optate']);
  await curve().ready();
}

/** The default export, once the curve has loaded. */
export async function getImplementation(implementation?: Implementation): Promise<IBls> {
  await init(implementation);
  return bls;
}

/** Does nothing, since there is nothing to free. */
export function destroy(): void {}

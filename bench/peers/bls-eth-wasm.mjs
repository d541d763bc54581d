import { concatBytes } from '@noble/hashes/utils.js';
import herumi from 'bls-eth-wasm';

/** @type {() => Promise<import('../suites/curve.mjs').Functions>} */
export async function blsEthWasm() {
  await herumi.init(herumi.BLS12_381);
  herumi.verifyPublicKeyOrder(true);
  herumi.verifySignatureOrder(true);
  const [secret, key, signature] = [herumi.SecretKey, herumi.PublicKey, herumi.Signature].map((Type) => (bytes) => {
    const value = new Type();
    value.deserialize(bytes);
    return value;
  });
  return {
    sign: (sk, message) => secret(sk).sign(message).serialize(),
    verify: (pk, message, sig) => key(pk).verify(signature(sig), message),
    aggregateVerify: (pks, messages, sig) =>
      signature(sig).aggregateVerifyNoCheck(pks.map(key), concatBytes(...messages)),
    fastAggregateVerify: (pks, message, sig) => signature(sig).fastAggregateVerify(pks.map(key), message),
    verifyBatch: (items) =>
      herumi.multiVerify(
        items.map((item) => key(item.publicKey)),
        items.map((item) => signature(item.signature)),
        items.map((item) => item.message),
      ),
  };
}

import blst from '@chainsafe/blst';

/** @type {() => import('../suites/curve.mjs').Functions} */
export function nativeBlst() {
  const [key, signature] = [blst.PublicKey, blst.Signature].map((Type) => (bytes) => Type.fromBytes(bytes, true));
  return {
    sign: (sk, message) => blst.SecretKey.fromBytes(sk).sign(message).toBytes(),
    verify: (pk, message, sig) => blst.verify(message, key(pk), signature(sig)),
    aggregateVerify: (pks, messages, sig) => blst.aggregateVerify(messages, pks.map(key), signature(sig)),
    fastAggregateVerify: (pks, message, sig) => blst.fastAggregateVerify(message, pks.map(key), signature(sig)),
    verifyBatch: (items) =>
      blst.verifyMultipleAggregateSignatures(
        items.map((item) => ({ msg: item.message, pk: key(item.publicKey), sig: signature(item.signature) })),
      ),
  };
}

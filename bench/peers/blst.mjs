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
    decodeKeys: (pks) => pks.map(key),
    fastAggregateVerifyDecoded: (pks, message, sig) => blst.fastAggregateVerify(message, pks, signature(sig)),
    // `aggregateWithRandomness` checks each signature's subgroup.
    verifyOneMessage(pks, message, sigs) {
      const { pk, sig } = blst.aggregateWithRandomness(pks.map((pk, i) => ({ pk, sig: sigs[i] })));
      return blst.verify(message, pk, sig);
    },
  };
}

// The operations that take long lists, and their arguments.

import { bls } from 'optate/bls';

export const OPTIONS = { keys: 'G1', variant: 'pop' };

/** @type {(group: any, length: number) => any[]} */
function points(group, length) {
  const step = group.random();
  let point = group.random();
  return Array.from({ length }, () => (point = point.add(step)));
}

/**
 * The operations on a curve, and for each a function that makes its arguments with lists of some length.
 * @type {(curve: any) => { operations: Record<string, Function>, lists: Record<string, (length: number) => any[]> }}
 */
export function listsOn(curve) {
  const { Fr, G1, G2, pairingProduct } = curve;
  const scheme = bls(curve, OPTIONS);

  const signers = (length) =>
    Array.from({ length }, () => {
      const secretKey = scheme.keygen();
      const message = scheme.keygen();
      return { publicKey: scheme.publicKey(secretKey), message, signature: scheme.sign(secretKey, message) };
    });

  const lists = {
    msm: (length) => [points(G1, length), Array.from({ length }, Fr.random)],
    pairingProduct(length) {
      const qs = points(G2, length);
      return [points(G1, length).map((p, i) => [p, qs[i]])];
    },
    aggregateVerify(length) {
      const items = signers(length);
      const [keys, messages, signatures] = ['publicKey', 'message', 'signature'].map((field) =>
        items.map((item) => item[field]),
      );
      return [keys, messages, scheme.aggregate(signatures)];
    },
    verifyBatch: (length) => [signers(length)],
  };
  return { operations: { msm: G1.msm, pairingProduct, ...scheme }, lists };
}

import { setImmediate } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { OptateError } from 'optate';
import { bls } from 'optate/bls';
import { precompiles } from 'optate/evm';
import { groth16 } from 'optate/groth16';
import { ibe } from 'optate/ibe';
import { expect, test } from 'vitest';
import { simulate, snarkjsJson } from '../support/groth16.js';
import { BACKENDS, below, bigEndian, expectSame, on, sample } from '../support/index.js';
import { load } from '../support/instances.js';

setFlagsFromString('--expose-gc');
const collectGarbage = runInNewContext('gc');

/** In megabytes. Resident memory is what shows a leak in the addon. */
async function usage() {
  // Array buffers are freed in the background, after the collection that finds them dead.
  for (let i = 0; i < 3; i++) await setImmediate(collectGarbage());
  const { heapUsed, arrayBuffers, rss } = process.memoryUsage();
  return { heap: heapUsed / 2 ** 20, buffers: arrayBuffers / 2 ** 20, resident: rss / 2 ** 20 };
}

/** An operation that must throw this code. */
const failing = (code, call) => (i) => {
  try {
    call(i);
  } catch (error) {
    return error instanceof OptateError && error.code === code;
  }
  return false;
};

/** Operations that each say whether their answer was right. Each gets a number that no other got, to defeat caches. */
function workload(curve) {
  const { Fr, Fp, G1, G2, GT, pairing, pairingCheck } = curve;
  const [P, Q, e] = [G1.generator, G2.generator, GT.generator];
  const state = { p: G1.identity, q: G2.identity, x: GT.identity, steps: { p: 0n, q: 0n, x: 0n } };
  const step = (name, next) => () => {
    state[name] = next(state[name]);
    return ++state.steps[name] > 0n;
  };
  const scalar = (i) => Fr.toBytes(BigInt(i) + 2n);
  const [signer, cipher] = [bls(curve, { keys: 'G1', variant: 'pop' }), ibe(curve)];
  const { key, prove } = simulate(curve, 1);
  const [keyText, proof] = [JSON.stringify(snarkjsJson.key(key)), snarkjsJson.proof(prove([1n]))];
  const [verifier, evm] = [groth16(curve, keyText), precompiles({ bn254: curve })];
  const [encoded, tooLarge] = [P.toBytes({ compressed: false }), bigEndian(Fr.order, 32)];
  const sealed = (i) => cipher.encrypt(cipher.publicKey(scalar(i)), 'a name', scalar(i));
  /** Its working memory varies a little with the scalars, so they are the same each time. */
  function msm(group, length) {
    const scalars = sample(below(Fr.order), length);
    const expected = group.generator.mul(scalars.reduce(Fr.add));
    return () => group.msm(Array(length).fill(group.generator), scalars).equals(expected);
  }

  const cheap = [
    step('p', (p) => p.add(P)),
    step('q', (q) => q.add(Q)),
    step('x', (x) => x.mul(e)),
    () => state.p.neg().add(state.p).isIdentity(),
    () => G1.fromBytes(encoded).equals(P),
    (i) => Fr.fromBytes(scalar(i)) === BigInt(i) + 2n,
    (i) => Fp.mul(BigInt(i), -1n) === Fp.neg(BigInt(i)),
    (i) => Fr.secret.sub(BigInt(i) + 1n, BigInt(i))[31] === 1,
  ];
  const refused = [
    failing('not-on-curve', (i) => G1.fromAffine({ x: 1n, y: BigInt(i) + 3n })),
    failing('length', (i) => G2.fromBytes(new Uint8Array(600 + (i % 100)))),
    failing('range', () => Fr.fromBytes(tooLarge)),
    failing('range', () => signer.publicKey(tooLarge)),
    failing('argument', () => G1.msm([P, Q], [1n, 2n])),
    failing('encoding', (i) => GT.fromHex(`${i}?`)),
    failing('limit', () => Fr.hash(encoded, { dst: 'a tag', count: 2 ** 32 })),
  ];
  const expensive = [
    (i) => pairing(P.mul(scalar(i)), Q.prepare()).equals(e.pow(scalar(i))),
    () => pairingCheck(Array.from({ length: 34 }, (_, j) => [j % 2 ? P : P.neg(), Q])),
    msm(G1, 64),
    msm(G2, 20),
    (i) =>
      state.q
        .precompute()
        .mul(scalar(i))
        .equals(state.q.mul(scalar(i))),
    () => GT.fromBytesBatch([state.x.toBytes({ compressed: true })])[0].equals(state.x),
    (i) => !G1.hashToCurve(scalar(i), { dst: `tag ${i}` }).isIdentity(),
    (i) => {
      const item = { publicKey: signer.publicKey(scalar(i)), signature: signer.sign(scalar(i), scalar(i)) };
      return `${signer.findInvalid([scalar(i), encoded].map((message) => ({ ...item, message })))}` === '1';
    },
    (i) => Fr.fromBytes(cipher.decrypt(cipher.extract(scalar(i), 'a name'), sealed(i))) === BigInt(i) + 2n,
    (i) => groth16(curve, keyText).verify(proof, [1]) && !verifier.verify(proof, [i + 2]),
    (i) => G1.fromBytes(evm.run(7, Buffer.concat([encoded, scalar(i)])), { format: 'evm' }).equals(P.mul(scalar(i))),
    failing('decryption', (i) => cipher.decrypt(cipher.extract(scalar(i), 'another name'), sealed(i))),
    failing('range', () => G1.fromBytesBatch([...Array(200).fill(encoded), new Uint8Array(64).fill(0x3f)])),
    failing('length', () =>
      verifier.verifyBatch([
        { proof, inputs: [1] },
        { proof, inputs: [] },
      ]),
    ),
  ];

  /** One in 23 is refused, and one in 4,001 is expensive. */
  function operation(i) {
    if (i % 4001 === 0) return expensive[(i / 4001) % expensive.length];
    return i % 23 === 0 ? refused[(i / 23) % refused.length] : cheap[i % cheap.length];
  }

  /** Gives the numbers of the operations that went wrong. */
  function run(start, end) {
    const wrong = [];
    for (let i = start; i < end; i++) if (!operation(i)(i)) wrong.push(i);
    return wrong;
  }
  return { state, run };
}

const [WARM_UP, MEASURED] = [120_000, 1_000_000];
const backends = [BACKENDS.find((name) => name !== 'native'), BACKENDS.find((name) => name === 'native')];

test.each(backends.filter(Boolean))('a million mixed operations on %s leave memory flat', async (backend) => {
  const curve = on(backend, 'bn254');
  const memory = backend === 'native' ? undefined : load(() => curve)[1].memory;
  const { state, run } = workload(curve);
  expect(run(0, WARM_UP)).toEqual([]);
  const [before, wasmBytes] = [await usage(), memory?.buffer.byteLength];
  expect(run(WARM_UP, WARM_UP + MEASURED)).toEqual([]);
  const after = await usage();

  if (memory) expect(memory.buffer.byteLength).toBe(wasmBytes);
  // The heap gains compiled code. One pointer kept by each operation would be 8 MB.
  expect(after.heap - before.heap).toBeLessThan(1.5);
  expect(after.buffers - before.buffers).toBeLessThan(0.1);
  expect(after.resident - before.resident).toBeLessThan(24);

  const { G1, G2, GT, pairing } = curve;
  const { p, q, x } = state.steps;
  expectSame(state.p, G1.generator.mul(p));
  expectSame(state.q, G2.generator.mul(q));
  expectSame(pairing(state.p, state.q).mul(state.x), GT.generator.pow(p * q + x));
});

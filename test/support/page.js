// What test/pages/browser.test.js runs in a page.
import { bls12_381, bn254, bn256, fp254bnb } from 'optate';
import { bls } from 'optate/bls';
import * as bulk from 'optate/bulk';
import * as lite from 'optate/lite';
import { createPool } from 'optate/pool';
import { prover } from 'optate/prover';

const failure = (promise) =>
  promise.then(
    () => null,
    ({ code, message }) => ({ code, message }),
  );

function runs(backend, curve = bn254) {
  try {
    return curve.withBackend(backend);
  } catch {
    return false;
  }
}

const scenarios = {
  curves: () => ({
    chosen: bn254.backend,
    lite: ['relaxed', 'wide', 'simd128'].filter((backend) => runs(backend, lite.bn254)),
    pairings: Object.fromEntries(
      ['relaxed', 'wide', 'simd128']
        .filter((backend) => runs(backend))
        .map((backend) => [
          backend,
          [bls12_381, bn254, bn256, fp254bnb].map((curve) => {
            const { G1, G2, pairing } = curve.withBackend(backend);
            const hashed = G2.hashToCurve(Uint8Array.of(1), { dst: 'tag' });
            return pairing(G1.generator.mul(-3n), G2.fromBytes(hashed.toBytes())).toHex();
          }),
        ]),
    ),
  }),

  async pool() {
    const workers = [];
    globalThis.Worker = new Proxy(Worker, { construct: (Type, args) => workers[workers.push(new Type(...args)) - 1] });
    const [pool, options] = [createPool(bn254, { workers: 2 }), { keys: 'G1', variant: 'pop' }];
    const [scheme, message] = [bls(bn254, options), Uint8Array.of(1)];
    const secretKey = scheme.keygen();
    const item = { publicKey: scheme.publicKey(secretKey), message, signature: scheme.sign(secretKey, message) };
    const pairs = Array(2000).fill([bn254.G1.generator, bn254.G2.generator]);

    let [ticks, reports] = [0, 0];
    const timer = setInterval(() => ticks++);
    const product = await pool.pairingProduct(pairs, { onProgress: () => reports++ });
    clearInterval(timer);
    // A task that it does not understand makes a worker throw, and die.
    const death = await failure(pool.pairingCheck(pairs, { onProgress: () => workers[0].postMessage(null) }));
    const invalid = await pool.bls(options).findInvalid([item, { ...item, message: new Uint8Array() }, item]);
    const sum = await pool.G1.msm([bn254.G1.generator, bn254.G1.generator], [2n, 3n]);
    return { isolated: crossOriginIsolated, product, ticks, reports, death, invalid, sum };
  },

  async prover() {
    const signals = await (await fetch('/files/signals')).json();
    const files = () => ({ key: fetch('/files/zkey'), circuit: fetch('/files/wasm') });
    const { prove, verificationKey } = await prover(bulk.bn254, { ...files(), workers: 3 });
    let ticks = 0;
    const timer = setInterval(() => ticks++);
    const first = await prove(signals);
    clearInterval(timer);
    const controller = new AbortController();
    const aborted = await failure(prove(signals, { signal: controller.signal, onProgress: () => controller.abort() }));
    const here = await prover(bulk.bn254, { ...files(), workers: 0 });
    const results = [first, await prove(signals), await here.prove(signals)];
    return { isolated: crossOriginIsolated, ticks, aborted, verificationKey, results };
  },

  refusedProver: () => failure(prover(bulk.bn254, { key: fetch('/files/zkey') })),

  refusedWorker: () => failure(createPool(bn254).G1.msm([bn254.G1.generator], [1n])),
};

export default (name) => scenarios[name]();

// A page's first proof, for cold.mjs. It fetches the circuit and the key from the runner.

/** A new browser is busy with its own start for a while. */
const SETTLING_MS = 2000;

/** @type {Record<string, (wasm: string, zkey: string, signals: object) => Promise<object>>} */
const PROVERS = {
  async optate(wasm, zkey, signals) {
    const [{ bn254 }, { prover }] = await Promise.all([import('optate/bulk'), import('optate/prover')]);
    const { prove } = await prover(bn254, { key: fetch(zkey), circuit: fetch(wasm) });
    return prove(signals);
  },
  async snarkjs(wasm, zkey, signals) {
    const { groth16 } = await import('snarkjs');
    return groth16.fullProve(signals, wasm, zkey);
  },
};

/** @type {(job: { library: string, signals: object }) => Promise<{ result: object, milliseconds: number }>} */
export default async function firstProof({ library, signals }) {
  await new Promise((resolve) => setTimeout(resolve, SETTLING_MS));
  const start = performance.now();
  const result = await PROVERS[library]('/files/wasm', '/files/zkey', signals);
  return { result, milliseconds: performance.now() - start };
}

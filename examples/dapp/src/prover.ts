// Makes a Groth16 proof from circom's files. Nothing here touches the page.
import { bls12_381, bn254, OptateError } from 'optate/bulk';
import { type CallOptions, type Prover, prover } from 'optate/prover';

/** Loads a key and its circuit, on whichever curve they are. Each file is read as a stream. */
export async function loadProver(key: Blob, circuit: Blob, options: CallOptions): Promise<Prover> {
  try {
    return await prover(bn254, { key, circuit, ...options });
  } catch (error) {
    const isOtherCurve = error instanceof OptateError && error.code === 'curve-mismatch';
    if (!isOtherCurve || error.argument !== 'prover: key') throw error;
    return prover(bls12_381, { key, circuit, ...options });
  }
}

/** The three files that snarkjs would write. */
export async function proveAsFiles(loaded: Prover, signals: string, options: CallOptions): Promise<File[]> {
  const { proof, inputs } = await loaded.prove(JSON.parse(signals), options);
  const contents = { verification_key: loaded.verificationKey, proof, public: inputs };
  return Object.entries(contents).map(([name, json]) => new File([JSON.stringify(json)], `${name}.json (made here)`));
}

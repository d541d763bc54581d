/** `optate/compat/snarkjs`: the interface of snarkjs, as far as it makes and verifies Groth16 proofs. */
import type { SnarkjsVerificationKey } from '../../prover/types.js';
import { calculate, exportVerificationKey, fullProve, prove } from './prove.js';
import type { CircuitSignals, Groth16Proof, Logger, ProofAndSignals, ProvingOptions, ZKArtifact } from './types.js';
import { restOfWtns, restOfZKey } from './unsupported.js';
import { exportSolidityCallData, verify } from './verify.js';

export { configure } from './settings.js';
export type * from './types.js';
export { curves, fflonk, plonk, powersOfTau, r1cs } from './unsupported.js';

/** Groth16 proofs. A key or a circuit that was used stays ready, and nothing keeps the process alive. */
export const groth16: {
  /** Runs the circuit on the input, and proves the result. The logger and the options for the witness are ignored. */
  fullProve(
    input: CircuitSignals,
    wasm: ZKArtifact,
    zkey: ZKArtifact,
    logger?: unknown,
    witnessOptions?: unknown,
    options?: ProvingOptions,
  ): Promise<ProofAndSignals>;
  /** Proves a witness. One that does not satisfy the key is refused. The logger is ignored. */
  prove(zkey: ZKArtifact, wtns: ZKArtifact, logger?: unknown, options?: ProvingOptions): Promise<ProofAndSignals>;
  /** Whether the proof is valid for a parsed verification_key.json. A key that lets anyone forge proofs is refused. */
  verify(
    key: unknown,
    publicSignals: readonly (string | bigint | number)[],
    proof: Pick<Groth16Proof, 'pi_a' | 'pi_b' | 'pi_c'>,
    logger?: Logger | null | false,
  ): Promise<boolean>;
  /** The arguments of a Solidity verifier's `verifyProof`, as text. It does not verify the proof. */
  exportSolidityCallData(
    proof: Pick<Groth16Proof, 'pi_a' | 'pi_b' | 'pi_c'>,
    publicSignals: readonly (string | bigint | number)[],
  ): Promise<string>;
} = { fullProve, prove, verify, exportSolidityCallData };

/** Witnesses. */
export const wtns: typeof restOfWtns & {
  /** Runs the circuit on the input, and writes the witness to a path or to `{type: 'mem'}`. The options are ignored. */
  calculate(input: CircuitSignals, wasm: ZKArtifact, wtns: ZKArtifact, options?: unknown): Promise<void>;
} = /* @__PURE__ */ Object.assign({ calculate }, restOfWtns);

/** Proving keys. */
export const zKey: typeof restOfZKey & {
  /** The verification_key.json of a Groth16 key. The logger is ignored. */
  exportVerificationKey(zkey: ZKArtifact, logger?: unknown): Promise<SnarkjsVerificationKey<'bn128' | 'bls12381'>>;
} = /* @__PURE__ */ Object.assign({ exportVerificationKey }, restOfZKey);

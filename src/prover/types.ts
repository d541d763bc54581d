/** The public types of `optate/prover`. */
import type { CallOptions } from '../plan.js';
import type { SnarkjsProof } from '../protocols/groth16/types.js';

/** The curves that circom's keys are on. */
export type ProverCurveName = 'bn254' | 'bls12_381';

/** snarkjs's name for each curve. */
export type SnarkjsName<N extends ProverCurveName> = N extends 'bn254' ? 'bn128' : 'bls12381';

/**
 * A file's bytes, or what gives them: a `Blob` or `File`, a `Response`, a web stream, or a stream of Node's. A call that is
 * given a stream reads it to its end, or cancels it.
 */
export type FileSource =
  | Uint8Array
  | ArrayBuffer
  | { stream(): { getReader(): unknown } }
  | { readonly ok: boolean; readonly body: { getReader(): unknown } | null }
  | { getReader(): unknown }
  | AsyncIterable<Uint8Array>;

/** The value of an input: an integer, a string of one in decimal or with `0x`, an array, or the fields of a bus. */
export type SignalValue = bigint | number | string | boolean | readonly SignalValue[] | Signals;

/** A circuit's inputs by name, as in input.json. Values are taken modulo r. */
export interface Signals {
  /** The value of the input, or of the field, with this name. */
  readonly [name: string]: SignalValue;
}

/** The options of `prover`. `onProgress` counts the key's bytes. */
export interface ProverOptions extends CallOptions {
  /** The `.zkey`. Bytes must not change until the prover is ready. */
  readonly key: FileSource | PromiseLike<FileSource>;
  /** circom's `.wasm`, or that compiled as a `WebAssembly.Module`. Only `prove` and `witness` need it. */
  readonly circuit?: FileSource | PromiseLike<FileSource> | object | undefined;
  /** The most workers that share the key, up to 256. By default, one for each processor. With 0, this thread does the work. */
  readonly workers?: number | undefined;
}

/** The options of a call that runs the circuit. */
export interface WitnessOptions extends CallOptions {
  /** Gets each line that the circuit's `log` has written, once the circuit has ended or failed. */
  readonly onLog?: ((line: string) => void) | undefined;
}

/** A key as in snarkjs's verification_key.json. Its points are written as a proof's are. */
export interface SnarkjsVerificationKey<Name extends 'bn128' | 'bls12381' = 'bn128'> {
  /** The proof system. */
  protocol: 'groth16';
  /** snarkjs's name for the curve. */
  curve: Name;
  /** How many public inputs a proof has. */
  nPublic: number;
  /** α, in G1. */
  vk_alpha_1: string[];
  /** β, in G2. */
  vk_beta_2: string[][];
  /** γ, in G2. */
  vk_gamma_2: string[][];
  /** δ, in G2. */
  vk_delta_2: string[][];
  /** e(α, β). */
  vk_alphabeta_12: string[][][];
  /** A point for the constant, and one for each public input. */
  IC: string[][];
}

/** A proof that has been verified, and what it proves. */
export interface ProofAndInputs<N extends ProverCurveName = ProverCurveName> {
  /** As in snarkjs's proof.json. */
  proof: SnarkjsProof<SnarkjsName<N>>;
  /** The circuit's outputs and then its public inputs, in decimal, as in snarkjs's public.json. */
  inputs: string[];
}

/**
 * One loaded key. Calls run one after another, in the order that they were made. Their time depends on the witness.
 * You can destructure it: no member uses `this`.
 */
export interface Prover<N extends ProverCurveName = ProverCurveName> {
  /** The key that verifies its proofs. */
  readonly verificationKey: SnarkjsVerificationKey<SnarkjsName<N>>;
  /** Runs the circuit on these inputs, and proves the result. */
  prove(signals: Signals, options?: WitnessOptions): Promise<ProofAndInputs<N>>;
  /** Proves the witness in a `.wtns` file. */
  proveWitness(wtns: FileSource | PromiseLike<FileSource>, options?: CallOptions): Promise<ProofAndInputs<N>>;
  /** Runs the circuit on these inputs, and gives the bytes of a `.wtns` file. They are as secret as the inputs. */
  witness(signals: Signals, options?: WitnessOptions): Promise<Uint8Array<ArrayBuffer>>;
  /** Frees the workers and the key, and rejects the calls that are not finished and any later ones. */
  close(): void;
}

/** The public types of `optate/compat/snarkjs`. Where `@types/snarkjs` has the same type, it has the same name. */
import type { Signals, SignalValue } from '../../prover/types.js';

/** An integer in decimal, or in hex with `0x`. */
export type NumericString = string;

/** The value of an input. */
export type SignalValueType = SignalValue;

/** A circuit's inputs by name, as in input.json. */
export type CircuitSignals = Signals;

/** The circuit's outputs and then its public inputs, as in public.json. */
export type PublicSignals = NumericString[];

/** A file in memory. */
export interface MemoryFile {
  /** `'mem'`, or `'bigMem'` for a file in pages. */
  type: string;
  /** Its bytes, or its pages. `wtns.calculate` sets this in the file that it writes. */
  data?: Uint8Array | Uint8Array[];
}

/** A file on disk. */
export interface NamedFile {
  /** Marks it as one. */
  type: 'file';
  /** Its path. */
  fileName: string;
}

/** A file. A string is a URL in a page. Where there is a file system it is a path, unless it starts with a URL's scheme. */
export type ZKArtifact = string | { readonly href: string } | Uint8Array | ArrayBuffer | MemoryFile | NamedFile;

/** A proof, as in proof.json. */
export interface Groth16Proof {
  /** The point A. */
  pi_a: NumericString[];
  /** The point B. */
  pi_b: NumericString[][];
  /** The point C. */
  pi_c: NumericString[];
  /** `'groth16'`. */
  protocol: string;
  /** `'bn128'` or `'bls12381'`. */
  curve: string;
}

/** A proof, and what it proves. */
export interface ProofAndSignals {
  /** As in proof.json. */
  proof: Groth16Proof;
  /** As in public.json. */
  publicSignals: PublicSignals;
}

/** Gets the verdict of `groth16.verify` in words. */
export interface Logger {
  /** Is told of a valid proof. */
  info(message: string): void;
  /** Is told why a proof is not valid. */
  error(message: string): void;
}

/** snarkjs's options for proving. */
export interface ProvingOptions {
  /** Does all the work on the caller's thread. */
  readonly singleThread?: boolean | undefined;
}

/** The options of `configure`. One that is left out stays as it was. */
export interface Configuration {
  /** Lets `groth16.verify` take a key for which anyone can forge proofs, such as one from an unfinished setup. For tests only. */
  readonly allowUnsafeKey?: boolean | undefined;
  /** The most workers that share a key, from 0 to 256. At first there is one for each processor. */
  readonly workers?: number | undefined;
}

/** A function of snarkjs that optate lacks. It rejects with the code `unsupported`. */
export type Unsupported = (...args: unknown[]) => Promise<never>;

/** The public types of `optate/groth16`. */

/** A key or a proof: parsed JSON, its text, or a file's bytes, which may be a `.zkey`; with a binary `format`, those bytes or their hex. */
export type Groth16Document = object | string | Uint8Array;

/** Public inputs: a list, `null` for none, or a document that holds them. */
export type Groth16Inputs = readonly (bigint | number | string | Uint8Array)[] | Groth16Document | null;

/** How to read a key. */
export interface Groth16Options {
  /** Which library wrote the key, proofs and inputs, if they are binary. JSON is recognised by its fields. */
  readonly format?: 'snarkjs' | 'gnark' | 'arkworks' | undefined;
  /** Accepts a key for which anyone can forge proofs, as one from an unfinished setup. For tests only. */
  readonly allowUnsafeKey?: boolean | undefined;
}

/** A word of 32 bytes. */
export type Word = `0x${string}`;

/**
 * The arguments of snarkjs's Solidity verifier: a, b, c and the inputs. Each pair in b has its imaginary half first, as
 * the pairing precompile wants.
 */
export type Calldata = [[Word, Word], [[Word, Word], [Word, Word]], [Word, Word], Word[]];

/** A tuple of `N` words, as viem types `uint256[N]`. It is an array if `N` is not a literal. */
type Words<N extends number, Found extends bigint[] = []> = number extends N
  ? bigint[]
  : Found['length'] extends N
    ? Found
    : Words<N, [...Found, bigint]>;

/** The arguments that hold a proof, for each type that a contract gives it. */
export interface CalldataProofs {
  /** `uint[2] a, uint[2][2] b, uint[2] c`, as in snarkjs's contracts. */
  points: [Words<2>, [Words<2>, Words<2>], Words<2>];
  /** As in gnark's contracts before version 0.15, and in Semaphore's. */
  'uint256[8]': [Words<8>];
  /** As in gnark's contracts since version 0.15. */
  bytes: [`0x${string}`];
}

/** Which contract calldata is for. */
export interface CalldataOptions<Type extends keyof CalldataProofs = keyof CalldataProofs, N extends number = number> {
  /** The type of the proof in the contract's `verifyProof`. */
  readonly proofType: Type;
  /** The length of the contract's array of inputs. It is checked, and gives the result the type that viem asks for. */
  readonly inputCount?: N | undefined;
}

/** A proof as snarkjs writes it. */
export interface SnarkjsProof<Name extends 'bn128' | 'bls12381' = 'bn128'> {
  /** The point A, in decimal projective coordinates. */
  pi_a: string[];
  /** The point B, with the real half of each coordinate first. */
  pi_b: string[][];
  /** The point C, in decimal projective coordinates. */
  pi_c: string[];
  /** The proof system. */
  protocol: 'groth16';
  /** snarkjs's name for the curve. `'bn128'` is BN254. */
  curve: Name;
}

/**
 * One prepared key. Malformed input throws, and a well-formed wrong proof gives false.
 * You can destructure it: no member uses `this`.
 */
export interface Groth16 {
  /** How many public inputs a proof has. */
  readonly inputCount: number;
  /** Whether the proof is valid for the inputs in its own file, such as `{proof, publicSignals}`. Check those yourself. */
  verify(proof: Groth16Document): boolean;
  /** Whether the proof is valid for these inputs. False if its own file states others. */
  verify(proof: Groth16Document, inputs: Groth16Inputs): boolean;
  /** Whether there are items and all are valid. Each is as `fullProve` gives it, or has a proof that holds its inputs. */
  verifyBatch(items: readonly { readonly proof: Groth16Document; readonly publicSignals?: Groth16Inputs }[]): boolean;
  /** Whether there are items and all are valid, faster than one by one. */
  verifyBatch(items: readonly { readonly proof: Groth16Document; readonly inputs: Groth16Inputs }[]): boolean;
  /** The arguments for a Solidity verifier on bn254, as viem and ethers take them. It does not verify the proof. */
  toCalldata<Type extends keyof CalldataProofs, N extends number = number>(
    proof: Groth16Document,
    inputs: Groth16Inputs | undefined,
    options: CalldataOptions<Type, N>,
  ): [...CalldataProofs[Type], Words<NoInfer<N>>];
  /** The arguments for snarkjs's Solidity verifier, in hex as snarkjs prints them. It does not verify the proof. */
  toCalldata(proof: Groth16Document, inputs: Groth16Inputs): Calldata;
  /**
   * The proof and inputs in a Solidity verifier's arguments, whatever the proof's type: an array, the text that snarkjs
   * prints, or the ABI encoding.
   */
  fromCalldata(calldata: readonly unknown[] | string | Uint8Array): { proof: SnarkjsProof; inputs: bigint[] };
}

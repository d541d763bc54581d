// Verifies a Groth16 proof. Nothing here touches the page.
import { OptateError } from 'optate';
import { bls12_381 } from 'optate/bls12-381';
import { bn254 } from 'optate/bn254';
import { type Groth16, groth16 } from 'optate/groth16';
import { fault, type Verdict } from './verdict';

function prepare(key: string): { curve: 'BN254' | 'BLS12-381'; verifier: Groth16 } {
  try {
    return { curve: 'BN254', verifier: groth16(bn254, key) };
  } catch (error) {
    if (!(error instanceof OptateError && error.code === 'curve-mismatch')) throw error;
    return { curve: 'BLS12-381', verifier: groth16(bls12_381, key) };
  }
}

function verify(key: string, proof: string, inputs: string): Verdict {
  const { curve, verifier } = prepare(key);
  const facts = [
    ['Curve', curve],
    ['Public inputs', `${verifier.inputCount}`],
  ] as const;
  if (!verifier.verify(proof, inputs)) {
    const detail = 'All three are well formed, but the proof is not one for this key and these inputs.';
    return { kind: 'invalid', title: 'Invalid proof', detail, facts };
  }
  const detail = 'The proof holds for this key and these inputs.';
  const valid: Verdict = { kind: 'valid', title: 'Valid proof', detail, facts };
  if (curve !== 'BN254') return { ...valid, detail: `${detail} Solidity calldata is only for BN254.` };
  // The four arguments of verifyProof, without brackets around them, as snarkjs prints them.
  return { ...valid, output: JSON.stringify(verifier.toCalldata(proof, inputs)).slice(1, -1) };
}

/** optate gets the texts unparsed: `JSON.parse` would round a bare integer, and hide a repeated field. */
export function checkProof(key: string, proof: string, inputs: string): Verdict {
  try {
    return verify(key, proof, inputs);
  } catch (error) {
    const argument = (error as Error).message.match(/^verify: (proof|inputs)/)?.[1] as 'proof' | 'inputs' | undefined;
    const verdict = fault(error, argument ?? 'key');
    // Two messages point to options that this page does not offer.
    const detail = verdict.detail
      .replace(/ To use it in tests.*/, '')
      .replace(/, or else the format.*/, ', got other text');
    return { ...verdict, detail };
  }
}

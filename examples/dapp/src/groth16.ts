// Verifies a Groth16 proof. Nothing here touches the page.

import { bls12_381, bn254, OptateError } from 'optate/bulk';
import { type Groth16, groth16 } from 'optate/groth16';
import { fault, fieldOf, type Role, type Verdict } from './verdict';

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
  const hasOwnInputs = inputs.trim() === '';
  if (!(hasOwnInputs ? verifier.verify(proof) : verifier.verify(proof, inputs))) {
    const detail = 'The files are well formed, but the proof is not one for this key and these inputs.';
    return { kind: 'invalid', title: 'Invalid proof', detail, facts };
  }
  const detail = `The proof holds for this key and ${hasOwnInputs ? 'the inputs in its own file' : 'these inputs'}.`;
  const valid: Verdict = { kind: 'valid', title: 'Valid proof', detail, facts };
  if (curve !== 'BN254') return { ...valid, detail: `${detail} Solidity calldata is only for BN254.` };
  // The four arguments of verifyProof, without brackets around them, as snarkjs prints them.
  const calldata = verifier.toCalldata(proof, hasOwnInputs ? undefined : inputs, { proofType: 'points' });
  const inHex = (_: string, word: unknown): unknown =>
    typeof word === 'bigint' ? `0x${word.toString(16).padStart(64, '0')}` : word;
  return { ...valid, output: JSON.stringify(calldata, inHex).slice(1, -1) };
}

/** A proof's file may hold its inputs, as that of `fullProve`, ZoKrates or Semaphore does. */
export function spareOfProof(_key: string, proof: string): Role | undefined {
  return /"(publicSignals|inputs|pub_signals|merkleTreeRoot)"\s*:/.test(proof) ? 'inputs' : undefined;
}

/** optate gets the texts unparsed: `JSON.parse` would round a bare integer, and hide a repeated field. */
export function checkProof(key: string, proof: string, inputs: string): Verdict {
  try {
    return verify(key, proof, inputs);
  } catch (error) {
    const field = error instanceof OptateError ? fieldOf(error) : undefined;
    const role = (['proof', 'inputs'] as const).find((name) => field?.startsWith(name));
    return fault(error, role ?? 'key');
  }
}

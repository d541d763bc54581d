import mcl from 'mcl-wasm';

const CURVES = { bls12_381: mcl.BLS12_381, bn254: mcl.BN_SNARK1, fp254bnb: mcl.BN254 };

/** mcl with its subgroup checks on, or undefined if it lacks the curve. It holds one curve at a time. */
export async function mclOn({ name }) {
  if (!(name in CURVES)) return undefined;
  await mcl.init(CURVES[name]);
  mcl.verifyOrderG1(name === 'bls12_381');
  mcl.verifyOrderG2(true);
  return mcl;
}

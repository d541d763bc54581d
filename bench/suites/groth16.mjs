// Groth16 on BN254 from snarkjs's JSON, with three public inputs. snarkjs has no prepared keys.
import { bn254 } from 'optate/bn254';
import { groth16 } from 'optate/groth16';
import { simulate, snarkjsJson } from '../../test/support/groth16.js';
import { mustBeTrue } from '../measure.mjs';
import { backends } from '../peers/optate.mjs';

/** @type {(lineup: import('../lineup.mjs').Lineup) => Promise<import('../measure.mjs').Case[]>} */
export async function groth16Cases(lineup) {
  const [snarkjs] = await lineup.peers({ snarkjs: () => import('snarkjs') });
  const { key, prove } = simulate(bn254, 3);
  const values = Array.from({ length: 3 }, bn254.Fr.random);
  const [vk, inputs, proof] = [snarkjsJson.key(key), snarkjsJson.inputs(values), snarkjsJson.proof(prove(values))];
  const batch = Array.from({ length: 100 }, () => ({ proof: snarkjsJson.proof(prove(values)), inputs }));

  const row = (name, ours, theirs) => ({
    name,
    contenders: () => [
      ...backends(bn254).map((curve) => ({ name: `optate ${curve.backend}`, run: ours(curve), read: mustBeTrue })),
      ...(snarkjs ? [{ name: snarkjs.name, run: theirs, read: mustBeTrue, isAsync: true }] : []),
    ],
  });
  const theirs = () => snarkjs.groth16.verify(vk, inputs, proof);

  return [
    row('verify, warm', (curve) => groth16(curve, vk).verify.bind(null, proof, inputs), theirs),
    row('prepare the key and verify', (curve) => () => groth16(curve, vk).verify(proof, inputs), theirs),
    row(
      'verify 100 proofs',
      (curve) => groth16(curve, vk).verifyBatch.bind(null, batch),
      async () =>
        (await Promise.all(batch.map((item) => snarkjs.groth16.verify(vk, item.inputs, item.proof)))).every(Boolean),
    ),
  ];
}

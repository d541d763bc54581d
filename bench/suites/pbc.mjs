// The rows of the other curves, on one of PBC's. No package computes these, so mcl-wasm gives only the scale.
import { bls12_381 } from 'optate/bls12-381';
import { pbc } from 'optate/pbc';
import { optateBackends } from '../peers/optate.mjs';
import { operationCases } from './curve.mjs';
import { PARAMETERS } from './pbc-parameters.mjs';

/** @type {(name: string, lineup: import('../lineup.mjs').Lineup) => Promise<import('../measure.mjs').Case[]>} */
export async function pbcCases(name, lineup) {
  const curve = pbc(PARAMETERS[name]);
  const [pairing, ...others] = operationCases(curve, optateBackends(curve));
  const peers = await lineup.peers({ 'mcl-wasm': async () => (await import('../peers/mcl.mjs')).mclWasm(bls12_381) });
  const [yardstick] = operationCases(bls12_381, peers);
  return [
    {
      ...pairing,
      note: 'mcl-wasm lacks this curve. Its time is a yardstick on another curve, BLS12-381, and its result is not compared.',
      contenders: () => [
        ...pairing.contenders(),
        ...yardstick.contenders().map((peer) => ({ ...peer, isYardstick: true })),
      ],
    },
    // Making the points for the longest list would take minutes.
    ...others.filter(({ scale }) => !(scale?.size > 4096)),
  ];
}

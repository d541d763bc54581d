// Vectors: MSM and transforms. Every contender's inputs are packed in its own form beforehand.
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { bls12_381, bn254 } from 'optate/bulk';
import { sized } from '../measure.mjs';
import { addon, backends } from '../peers/optate.mjs';
import { randomPointBytes, randomScalars } from './vectors.mjs';

const UNCOMPRESSED = { format: 'gnark', compressed: false };

/**
 * A library's way to run each operation. It takes the inputs as bytes, and gives the timed function and the reader of
 * its result. Points are uncompressed and big-endian, and so are scalars.
 * @typedef {Record<string, (...inputs: Uint8Array[]) => Promise<object> | object>} VectorLibrary
 */

/** @type {(curve: import('optate/bulk').BulkCurve) => VectorLibrary} */
function optateVectors({ backend, Fr, G1 }) {
  const msmOn = (prepare) => (points, scalars) => {
    const bases = prepare(G1.vector(points, UNCOMPRESSED));
    const factors = Fr.vector(scalars);
    return { run: () => bases.msm(factors), read: (point) => point.toAffine().x };
  };
  return {
    name: `optate ${backend}`,
    msm: msmOn((vector) => vector),
    fixedMsm: msmOn((vector) => vector.precompute()),
    fft(scalars) {
      const vector = Fr.vector(scalars);
      // ffjavascript takes 5 on both curves.
      return { run: () => vector.fft({ generator: 5n }), read: (values) => values.toBytes() };
    },
  };
}

/** @type {(name: 'bls12_381' | 'bn254', lineup: import('../lineup.mjs').Lineup) => Promise<import('../measure.mjs').Case[]>} */
export async function bulkCases(name, lineup) {
  const curve = { bls12_381, bn254 }[name];
  const libraries = [
    ...[...backends(curve), ...(globalThis.process ? addon(curve) : [])].map(optateVectors),
    ...(await lineup.peers({
      ffjavascript: async () => (await import('../peers/ffjavascript.mjs')).ffjavascriptVectors(curve),
    })),
  ].filter((library) => lineup.wants(library.name));

  const terms = (length) => [randomPointBytes(curve, length, UNCOMPRESSED), randomScalars(curve, length).toBytes()];
  const row = (series, operation, item, inputsOf) => (length) => ({
    ...sized(series, length, item),
    async contenders() {
      const inputs = inputsOf(length);
      const contenders = [];
      for (const library of libraries) {
        const { read, ...contender } = await library[operation](...inputs);
        const digest = async (result) => bytesToHex(sha256(await read(result)));
        contenders.push({ name: library.name, ...contender, read: operation === 'fft' ? digest : read });
      }
      return contenders;
    },
  });

  return [
    ...[14, 16, 18].map((log) => 2 ** log).map(row('G1 MSM on vectors', 'msm', 'point', terms)),
    row('G1 MSM on fixed bases', 'fixedMsm', 'point', terms)(4096),
    ...[14, 17, 20]
      .map((log) => 2 ** log)
      .map(row('Fr transform', 'fft', 'scalar', (length) => [randomScalars(curve, length).toBytes()])),
  ];
}

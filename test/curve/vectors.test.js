import { expect } from 'vitest';
import { bigEndian, eachCurve, expectSame, hex, utf8, vectorTest } from '../support/index.js';

const fp2 = ([c0, c1]) => ({ c0: BigInt(c0), c1: BigInt(c1) });
const towerHex = (curve, coefficients) => coefficients.map((c) => hex(curve.Fp.toBytes(BigInt(c)))).join('');

const KNOWN = {
  bls12_381: ['ietf-draft', 'kilic'],
  bn254: ['mcl-BN_SNARK1'],
  bn256: ['cloudflare-bn256'],
  fp254bnb: ['mcl-BN254'],
};
const PEERS = {
  bls12_381: { 'bls12-381-gnark': 'gnark', 'bls12-381-arkworks': 'arkworks' },
  bn254: { 'bn254-gnark': 'gnark', 'bn254-arkworks': 'arkworks' },
  bn256: { bn256: 'go' },
  fp254bnb: {},
};
const SUITES = { bls12_381: ['BLS12381', 'SSWU'], bn254: ['BN254', 'SVDW'] };

eachCurve((curve) => {
  const { G1, G2, GT, Fp, pairing } = curve;

  vectorTest('pairing/known_answers.json', (cases) => {
    for (const name of KNOWN[curve.name]) {
      const { P, Q, e } = cases.find((known) => known.name === name);
      const value = pairing(
        G1.fromAffine({ x: BigInt(P[0]), y: BigInt(P[1]) }),
        G2.fromAffine({ x: fp2(Q.x), y: fp2(Q.y) }),
      );
      // The draft gives the first power, and we return the third.
      const expected = GT.fromHex(towerHex(curve, e), { format: 'tower' }).pow(name === 'ietf-draft' ? 3n : 1n);
      expectSame(value, expected);
      if (name !== 'ietf-draft') expect(value.toHex({ format: 'tower' })).toBe(towerHex(curve, e));
    }
  });

  for (const [file, format] of Object.entries(PEERS[curve.name])) {
    vectorTest(`peers/${file}.json`, ({ cases }) => {
      expect(cases).toHaveLength(16);
      for (const { a, b, ...encodings } of cases) {
        const [g1, g2] = [G1.generator.mul(BigInt(a)), G2.generator.mul(BigInt(b))];
        const values = { g1: [G1, g1], g2: [G2, g2], gt: [GT, pairing(g1, g2)] };
        for (const [key, expected] of Object.entries(encodings)) {
          const [group, value] = values[key.slice(0, 2)];
          expect(value.toHex({ format, compressed: key.endsWith('Compressed') }), key).toBe(expected);
          expectSame(group.fromHex(expected, { format }), value);
        }
      }
    });
  }

  for (const name of SUITES[curve.name] ? ['G1', 'G2'] : []) {
    const [prefix, map] = SUITES[curve.name];
    const coordinate = (text) => (name === 'G1' ? BigInt(text) : fp2(text.split(',')));
    for (const [mode, method] of Object.entries({ RO: 'hashToCurve', NU: 'encodeToCurve' })) {
      vectorTest(`rfc9380/${prefix}${name}_XMD_SHA-256_${map}_${mode}.json`, ({ dst, vectors }) => {
        expect(vectors).toHaveLength(5);
        for (const { msg, u, P } of vectors) {
          const point = curve[name][method](utf8(msg), { dst });
          expect(point.toAffine()).toEqual({ x: coordinate(P.x), y: coordinate(P.y) });
          const residues = u.flatMap((element) => element.split(',')).map(BigInt);
          expect(Fp.hash(utf8(msg), { dst, count: residues.length })).toEqual(residues);
          expectSame(curve[name].sum(u.map((element) => curve[name].mapToCurve(coordinate(element)))), point);
        }
      });
    }
  }
});

eachCurve(
  ({ G1, G2, GT, pairing }) => {
    vectorTest('pairing/bls12381_kilic_1000.json', (values) => {
      expect(values).toHaveLength(1000);
      let [P, Q] = [G1.generator, G2.generator];
      for (const expected of values) {
        const value = pairing(P, Q);
        expect(value.toHex({ format: 'gnark' })).toBe(expected);
        expect(GT.fromHex(expected, { format: 'gnark' }).equals(value)).toBe(true);
        [P, Q] = [P.add(G1.generator), Q.add(G2.generator)];
      }
    });

    for (const [name, group] of Object.entries({ g1: G1, g2: G2 })) {
      for (const compressed of [true, false]) {
        vectorTest(`zcash-encoding/${name}_${compressed ? '' : 'un'}compressed_valid_test_vectors.dat`, (file) => {
          const size = file.length / 1000;
          const records = Array.from({ length: 1000 }, (_, i) => file.subarray(i * size, (i + 1) * size));
          let point = group.identity;
          for (const [i, decoded] of group.fromBytesBatch(records).entries()) {
            expect(point.toHex({ compressed })).toBe(hex(records[i]));
            expect(decoded.equals(point)).toBe(true);
            point = point.add(group.generator);
          }
          expectSame(point, group.generator.mul(bigEndian(1000n, 32)));
        });
      }
    }
  },
  ['bls12_381'],
);

eachCurve(
  ({ G1 }) => {
    const check = ({ hashG1 }) => {
      expect(hashG1).toHaveLength(8);
      for (const { msg, dst, g1 } of hashG1) {
        expect(G1.hashToCurve(utf8(msg), { dst, suite: 'cloudflare' }).toHex({ compressed: false })).toBe(g1);
      }
    };
    vectorTest('peers/bn256.json', check, "Cloudflare's HashG1");
  },
  ['bn256'],
);

eachCurve(
  (curve) => {
    vectorTest('peers/fp254bnb-ate-pairing.json', ({ g1, g2, gt }) => {
      expect(curve.G1.generator.toAffine()).toEqual({ x: BigInt(g1.x), y: BigInt(g1.y) });
      expect(curve.G2.generator.toAffine()).toEqual({ x: fp2(g2.x), y: fp2(g2.y) });
      expect(curve.GT.generator.toHex({ format: 'tower' })).toBe(towerHex(curve, gt));
    });
  },
  ['fp254bnb'],
);

// Field, group and pairing operations on one curve, beside the peers that have it.
import { bls12_381, bn254, bn256, fp254bnb } from 'optate';
import { INPUTS, sized } from '../measure.mjs';
import { optateBackends } from '../peers/optate.mjs';

/**
 * A library's own functions, by group. `from` converts one of optate's values, and `to` converts back, and an
 * optional `validate` readies a point for pairings; none of these is timed. A missing function leaves the library
 * out of that row.
 * @typedef {Record<string, any>} Functions
 * @typedef {{ name: string } & Functions} Library
 * @typedef {import('../measure.mjs').Case} Case
 */

/** @type {(length: number, make: (i: number) => any) => any[]} */
const list = (length, make) => Array.from({ length }, (_, i) => make(i));

/** @type {(curveName: string, lineup: import('../lineup.mjs').Lineup) => Promise<Case[]>} */
export async function curveCases(curveName, lineup) {
  const curve = { bls12_381, bn254, bn256, fp254bnb }[curveName];
  const peers = await lineup.peers({
    'mcl-wasm': async () => (await import('../peers/mcl.mjs')).mclWasm(curve),
    ffjavascript: async () => (await import('../peers/ffjavascript.mjs')).ffjavascript(curve),
    noble: async () => (await import('../peers/noble.mjs')).noble(curve),
  });
  return operationCases(curve, [...optateBackends(curve).filter(({ name }) => lineup.wants(name)), ...peers]);
}

/** @type {(curve: import('optate').Curve, libraries: Library[]) => Case[]} */
export function operationCases(curve, libraries) {
  const values = {};

  /** Two lists of random inputs in the library's own form. Sums keep points out of affine form, as in real use. */
  const inputs = (library, group) => {
    const { from, add, sub } = library[group];
    values[group] ??= list(2 * INPUTS, curve[group].random);
    const all = values[group].map(from).map((x, _, [first]) => (/G\d/.test(group) ? sub(add(x, first), first) : x));
    return [all.slice(0, INPUTS), all.slice(INPUTS)];
  };

  /** A list of points in G1, and one in G2. */
  const pairingInputs = (library) =>
    ['G1', 'G2'].map((group) => {
      const [points] = inputs(library, group);
      for (const point of points) library[group].validate?.(point);
      return points;
    });

  /** A row for `operation` of `group`; `bind(f, library)` gives the timed function, whose result is in `result`. */
  const row = (name, [group, operation], result, bind, extra = () => ({})) => ({
    name,
    group: group === 'pairing' ? 'Pairings' : group,
    contenders: () =>
      libraries
        .filter((library) => library[group][operation])
        .map((library) => ({
          name: library.name,
          run: bind(library[group][operation], library),
          read: library[result].to,
          ...extra(library),
        })),
  });
  const unary = (group, operation) =>
    row(`${group} ${operation}`, [group, operation], group, (f, library) => {
      const [a] = inputs(library, group);
      return (i) => f(a[i]);
    });
  const binary = (group, operation, second = group) =>
    row(`${group} ${operation}`, [group, operation], group, (f, library) => {
      const [[a], [, b]] = [inputs(library, group), inputs(library, second)];
      return (i) => f(a[i], b[i]);
    });

  /** @type {(group: string, length: number) => Case} */
  const msm = (group, length) => ({
    ...sized(`${group} MSM`, length, 'point'),
    group,
    contenders() {
      const [points, scalars] = [list(length, curve[group].random), list(length, curve.Fr.random)];
      const bind = (f, library) => f(points.map(library[group].from), scalars.map(library.Fr.from));
      const contenders = row('', [group, 'msm'], group, bind, (library) => ({
        isAsync: library.msmIsAsync,
      })).contenders;
      return contenders().filter(({ name }) => name !== 'noble' || length <= 4096);
    },
  });

  const messages = list(INPUTS, (i) => new Uint8Array(32).fill(i));
  /** @type {(group: string) => Case} */
  const hash = (group) => {
    const hashRow = (extra) => row(`${group} hash`, [group, 'hash'], group, (f) => (i) => f(messages[i]), extra);
    if (['bls12_381', 'pbc'].includes(curve.name)) return hashRow();
    return {
      ...hashRow((library) => ({ read: (point) => library[group].to(point).isIdentity() })),
      note: 'On BN curves mcl-wasm hashes by another method, so the check is only that each result is in the group.',
    };
  };
  const pointRows = (group) => [
    binary(group, 'add'),
    binary(group, 'sub'),
    unary(group, 'neg'),
    binary(group, 'mul', 'Fr'),
    row(`${group} fixed-base mul`, [group, 'mulGenerator'], group, (f, library) => {
      const [scalars] = inputs(library, 'Fr');
      return (i) => f(scalars[i]);
    }),
    hash(group),
    row(`${group} decompress`, [group, 'decompress'], group, (f, library) => {
      const encodings = inputs(library, group)[0].map(library[group].compress);
      return (i) => f(encodings[i]);
    }),
    ...[16, 64, 256, 4096, 65_536].map((length) => msm(group, length)),
  ];

  const onePair = (name, operation, extra) => {
    const bind = (f, library) => {
      const [ps, qs] = pairingInputs(library);
      return (i) => f(ps[i], qs[i]);
    };
    return row(name, ['pairing', operation], 'GT', bind, extra);
  };
  const product = (length) =>
    row(`product of ${length} pairings`, ['pairing', 'product'], 'GT', (f, library) => {
      const [ps, qs] = pairingInputs(library);
      const pairs = list(length, (i) => [ps[i % ps.length], qs[i % (qs.length - 1)]]);
      return () => f(pairs);
    });

  return [
    onePair('pairing', 'full'),
    onePair('Miller loop', 'miller', ({ GT, pairing }) => ({
      read: (f) => GT.to(pairing.finalExponentiation(f)),
    })),
    row('final exponentiation', ['pairing', 'finalExponentiation'], 'GT', (f, library) => {
      const [ps, qs] = pairingInputs(library);
      const loops = ps.map((p, i) => library.pairing.miller(p, qs[i]));
      return (i) => f(loops[i]);
    }),
    ...[2, 4, 100].map(product),
    ...['add', 'sub', 'mul', 'div'].map((operation) => binary('Fr', operation)),
    ...['neg', 'inv'].map((operation) => unary('Fr', operation)),
    ...['G1', 'G2'].flatMap(pointRows),
    binary('GT', 'mul'),
    binary('GT', 'div'),
    unary('GT', 'inv'),
    binary('GT', 'pow', 'Fr'),
  ];
}

// Tells which curves a minified bundle holds.
import { createRequire } from 'node:module';

const load = createRequire(new URL('../../../package.json', import.meta.url));
const { bls12_381, bn254, bn256, fp254bnb } = load('optate');

function marksOf({ name, Fp, Fr }) {
  const { binaries } = load(`./dist/browser/binaries/${name.replace('_', '-')}.js`);
  const constants = [Fp.order, Fr.order].flatMap((order) => [order.toString(16), `${order}`]);
  return { name, constants, binaries: [binaries.text.slice(5000, 5040)] };
}

const marks = [bls12_381, bn254, bn256, fp254bnb].map(marksOf);

/** The names of the curves whose constants are in the text, and of those whose binaries are. */
export function curvesIn(text) {
  const holding = (kind) =>
    marks.filter((mark) => mark[kind].some((part) => text.includes(part))).map(({ name }) => name);
  return { constants: holding('constants'), binaries: holding('binaries') };
}

export const only = (name) => ({ constants: [name], binaries: [name] });

// The curves of a PBC parameter file, in slow affine arithmetic on bigints.

export const valuesOf = (text) =>
  Object.fromEntries([...text.matchAll(/^(\w+) (-?\d+)$/gm)].map(([, key, value]) => [key, BigInt(value)]));

export function plainCurve(text, group) {
  const { q, n, a: given = 0n, nqr, beta, coeff0, coeff1, coeff2 } = valuesOf(text);
  const isTypeA = text.includes('type a');
  const modulus = group === 'G1' ? [0n] : nqr ? [coeff0, coeff1, coeff2] : [-beta, 0n];
  const degree = modulus.length;
  const element = (values) => modulus.map((_, i) => (((values[i] ?? 0n) % q) + q) % q);
  const sub = (x, y) => element(x.map((c, i) => c - y[i]));
  function mul(x, y) {
    const product = Array(2 * degree).fill(0n);
    for (const [i, c] of x.entries()) for (const [j, d] of y.entries()) product[i + j] += c * d;
    for (let i = 2 * degree - 1; i >= degree; i--)
      for (const [j, c] of modulus.entries()) product[i - degree + j] -= c * product[i];
    return element(product);
  }
  const repeat = (x, k, op) =>
    [...k.toString(2).slice(1)].reduce((y, bit) => (bit === '1' ? op(op(y, y), x) : op(y, y)), x);
  const div = (x, y) => mul(x, repeat(y, q ** BigInt(degree) - 2n, mul));
  const coordinate = (values) =>
    degree === 1 ? values[0] : Object.fromEntries(element(values).map((c, i) => [`c${i}`, c]));
  const read = (value) => (degree === 1 ? [value] : Object.values(value));
  const minusA = element([isTypeA ? -1n : degree === 3 ? -given * nqr ** 2n : -given]);

  function add(P, Q) {
    if (!P || !Q) return P ?? Q;
    const [x1, y1, x2, y2] = [P.x, P.y, Q.x, Q.y].map(read);
    if (`${x1}` === `${x2}` && `${y1}` === `${sub(element([]), y2)}`) return null;
    const slope =
      `${x1}` === `${x2}` ? div(sub(mul([3n], mul(x1, x1)), minusA), mul([2n], y1)) : div(sub(y2, y1), sub(x2, x1));
    const x = sub(sub(mul(slope, slope), x1), x2);
    return { x: coordinate(x), y: coordinate(sub(mul(slope, sub(x1, x)), y1)) };
  }

  const trace = q + 1n - (n ?? 0n);
  return {
    degree,
    coordinate,
    add,
    times: (P, k) => repeat(P, k, add),
    order: q ** 3n + 1n + trace ** 3n - 3n * q * trace,
  };
}

// Writes a .zkey from secrets that are known, which no real key may have. It runs in browsers too.
//
// A system is { variableCount, inputCount, constraintCount, entries }. `entries()` yields the entries of its three
// matrices as [matrix, row, variable, coefficient].

/** Little-endian bytes, one field after another. */
class Writer {
  #at = 0;

  constructor(length) {
    this.bytes = new Uint8Array(length);
    this.view = new DataView(this.bytes.buffer);
  }

  words(...values) {
    for (const value of values) {
      this.view.setUint32(this.#at, value, true);
      this.#at += 4;
    }
    return this;
  }

  integer(value, width = 32) {
    for (let rest = value, end = this.#at + width; this.#at < end; this.#at += 8, rest >>= 64n)
      this.view.setBigUint64(this.#at, rest, true);
    return this;
  }

  append(bytes) {
    this.bytes.set(bytes, this.#at);
    this.#at += bytes.length;
    return this;
  }
}

/** A file of `[id, bytes]` sections. */
export function container(kind, sections, version = kind === 'wtns' ? 2 : 1) {
  const file = new Writer(sections.reduce((length, [, bytes]) => length + 12 + bytes.length, 12));
  file.append(new TextEncoder().encode(kind)).words(version, sections.length);
  for (const [id, bytes] of sections) file.words(id).integer(BigInt(bytes.length), 8).append(bytes);
  return file.bytes;
}

/** Undoes `container`, with views of the file. */
export function sectionsOf(file) {
  const view = new DataView(file.buffer, file.byteOffset);
  const sections = [];
  for (let at = 12; at < file.length; ) {
    const end = at + 12 + Number(view.getBigUint64(at + 4, true));
    sections.push([view.getUint32(at, true), file.subarray(at + 12, end)]);
    at = end;
  }
  return sections;
}

export function writeWitness({ Fr }, values) {
  const body = new Writer(32 * values.length);
  for (const value of values) body.integer(value);
  return container('wtns', [
    [1, new Writer(40).words(32).integer(Fr.order).words(values.length).bytes],
    [2, body.bytes],
  ]);
}

const widthOf = ({ name }) => (name === 'bn254' ? 32 : 48);

/** Affine points, or null for the identity, as a key stores them. */
export function storedPoints(curve, degree, length, pointAt) {
  const width = widthOf(curve);
  const writer = new Writer(length * 2 * degree * width);
  for (let i = 0; i < length; i++) {
    const { x, y } = pointAt(i) ?? { x: 0n, y: 0n };
    const coordinates = degree === 1 ? [x, y] : [x.c0 ?? 0n, x.c1 ?? 0n, y.c0 ?? 0n, y.c1 ?? 0n];
    for (const value of coordinates) writer.integer((value << BigInt(8 * width)) % curve.Fp.order, width);
  }
  return writer.bytes;
}

/** The value at τ of each Lagrange polynomial of the roots of unity of this order. */
function lagrange({ Fr }, tau, order) {
  const powers = [1n];
  while (powers.length < order) powers.push((powers.at(-1) * tau) % Fr.order);
  return Fr.vector(powers).ifft({ generator: 5n }).toArray();
}

/** A key for the system, on a curve that has vectors. Each seed gives another. With `isUnsafe`, δ equals γ. */
export function writeKey(
  curve,
  { variableCount, inputCount, constraintCount, entries },
  { seed = 'key', isUnsafe } = {},
) {
  const { Fr, Fp, G1, G2 } = curve;
  const r = Fr.order;
  const [tau, alpha, beta, gamma, other] = Fr.hash(new TextEncoder().encode(seed), { dst: 'setup', count: 5 });
  const delta = isUnsafe ? gamma : other;
  const rowCount = 2 ** Math.ceil(Math.log2(constraintCount + inputCount + 1));

  // As in snarkjs, the constant and each public input have a row of their own in A.
  function* allEntries() {
    yield* entries();
    for (let i = 0; i <= inputCount; i++) yield [0, constraintCount + i, i, 1n];
  }
  const atTau = lagrange(curve, tau, rowCount);
  const [a, b, c] = [0, 1, 2].map(() => new Array(variableCount).fill(0n));
  let storedCount = 0;
  for (const [matrix, row, variable, coefficient] of allEntries()) {
    const sums = [a, b, c][matrix];
    sums[variable] = (sums[variable] + coefficient * atTau[row]) % r;
    if (matrix < 2) storedCount++;
  }
  const stored = new Writer(4 + 44 * storedCount).words(storedCount);
  for (const [matrix, row, variable, coefficient] of allEntries()) {
    if (matrix < 2) stored.words(matrix, row, variable).integer((coefficient << 512n) % r);
  }

  const [g1, g2] = [G1, G2].map((group, index) => {
    const table = group.generator.precompute();
    return (scalars) =>
      storedPoints(curve, index + 1, scalars.length, (i) => (scalars[i] ? table.mul(scalars[i]).toAffine() : null));
  });
  const over = (divisor, values) => Fr.vector(values).mul(Fr.inv(divisor)).toArray();
  const combined = a.map((_, i) => (beta * a[i] + alpha * b[i] + c[i]) % r);
  const odd = lagrange(curve, tau, 2 * rowCount).filter((_, i) => i % 2 === 1);

  const width = widthOf(curve);
  const header = new Writer(52 + 19 * width).words(width).integer(Fp.order, width).words(32).integer(r);
  header.words(variableCount, inputCount, rowCount);
  for (const points of [g1([alpha, beta]), g2([beta, gamma]), g1([delta]), g2([delta])]) header.append(points);
  const sections = [
    new Writer(4).words(1).bytes,
    header.bytes,
    g1(over(gamma, combined.slice(0, inputCount + 1))),
    stored.bytes,
    g1(a),
    g1(b),
    g2(b),
    g1(over(delta, combined.slice(inputCount + 1))),
    g1(over(delta, odd)),
    new Uint8Array(68),
  ];
  return container(
    'zkey',
    sections.map((bytes, i) => [i + 1, bytes]),
  );
}

/** The system of chain.circom for a domain of this size, and a witness for it, with no compiler. */
export function chain({ Fr }, rowCount) {
  const steps = rowCount - 2;
  const addend = 3n ** 150n;
  const values = [5n ** 100n];
  while (values.length <= steps) values.push((values.at(-1) ** 2n + addend) % Fr.order);
  // The variables are 1, the last value, the addend, and the other values.
  function* entries() {
    for (let row = 0; row < steps; row++) {
      yield [0, row, 3 + row, 1n];
      yield [1, row, 3 + row, 1n];
      yield [2, row, row === steps - 1 ? 1 : 4 + row, 1n];
      yield [2, row, 2, Fr.order - 1n];
    }
  }
  const witness = [1n, values.pop(), addend].concat(values);
  return { system: { variableCount: witness.length, inputCount: 1, constraintCount: steps, entries }, witness };
}

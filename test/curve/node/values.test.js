import { inspect, isDeepStrictEqual } from 'node:util';
import { OptateError } from 'optate';
import { expect, test } from 'vitest';
import { bigEndian, CURVES, curves, eachCurve, expectError, expectSame } from '../../support/index.js';

eachCurve((curve) => {
  const { name, Fr, Fp, G1, G2, GT, pairing, pairingProduct, millerLoop } = curve;
  const other = curves[CURVES[(CURVES.indexOf(name) + 1) % CURVES.length]];

  test('values of another curve, or of another curve object, do not mix', () => {
    for (const stranger of [other, curves[name]]) {
      const message =
        stranger === other ? new RegExp(`expected a ${name} .*, got a ${other.name} `) : /another curve object/;
      const calls = [
        () => G1.generator.add(stranger.G1.generator),
        () => G2.generator.equals(stranger.G2.generator),
        () => GT.generator.mul(stranger.GT.generator),
        () => G1.msm([stranger.G1.generator], [1n]),
        () => pairing(stranger.G1.generator, G2.generator),
        () => pairing(G1.generator, stranger.G2.generator.prepare()),
        () => millerLoop([]).mul(stranger.millerLoop([])),
      ];
      for (const call of calls) expectError(call, 'curve-mismatch', message);
    }
  });

  test('a wrong type is named', () => {
    const [P, Q] = [G1.generator, G2.generator];
    expectError(() => pairing(Q, P), 'argument', `pairing: P: expected a ${name} G1 point, got a ${name} G2 point`);
    expectError(
      () =>
        pairingProduct([
          [P, Q],
          [P, P],
        ]),
      'argument',
      'pairs[1][1]',
    );
    expectError(() => pairingProduct([P, Q]), 'argument', 'pairs[0]: expected a pair [P, Q]');
    expectError(() => Q.add(Q.prepare()), 'argument', 'prepared G2 point');
    expectError(() => GT.generator.mul(millerLoop([])), 'argument', 'Miller value');
    expectError(() => P.add(P.toBytes()), 'argument', 'Decode it first');
    expectError(() => P.mul(5), 'argument', '5n');
    expectError(() => P.mul(new Uint8Array(31)), 'length', 'expected 32 bytes, got 31');
    expectError(() => P.add.call({}, P), 'argument', 'this');
    expectError(() => P.mulVartime.call(GT.generator, 2n), 'argument', 'this');
    expectError(() => Q.prepare.call(P), 'argument', 'this');
  });

  test('no argument of any kind escapes as another error', () => {
    const [P, Q, e] = [G1.generator, G2.generator, GT.generator];
    const detached = new Uint8Array(32);
    structuredClone(detached.buffer, { transfer: [detached.buffer] });
    const junk = [
      undefined,
      null,
      1,
      -1n,
      'ab',
      Symbol('s'),
      () => {},
      {},
      [],
      [[]],
      [null],
      new Uint16Array(32),
      new ArrayBuffer(32),
      detached,
    ];
    junk.push(
      new Uint8Array(32),
      Object.create(null),
      Object.create(P),
      new Proxy(P, {}),
      { x: 1n, y: {} },
      { dst: 1 },
      P,
      Q,
      e,
    );
    const methods = (object) => {
      const names = [];
      for (let at = object; at !== Object.prototype; at = Object.getPrototypeOf(at))
        names.push(...Object.getOwnPropertyNames(at));
      return names
        .filter((key) => key !== 'constructor' && typeof object[key] === 'function')
        .map((key) => [object, key]);
    };
    const targets = [curve, Fr, Fp, G1, G2, GT, P, Q, e, millerLoop([]), P.precompute(), e.precompute()].flatMap(
      methods,
    );
    expect(targets.length).toBeGreaterThan(90);
    const escaped = [];
    for (const [object, key] of targets) {
      for (const [a, b] of junk.flatMap((a) => (object[key].length > 1 ? junk : [undefined]).map((b) => [a, b]))) {
        try {
          object[key](a, b);
        } catch (error) {
          if (!(error instanceof OptateError)) escaped.push(`${key}: ${error.stack}`);
        }
      }
    }
    expect(escaped).toEqual([]);
    expectSame(pairing(P.mul(2n), Q), e.square());
  });

  test('errors hold no secret', () => {
    const secret = 'a1b2c3d4'.repeat(8);
    for (const call of [
      () => G1.generator.mul(secret),
      () => G1.generator.toHex({ format: secret }),
      () => Fr.add(secret, 1n),
    ]) {
      expect(expectError(call, 'argument').message).not.toContain('a1b2');
    }
  });

  test('values are immutable, readable, and never deeply equal by accident', () => {
    const scalar = bigEndian(5n, 32);
    const P = G1.generator.mul(scalar);
    const before = P.toHex();
    P.toBytes().fill(0);
    scalar.fill(0);
    P.double().add(P).neg();
    expect(P.toHex()).toBe(before);
    expect([P.curve, P.group, inspect(P)]).toEqual([name, 'G1', `<${name} G1 point ${before}>`]);
    expect(inspect([G2.generator.prepare(), millerLoop([])], { breakLength: 200 })).toBe(
      `[ <${name} prepared G2 point>, <${name} Miller value> ]`,
    );
    expect(isDeepStrictEqual(P, P.double())).toBe(false);
    expect([curve, Fr, G1, G1.generator, GT.identity].every(Object.isFrozen)).toBe(true);
  });
});

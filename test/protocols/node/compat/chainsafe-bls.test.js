// Against both implementations of @chainsafe/bls itself.
import { inspect } from 'node:util';
import blst from '@chainsafe/bls/blst-native';
import herumi from '@chainsafe/bls/herumi';
import fc from 'fast-check';
import { bls12_381, OptateError } from 'optate';
import ours, * as compat from 'optate/compat/chainsafe-bls';
import { bls12_381 as lite } from 'optate/lite';
import { bls12_381 as native } from 'optate/native';
import { describe, expect, test } from 'vitest';
import { onAddon } from '../../../support/compat.js';
import { bigEndian, bytes, expectError, hex, property } from '../../../support/index.js';

const R = bls12_381.Fr.order;
const secret = (k) => bigEndian(k, 32);
const [message, other] = [1, 2].map((byte) => new Uint8Array(32).fill(byte));
const [key, minusKey, otherKey] = [5n, R - 5n, 6n].map((k) => blst.secretKeyToPublicKey(secret(k)));
const [signature, otherSignature] = [message, other].map((text) => blst.sign(secret(5n), text));
const [zeroKey, zeroSignature] = [96, 192].map((digits) => bytes('c0'.padEnd(digits, '0')));
const outsider = bytes(`${'8'.padEnd(95, '0')}4`);
const set = { publicKey: key, message, signature };

/** What a call gives, in a form that compares. An error counts by its message only if that is one of the package's own. */
async function outcome(call, bls) {
  try {
    const result = await call(bls);
    return result instanceof Uint8Array ? hex(result) : (result.toHex?.() ?? result);
  } catch (error) {
    if (bls === ours) expect(error).toBeInstanceOf(OptateError);
    return /^[A-Z_]{8}/.test(error.message) ? `${error.constructor.name}: ${error.message}` : 'throws';
  }
}

test('it runs on the addon if that loads, and otherwise on the lite curve', () => {
  const { G1 } = onAddon ? native : lite;
  expect(G1.generator.mul(5n).equals(ours.PublicKey.fromBytes(key).value)).toBe(true);
});

test.each(['', '/types', '/errors', '/constants', '/getImplementation', '/switchable', '/herumi', '/blst-native'])(
  'it has every export of @chainsafe/bls%s',
  async (path) => {
    for (const [name, value] of Object.entries(await import(`@chainsafe/bls${path}`))) {
      expect(typeof compat[name], name).toBe(typeof value);
      if (/^[A-Z_]+$|CoordType|PointFormat/.test(name)) expect(compat[name]).toEqual(value);
      if (name.endsWith('Error')) expect(new compat[name]('a', 3).message).toBe(new value('a', 3).message);
    }
  },
);

test('it has every function and method', () => {
  expect(Object.keys(ours).sort()).toEqual(Object.keys(herumi).sort());
  for (const name of ['SecretKey', 'PublicKey', 'Signature']) {
    for (const part of [(type) => type, (type) => type.prototype]) {
      const shared = Object.getOwnPropertyNames(part(herumi[name])).filter((member) => member in part(blst[name]));
      expect(shared.filter((member) => !(member in part(ours[name])))).toEqual([]);
    }
  }
});

test('each way to get an implementation gives the one', async () => {
  for (const name of [undefined, 'herumi', 'blst-native', ours.implementation])
    expect(await compat.getImplementation(name)).toBe(ours);
  await compat.init('herumi');
  compat.destroy();
  expect(compat.bls.verify(key, message, signature)).toBe(true);
  await expect(compat.init('noble')).rejects.toThrow("'noble'");
});

test('keys, signatures and their sums have the same bytes', () => {
  const secrets = fc.array(fc.bigInt(1n, R - 1n).map(secret), { minLength: 1, maxLength: 4 });
  property(12, secrets, fc.uint8Array({ maxLength: 70 }), (list, text) => {
    const run = ({ SecretKey, PublicKey, Signature, ...bls }) => {
      const keys = list.map((one) => SecretKey.fromHex(hex(one)));
      const sum = PublicKey.aggregate(keys.map((one) => one.toPublicKey()));
      const aggregate = Signature.aggregate(keys.map((one) => one.sign(text)));
      return [
        keys.map((one) => [one.toHex(), hex(one.toBytes())]),
        [sum, aggregate].flatMap((point) => [point.toHex(), hex(point.toBytes('uncompressed'))]),
        PublicKey.fromHex(sum.toHex('uncompressed')).toHex('compressed'),
        Signature.fromHex(aggregate.toHex('uncompressed')).toHex(),
        hex(bls.aggregatePublicKeys(list.map((one) => bls.secretKeyToPublicKey(one)))),
        hex(bls.aggregateSignatures(list.map((one) => bls.sign(one, text)))),
        aggregate.verify(sum, text),
      ];
    };
    expect(run(ours)).toEqual(run(blst));
  });
});

const decoded = (bls) => bls.Signature.fromBytes(signature);
const both = blst.aggregateSignatures([signature, otherSignature]);

const VERIFIERS = {
  verify: [
    [key, message, signature],
    [key, other, signature],
    [otherKey, message, signature],
    [zeroKey, message, zeroSignature],
    [outsider, message, signature],
    [key, message, key],
    [hex(key), message, signature],
    [key, 'text', signature],
    [null, message, signature],
  ],
  verifyAggregate: [
    [[key, key], message, blst.aggregateSignatures([signature, signature])],
    [[key, minusKey], message, zeroSignature],
    [[key, otherKey], message, signature],
    [[], message, zeroSignature],
    [[], message, signature],
  ],
  verifyMultiple: [
    [[key, key], [message, other], both],
    [[key, key], [message, message], blst.aggregateSignatures([signature, signature])],
    [[key, otherKey], [message, other], both],
    [[key], [message, other], both],
    [[], [], zeroSignature],
  ],
  verifyMultipleSignatures: [
    [[set, { ...set, message: other, signature: otherSignature }]],
    [Array(60).fill(set)],
    [[...Array(60).fill(set), { ...set, message: other }]],
    [[set, { ...set, publicKey: outsider }]],
    [[set, { ...set, signature: zeroSignature }]],
    [[]],
    [null],
  ],
};

describe.each(Object.entries(VERIFIERS))('%s', (name, cases) => {
  const asyncName = `async${name[0].toUpperCase()}${name.slice(1)}`;

  test('gives the verdicts of both implementations, as does its async form', async () => {
    const verdicts = (bls, method) => Promise.all(cases.map((args) => outcome(() => bls[method](...args), bls)));
    const expected = await verdicts(herumi, name);
    expect(new Set(expected)).toEqual(new Set([true, false]));
    expect(await verdicts(blst, name)).toEqual(expected);
    expect(await verdicts(ours, name)).toEqual(expected);
    expect(await verdicts(ours, asyncName)).toEqual(expected);
  });

  test('takes objects, and is a method too', async () => {
    const wrap = (value) => {
      if (Array.isArray(value)) return value.map(wrap);
      if (value.publicKey) return { ...value, publicKey: wrap(value.publicKey), signature: wrap(value.signature) };
      return value.length === 32 ? value : ours[value.length === 48 ? 'PublicKey' : 'Signature'].fromBytes(value);
    };
    for (const [index, expected] of [
      [0, true],
      [2, false],
    ]) {
      const args = wrap(cases[index]);
      expect(ours[name](...args)).toBe(expected);
      const owner = args.length === 1 ? ours.Signature : args.pop();
      expect([owner[name](...args), await owner[asyncName](...args)]).toEqual([expected, expected]);
    }
  });
});

test.each(
  Object.entries({
    'a secret key of zero': (bls) => bls.SecretKey.fromBytes(secret(0n)),
    'signing with zero': (bls) => bls.sign(secret(0n), message),
    'a secret key of r': (bls) => bls.SecretKey.fromBytes(secret(R)),
    'a short secret key': (bls) => bls.SecretKey.fromBytes(message.subarray(1)),
    'a short public key': (bls) => bls.PublicKey.fromBytes(key.subarray(1)),
    'a short signature': (bls) => bls.Signature.fromBytes(key),
    'the identity as a key': (bls) => bls.PublicKey.fromBytes(zeroKey, undefined, false),
    'the identity among keys': (bls) => bls.aggregatePublicKeys([key, zeroKey]),
    'the identity among signers': (bls) => bls.verifyAggregate([key, zeroKey], message, signature),
    'a key outside the group': (bls) => bls.PublicKey.fromBytes(outsider, undefined, false),
    'the identity as a signature': (bls) => bls.Signature.fromBytes(zeroSignature, undefined, true),
    'the identity among signatures': (bls) => bls.aggregateSignatures([signature, zeroSignature]),
    'verifying the identity': (bls) => bls.Signature.fromBytes(zeroSignature).verify(key, message),
    'no keys': (bls) => bls.PublicKey.aggregate([]),
    'no signatures': (bls) => bls.aggregateSignatures([]),
    'a method with a short key': (bls) => decoded(bls).verify(key.subarray(1), message),
    'a method with no keys': (bls) => decoded(bls).verifyAggregate([], message),
    'a method with lists of two lengths': (bls) => decoded(bls).verifyMultiple([key], [message, other]),
    'a method with no sets': (bls) => bls.Signature.verifyMultipleSignatures([]),
    'a method with a bad set': (bls) => bls.Signature.verifyMultipleSignatures([set, { ...set, publicKey: outsider }]),
  }),
)('%s goes as in herumi', async (_, call) => expect(await outcome(call, ours)).toBe(await outcome(call, herumi)));

test.each(
  Object.entries({
    'a key from a seed': (bls) => bls.SecretKey.fromKeygen(message),
    'a short seed': (bls) => bls.SecretKey.fromKeygen(message.subarray(1)),
    'keys that cancel': (bls) => bls.aggregatePublicKeys([key, minusKey]),
    'a signature of zeros': (bls) => bls.Signature.fromBytes(new Uint8Array(96)),
    'a plain array as a key': (bls) => bls.PublicKey.fromBytes([...key]),
    'signing a string': (bls) => bls.sign(secret(5n), 'text'),
  }),
)('%s goes as in blst', async (_, call) => expect(await outcome(call, ours)).toBe(await outcome(call, blst)));

describe('the differences that the manual lists', () => {
  test('keys that cancel vouch for no message', () => {
    const args = [[key, minusKey, key], [message, message, other], otherSignature];
    expect([herumi, blst, ours].map((bls) => bls.verifyMultiple(...args))).toEqual([true, true, false]);
  });

  test('lists take messages of any length', () => {
    const short = message.subarray(3);
    const one = blst.sign(secret(5n), short);
    const verdicts = (bls) => [
      bls.verifyMultiple([key, key], [short, message], blst.aggregateSignatures([one, signature])),
      bls.verifyMultipleSignatures([set, { publicKey: key, message: short, signature: one }]),
    ];
    expect([herumi, blst, ours].map(verdicts)).toEqual([
      [false, false],
      [true, true],
      [true, true],
    ]);
  });

  test('multiplyBy works', () => {
    const factor = Uint8Array.of(1, 2);
    expect(hex(ours.PublicKey.fromBytes(key).multiplyBy(factor).toBytes())).toBe(
      hex(blst.secretKeyToPublicKey(secret(5n * 513n))),
    );
    expect(hex(decoded(ours).multiplyBy(factor).toBytes())).toBe(hex(blst.sign(secret(5n * 513n), message)));
    expectError(() => decoded(ours).multiplyBy(key), 'length');
  });

  test('input past a limit is no verdict', () => {
    expectError(() => ours.verifyAggregate(Array(2 ** 20 + 1), message, signature), 'limit');
  });
});

test('a key and a signature do not stand for each other', () => {
  const publicKey = ours.PublicKey.fromBytes(key);
  expectError(() => ours.Signature.aggregate([publicKey]), 'argument', 'signatures[0]');
  expect(ours.verify(decoded(ours), message, publicKey)).toBe(false);
});

test('a secret key is random by default, keeps its own copy, and does not print', () => {
  expect(ours.SecretKey.fromKeygen().toHex()).not.toBe(ours.SecretKey.fromKeygen(null).toHex());
  const given = secret(77n);
  const secretKey = ours.SecretKey.fromBytes(given);
  given.fill(1);
  secretKey.toBytes().fill(2);
  expect(secretKey.toBytes()).toEqual(secret(77n));
  expect(inspect(secretKey, { showHidden: true }) + JSON.stringify(secretKey)).not.toContain('77');
});

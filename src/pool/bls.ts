/** BLS verification on a pool. This thread checks types; workers decode, hash and pair. */
import { groupTypeOf } from '../curve/element.js';
import type { Curve } from '../curve/types.js';
import { limbsOf, unwrap, type Value, type ValueType } from '../curve/value.js';
import { givenMessage, isBytes, listArgument, pairedLength, refuse } from '../input.js';
import { type AnyGroup, fieldsArgument, unlessBad } from '../protocols/arguments.js';
import { hashName, Scheme } from '../protocols/bls/scheme.js';
import { fingerprint, SIGNED_MESSAGE } from '../protocols/bls/signatures.js';
import type { Limbs } from '../runtime/core.js';
import type { Call, Start } from './call.js';
import type { SchemeOptions, SentItem, SentPoint } from './messages.js';
import type { Piece } from './scheduler.js';
import type { PoolBls } from './types.js';

/** The largest pieces. With its signatures' sum, a piece of a batch fills two runs of 32 pairs. */
const PIECE = { aggregate: 32, batch: 63 } as const;

function sent(group: AnyGroup, value: unknown, what: string): SentPoint {
  return typeof value === 'string' || isBytes(value) ? value : { limbs: unwrap(value, what, groupTypeOf(group)) };
}

export function poolBls(curve: Curve, options: unknown, start: Start): PoolBls<unknown, unknown> {
  const local = new Scheme(curve, options);
  const { keys, dst, hash, format } = local.options;
  const scheme: SchemeOptions = {
    keys,
    variant: local.variant,
    dst: dst as Uint8Array,
    hash: hashName(hash) ?? refuse('unsupported', 'bls: hash', 'SHA-256 or Keccak-256, which workers have', 'another'),
    format,
  };

  async function aggregateVerify(
    call: Call,
    publicKeys: unknown,
    messages: unknown,
    signature: unknown,
  ): Promise<boolean> {
    const length = pairedLength([publicKeys, `${call.name}: publicKeys`], [messages, `${call.name}: messages`], 'key');
    const [givenKeys, texts, signatures] = [call.list(publicKeys, length), call.list(messages, length), [signature]];
    call.copyBytes(givenKeys, texts, signatures);
    await curve.ready();
    const point = unlessBad(() => local.signature(signatures[0], `${call.name}: signature`));

    // Signers of one message stay in one piece, where keys that cancel are noticed. When keys are signed too,
    // none can.
    const groups = new Map<string | number, Omit<SentItem, 'signature'>[]>();
    await call.map(
      givenKeys,
      (key, i) => {
        const message = givenMessage(texts[i], `${call.name}: messages[${i}]`);
        const id = local.variant === 'aug' ? i : fingerprint(message);
        const group = groups.get(id) ?? [];
        group.push({ publicKey: sent(local.keyGroup, key, `${call.name}: publicKeys[${i}]`), message });
        groups.set(id, group);
      },
      1,
    );
    if (!point || point.isIdentity() || groups.size === 0) return false;
    if (local.variant === 'basic' && groups.size < texts.length) return false;
    const signers = [...groups.values()].flat();
    const firsts = new Set(Array.from(groups.values(), ([first]) => first));
    const pieces = call.split(
      signers.length,
      PIECE.aggregate,
      (from, to) => ({ name: 'aggregate', scheme, signers: signers.slice(from, to) }),
      (at) => firsts.has(signers[at]),
    );

    const { core } = groupTypeOf(curve.GT);
    let product: Limbs | null = limbsOf(curve.millerLoop([local.signaturePair(point)]) as unknown as Value<ValueType>);
    await call.run(pieces, (part: Limbs | null) => {
      product = product && part && core.miller('miller_mul', product, part);
    });
    return product !== null && core.test('is_identity', 2, core.miller('final_exponentiation', product));
  }

  /** Each piece is a batch of its own, with its own weights. */
  async function batches(call: Call, name: 'verifyBatch' | 'findInvalid', list: unknown): Promise<Piece[]> {
    const given = listArgument(list, `${name}: items`, (item, what) => fieldsArgument(item, what, SIGNED_MESSAGE));
    const column = (field: (typeof SIGNED_MESSAGE)[number]): unknown[] => given.map((item) => item[field]);
    const [givenKeys, texts, signatures] = [column('publicKey'), column('message'), column('signature')];
    call.copyBytes(givenKeys, texts, signatures);
    await curve.ready();
    const items = await call.map(texts, (message, i): SentItem => {
      const what = `${name}: items[${i}]`;
      return {
        message: givenMessage(message, `${what}.message`),
        publicKey: sent(local.keyGroup, givenKeys[i], `${what}.publicKey`),
        signature: sent(local.signatureGroup, signatures[i], `${what}.signature`),
      };
    });
    return call.split(items.length, PIECE.batch, (from, to) => ({ name, scheme, items: items.slice(from, to) }));
  }

  return Object.freeze<PoolBls<unknown, unknown>>({
    aggregateVerify: (publicKeys, messages, signature, options) =>
      start('aggregateVerify', options, (call) => aggregateVerify(call, publicKeys, messages, signature)),

    verifyBatch: (items, options) =>
      start('verifyBatch', options, async (call) => {
        const verdicts: boolean[] = [];
        await call.run(await batches(call, 'verifyBatch', items), (verdict: boolean) => verdicts.push(verdict));
        return verdicts.length > 0 && !verdicts.includes(false);
      }),

    findInvalid: (items, options) =>
      start('findInvalid', options, async (call) => {
        const invalid: number[] = [];
        await call.run(await batches(call, 'findInvalid', items), (indices: number[], piece) => {
          invalid.push(...indices.map((index) => piece.start + index));
        });
        return invalid.sort((a, b) => a - b);
      }),
  });
}

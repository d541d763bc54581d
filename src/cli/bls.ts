import { existsSync } from 'node:fs';
import { keccak_256 } from '@noble/hashes/sha3.js';
import type { Curve, PointFormat } from '../curve/types.js';
import { OptateError } from '../errors.js';
import { CURVE_NAMES } from '../generated/curves.js';
import { hexArgument, joinWithOr, utf8 } from '../input.js';
import { MAX_BYTES } from '../limits.js';
import { type AnyGroup, bytesOrHexArgument, pointArgument, recordArgument, unlessBad } from '../protocols/arguments.js';
import { type BlsOptions, bls } from '../protocols/bls/index.js';
import { readText } from '../protocols/text.js';
import { type Command, choiceFlag, type Flags, inChunks, loadCurve, type Outcome, Unusable } from './command.js';
import { Source } from './source.js';

const VARIANTS = ['basic', 'aug', 'pop'] as const;
const DEFAULT_CURVE = 'bls12_381';
const CURVE_HELP = joinWithOr(CURVE_NAMES.map((name) => (name === DEFAULT_CURVE ? `${name} (default)` : name)));

interface Item {
  readonly publicKey: Uint8Array;
  readonly message: Uint8Array;
  readonly signature: Uint8Array;
}

class Verifier {
  readonly #curve: Curve;
  readonly #options: BlsOptions;
  readonly scheme: ReturnType<typeof bls>;

  constructor(curve: Curve, flags: Flags) {
    this.#curve = curve;
    this.#options = {
      keys: choiceFlag(flags, 'keys', ['G1', 'G2'], 'G1'),
      variant: choiceFlag(flags, 'variant', VARIANTS),
      dst: flags.dst as string | undefined,
      hash: choiceFlag(flags, 'hash', ['sha256', 'keccak256'], 'sha256') === 'sha256' ? undefined : keccak_256,
      format: flags.format as PointFormat | undefined,
    };
    this.scheme = bls(curve, this.#options);
  }

  /** Decodes a key or a signature, and throws if that fails. */
  point(field: 'publicKey' | 'signature', bytes: Uint8Array, what: string): unknown {
    const group = (field === 'publicKey') === (this.#options.keys === 'G1') ? this.#curve.G1 : this.#curve.G2;
    return pointArgument(group as unknown as AnyGroup, bytes, what, this.#options.format);
  }

  /** Says why an item failed. Bytes of the wrong length are no key or signature at all, so for those it throws. */
  explain(item: Item, prefix: string, sources: Readonly<Record<'publicKey' | 'signature', Source>>): string {
    for (const field of ['publicKey', 'signature'] as const) {
      try {
        this.point(field, item[field], prefix + field);
      } catch (error) {
        if (!(error instanceof OptateError)) throw error;
        const isSwapped = unlessBad(
          () => this.point('publicKey', item.signature, '') && this.point('signature', item.publicKey, ''),
        );
        if (isSwapped) {
          const otherCause = `the keys are not in ${this.#options.keys} (see --keys)`;
          throw new Unusable(`${prefix}the key and the signature are in the wrong order, or ${otherCause}`);
        }
        if (error.code === 'length') throw new Unusable(error.message, error.code, sources[field].name);
        return error.message;
      }
    }
    const other = VARIANTS.find((variant) =>
      bls(this.#curve, { ...this.#options, variant }).verify(item.publicKey, item.message, item.signature),
    );
    const advice = other ? `, but would be with --variant ${other}` : '';
    return `${prefix}signature: it is not this key's signature of this message${advice}`;
  }
}

/** The operand itself if it is hex, and otherwise the file that it names. */
async function fileOrHex(operand: string, name: string): Promise<Source> {
  if (!/^(0x)?[0-9a-f]*$/i.test(operand)) return Source.open(operand);
  if (!/^0x/i.test(operand) && existsSync(operand))
    throw new Unusable(`${name} is both hex and a file's name: start it with 0x or with ./`);
  return new Source(name, utf8(operand));
}

/** The bytes of a key or a signature, from a file in hex or in binary. */
function pointBytes(source: Source): Uint8Array {
  const decoded = source.hex();
  if (decoded) return decoded;
  // For text that is not hex, this throws an error that says where it goes wrong.
  return source.isText ? source.blame(() => hexArgument(readText(source.bytes), 'the contents')) : source.bytes;
}

async function readMessage(operand: string, form: 'hex' | 'text' | 'file'): Promise<Uint8Array> {
  if (form === 'text') return utf8(operand);
  if (form === 'file') return (await Source.open(operand, MAX_BYTES)).bytes;
  const advice = 'it is not hex. For text, pass --message text; for the exact bytes of a file, --message file';
  const source = await fileOrHex(operand, 'MESSAGE').catch((error) => {
    if (error.code === 'limit') throw error;
    throw new Unusable(`${error.message}, and ${advice}`, 'encoding');
  });
  const message = source.bytes.length === 0 ? source.bytes : source.hex();
  if (!message) throw new Unusable(advice, 'encoding', source.name);
  return message;
}

async function verifyOne(verifier: Verifier, operands: readonly string[], flags: Flags): Promise<Outcome> {
  const [key, message, signature] = operands as [string, string, string];
  const sources = { publicKey: await fileOrHex(key, 'KEY'), signature: await fileOrHex(signature, 'SIGNATURE') };
  const item: Item = {
    publicKey: pointBytes(sources.publicKey),
    signature: pointBytes(sources.signature),
    message: await readMessage(message, choiceFlag(flags, 'message', ['hex', 'text', 'file'], 'hex')),
  };
  if (verifier.scheme.verify(item.publicKey, item.message, item.signature))
    return { valid: true, lines: [], details: { count: 1, problems: [] } };

  const decodesAs = (field: keyof typeof sources, bytes: Uint8Array): boolean =>
    unlessBad(() => verifier.point(field, bytes, '')) !== undefined;
  const misplaced = (['publicKey', 'signature'] as const).find(
    (field) => !decodesAs(field, item[field]) && decodesAs(field, item.message),
  );
  if (misplaced) {
    const found = `the second is a ${misplaced === 'signature' ? 'signature' : 'key'}`;
    throw new Unusable(`the arguments are in the wrong order: ${found}. The order is KEY MESSAGE SIGNATURE`);
  }
  const reason = verifier.explain(item, '', sources);
  return { valid: false, lines: [reason], details: { count: 1, problems: [{ index: 0, message: reason }] } };
}

function verifyList(verifier: Verifier, source: Source): Outcome {
  const items = source.items().map((value, index) =>
    source.blame((): Item => {
      const given = recordArgument(value, `item ${index}`, 'an object {publicKey, message, signature}');
      const field = (name: string, alias = name): Uint8Array =>
        bytesOrHexArgument(given[name] ?? given[alias], `item ${index}: ${name}`);
      return { publicKey: field('publicKey', 'pubkey'), message: field('message'), signature: field('signature') };
    }),
  );
  const problems = inChunks(items, 'signatures', (chunk, start) =>
    verifier.scheme.findInvalid(chunk).map((i) => ({
      index: start + i,
      message: verifier.explain(chunk[i] as Item, `item ${start + i}: `, { publicKey: source, signature: source }),
    })),
  );
  const lines = [
    ...problems.map(({ message }) => message),
    `${items.length - problems.length} of ${items.length} signatures verify`,
  ];
  return { valid: problems.length === 0, lines, details: { count: items.length, problems } };
}

export const command: Command = {
  forms: ['KEY MESSAGE SIGNATURE', 'LIST'],
  help: `Verifies BLS signatures. KEY and SIGNATURE are hex, or files in hex or binary. LIST is a JSON file of
{publicKey, message, signature} objects in hex: one, an array, or one on each line.

  --variant basic|aug|pop  required; Ethereum's is pop
  --message hex|text|file  MESSAGE is hex or a file of hex (default), text itself, or a file's exact bytes
  --keys G1|G2             the group of the public keys (default: G1)
  --curve NAME             ${CURVE_HELP}
  --dst TAG                replaces the standard domain separation tag
  --hash sha256|keccak256  (default: sha256)
  --format NAME            the points' byte format (default: the curve's)`,
  options: Object.fromEntries(
    ['variant', 'message', 'keys', 'curve', 'dst', 'hash', 'format'].map((name) => [name, { type: 'string' }]),
  ),

  async run(operands, flags) {
    const curve = await loadCurve(choiceFlag(flags, 'curve', CURVE_NAMES, DEFAULT_CURVE));
    const verifier = new Verifier(curve, flags);
    if (operands.length === 3) return verifyOne(verifier, operands, flags);
    if (flags.message !== undefined)
      throw new Unusable('--message does not apply to a LIST, whose messages are in hex');
    return verifyList(verifier, await Source.open(operands[0] as string));
  },
};

/** Gets a binary back from the text that embeds it. `rust/unpack` describes that text, and does the work. */
import { unpacker } from '../generated/wasm/unpacker.js';
import { textCodec } from './node.js';

export interface Packed {
  /** The bytes by rank. */
  readonly alphabet: readonly number[];
  /** Each binary's length, and its text. The others continue from the first. */
  readonly binaries: Readonly<Record<string, readonly [length: number, text: string]>>;
}

interface Unpacker {
  readonly memory: WebAssembly.Memory;
  unpack(alphabet: number, text: number, textLength: number, out: number, length: number): number;
}

const PAGE = 2 ** 16;

export function unpack({ alphabet, binaries }: Packed, name: string): Uint8Array<ArrayBuffer> {
  const [first] = Object.keys(binaries) as [string];
  const [length, ownText] = binaries[name] as readonly [number, string];
  const [skipped, firstText] = name === first ? [0, ''] : (binaries[first] as readonly [number, string]);
  const text = firstText + ownText;

  const instance = new WebAssembly.Instance(new WebAssembly.Module(Uint8Array.from(unpacker)));
  const { memory, unpack } = instance.exports as unknown as Unpacker;
  const start = memory.grow(Math.ceil((alphabet.length + text.length + skipped + length) / PAGE)) * PAGE;
  const [bytes, textAt] = [new Uint8Array(memory.buffer), start + alphabet.length];
  const outAt = textAt + text.length;
  bytes.set(alphabet, start);
  bytes.set(new (textCodec('TextEncoder'))().encode(text), textAt);
  if (!unpack(start, textAt, text.length, outAt, skipped + length)) throw new Error('The embedded binary is damaged');
  return bytes.subarray(outAt + skipped, outAt + skipped + length);
}

/** Gets a binary back from the text that embeds it. `rust/unpack` describes that text, and does the work. */
import { unpacker } from '../generated/wasm/unpacker.js';
import { textCodec } from './node.js';

/** Binaries as text. */
export interface Packed {
  /** The 256 byte values, the most frequent first. */
  readonly alphabet: readonly number[];
  /** Each binary's length and text, by back end. */
  readonly binaries: Readonly<Record<string, readonly [length: number, text: string]>>;
}

interface Unpacker {
  readonly memory: WebAssembly.Memory;
  unpack(alphabet: number, text: number, textLength: number, out: number, length: number): number;
}

const PAGE = 2 ** 16;

/** The binary of one back end. */
export function unpack({ alphabet, binaries }: Packed, name: string): Uint8Array<ArrayBuffer> {
  const [first] = Object.keys(binaries) as [string];
  const [length, ownText] = binaries[name] as readonly [number, string];
  // Any other binary copies runs from the first, which is therefore unpacked before it and then skipped.
  const [skipped, firstText] = name === first ? [0, ''] : (binaries[first] as readonly [number, string]);
  const text = firstText + ownText;

  const instance = new WebAssembly.Instance(new WebAssembly.Module(Uint8Array.from(unpacker)));
  const { memory, unpack } = instance.exports as unknown as Unpacker;
  const start = memory.grow(Math.ceil((alphabet.length + text.length + skipped + length) / PAGE)) * PAGE;
  const bytes = new Uint8Array(memory.buffer);
  const textAt = start + alphabet.length;
  const outAt = textAt + text.length;
  bytes.set(alphabet, start);
  bytes.set(new (textCodec('TextEncoder'))().encode(text), textAt);
  if (!unpack(start, textAt, text.length, outAt, skipped + length)) throw new Error('The embedded binary is damaged');
  return bytes.subarray(outAt + skipped, outAt + skipped + length);
}

/** Checks a caller's signals against the inputs of a compiled circuit, before any is set. */
import { refuse } from '../input.js';
import type { CircuitExports } from './exports.js';
import { hashOf, nameOf } from './names.js';
import type { FlatSignals } from './signals.js';

/** The most missing inputs that an error names. Finding a name can take a third of a second. */
const MOST_NAMED = 3;

/** The hash table starts this far behind the shared area. An entry has the hash, and then `first` and `size` in 32 bits each. */
const TABLE_OFFSET = 40;
const TABLE_ENTRY = 16;

/** An input, or a field of a bus. Its values are `size` signals from number `first` on. */
interface Input {
  readonly hash: bigint;
  readonly first: number;
  readonly size: number;
}

/** A hash as the circuit's exports take it. */
export function halvesOf(hash: bigint): [high: number, low: number] {
  return [Number(hash >> 32n), Number(hash & 0xffffffffn)];
}

function count(size: number): string {
  return `${size} value${size === 1 ? '' : 's'}`;
}

/**
 * The circuit's inputs, in order. No export lists them, so this reads the hash table that circom puts behind the shared
 * area. The circuit confirms each entry, so another layout gives fewer inputs, and never a wrong one.
 */
function inputsOf(circuit: CircuitExports): Input[] {
  const view = new DataView(circuit.memory.buffer);
  const inputs: Input[] = [];
  for (
    let at = (circuit.getSharedRWMemoryStart() >>> 0) + TABLE_OFFSET;
    at + TABLE_ENTRY <= view.byteLength;
    at += TABLE_ENTRY
  ) {
    const hash = view.getBigUint64(at, true);
    const size = view.getUint32(at + 12, true);
    if (hash === 0n) continue;
    if (size !== circuit.getInputSignalSize(...halvesOf(hash))) break;
    if (size > 0) inputs.push({ hash, first: view.getUint32(at + 8, true), size });
  }
  return inputs.sort((a, b) => a.first - b.first || b.size - a.size);
}

/**
 * The inputs of which no part is given, without the fields of those that are buses. For a bus p with the fields x and y,
 * that is p if nothing is given, and p.y if only p.x is. Both lists are in order.
 */
function missingInputs(inputs: readonly Input[], present: readonly Input[]): Input[] {
  const missing: Input[] = [];
  let next = 0;
  // The signals before this one are given, or are in an input that is listed as missing.
  let end = 0;
  for (const input of inputs) {
    for (let other = present[next]; other && other.first <= input.first; other = present[++next]) {
      end = Math.max(end, other.first + other.size);
    }
    const holdsPresent = (present[next]?.first ?? Number.POSITIVE_INFINITY) < input.first + input.size;
    if (input.first < end || holdsPresent) continue;
    missing.push(input);
    end = input.first + input.size;
  }
  return missing;
}

/** Names the inputs that are not given, as far as their hashes allow. It is empty if it finds none. */
function describeMissing(circuit: CircuitExports, given: readonly string[]): string {
  const inputs = inputsOf(circuit);
  const names = new Map(given.map((name) => [hashOf(name), name]));
  const present = inputs.filter(({ hash }) => names.has(hash));
  const buses = new Set(present.map(({ hash }) => names.get(hash)?.replace(/[^.]*$/, '') ?? ''));
  const missing = missingInputs(inputs, present);

  function describeInput({ hash, first, size }: Input): string {
    const name = nameOf(hash, buses);
    if (name) return `'${name}'`;
    const previous = present.find((other) => other.first + other.size === first);
    const place = previous ? ` that follows '${names.get(previous.hash)}'` : '';
    return `a signal of ${count(size)}${place}, whose name is too long to tell from the circuit's hash of it`;
  }

  const more = missing.length > MOST_NAMED ? [`${missing.length - MOST_NAMED} more`] : [];
  return [...missing.slice(0, MOST_NAMED).map(describeInput), ...more].join('; ');
}

/** Throws unless the signals are exactly the circuit's inputs. */
export function requireInputs(circuit: CircuitExports, { sizes }: FlatSignals, what: string): void {
  const hint = (): string | undefined => {
    const missing = describeMissing(
      circuit,
      sizes.map(([name]) => name),
    );
    return missing ? `Missing: ${missing}` : undefined;
  };
  let total = 0;
  for (const [name, size] of sizes) {
    const expected = circuit.getInputSignalSize(...halvesOf(hashOf(name)));
    if (expected <= 0 && size > 0)
      refuse('argument', what, "only the circuit's inputs", `'${name}', which is not one`, { hint: hint() });
    if (expected > 0 && size !== expected) refuse('length', `${what}.${name}`, count(expected), `${size}`);
    total += size;
  }
  const needed = circuit.getInputSize();
  if (total !== needed)
    refuse('argument', what, `every input, with ${count(needed)} in all`, `${total}`, { hint: hint() });
}

/** Checks a caller's signals against the inputs of a compiled circuit, before any is set. */
import { refuse } from '../input.js';
import type { CircuitExports } from './exports.js';
import { hashOf, nameOf } from './names.js';
import type { FlatSignals } from './signals.js';

/** The most missing inputs that an error names. Finding a name can take a third of a second. */
const MOST_NAMED = 3;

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
  for (let at = (circuit.getSharedRWMemoryStart() >>> 0) + 40; at + 16 <= view.byteLength; at += 16) {
    const hash = view.getBigUint64(at, true);
    const size = view.getUint32(at + 12, true);
    if (hash === 0n) continue;
    if (size !== circuit.getInputSignalSize(...halvesOf(hash))) break;
    if (size > 0) inputs.push({ hash, first: view.getUint32(at + 8, true), size });
  }
  return inputs.sort((a, b) => a.first - b.first || b.size - a.size);
}

/** The inputs of which no part is given, without the fields of those that are buses. */
function missingInputs(circuit: CircuitExports, given: ReadonlySet<bigint>): Input[] {
  const inputs = inputsOf(circuit);
  const present = inputs.filter(({ hash }) => given.has(hash));
  const missing: Input[] = [];
  let next = 0;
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
function describeMissing(circuit: CircuitExports, names: readonly string[]): string {
  const missing = missingInputs(circuit, new Set(names.map((name) => hashOf(name))));
  const buses = new Set(names.map((name) => name.slice(0, name.lastIndexOf('.') + 1)));
  const described = missing.slice(0, MOST_NAMED).map(({ hash, size }) => {
    const name = nameOf(hash, buses);
    return name
      ? `'${name}'`
      : `a signal of ${count(size)}, whose name is too long to tell from the circuit's hash of it`;
  });
  if (missing.length > MOST_NAMED) described.push(`${missing.length - MOST_NAMED} more`);
  return described.join('; ');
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

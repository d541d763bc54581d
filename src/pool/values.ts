/** Sends data that holds a curve's values to another thread. They cross as limbs, unchecked: both sides run one binary. */
import { typesOf } from '../curve/internals.js';
import type { Curve } from '../curve/types.js';
import { isValue, limbsOf, typeOf } from '../curve/value.js';
import { isBytes } from '../input.js';
import type { Limbs } from '../runtime/scratch.js';

/** Every object but an array or bytes is wrapped, so that none can pass for a value. */
type Wrapped = { readonly label: string; readonly limbs: Limbs } | { readonly fields: [string, unknown][] };

function isLeaf(data: unknown): boolean {
  return typeof data !== 'object' || data === null || isBytes(data);
}

/** A copy that can be posted. Its values are points, elements of GT or Miller values of the pool's own curve. */
export function toMessage(data: unknown): unknown {
  if (isLeaf(data)) return data;
  if (Array.isArray(data)) return data.map(toMessage);
  if (isValue(data)) return { label: typeOf(data).label, limbs: limbsOf(data) } satisfies Wrapped;
  return { fields: Object.entries(data as object).map(([key, field]) => [key, toMessage(field)]) } satisfies Wrapped;
}

/** Undoes {@link toMessage}, with values of this thread's curve. */
export function fromMessage(curve: Curve, message: unknown): unknown {
  const { g1, g2, gt } = typesOf(curve);
  const types = [g1, g2, gt, gt.miller];

  function restore(data: unknown): unknown {
    if (isLeaf(data)) return data;
    if (Array.isArray(data)) return data.map(restore);
    const wrapped = data as Wrapped;
    if ('fields' in wrapped) return Object.fromEntries(wrapped.fields.map(([key, field]) => [key, restore(field)]));
    return types.find(({ label }) => label === wrapped.label)?.wrap(wrapped.limbs);
  }

  return restore(message);
}

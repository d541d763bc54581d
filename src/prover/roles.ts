/** What passes between a prover and its workers. A worker's tasks are the methods of the objects that it holds. */
import type { Order, Setup } from '../pool/messages.js';
import type { Layout } from './layout.js';

/** The first message. Every worker holds a `Calculator`. Unless this is null, it holds a `Share` too. */
export type Role = (Setup & { readonly layout: Layout }) | null;

/** Calls the method that an order names. The order's input is the list of arguments. */
export function performOn(objects: readonly object[], { task, input }: Order): unknown {
  const object = objects.find((candidate) => task in candidate) as object;
  return Reflect.apply(Reflect.get(object, task), object, input as unknown[]);
}

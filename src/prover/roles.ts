/** What passes between a prover and its workers. Each worker holds one object, and its tasks are that object's methods. */
import type { Order, Setup } from '../pool/messages.js';
import type { Layout } from './layout.js';

/** The first message: it makes the worker a `Calculator` or a `Share`. */
export type Role = { readonly circuit: WebAssembly.Module } | (Setup & { readonly layout: Layout });

/** Calls the method that an order names. The order's input is the list of arguments. */
export function performOn(object: object, { task, input }: Order): unknown {
  return Reflect.apply(Reflect.get(object, task), object, input as unknown[]);
}

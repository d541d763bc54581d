/** What every worker's program does: it is set up by its first message, and answers each later one. */
import { OptateError, partsOf } from '../errors.js';
import { NativeEngine } from '../native/engine.js';
import type { Engine, WasmBackend } from '../runtime/engine.js';
import { builtin } from '../runtime/node.js';
import { WasmEngine } from '../runtime/wasm.js';
import { buffersIn, type Order, type Reply, type Setup } from './messages.js';

/** The members that we use of Node's `MessagePort`. */
interface NodePort {
  on(event: 'message', listener: (message: unknown) => void): void;
  postMessage(message: unknown, transfer: ArrayBuffer[]): void;
}

/** The same engine as the parent's. */
export function engineOf({ declaration, backend, code }: Setup): Engine {
  return typeof code === 'string'
    ? new NativeEngine(code, declaration.name)
    : new WasmEngine(backend as WasmBackend, code);
}

/** Any other error than an `OptateError` ends the worker. */
function replyTo(order: Order, perform: (order: Order) => unknown): Reply {
  try {
    return { output: perform(order) };
  } catch (error) {
    if (!(error instanceof OptateError)) throw error;
    return { error: { code: error.code, message: error.message, parts: partsOf(error) } };
  }
}

/** `start` gets the first message, and gives what performs the orders. With `movesOutput`, its arrays are not copied. */
export function serve<S>(start: (setup: S) => (order: Order) => unknown, movesOutput = false): void {
  const parentPort = builtin<{ parentPort: NodePort | null }>('node:worker_threads')?.parentPort;
  const port = parentPort ?? (globalThis as unknown as MessagePort);
  let perform: ((order: Order) => unknown) | undefined;

  function receive(message: unknown): void {
    const reply = perform ? replyTo(message as Order, perform) : 'ready';
    perform ??= start(message as S);
    port.postMessage(reply satisfies Reply, movesOutput ? buffersIn(reply) : []);
  }

  // In Node, `onmessage` loads all of `fetch` for the sake of `MessageEvent`, which triples a worker's start-up time.
  if (parentPort) parentPort.on('message', receive);
  else globalThis.onmessage = ({ data }): void => receive(data);
}

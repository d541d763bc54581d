/** A worker's program. The build bundles it into the text that `threads.ts` starts. */
import { createCurve } from '../curve/create.js';
import type { Curve } from '../curve/types.js';
import { OptateError, partsOf } from '../errors.js';
import { NativeEngine } from '../native/engine.js';
import type { Registration } from '../plan.js';
import { PROTOCOL_TASKS } from '../protocols/tasks.js';
import type { Engine, WasmBackend } from '../runtime/engine.js';
import { builtin } from '../runtime/node.js';
import { WasmEngine } from '../runtime/wasm.js';
import { MILLER_LOOP, MSM, VECTOR_MSM } from './curve-tasks.js';
import type { Order, Reply, Setup } from './messages.js';
import { fromMessage, toMessage } from './values.js';

/** A plan's task takes and gives the curve's values, which cross as `values.ts` writes them. */
function withValues({ name, perform }: Registration): Registration {
  return { name, perform: (curve, input) => toMessage(perform(curve, fromMessage(curve, input))) };
}

const TASKS = new Map(
  [MSM, VECTOR_MSM, MILLER_LOOP, ...PROTOCOL_TASKS.map(withValues)].map((task) => [task.name, task]),
);

function load({ declaration, backend, code }: Setup): Curve {
  const engine: Engine =
    typeof code === 'string' ? new NativeEngine(code, declaration.name) : new WasmEngine(backend as WasmBackend, code);
  return createCurve(declaration, { choose: () => backend, load: () => engine, loadInBackground: async () => engine });
}

/** Any other error than an `OptateError` ends the worker. */
function perform(curve: Curve, { task, input }: Order): Reply {
  try {
    return { output: (TASKS.get(task) as Registration).perform(curve, input) };
  } catch (error) {
    if (!(error instanceof OptateError)) throw error;
    return { error: { code: error.code, message: error.message, parts: partsOf(error) } };
  }
}

const port = (builtin<{ parentPort: unknown }>('node:worker_threads')?.parentPort ?? globalThis) as MessagePort;

port.onmessage = ({ data: setup }): void => {
  const curve = load(setup);
  port.onmessage = ({ data: order }): void => port.postMessage(perform(curve, order));
  port.postMessage('ready' satisfies Reply);
};

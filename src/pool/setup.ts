/** What a pool and a prover need before they start workers for a curve. */
import type { Context } from '../curve/context.js';
import { contextOf, typesOf } from '../curve/internals.js';
import type { Curve } from '../curve/types.js';
import { refuse } from '../input.js';
import { integerArgument } from '../protocols/arguments.js';
import type { Setup } from './messages.js';
import { processorCount } from './threads.js';

const MOST_WORKERS = 256;

/** A caller's number of workers. By default there is one for each processor. */
export function workersArgument(value: unknown, what: string, least: number): number {
  return integerArgument(value ?? Math.min(processorCount(), MOST_WORKERS), what, least, MOST_WORKERS);
}

/** A curve's context. Values cross to workers as limbs, which only their own copy of optate can see. */
export function ownContext(curve: Curve, what: string, importPath: string): Context {
  const hint = `Import the curve and '${importPath}' from one installation, and both by \`import\` or both by \`require\``;
  return (
    contextOf(curve) ?? refuse('unsupported', what, 'a curve from this copy of optate', 'one from another', { hint })
  );
}

/** This loads the curve. */
export function setupOf(curve: Curve): Setup {
  const { declaration, loader } = typesOf(curve).gt.context;
  return { declaration, backend: loader.backend, code: loader.core.engine.code };
}

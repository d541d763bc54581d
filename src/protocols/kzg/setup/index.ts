/** The trusted setup that an option names. Nothing is parsed until a part of it is needed. */
import type { Curve } from '../../../curve/types.js';
import { isBytes } from '../../../input.js';
import { once } from '../../../once.js';
import { fileArgument } from '../../document.js';
import { GivenSetup } from './given.js';
import { mainnetSetup, PACKED_ENCODING, packedArgument } from './mainnet.js';
import { parse, plainCopy, WHAT } from './parse.js';
import type { Setup } from './types.js';

export type { CellKey, G1Vector, Setup } from './types.js';

function open(curve: Curve, source: unknown): Setup {
  if (source === undefined) return mainnetSetup(curve);
  const lists = parse(source);
  return lists.encoding === PACKED_ENCODING ? mainnetSetup(curve, packedArgument(lists)) : new GivenSetup(curve, lists);
}

/** A copy of a file's contents, or an object as it is. */
function sourceOf(option: unknown): unknown {
  return typeof option === 'string' || isBytes(option) ? fileArgument(option, WHAT) : option;
}

/** A function that gives the setup. Without an option, that is as much of mainnet's as verification needs. */
export function setupOf(curve: Curve, option: unknown): () => Setup {
  const source = sourceOf(option);
  return once(() => open(curve, source));
}

/** A function that gives plain data for a worker, from which `setupOf` makes the same setup as from the option. */
export function plainSetupOf(option: unknown): () => unknown {
  const source = sourceOf(option);
  return () => {
    if (source === undefined) return undefined;
    const lists = parse(source);
    return lists.encoding === PACKED_ENCODING ? packedArgument(lists) : plainCopy(lists);
  };
}

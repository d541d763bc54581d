/** Cloudflare's `HashG1`. Only bn256 imports this module, so that the other curves load no HKDF. */
import { hkdf } from '@noble/hashes/hkdf.js';
import { sha256 } from '@noble/hashes/sha2.js';
import { mapCloudflare } from '../generated/calls/cloudflare.js';
import { bn256 } from '../generated/declarations.js';
import { messageArgument, refuse, utf8 } from '../input.js';
import { toBigint } from '../integers.js';
import type { Core } from '../runtime/core.js';
import type { Limbs } from '../runtime/scratch.js';
import { dstArgument, type GivenHashOptions } from './hash.js';

/** Hashes a message to G1 as Cloudflare's `HashG1` does. */
export function cloudflare(core: Core, message: unknown, options: GivenHashOptions, call: string): Limbs {
  const bytes = messageArgument(message, `${call}: message`);
  if (options.hash !== undefined) refuse('argument', `${call}: hash`, 'none, as this suite fixes SHA-256', 'one');
  const info = utf8('H2C\x00\x01');
  const uniform = hkdf(sha256, bytes, dstArgument(options.dst, call), info, 48);
  return mapCloudflare(core, toBigint(uniform) % bn256.p);
}

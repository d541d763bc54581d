/** Loads a proving key, as it arrives, into the workers that share it. */
import type { Curve } from '../curve/types.js';
import { refuse } from '../input.js';
import type { AbortableCall } from '../pool/abortable.js';
import type { Key } from '../protocols/groth16/model.js';
import { Verifier } from '../protocols/groth16/verifier.js';
import { type Header, requireKeyCurve, ZkeyReader } from '../protocols/groth16/zkey.js';
import { DEALT_SECTIONS, Dealer } from './deal.js';
import type { Helper } from './helper.js';
import { type Layout, layoutOf } from './layout.js';
import type { Share, Sum } from './share.js';
import { openFile } from './source.js';
import type { Team } from './team.js';

const WHAT = 'prover: key';

/** How many pieces may be on their way to the workers. Reading waits for them, so that no more of the file is held twice. */
const PIECES_AHEAD = 8;

/** A key that is loaded. Only the verification key is on this thread. */
export interface ProvingKey {
  readonly header: Header;
  readonly layout: Layout;
  readonly shares: readonly Helper<Share>[];
  /** For each sum and each share, the number of points in each batch. */
  readonly batches: Readonly<Record<Sum, readonly number[][]>>;
  readonly key: Required<Pick<Key, 'factors'>> & Key;
  readonly verifier: Verifier;
}

/** `onHeader` is called early, once the key's counts are known. */
export async function loadKey(
  call: AbortableCall,
  curve: Curve,
  team: Team,
  source: unknown,
  onHeader: (header: Header) => void,
): Promise<ProvingKey> {
  const file = await openFile(call, source, WHAT);
  const reader = new ZkeyReader(WHAT, DEALT_SECTIONS);
  const inFlight: Promise<unknown>[] = [];
  let dealer: Dealer | undefined;
  let reported = 0;

  async function startDealing(header: Header): Promise<Dealer> {
    requireKeyCurve(curve, header, WHAT);
    onHeader(header);
    const layout = layoutOf(header, team.size);
    return new Dealer(call, header, layout, await team.startShares(call, layout));
  }

  function report(): void {
    if (reader.position === reported) return;
    reported = reader.position;
    // The last report waits for the workers.
    const total = Math.max(file.likelyLength, reader.likelyLength, reported);
    if (reported < total) call.onProgress?.(reported, total);
  }

  for await (const chunk of file.chunks) {
    for (const piece of reader.feed(chunk)) {
      dealer ??= await startDealing(reader.header as Header);
      inFlight.push(dealer.deal(piece).catch((error) => call.abort(error)));
      if (inFlight.length > PIECES_AHEAD) await call.race(inFlight.shift());
      if (call.isOverdue) await call.pause();
      report();
    }
    report();
  }

  const verifying = reader.end();
  const { layout, shares } = dealer as Dealer;
  const sizesOf = (sum: Sum): Promise<number[][]> =>
    Promise.all(shares.map((share) => share.ask(call, 'batchSizes', sum)));
  const sizes = Promise.all([sizesOf('a'), sizesOf('b'), sizesOf('c'), ...inFlight]);
  sizes.catch(() => {});

  const key = verifying.decode(curve, WHAT) as ProvingKey['key'];
  // δ hides B. Without it, a proof would show a function of the witness.
  if (key.delta.isIdentity()) refuse('unsafe-key', `${WHAT}.delta`, 'a point that can blind a proof', 'the identity');
  const verifier = new Verifier(curve, key, undefined);
  const [a, b, c] = await call.race(sizes);
  call.check();
  call.onProgress?.(reader.position, reader.position);
  return { header: verifying.header, layout, shares, batches: { a, b, c }, key, verifier };
}

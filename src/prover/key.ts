/** Loads a proving key, as it arrives, into the workers that share it. */
import type { Curve } from '../curve/types.js';
import { refuse } from '../input.js';
import type { AbortableCall } from '../pool/abortable.js';
import { Equation } from '../protocols/groth16/equation.js';
import type { Key } from '../protocols/groth16/model.js';
import { type Header, requireKeyCurve, ZkeyReader } from '../protocols/groth16/zkey.js';
import { DEALT_SECTIONS, Dealer } from './deal.js';
import { type Layout, layoutOf } from './layout.js';
import type { Sum } from './share.js';
import type { GivenFile } from './source.js';
import type { Shareholder, Team } from './team.js';

/** How many pieces may be on their way to the workers. Reading waits for them, which also lets other events run. */
const PIECES_AHEAD = 8;

/** What is known of a key as soon as its header has come. */
export interface KeyOutline {
  readonly header: Header;
  readonly layout: Layout;
  readonly shares: readonly Shareholder[];
}

/** A key that is loaded. Only the verification key is on this thread. */
export interface ProvingKey extends KeyOutline {
  /** For each sum and each share, the number of points in each batch. */
  readonly batches: Readonly<Record<Sum, readonly number[][]>>;
  readonly key: Required<Pick<Key, 'factors'>> & Key;
  readonly equation: Equation;
}

/** `onOutline` is called early, once the workers have started. */
export async function loadKey(
  call: AbortableCall,
  curve: Curve,
  team: Team,
  file: GivenFile,
  onOutline: (outline: KeyOutline) => void,
): Promise<ProvingKey> {
  const { what } = file;
  const reader = new ZkeyReader(what, DEALT_SECTIONS);
  const inFlight: Promise<unknown>[] = [];
  let dealer: Dealer | undefined;
  let reported = 0;

  async function startDealing(header: Header): Promise<Dealer> {
    requireKeyCurve(curve, header, what);
    const layout = layoutOf(header, team.size);
    const outline = { header, layout, shares: await team.startShares(call, layout) };
    onOutline(outline);
    return new Dealer(call, outline);
  }

  function report(): void {
    if (!call.onProgress || reader.position === reported) return;
    reported = reader.position;
    // The last report waits for the workers.
    const total = Math.max(file.likelyLength, reader.likelyLength, reported);
    if (reported < total) call.onProgress(reported, total);
  }

  async function read(): Promise<ProvingKey['key']> {
    for await (const chunk of file.chunks(call)) {
      for (const piece of reader.feed(chunk)) {
        dealer ??= await startDealing(reader.header as Header);
        dealer.deal(piece);
        inFlight.push(dealer.kept);
        if (inFlight.length > PIECES_AHEAD) await call.race(inFlight.shift());
        report();
      }
      report();
    }
    const key = reader.end().decode(curve, what) as ProvingKey['key'];
    // δ hides B. Without it, a proof would show a function of the witness.
    if (key.delta.isIdentity()) refuse('unsafe-key', `${what}.delta`, 'a point that can blind a proof', 'the identity');
    return key;
  }

  const key = await read().catch(async (error) => {
    // A worker may still be checking an earlier piece. If that is bad too, its error is thrown instead, so that the result
    // does not depend on timing.
    await call.race(dealer?.kept);
    throw error;
  });
  const equation = new Equation(curve, key);
  const { outline, kept } = dealer as Dealer;
  const { shares } = outline;
  const sizesOf = (sum: Sum): Promise<number[][]> =>
    Promise.all(shares.map((share) => share.ask(call, 'batchSizes', sum)));
  const [a, b, c] = await call.race(Promise.all([sizesOf('a'), sizesOf('b'), sizesOf('c'), kept]));
  call.check();
  // The engine compiles code as it is used, and once for all threads. A spare processor does that while the circuit runs.
  if (shares.length > 1) shares[1]?.ask(undefined, 'rehearse');
  call.onProgress?.(reader.position, reader.position);
  return { ...outline, batches: { a, b, c }, key, equation };
}

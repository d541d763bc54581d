/** All the helpers of one prover, on threads of their own or on the caller's. */
import { typesOf } from '../curve/internals.js';
import type { Curve } from '../curve/types.js';
import type { AbortableCall } from '../pool/abortable.js';
import { setupOf } from '../pool/setup.js';
import { Calculator } from './calculator.js';
import { type Helper, LocalHelper, ThreadHelper } from './helper.js';
import type { Layout } from './layout.js';
import { Share } from './share.js';

/** A helper that holds a share of the key, and can run the circuit too. */
export type Shareholder = Helper<Calculator & Share>;

type Member = Pick<Shareholder, 'setBusy' | 'stop'>;

export class Team {
  readonly #curve: Curve;
  readonly #workers: number;
  readonly #helpers = new Set<Member>();

  /** With 0 workers, everything runs on this thread. */
  constructor(curve: Curve, workers: number) {
    this.#curve = curve;
    this.#workers = workers;
  }

  /** The most shares that a key is cut into. */
  get size(): number {
    return Math.max(this.#workers, 1);
  }

  get hasThreads(): boolean {
    return this.#workers > 0;
  }

  /** The helpers that share a key. */
  async startShares(call: AbortableCall, layout: Layout): Promise<Shareholder[]> {
    call.check();
    const count = Math.min(this.#workers, layout.workerCount);
    const threads = Array.from({ length: count }, () => this.#add(new ThreadHelper<Calculator & Share>()));
    await call.race(this.#curve.ready());
    if (this.hasThreads) return threads.map((thread) => thread.assign({ ...setupOf(this.#curve), layout }));
    const share = new Share(typesOf(this.#curve).gt.core, layout);
    return [this.#add(new LocalHelper<Calculator & Share>([new Calculator(), share]))];
  }

  /** One more thread, which holds nothing of the key. */
  startCalculator(): Helper<Calculator> {
    return this.#add(new ThreadHelper<Calculator>()).assign(null);
  }

  /** Whether the threads keep the process alive. A new one does. */
  setBusy(isBusy: boolean): void {
    for (const helper of this.#helpers) helper.setBusy(isBusy);
  }

  dismiss(helper: Member): void {
    this.#helpers.delete(helper);
    helper.stop();
  }

  stop(): void {
    for (const helper of this.#helpers) this.dismiss(helper);
  }

  #add<H extends Member>(helper: H): H {
    this.#helpers.add(helper);
    return helper;
  }
}

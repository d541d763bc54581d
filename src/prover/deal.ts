/** Deals the pieces of a key to the workers that keep them. */
import { refuse } from '../input.js';
import type { AbortableCall } from '../pool/abortable.js';
import type { Piece } from '../protocols/groth16/container.js';
import { Section } from '../protocols/groth16/zkey.js';
import type { KeyOutline } from './key.js';
import { ENTRY_WORDS, type PointSection } from './share.js';
import type { Shareholder } from './team.js';
import { copyWords, isBelow, packScalars, type Words, wordsOf } from './words.js';

/** The sections that a prover keeps. */
export const DEALT_SECTIONS = [Section.Entries, Section.A, Section.B2, Section.C, Section.H];

/** How many variables in a row go to one worker. It is short and prime, so that no pattern in a circuit favours a worker. */
const RUN = 31;

/** In place of a pile: the record is left out. */
const DROPPED = -1;

/** Some records, and the position that each had. */
interface Pile {
  readonly records: Words;
  readonly positions: Words;
}

/** Sorts records of `width` words into piles. `pileOf` gets the position of each, and positions start at `first`. */
function sort(
  words: Words,
  width: number,
  first: number,
  count: number,
  pileOf: (at: number, position: number) => number,
): Pile[] {
  const chosen = new Int32Array(words.length / width);
  const sizes = new Uint32Array(count);
  for (let i = 0; i < chosen.length; i++) {
    const pile = pileOf(i * width, first + i);
    chosen[i] = pile;
    if (pile !== DROPPED) (sizes[pile] as number)++;
  }
  const piles = Array.from(sizes, (size) => ({
    records: new Uint32Array(size * width),
    positions: new Uint32Array(size),
  }));
  for (let i = chosen.length - 1; i >= 0; i--) {
    const pile = chosen[i] as number;
    if (pile === DROPPED) continue;
    const place = --(sizes[pile] as number);
    const { records, positions } = piles[pile] as Pile;
    copyWords(records, place * width, words, i * width, width);
    positions[place] = first + i;
  }
  return piles;
}

function isZero(words: Words, at: number, count: number): boolean {
  for (let i = 0; i < count; i++) if (words[at + i] !== 0) return false;
  return true;
}

export class Dealer {
  readonly outline: KeyOutline;
  readonly #call: AbortableCall;
  readonly #order: Words;
  /** How many points of variables have been dealt. */
  #dealt = 0;
  #kept: Promise<void> = Promise.resolve();

  constructor(call: AbortableCall, outline: KeyOutline) {
    this.outline = outline;
    this.#call = call;
    this.#order = packScalars([outline.header.r]);
  }

  /**
   * Resolves once the workers have checked and kept every piece that has been dealt so far. If several pieces are bad, it
   * rejects with the error of the one that was dealt first.
   */
  get kept(): Promise<void> {
    return this.#kept;
  }

  /** Hands a piece to the workers. If they find a fault in it, that aborts the call. */
  deal(piece: Piece): void {
    const tasks = piece.id === Section.Entries ? this.#dealEntries(piece) : this.#dealPoints(piece);
    for (const task of tasks) this.#kept = this.#kept.then(() => task);
    this.#kept.catch((error) => this.#call.abort(error));
  }

  #dealEntries({ bytes, offset }: Piece): Promise<void>[] {
    const { blockCount, workerCount } = this.outline.layout;
    // The section starts with the count, which the reader has checked.
    const words = wordsOf(bytes).subarray(offset === 0 ? 1 : 0);
    const piles = sort(words, ENTRY_WORDS, Math.floor(offset / 4 / ENTRY_WORDS), blockCount, (at, position) => {
      this.#checkEntry(words, at, position);
      return (words[at + 1] as number) % blockCount;
    });
    const blocks = piles.map(({ records }, block) => [block, records] as const).filter(([, { length }]) => length > 0);
    return this.outline.shares.map((share, worker) =>
      share.ask(
        this.#call,
        'addEntries',
        blocks.filter(([block]) => block % workerCount === worker),
      ),
    );
  }

  #checkEntry(words: Words, at: number, position: number): void {
    const { rowCount, variableCount } = this.outline.header;
    const isInMatrix =
      (words[at] as number) < 2 && (words[at + 1] as number) < rowCount && (words[at + 2] as number) < variableCount;
    if (isInMatrix && isBelow(words, at + 3, this.#order)) return;
    const expected = isInMatrix
      ? 'a coefficient below r'
      : `a place in A or B, of ${rowCount} rows and ${variableCount} variables`;
    refuse('range', `prover: key, section 4, entry ${position}`, expected, 'another', { hint: 'The file is damaged' });
  }

  /** The identity is common, and adds nothing to a sum, so it is dropped. */
  #dealPoints({ id, bytes, offset }: Piece): Promise<void>[] {
    const { blockCount, workerCount } = this.outline.layout;
    const words = wordsOf(bytes);
    const { header, shares } = this.outline;
    const width = id === Section.B2 ? header.width : header.width / 2;
    // C has no points for the constant and the public inputs.
    const first = offset / 4 / width + (id === Section.C ? header.inputCount + 1 : 0);
    const piles = sort(words, width, first, workerCount, (at, position) => {
      if (isZero(words, at, width)) return DROPPED;
      return (id === Section.H ? position % blockCount : Math.floor(this.#dealt++ / RUN)) % workerCount;
    });
    return piles.flatMap(({ records, positions }, worker) =>
      positions.length === 0
        ? []
        : (shares[worker] as Shareholder).ask(this.#call, 'addPoints', id as PointSection, records, positions),
    );
  }
}

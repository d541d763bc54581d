/** Runs a prover's calls one after another, since its workers hold one witness at a time. */
import { OptateError } from '../errors.js';
import type { AbortableCall } from '../pool/abortable.js';
import type { Team } from './team.js';

function closed({ name }: AbortableCall): OptateError {
  return new OptateError('argument', `${name}: the prover is closed`);
}

export class Queue {
  readonly #team: Team;
  readonly #calls = new Set<AbortableCall>();
  /** Settles when every call so far has ended. */
  #last: Promise<unknown> = Promise.resolve();
  #isOpen = true;

  constructor(team: Team) {
    this.#team = team;
  }

  /** `prepare` reads the call's arguments at once, and gives the work to do in its turn. */
  async run<T>(call: AbortableCall, prepare: () => () => Promise<T>): Promise<T> {
    this.#calls.add(call);
    try {
      if (!this.#isOpen) throw closed(call);
      const work = prepare();
      this.#team.setBusy(true);
      const turn = this.#last.then(() => {
        call.check();
        return work();
      });
      this.#last = turn.then(
        () => {},
        () => {},
      );
      return await call.race(turn);
    } catch (error) {
      // This drops the orders that the workers have not begun.
      call.abort(error);
      throw error;
    } finally {
      this.#calls.delete(call);
      this.#team.setBusy(this.#calls.size > 0);
      call.end();
    }
  }

  close(): void {
    this.#isOpen = false;
    for (const call of this.#calls) call.abort(closed(call));
    this.#team.stop();
  }
}

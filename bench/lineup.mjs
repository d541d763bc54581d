// Who takes part in a run, and what happens when one of them fails.

export class Lineup {
  /**
   * Every peer that a suite has offered, wanted or not.
   * @type {Set<string>}
   */
  offered = new Set();

  /**
   * By default everyone takes part, and a failure ends the run.
   * @param {object} [options]
   * @param {(name: string) => boolean} [options.wants]
   * @param {(message: string) => void} [options.onFailure] If it returns, the run goes on without that peer.
   */
  constructor({ wants = () => true, onFailure } = {}) {
    this.wants = wants;
    this.onFailure = onFailure;
  }

  /**
   * What `work` gives, or undefined if it fails and the run may go on.
   * @type {<T>(what: string, work: () => T | Promise<T>) => Promise<T | undefined>}
   */
  async attempt(what, work) {
    try {
      return await work();
    } catch (cause) {
      const message = `${what}: ${cause?.message ?? cause}`;
      if (!this.onFailure) throw new Error(message, { cause });
      this.onFailure(message);
      return undefined;
    }
  }

  /**
   * Loads the wanted peers, and no code of the others. A loader gives undefined if its peer lacks the curve.
   * @type {(loaders: Record<string, () => Promise<object | undefined>>) => Promise<import('./suites/curve.mjs').Library[]>}
   */
  async peers(loaders) {
    const loaded = [];
    for (const [name, load] of Object.entries(loaders)) {
      this.offered.add(name);
      const library = this.wants(name) && (await this.attempt(`${name} did not load`, load));
      if (library) loaded.push({ name, ...library });
    }
    return loaded;
  }
}

import { OptateError } from 'optate/bulk';
import type { CallOptions, Prover } from 'optate/prover';
import sampleKey from '../circuit/build/factors.zkey?url&inline';
import sampleCircuit from '../circuit/build/factors_js/factors.wasm?url&inline';
import sampleSignals from '../circuit/input.json?raw';
import { find } from './dom';
import { showVerdict } from './panel';
import { loadProver, proveAsFiles } from './prover';
import { Slot } from './slot';
import type { Verdict } from './verdict';

type Kind = 'key' | 'circuit';

const KINDS: readonly Kind[] = ['key', 'circuit'];

const waiting = (title: string, detail: string): Verdict => ({ kind: 'waiting', title, detail });

function failure(error: unknown): Verdict {
  const fault = { kind: 'fault', title: 'Cannot prove' } as const;
  if (error instanceof SyntaxError) return { ...fault, detail: 'The signals are not JSON.' };
  if (!(error instanceof OptateError)) return { ...fault, detail: (error as Error).message };
  // A visitor has no use for the name of the call.
  return { ...fault, detail: error.message.replace(/^prover?: /, ''), facts: [['Error code', error.code]] };
}

/** The section that proves. It loads a key once, and keeps it until a file changes. */
export class ProverPanel {
  readonly signals: Slot;
  readonly #root: HTMLElement;
  readonly #onProof: (files: File[]) => Promise<void>;
  readonly #files: Partial<Record<Kind, File>> = {};
  #loaded: Prover | undefined;
  /** Stops the work that is under way, if there is any. */
  #running: AbortController | undefined;

  constructor(root: HTMLElement, onProof: (files: File[]) => Promise<void>) {
    this.#root = root;
    this.#onProof = onProof;
    this.signals = new Slot(find('[data-role]', root));
    for (const kind of KINDS) {
      const picker = find<HTMLInputElement>(`[data-file="${kind}"] input`, root);
      find(`[data-file="${kind}"] button`, root).addEventListener('click', () => picker.click());
      picker.addEventListener('change', () => {
        this.setFile(kind, picker.files?.[0]);
        picker.value = '';
      });
    }
    find('[data-role]', root).addEventListener('input', () => this.#reset());
    find('.run', root).addEventListener('click', () => (this.#running ? this.#reset() : this.#run()));
    find('.sample', root).addEventListener('click', () => this.#loadSample());
    find('.clear', root).addEventListener('click', () => {
      for (const kind of KINDS) this.setFile(kind, undefined);
      this.signals.fill('', '');
    });
    this.#reset();
  }

  setFile(kind: Kind, file: File | undefined): void {
    this.#files[kind] = file;
    find(`[data-file="${kind}"] .name`, this.#root).textContent = file?.name ?? '';
    this.#reset();
    this.#unload();
  }

  #unload(): void {
    this.#loaded?.close();
    this.#loaded = undefined;
  }

  async #loadSample(): Promise<void> {
    // These are data: URLs, so nothing is requested.
    const [key, circuit] = await Promise.all([sampleKey, sampleCircuit].map(async (url) => (await fetch(url)).blob()));
    this.setFile('key', new File([key], 'factors.zkey (sample)'));
    this.setFile('circuit', new File([circuit], 'factors.wasm (sample)'));
    this.signals.fill(sampleSignals, 'input.json (sample)');
  }

  /** Stops any work, and says what comes next. */
  #reset(): void {
    this.#running?.abort();
    const isReady = this.#files.key && this.#files.circuit && this.signals.text.trim() !== '';
    this.#rest(
      isReady
        ? waiting('Ready to prove', 'The signals stay in this browser. A proof shows only the public ones.')
        : waiting('Nothing to prove yet', 'Add a proving key, its circuit and the signals.'),
    );
  }

  #rest(verdict: Verdict): void {
    this.#running = undefined;
    find('.run', this.#root).textContent = 'Prove';
    find('progress', this.#root).hidden = true;
    showVerdict(this.#root, verdict);
  }

  /** Announces a step, and gives the options that show its progress. */
  #step(title: string, signal: AbortSignal): CallOptions {
    const bar = find<HTMLProgressElement>('progress', this.#root);
    bar.hidden = false;
    bar.removeAttribute('value');
    find('.run', this.#root).textContent = 'Cancel';
    showVerdict(this.#root, waiting(title, 'Other threads do the work, so the page stays usable.'));
    return { signal, onProgress: (done, total) => Object.assign(bar, { value: done / total }) };
  }

  async #run(): Promise<void> {
    const { key, circuit } = this.#files;
    if (!key || !circuit || this.signals.text.trim() === '') return;
    this.#running = new AbortController();
    const { signal } = this.#running;
    try {
      this.#loaded ??= await loadProver(key, circuit, this.#step('Loading the key', signal));
      const start = performance.now();
      const files = await proveAsFiles(this.#loaded, this.signals.text, this.#step('Proving', signal));
      const facts = [['Time', `${Math.round(performance.now() - start)} ms`]] as const;
      this.#rest({ kind: 'valid', title: 'Proof made', detail: 'It is in the section “Groth16 proof”.', facts });
      await this.#onProof(files);
    } catch (error) {
      if (signal.aborted) return;
      // A worker may have died, with its share of the key.
      if (error instanceof OptateError && error.code === 'limit') this.#unload();
      this.#rest(failure(error));
    }
  }
}

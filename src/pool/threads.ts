/** Worker threads in Node and Web Workers in browsers, behind one interface. */
import { builtin } from '../runtime/node.js';

export interface Thread {
  post(message: unknown, transfer?: ArrayBuffer[]): void;
  /** Whether the thread keeps the process alive. */
  setBusy(busy: boolean): void;
  stop(): void;
}

export interface Listener {
  onMessage(message: unknown): void;
  /** May be called more than once. */
  onDeath(cause: unknown): void;
}

/** The members that we use of Node's `Worker`. */
interface NodeWorker {
  on(event: string, listener: (value: unknown) => void): void;
  postMessage(message: unknown, transfer?: ArrayBuffer[]): void;
  ref(): void;
  unref(): void;
  terminate(): void;
}

function startInNode(
  Worker: new (source: string, options: object) => NodeWorker,
  program: string,
  listener: Listener,
): Thread {
  const worker = new Worker(program, { eval: true, execArgv: [] });
  worker.on('message', listener.onMessage);
  for (const event of ['error', 'messageerror']) worker.on(event, listener.onDeath);
  worker.on('exit', (code) => listener.onDeath(new Error(`it exited with code ${code}`)));
  return {
    post: (message, transfer) => worker.postMessage(message, transfer),
    setBusy: (busy) => (busy ? worker.ref() : worker.unref()),
    stop: () => worker.terminate(),
  };
}

const programUrls = /* @__PURE__ */ new Map<string, string>();

function startInBrowser(program: string, listener: Listener): Thread {
  const url = programUrls.get(program) ?? URL.createObjectURL(new Blob([program], { type: 'text/javascript' }));
  programUrls.set(program, url);
  const worker = new Worker(url, { name: 'optate' });
  worker.onmessage = ({ data }): void => listener.onMessage(data);
  worker.onerror = worker.onmessageerror = (event: Event): void => {
    event.preventDefault();
    listener.onDeath(event);
  };
  return {
    post: (message, transfer = []) => worker.postMessage(message, transfer),
    setBusy: (): void => {},
    stop: () => worker.terminate(),
  };
}

/** The program is embedded as text, so that no bundler has a file to find. */
export function startThread(program: string, listener: Listener): Thread {
  const threads = builtin<{ Worker: Parameters<typeof startInNode>[0] }>('node:worker_threads');
  return threads ? startInNode(threads.Worker, program, listener) : startInBrowser(program, listener);
}

export function processorCount(): number {
  const os = builtin<{ availableParallelism(): number }>('node:os');
  return os?.availableParallelism() ?? globalThis.navigator?.hardwareConcurrency ?? 1;
}

/** The likely reason why a worker does not start, to end a sentence with. `remedy` is for a host without threads. */
export function startHint(remedy: string): string {
  // workerd has Node's module, with a Worker that only throws.
  if (builtin('node:worker_threads') && globalThis.navigator?.userAgent !== 'Cloudflare-Workers') return '';
  return typeof Worker === 'undefined'
    ? `. This host has no threads: ${remedy}`
    : '. A Content-Security-Policy must allow blob: in worker-src';
}

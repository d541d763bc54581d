/** Listens to callers' abort signals. All the calls on one signal share a listener, since Node warns of more than ten. */

interface Watch {
  readonly callbacks: Set<() => void>;
  readonly listener: () => void;
}

const watches = /* @__PURE__ */ new WeakMap<AbortSignal, Watch>();

function startWatch(signal: AbortSignal): Watch {
  const callbacks = new Set<() => void>();
  const listener = (): void => {
    // The newest first, so that no waiting call is given a worker on the way.
    for (const callback of [...callbacks].reverse()) callback();
  };
  signal.addEventListener('abort', listener);
  watches.set(signal, { callbacks, listener });
  return { callbacks, listener };
}

/** Calls `onAbort` when the signal is aborted. Returns a function that stops watching. */
export function watch(signal: AbortSignal, onAbort: () => void): () => void {
  const { callbacks, listener } = watches.get(signal) ?? startWatch(signal);
  callbacks.add(onAbort);
  return () => {
    callbacks.delete(onAbort);
    if (callbacks.size > 0) return;
    watches.delete(signal);
    signal.removeEventListener('abort', listener);
  };
}

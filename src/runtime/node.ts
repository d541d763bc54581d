/** Node's own objects, where there are any, in a way that no bundler tries to follow. */

interface Process {
  getBuiltinModule?(name: string): unknown;
}

/** One of Node's modules, or undefined in a browser. */
export function builtin<T>(name: string): T | undefined {
  try {
    return (globalThis as { process?: Process }).process?.getBuiltinModule?.(name) as T | undefined;
  } catch {
    // The edge runtime of Next.js has a `process` whose methods all throw.
    return undefined;
  }
}

/** The global of this name. Jest's jsdom hides these two, which Node still has. */
export function textCodec<K extends 'TextEncoder' | 'TextDecoder'>(name: K): (typeof globalThis)[K] {
  return globalThis[name] ?? builtin<typeof globalThis>('node:util')?.[name];
}

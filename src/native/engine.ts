/** An engine on the Node-API addon. `rust/node` is the other side. */
import type { CurveName } from '../curve/types.js';
import type { Calls, Engine } from '../runtime/engine.js';
import { builtin } from '../runtime/node.js';

interface Addon {
  curves(): string[];
  calls(): string[];
  call(scratch: Uint8Array, curve: number, index: number, a: number, b: number, c: number, d: number): number;
}

function openAddon(file: string): Addon {
  const module = { exports: {} as Addon };
  builtin<{ dlopen(module: object, file: string): void }>('node:process')?.dlopen(module, file);
  return module.exports;
}

export class NativeEngine implements Engine {
  readonly Words = Int32Array;
  readonly calls: Calls;
  readonly deepCalls: Calls;
  readonly code: string;
  #scratch: Uint8Array = new Uint8Array(0);

  constructor(file: string, name: CurveName) {
    const { curves, calls, call } = openAddon(file);
    this.code = file;
    const curve = curves().indexOf(name);
    const bind =
      (index: number) =>
      (a = 0, b = 0, c = 0, d = 0): number =>
        call(this.#scratch, curve, index, a, b, c, d);
    this.calls = Object.fromEntries(calls().map((key, index) => [key, bind(index)])) as unknown as Calls;
    this.deepCalls = this.calls;
  }

  scratch(length: number): Uint8Array | undefined {
    try {
      if (length !== this.#scratch.length) this.#scratch = new Uint8Array(length);
      return this.#scratch;
    } catch {
      return undefined;
    }
  }

  /** The addon runs on the thread's own stack. */
  wipeStack(): void {}
}

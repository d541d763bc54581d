/** An instance of `rust/pbc`, set up for one parameter file. */
import { bigEndian, concat } from '../bytes.js';
import { binaries } from '../generated/wasm/pbc.js';
import { byteLength, fromBigint } from '../integers.js';
import { wasmSource } from '../runtime/embedded.js';
import type { Engine, Source } from '../runtime/engine.js';
import { outOfMemory } from '../runtime/scratch.js';
import { chooseBackend, loadFailure, WasmEngine } from '../runtime/wasm.js';
import { mod, oddPart } from './numbers.js';
import { type Coefficients, type CurveSetting, demand, type Setting } from './setting.js';

/** The integers that `rust/pbc/src/setting.rs` reads. */
function integersOf({ q, r, tPower, wPower, e, curves, untwist }: Setting): (bigint | number)[] {
  const d = tPower.length;
  const element = (value: Coefficients, length = d): bigint[] =>
    Array.from({ length }, (_, i) => mod(value[i] ?? 0n, q));
  const curve = ({ a, b, nonSquare, order }: CurveSetting, degree: number): (bigint | number)[] => {
    const [twos, odd] = oddPart(q ** BigInt(degree) - 1n);
    return [...element(a, degree), ...element(b, degree), twos, odd >> 1n, ...element(nonSquare, degree), order / r];
  };
  const digits: bigint[] = [];
  for (let rest = (q ** BigInt((d * e) / 2) + 1n) / r; rest > 0n; rest /= q) digits.push(rest % q);
  return [
    [q, r, d, e, ...element(tPower), ...element(wPower)],
    [...curve(curves[0], 1), ...curve(curves[1], d)],
    untwist.flatMap(([factor, power]) => [...element(factor), power]),
    [digits.length, ...digits],
  ].flat();
}

/** The bytes that `configure` takes: each integer after two bytes of its length. */
export function settingBytes(setting: Setting): Uint8Array {
  const records = integersOf(setting).map((value) => {
    const length = byteLength(BigInt(value));
    return concat(bigEndian(length, 2), fromBigint(BigInt(value), length));
  });
  return concat(...records);
}

class PbcEngine extends WasmEngine {
  override readonly Words = Int32Array;

  constructor(module: WebAssembly.Module, setting: Setting) {
    super('simd128', module);
    const bytes = settingBytes(setting);
    const scratch = this.scratch(bytes.length);
    if (!scratch) throw outOfMemory();
    scratch.set(bytes);
    const { configure } = this.withDeepStack() as unknown as { configure(): number };
    demand(configure() !== 0, 'each curve must have a map for hashing');
    scratch.fill(0);
  }
}

const embedded = /* @__PURE__ */ wasmSource(binaries);
let compiled: WebAssembly.Module | undefined;

/** Gives an instance of its own to each curve object. The one binary is compiled once. */
export function sourceOf(setting: Setting): Source {
  function load(): Engine {
    compiled ??= embedded.load('simd128').code as WebAssembly.Module;
    try {
      return new PbcEngine(compiled, setting);
    } catch (error) {
      throw error instanceof RangeError ? loadFailure(error) : error;
    }
  }

  const obstacle = (backend: string): string | null => (backend === 'simd128' ? null : 'optate/pbc has only simd128');
  return {
    choose: (wanted) => embedded.choose(chooseBackend(obstacle, wanted)),
    load,
    loadInBackground: async () => load(),
  };
}

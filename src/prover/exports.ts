/** What circom 2's witness calculator exports. A value passes through a shared area, as little-endian words. */
export interface CircuitExports {
  readonly memory: WebAssembly.Memory;
  init(sanityCheck: number): void;
  /** The words in a value. */
  getFieldNumLen32(): number;
  /** The address of the shared area. */
  getSharedRWMemoryStart(): number;
  readSharedRWMemory(word: number): number;
  writeSharedRWMemory(word: number, value: number): void;
  /** Puts r in the shared area. */
  getRawPrime(): void;
  /** The values in all the inputs. */
  getInputSize(): number;
  /** The values in the input whose name has this hash, or 0 if there is none. */
  getInputSignalSize(high: number, low: number): number;
  /** Sets one value of an input from the shared area. The last of all starts the computation. */
  setInputSignal(high: number, low: number, index: number): void;
  getWitnessSize(): number;
  /** Puts one value of the witness in the shared area. */
  getWitness(index: number): void;
  /** The next character of the pending message, or 0 at its end. */
  getMessageChar(): number;
}

export const EXPORT_NAMES: readonly (keyof CircuitExports)[] = [
  'memory',
  'init',
  'getFieldNumLen32',
  'getSharedRWMemoryStart',
  'readSharedRWMemory',
  'writeSharedRWMemory',
  'getRawPrime',
  'getInputSize',
  'getInputSignalSize',
  'setInputSignal',
  'getWitnessSize',
  'getWitness',
  'getMessageChar',
];

/** Runs a circuit's `.wasm`, from circom 2, for the witness. Each public method is a task. */
import { OptateError } from '../errors.js';
import { outOfMemory } from '../input.js';
import { littleEndian } from '../protocols/groth16/container.js';
import type { CircuitExports } from './exports.js';
import { halvesOf, requireInputs } from './inputs.js';
import { hashOf } from './names.js';
import type { FlatSignals } from './signals.js';
import { bytesOf, SCALAR_WORDS, type Words } from './words.js';

/** The most characters that are kept of one message, of the trace of a failure, and of a run's log. */
const MAX_MESSAGE = 256;
const MAX_TRACE = 4096;
const MAX_LOG = 2 ** 20;

/** What the circuit's codes for a failure mean. The others are for bad inputs, which are refused beforehand. */
const FAILURES: Readonly<Record<number, string>> = {
  4: 'an assertion failed',
  5: 'it ran out of memory',
  6: 'it read past the end of an array',
};

function messageOf(circuit: CircuitExports): string {
  let message = '';
  for (let code = circuit.getMessageChar(); code && message.length < MAX_MESSAGE; code = circuit.getMessageChar()) {
    message += String.fromCharCode(code);
  }
  return message;
}

function sharedValue(circuit: CircuitExports): bigint {
  return littleEndian(bytesOf(new Uint32Array(SCALAR_WORDS).map((_, word) => circuit.readSharedRWMemory(word))));
}

function setInputs(circuit: CircuitExports, { sizes, values }: FlatSignals): void {
  let at = 0;
  for (const [name, size] of sizes) {
    const [high, low] = halvesOf(hashOf(name));
    for (let index = 0; index < size; index++) {
      for (let word = 0; word < SCALAR_WORDS; word++) circuit.writeSharedRWMemory(word, values[at++] as number);
      circuit.setInputSignal(high, low, index);
    }
  }
}

function readWitness(circuit: CircuitExports, size: number): Words {
  const witness = new Uint32Array(size * SCALAR_WORDS);
  const shared = new Uint32Array(circuit.memory.buffer, circuit.getSharedRWMemoryStart(), SCALAR_WORDS);
  for (let index = 0; index < size; index++) {
    circuit.getWitness(index);
    witness.set(shared, index * SCALAR_WORDS);
  }
  return witness;
}

export class Calculator {
  #module!: WebAssembly.Module;
  /** What the last run has logged, or undefined if nobody listens. */
  #log: string | undefined;

  /** Keeps a circuit. Gives the order of its field, or 0 if that is no curve's, and the number of its variables. */
  open(module: WebAssembly.Module): { prime: bigint; size: number } {
    this.#module = module;
    return this.#run('prover: circuit', (circuit) => {
      circuit.getRawPrime();
      const prime = circuit.getFieldNumLen32() === SCALAR_WORDS ? sharedValue(circuit) : 0n;
      return { prime, size: circuit.getWitnessSize() };
    });
  }

  /** The witness of `size` values for these signals. It wipes them, and the circuit's memory. `call` names the caller in errors. */
  compute(signals: FlatSignals, size: number, call: string, keepsLog: boolean): Words {
    this.#log = keepsLog ? '' : undefined;
    return this.#run(`${call}: signals`, (circuit) => {
      try {
        circuit.init(1);
        requireInputs(circuit, signals, `${call}: signals`);
        setInputs(circuit, signals);
        return readWitness(circuit, size);
      } finally {
        new Uint8Array(circuit.memory.buffer).fill(0);
        signals.values.fill(0);
      }
    });
  }

  /** The lines that the last run has logged, whether or not it failed. */
  takeLog(): string[] {
    const lines = this.#log?.match(/[^\n]*\n|[^\n]+/g) ?? [];
    this.#log = undefined;
    return lines.map((line) => line.trim());
  }

  #write(item: () => string | bigint): void {
    if (this.#log !== undefined && this.#log.length < MAX_LOG) this.#log += ` ${item()}`;
  }

  /** Runs `work` on a new instance, since wiping the last one erased its constants too. */
  #run<T>(what: string, work: (circuit: CircuitExports) => T): T {
    let circuit: CircuitExports | undefined;
    let trace = '';
    const runtime = {
      printErrorMessage: (): void => {
        if (trace.length < MAX_TRACE) trace += `. ${messageOf(circuit as CircuitExports)}`;
      },
      exceptionHandler: (code: number): never => {
        const reason = FAILURES[code] ?? `it failed with the code ${code}`;
        const message = `${what}: the circuit stopped, since ${reason}${trace}`;
        throw new OptateError(code === 5 ? 'limit' : 'range', message, { argument: what });
      },
      writeBufferMessage: () => this.#write(() => messageOf(circuit as CircuitExports)),
      showSharedRWMemory: () => this.#write(() => sharedValue(circuit as CircuitExports)),
    };
    try {
      circuit = new WebAssembly.Instance(this.#module, { runtime }).exports as unknown as CircuitExports;
      return work(circuit);
    } catch (cause) {
      if (cause instanceof OptateError) throw cause;
      if (!circuit && cause instanceof RangeError) throw outOfMemory(what, cause);
      // A trap, such as that of a division by zero.
      const message = `${what}: the circuit stopped: ${(cause as Error).message}`;
      throw new OptateError('range', message, { argument: what });
    }
  }
}

// After a proof, or a failure, no WebAssembly memory of a prover holds anything but an engine's constants.
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { prover } from 'optate/prover';
import { describe, expect, test } from 'vitest';
import { BULK_BACKENDS, bulkOn } from '../../support/bulk.js';
import { shapes } from '../../support/circuits/files.js';
import { withWorkers } from '../../support/prover.js';

const { wasm, zkey, signals } = await shapes();
const files = { key: readFileSync(zkey), circuit: readFileSync(wasm) };

/**
 * Notes each instance of this thread. Gives a function that says, for those of an engine and those of a circuit, whether
 * any has a byte that is not zero. It is sent to workers as text.
 */
function spy() {
  const areas = { engine: [], circuit: [] };
  let circuits = 0;
  function note(instance) {
    const { memory, scratch, key_msm, getWitness, __stack_pointer } = instance.exports;
    if (key_msm) areas.engine.push([memory, 0, __stack_pointer.value], [memory, scratch()]);
    // The first instance is only asked for its size.
    if (getWitness && ++circuits > 1) areas.circuit.push([memory, 0]);
    return instance;
  }
  const { Instance } = WebAssembly;
  WebAssembly.Instance = new Proxy(Instance, { construct: (_, args) => note(new Instance(...args)) });
  const state = (list) => {
    const isDirty = list.some(([{ buffer }, start, end]) => new Uint8Array(buffer).subarray(start, end).some(Boolean));
    return list.length === 0 ? 'none' : isDirty ? 'dirty' : 'blank';
  };
  return () => ({ engine: state(areas.engine), circuit: state(areas.circuit) });
}

/** Calls that end in each way. */
const endings = ({ prove, witness }) => [
  () => prove(signals),
  () => witness(signals),
  () => prove({ ...signals, k: 1 }).catch(() => {}),
  () => {
    let reports = 0;
    const onProgress = () => {
      if (++reports === 3) throw new Error('enough');
    };
    return prove(signals, { onProgress }).catch(() => witness(signals));
  },
];

/** The state of a worker after each ending. `prelude` runs in it first. */
async function inWorker(curve, prelude = '') {
  const { port1, port2 } = new MessageChannel();
  const listen = `const look = (${spy})(); const port = require('node:worker_threads').workerData;
    port.on('message', () => port.postMessage(look())); port.unref();`;
  const construct = (Worker, [program, options]) =>
    new Worker(prelude + listen + program, { ...options, workerData: port2, transferList: [port2] });
  const loaded = await withWorkers(
    (Worker) => new Proxy(Worker, { construct }),
    () => prover(curve, { ...files, workers: 1 }),
  );
  const states = [];
  for (const end of endings(loaded)) {
    await end();
    port1.postMessage(null);
    states.push(...(await once(port1, 'message')));
  }
  loaded.close();
  port1.close();
  return states;
}

const BLANK = { engine: 'blank', circuit: 'blank' };

describe.each(BULK_BACKENDS.filter((backend) => backend !== 'native'))('on %s', (backend) => {
  test("the caller's thread is wiped, with workers and without", async () => {
    const { Instance } = WebAssembly;
    const look = spy();
    try {
      const curve = bulkOn(backend, 'bn254');
      curve.G1.identity.isIdentity();
      for (const workers of [1, 0]) {
        const loaded = await prover(curve, { ...files, workers });
        for (const end of endings(loaded)) {
          await end();
          expect(look()).toEqual({ ...BLANK, circuit: workers === 0 ? 'blank' : 'none' });
        }
        loaded.close();
      }
    } finally {
      WebAssembly.Instance = Instance;
    }
  });

  test('a worker is wiped', async () => {
    expect(await inWorker(bulkOn(backend, 'bn254'))).toEqual(Array(4).fill(BLANK));
  });

  test('the control: a worker that cannot zero its memory is found out', async () => {
    const states = await inWorker(
      bulkOn(backend, 'bn254'),
      'Uint8Array.prototype.fill = function () { return this; };',
    );
    expect(states).toEqual(Array(4).fill({ engine: 'dirty', circuit: 'dirty' }));
  });
});

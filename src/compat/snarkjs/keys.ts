/** Proving keys: their provers, which are kept, and their verification keys. */
import type { BulkCurve } from '../../bulk/types.js';
import { AbortableCall } from '../../pool/abortable.js';
import { ZkeyReader } from '../../protocols/groth16/zkey.js';
import { type Prover, type ProverCurveName, prover } from '../../prover/index.js';
import type { ProvingKey } from '../../prover/key.js';
import { verificationKeyOf } from '../../prover/prove.js';
import { GivenFile } from '../../prover/source.js';
import { Cache, type Fingerprint } from './cache.js';
import { CURVES } from './curves.js';
import type { OpenFile } from './files.js';

const provers = /* @__PURE__ */ new Cache<Prover>({ count: 4, size: 2 ** 30 }, ({ close }) => close());

/** How much of a chunk is searched at once for the header, which is usually in the first kilobyte. */
const PEEK_BYTES = 2 ** 16;

/** Runs `work` on the chunks of a file. */
async function reading<T>(
  contents: unknown,
  what: string,
  work: (chunks: AsyncGenerator<Uint8Array>) => Promise<T>,
): Promise<T> {
  const file = new GivenFile(contents, what);
  return work(file.chunks(new AbortableCall(what, {}))).finally(() => file.close());
}

/** Reads as far as the key's header, which names the curve. Gives that, and the whole file again. */
async function peek(
  chunks: AsyncGenerator<Uint8Array>,
  what: string,
): Promise<[ProverCurveName, AsyncIterable<Uint8Array>]> {
  const reader = new ZkeyReader(what);
  const start: Uint8Array[] = [];
  let rest: Uint8Array = new Uint8Array();
  while (!reader.header) {
    if (rest.length === 0) {
      const next = await chunks.next();
      if (next.done) break;
      rest = next.value;
    }
    const part = rest.slice(0, PEEK_BYTES);
    rest = rest.subarray(PEEK_BYTES);
    start.push(part);
    reader.skim(part);
  }

  async function* whole(): AsyncGenerator<Uint8Array> {
    yield* start.splice(0);
    yield rest;
    yield* chunks;
  }

  return [(reader.header ?? reader.end().header).curve, whole()];
}

/** Runs `work` with the key's prover, which is loaded unless it is kept. */
export function withProver<T>(
  file: OpenFile,
  workers: number | undefined,
  work: (loaded: Prover) => Promise<T>,
): Promise<T> {
  const load = (kept: Fingerprint): Promise<Prover> =>
    reading(file.contents(kept), file.what, async (chunks) => {
      const [name, key] = await peek(chunks, file.what);
      return prover(CURVES[name]() as BulkCurve<ProverCurveName>, { key, workers });
    });
  return provers.use(file, workers, load, (loaded) => {
    file.close();
    return work(loaded);
  });
}

/** The verification_key.json in a key. It starts no worker. */
export function readVerificationKey(file: OpenFile): Promise<Prover['verificationKey']> {
  return reading(file.contents(), file.what, async (chunks) => {
    const reader = new ZkeyReader(file.what);
    for await (const chunk of chunks) reader.skim(chunk);
    const part = reader.end();
    const key = part.decode(CURVES[part.header.curve](), file.what) as ProvingKey['key'];
    return verificationKeyOf({ header: part.header, key });
  });
}

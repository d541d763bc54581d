/** What `groth16 prove` and `groth16 fullprove` share. */
import type { BulkCurve } from '../../bulk/types.js';
import { OptateError } from '../../errors.js';
import { requireSafeKey } from '../../protocols/groth16/model.js';
import { readKey } from '../../protocols/groth16/read.js';
import { type Header, ZkeyReader } from '../../protocols/groth16/zkey.js';
import {
  type CallOptions,
  type ProofAndInputs,
  type Prover,
  type ProverCurveName,
  prover,
} from '../../prover/index.js';
import { type Command, type Flags, type Outcome, Unusable } from '../command.js';
import { withProgressBar } from '../progress.js';
import type { Operand } from '../read.js';
import { blaming } from '../source.js';
import { type Output, planOutputs, writeOutputs } from '../write.js';

export const OPTIONS: Command['options'] = { workers: { type: 'string' } };

export const OPTIONS_HELP = `The proof is verified, and then written to PROOF with its public inputs in PUBLIC: by default proof.json and
public.json. After a failure, both are as they were.

  --workers N  the most threads that share the key, from 0 to 256; by default one for each processor`;

const CURVES: { readonly [N in ProverCurveName]: () => Promise<BulkCurve<ProverCurveName>> } = {
  bls12_381: async () => (await import('../../generated/bulk/bls12-381.js')).bls12_381 as BulkCurve<ProverCurveName>,
  bn254: async () => (await import('../../generated/bulk/bn254.js')).bn254 as BulkCurve<ProverCurveName>,
};

/** One run of either command. */
export interface Job {
  readonly key: Operand;
  readonly circuit?: Operand;
  /** The name of the file with the signals or the witness. */
  readonly secretsName: string;
  readonly outputs: readonly Output[];
  prove(prover: Prover, options: CallOptions): Promise<ProofAndInputs>;
}

/** The outputs that follow a command's first `inputCount` operands. */
export function outputsOf(operands: readonly string[], inputCount: number): Output[] {
  const [proof = 'proof.json', inputs = 'public.json'] = operands.slice(inputCount);
  return planOutputs([proof, inputs], operands.slice(0, inputCount));
}

function workersFlag({ workers }: Flags): number | undefined {
  if (workers === undefined) return undefined;
  if (/^\d+$/.test(`${workers}`) && Number(workers) <= 256) return Number(workers);
  throw new Unusable('--workers must be a number from 0 to 256');
}

/** Reads as far as the key's header. */
async function headerOf(key: Operand): Promise<Header> {
  const reader = new ZkeyReader('key');
  await key.peek((chunk) => {
    blaming(key.name, () => reader.skim(chunk));
    return reader.header !== undefined;
  });
  return reader.header ?? blaming(key.name, () => reader.end()).header;
}

/** The error to show for one of the prover's. It names the file, in place of the call. */
function blame({ key, circuit, secretsName }: Job, error: unknown): unknown {
  if (!(error instanceof OptateError) || error.argument === undefined) return error;
  if (error.cause instanceof Unusable) return error.cause;
  const [call = '', argument = ''] = error.argument.split(': ');
  const file = argument.startsWith('key') ? key.name : argument === 'circuit' ? circuit?.name : secretsName;
  return new Unusable(error.message.slice(`${call}: `.length), error.code, file);
}

/** Proving with such a key is harmless, and usual during development. */
function warningsFor(curve: BulkCurve<ProverCurveName>, { verificationKey }: Prover): string[] {
  try {
    requireSafeKey(readKey(curve, verificationKey, 'key', undefined), 'key', 'verify with --allow-unsafe-key');
    return [];
  } catch (error) {
    return error instanceof OptateError && error.code === 'unsafe-key' ? [error.message] : [];
  }
}

export async function runJob(job: Job, flags: Flags): Promise<Outcome> {
  const { key, circuit, outputs } = job;
  const workers = workersFlag(flags);
  const curve = await CURVES[(await headerOf(key)).curve]();
  try {
    const loaded = await withProgressBar('Loading the key', (onProgress) =>
      prover(curve, { key, circuit, workers, onProgress }),
    );
    const { proof, inputs } = await withProgressBar('Proving', (onProgress) => job.prove(loaded, { onProgress }));
    writeOutputs(
      outputs,
      [proof, inputs].map((json) => `${JSON.stringify(json, null, 1)}\n`),
    );
    const lines = [
      `Wrote a Groth16 proof on ${curve.name} to ${outputs[0]?.name}, and its public inputs to ${outputs[1]?.name}`,
    ];
    return { lines, warnings: warningsFor(curve, loaded), details: { curve: curve.name, proof, inputs } };
  } catch (error) {
    throw blame(job, error);
  }
}

// Compiles the sample circuit, and makes its key. This machine is the only party to the ceremony, so the key is for show.
import { execFileSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { mkdirSync } from 'node:fs';
import { createRequire } from 'node:module';
import { curves, powersOfTau, zKey } from 'snarkjs';

process.chdir(import.meta.dirname);
mkdirSync('build', { recursive: true });
const circom = createRequire(import.meta.url).resolve('circom2/cli.js');
execFileSync(process.execPath, [circom, 'factors.circom', '--r1cs', '--wasm', '-o', 'build'], { stdio: 'inherit' });

const curve = await curves.getCurveFromName('bn128');
const [blank, contributed, prepared, unfinished] = Array.from({ length: 4 }, () => ({ type: 'mem' }));
// The circuit has fewer than 2^8 constraints.
await powersOfTau.newAccumulator(curve, 8, blank);
await powersOfTau.contribute(blank, contributed, 'sample', randomUUID());
await powersOfTau.preparePhase2(contributed, prepared);
await zKey.newZKey('build/factors.r1cs', prepared, unfinished);
await zKey.contribute(unfinished, 'build/factors.zkey', 'sample', randomUUID());
await curve.terminate();

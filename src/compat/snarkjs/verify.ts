/** snarkjs's verifier, and its text of a contract's arguments. */
import { listArgument, listLength } from '../../input.js';
import { fieldsArgument } from '../../protocols/arguments.js';
import { jsonArgument } from '../../protocols/document.js';
import { curveOfJsonKey } from '../../protocols/groth16/json.js';
import { requireSafeKey } from '../../protocols/groth16/model.js';
import { readKey } from '../../protocols/groth16/read.js';
import { naturalArgument, tupleArgument } from '../../protocols/groth16/values.js';
import { Verifier } from '../../protocols/groth16/verifier.js';
import { meansInvalid } from '../verdict.js';
import { Cache } from './cache.js';
import { CURVES } from './curves.js';
import { integersArgument } from './integers.js';
import { settings } from './settings.js';
import type { Logger } from './types.js';

const KEY = 'groth16.verify: key';

/** All that a verdict depends on. */
const KEY_FIELDS = ['protocol', 'curve', 'vk_alpha_1', 'vk_alfa_1', 'vk_beta_2', 'vk_gamma_2', 'vk_delta_2', 'IC'];
const PROOF_FIELDS = ['pi_a', 'pi_b', 'pi_c'] as const;

type Points = Record<(typeof PROOF_FIELDS)[number], unknown>;

const ALLOWING = "call configure({ allowUnsafeKey: true }) from 'optate/compat/snarkjs'";

const verifiers = /* @__PURE__ */ new Cache<{ curve: string; verifier: Verifier }>({ count: 64, size: 2 ** 25 });

/** A key as text. A dependent may build a new object for each call, so only the contents can tell that it is the same key. */
function keyText(value: unknown): string {
  const fields = jsonArgument(fieldsArgument(value, KEY, KEY_FIELDS, 'a parsed verification_key.json'), KEY);
  return JSON.stringify(fields, (_, item) => (typeof item === 'bigint' ? `0x${item.toString(16)}` : item));
}

async function prepare(text: string, allowsUnsafe: boolean): Promise<{ curve: string; verifier: Verifier }> {
  const name = curveOfJsonKey(JSON.parse(text), KEY) === 'bls12_381' ? 'bls12_381' : 'bn254';
  const curve = CURVES[name]();
  await curve.ready();
  const key = readKey(curve, text, KEY, undefined);
  if (!allowsUnsafe) requireSafeKey(key, KEY, ALLOWING);
  return { curve: name, verifier: new Verifier(curve, key, undefined) };
}

/** A copy of a proof's three points, each an array. */
function pointsArgument(proof: unknown, what: string): Points {
  const points = integersArgument(fieldsArgument(proof, what, PROOF_FIELDS), what) as Points;
  for (const name of PROOF_FIELDS) listLength(points[name], `${what}.${name}`);
  return points;
}

/** A copy of a list of public signals. */
function publicSignalsArgument(publicSignals: unknown, what: string): unknown {
  const signals = integersArgument(publicSignals, what);
  listLength(signals, what);
  return signals;
}

/** Why a proof is not valid, or undefined if it is. A malformed coordinate or signal makes it invalid, and does not throw. */
function flawOf(verifier: Verifier, proof: unknown, signals: unknown): string | undefined {
  try {
    const values = listArgument(signals, 'groth16.verify: publicSignals', naturalArgument);
    return verifier.holds(verifier.read(proof, values, 'groth16.verify: ')) ? undefined : 'Invalid proof';
  } catch (error) {
    if (meansInvalid(error)) return error.message;
    throw error;
  }
}

export async function verify(key: unknown, publicSignals: unknown, proof: unknown, logger?: unknown): Promise<boolean> {
  const text = keyText(key);
  const signals = publicSignalsArgument(publicSignals, 'groth16.verify: publicSignals');
  const points = pointsArgument(proof, 'groth16.verify: proof');
  const { allowUnsafeKey = false } = settings();
  const flaw = await verifiers.use(
    { fingerprint: text, size: text.length },
    allowUnsafeKey,
    () => prepare(text, allowUnsafeKey),
    // As in snarkjs, the key decides the curve, whatever the proof says.
    ({ curve, verifier }) => flawOf(verifier, { ...points, curve }, signals),
  );
  if (logger) (logger as Logger)[flaw === undefined ? 'info' : 'error'](flaw ?? 'OK!');
  return flaw === undefined;
}

/** As in snarkjs, this only formats the integers, and so takes a proof that is not valid too. */
export async function exportSolidityCallData(proof: unknown, publicSignals: unknown): Promise<string> {
  const name = 'groth16.exportSolidityCallData';
  const word = (value: unknown, what: string): string =>
    `"0x${naturalArgument(value, what).toString(16).padStart(64, '0')}"`;
  const firstTwo = (value: unknown, what: string): unknown[] => tupleArgument(value, what, 3, 2).slice(0, 2);
  const words = (value: unknown, what: string): string[] => listArgument(firstTwo(value, what), what, word);

  const what = `${name}: proof`;
  const given = pointsArgument(proof, what);
  const signalsName = `${name}: publicSignals`;
  const signals = listArgument(publicSignalsArgument(publicSignals, signalsName), signalsName, word);
  const a = words(given.pi_a, `${what}.pi_a`).join(', ');
  const c = words(given.pi_c, `${what}.pi_c`).join(', ');
  // The pairing precompile wants the imaginary half of each coordinate first.
  const b = listArgument(firstTwo(given.pi_b, `${what}.pi_b`), `${what}.pi_b`, (coordinate, at) =>
    words(coordinate, at).reverse().join(', '),
  );
  return `[${a}],[[${b.join('],[')}]],[${c}],[${signals.join()}]`;
}

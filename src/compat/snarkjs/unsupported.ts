/** The rest of snarkjs. Its names exist, so that a dependent that only imports them still loads. */
import { OptateError } from '../../errors.js';
import type { Unsupported } from './types.js';

const HINT =
  'It has groth16.fullProve, prove, verify and exportSolidityCallData, wtns.calculate and zKey.exportVerificationKey. ' +
  'For the rest, use snarkjs itself';

/** The functions of a namespace, each of which rejects with an error that names it. */
function unsupported<K extends string>(namespace: string, names: readonly K[]): Record<K, Unsupported> {
  const reject = async (name: K): Promise<never> => {
    throw new OptateError('unsupported', `optate/compat/snarkjs lacks ${namespace}.${name}. ${HINT}`, { hint: HINT });
  };
  return Object.fromEntries(names.map((name) => [name, () => reject(name)])) as Record<K, Unsupported>;
}

/** snarkjs's curve objects, which optate lacks. No script needs to terminate one here. */
export const curves = /* @__PURE__ */ unsupported('curves', ['getCurveFromName', 'getCurveFromQ', 'getCurveFromR']);

/** PLONK, which optate lacks. */
export const plonk = /* @__PURE__ */ unsupported('plonk', [
  'exportSolidityCallData',
  'fullProve',
  'prove',
  'setup',
  'verify',
]);

/** fflonk, which optate lacks. */
export const fflonk = /* @__PURE__ */ unsupported('fflonk', [
  'exportSolidityCallData',
  'exportSolidityVerifier',
  'fullProve',
  'prove',
  'setup',
  'verify',
]);

/** The first phase of a setup, which optate lacks. */
export const powersOfTau = /* @__PURE__ */ unsupported('powersOfTau', [
  'beacon',
  'challengeContribute',
  'contribute',
  'convert',
  'exportChallenge',
  'exportJson',
  'importResponse',
  'newAccumulator',
  'preparePhase2',
  'truncate',
  'verify',
]);

/** Tools for constraint files, which optate lacks. */
export const r1cs = /* @__PURE__ */ unsupported('r1cs', ['exportJson', 'info', 'print']);

/** The tools for witnesses that optate lacks. */
export const restOfWtns = /* @__PURE__ */ unsupported('wtns', ['check', 'debug', 'exportJson']);

/** The tools for keys that optate lacks. */
export const restOfZKey = /* @__PURE__ */ unsupported('zKey', [
  'beacon',
  'bellmanContribute',
  'contribute',
  'exportBellman',
  'exportJson',
  'exportSolidityVerifier',
  'importBellman',
  'newZKey',
  'verifyFromInit',
  'verifyFromR1cs',
]);

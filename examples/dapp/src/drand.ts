// Verifies a drand beacon. Nothing here touches the page or the network.

import { bls12_381, bn254, OptateError } from 'optate/bulk';
import { type Beacon, type ChainInfo, type Drand, drand } from 'optate/drand';
import quicknet from '../samples/quicknet/info.json';
import { fault, type Role, type Verdict } from './verdict';

const schemeOf = (info: ChainInfo): string => String(info?.schemeID ?? info?.scheme ?? 'pedersen-bls-chained');

/** `verify` only says false for a key or a signature that does not decode. Decoding it here throws the reason. */
function decode(scheme: string, field: 'public_key' | 'signature', hex: unknown): void {
  const group = scheme.includes('g1') === (field === 'signature') ? 'G1' : 'G2';
  try {
    if (scheme.includes('bn254')) bn254[group].fromHex(hex as string, { format: 'evm' });
    else bls12_381[group].fromHex(hex as string);
  } catch (error) {
    if (!(error instanceof OptateError) || error.argument === undefined) throw error;
    throw new OptateError(error.code, error.message, { ...error, argument: field });
  }
}

/** optate gets the texts unparsed: `JSON.parse` would hide a repeated field. */
function prepare(info: string): Drand {
  try {
    return drand(bls12_381, info);
  } catch (error) {
    if (!(error instanceof OptateError && error.code === 'curve-mismatch')) throw error;
    return drand(bn254, info);
  }
}

function accept(chain: Drand, info: ChainInfo, beacon: Beacon): Verdict {
  const hex = Array.from(chain.randomness(beacon), (byte) => byte.toString(16).padStart(2, '0')).join('');
  const time = info.period === undefined ? [] : [['Published', chain.timeOf(beacon.round).toUTCString()] as const];
  // Whoever supplies the key decides what verifies, and a name proves nothing. optate has checked the hash.
  const isQuicknet = (info.hash ?? info.chain_hash) === quicknet.hash && schemeOf(info) === quicknet.schemeID;
  return {
    kind: 'valid',
    title: 'Valid beacon',
    detail: isQuicknet
      ? 'It is from drand’s quicknet, whose key this page knows.'
      : 'It is signed with the key in the chain info. Make sure that this is the chain you mean.',
    facts: [['Round', `${beacon.round}`], ...time, ['Scheme', schemeOf(info)]],
    output: hex,
  };
}

/** The error of `randomness` says why a beacon is not valid. */
function reject(chain: Drand, beacon: string): Verdict | undefined {
  try {
    chain.randomness(beacon);
    return undefined;
  } catch (error) {
    if (!(error instanceof OptateError) || error.argument !== 'randomness: beacon' || !error.hint) throw error;
    return { kind: 'invalid', title: 'Invalid beacon', detail: `${error.hint}.` };
  }
}

export function checkBeacon(infoText: string, beaconText: string): Verdict {
  let reading: Role = 'chain';
  try {
    const chain = prepare(infoText);
    const info: ChainInfo = JSON.parse(infoText.trim());
    decode(schemeOf(info), 'public_key', info.public_key);

    reading = 'beacon';
    const rejection = reject(chain, beaconText);
    const beacon: Beacon = JSON.parse(beaconText.trim());
    if (!rejection) return accept(chain, info, { ...beacon, round: Number(beacon.round) });
    if (!rejection.detail.includes('another chain')) decode(schemeOf(info), 'signature', beacon.signature);
    return rejection;
  } catch (error) {
    return fault(error instanceof SyntaxError ? new Error(`it is not JSON: ${error.message}`) : error, reading);
  }
}

// Verifies a drand beacon. Nothing here touches the page or the network.
import { type Beacon, type ChainInfo, type Drand, drand } from 'optate/drand';
import { bls12_381, bn254, OptateError } from 'optate/lite';
import quicknet from '../samples/quicknet/info.json';
import { explain, fault, type Role, type Verdict } from './verdict';

/** drand's second API has other names for some fields. */
type Info = ChainInfo & { readonly scheme?: string; readonly chain_hash?: string };

const schemeOf = (info: Info): string => String(info?.schemeID ?? info?.scheme ?? 'pedersen-bls-chained');

/** `verify` only says false for a key or a signature that does not decode. Decoding it here throws the reason. */
function decode(scheme: string, field: 'public_key' | 'signature', hex: unknown): void {
  const group = scheme.includes('g1') === (field === 'signature') ? 'G1' : 'G2';
  try {
    if (scheme.includes('bn254')) bn254[group].fromHex(hex as string, { format: 'evm' });
    else bls12_381[group].fromHex(hex as string);
  } catch (error) {
    if (!(error instanceof OptateError) || error.argument === undefined) throw error;
    throw new OptateError(error.code, explain(error, { argument: field }), { argument: field });
  }
}

function accept(chain: Drand, info: Info, beacon: Beacon): Verdict {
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

function reject(chain: Drand, beacon: Beacon): Verdict {
  const detail = chain.verify({ ...beacon, randomness: undefined })
    ? 'The signature is right, but the randomness is not its hash.'
    : `The signature is not this chain’s for round ${beacon.round}.`;
  return { kind: 'invalid', title: 'Invalid beacon', detail };
}

export function checkBeacon(infoText: string, beaconText: string): Verdict {
  let reading: Role = 'chain';
  try {
    const info: Info = JSON.parse(infoText);
    const scheme = schemeOf(info);
    const chain = scheme.includes('bn254') ? drand(bn254, info) : drand(bls12_381, info);
    decode(scheme, 'public_key', info.public_key);

    reading = 'beacon';
    const beacon: Beacon = JSON.parse(beaconText);
    if (chain.verify(beacon)) return accept(chain, info, beacon);
    decode(scheme, 'signature', beacon.signature);
    return reject(chain, beacon);
  } catch (error) {
    return fault(error instanceof SyntaxError ? new Error(`it is not JSON: ${error.message}`) : error, reading);
  }
}

import { bytesToHex } from '@noble/hashes/utils.js';
import { refuse } from '../input.js';
import { bytesOrHexArgument, recordArgument } from '../protocols/arguments.js';
import { type BeaconFields, beaconFields, otherChainHint, verifyBeacons } from '../protocols/drand/beacon.js';
import { Chain, schemeOf } from '../protocols/drand/chain.js';
import { integerField } from '../protocols/drand/fields.js';
import { type Command, inChunks, loadCurve, Unusable } from './command.js';
import { hasField, Source } from './source.js';

/** Refuses a beacon with a malformed field, and names the field. The library would only say that it is invalid. */
function beaconArgument(value: unknown, what: string, chain: Chain): BeaconFields {
  const beacon = beaconFields(recordArgument(value, what, 'a beacon'), what);
  const round = integerField(beacon.round, `${what}: round`, 1);
  const signature = bytesOrHexArgument(beacon.signature, `${what}: signature`);
  const hint = otherChainHint(chain, beacon, signature);
  if (signature.length !== chain.signatureLength)
    refuse('length', `${what}: signature`, `${chain.signatureLength} bytes`, `${signature.length}`, { hint });
  if (hint) refuse('argument', `${what}: previous_signature`, 'bytes or hex', 'none', { hint });
  for (const field of ['previous_signature', 'randomness'] as const)
    bytesOrHexArgument(beacon[field] ?? '', `${what}: ${field}`);
  return { ...beacon, round };
}

export const command: Command = {
  forms: ['INFO BEACONS'],
  help: `Verifies drand beacons offline, and prints their randomness. INFO is the chain's /info. BEACONS is JSON: one
beacon, an array, or several one after another.`,
  options: {},

  async run(operands) {
    const [infoFile, beaconFile] = (await Source.openAll(operands)) as [Source, Source];
    const infos = infoFile.items();
    const items = beaconFile.items();
    if (hasField(infos, 'round') && !hasField(infos, 'public_key') && hasField(items, 'public_key')) {
      throw new Unusable(
        `the arguments are in the wrong order: ${beaconFile.name} holds the chain's info. The order is INFO BEACONS`,
      );
    }
    const info = infoFile.blame(() => recordArgument(infoFile.json(), 'the contents', "a chain's info"));
    const curve = await loadCurve(infoFile.blame(() => schemeOf(info, 'chainInfo').curve));
    const chain = infoFile.blame(() => new Chain(curve, info, 'chainInfo'));
    const { suite } = chain;
    // The library takes a malformed key for one that verifies nothing. Decoding it again gives the reason.
    if (!chain.key) infoFile.blame(() => suite.key(info.public_key, 'chainInfo.public_key'));

    const checked = items.map((item, index) => beaconFile.blame(() => beaconArgument(item, `item ${index}`, chain)));
    const beacons = inChunks(checked, 'beacons', (chunk, start) =>
      beaconFile
        .blame(() => verifyBeacons(chain, chunk, (i) => `item ${start + i}: `))
        .map((verified, i) => {
          const { round } = chunk[i] as BeaconFields;
          if (typeof verified === 'string') return { round, valid: false, reason: verified };
          return { round, valid: true, randomness: bytesToHex(verified.randomness) };
        }),
    );
    const lines = beacons.map(
      ({ round, randomness, reason }) => `round ${round}: ${randomness ?? `not a beacon of this chain. ${reason}`}`,
    );
    return { valid: beacons.every(({ valid }) => valid), lines, details: { beacons } };
  },
};

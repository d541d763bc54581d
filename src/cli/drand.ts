import { bytesToHex } from '@noble/hashes/utils.js';
import { bytesOrHexArgument, integerArgument, recordArgument } from '../protocols/arguments.js';
import { verifyBeacon } from '../protocols/drand/beacon.js';
import { Chain, schemeOf } from '../protocols/drand/chain.js';
import { type Command, inChunks, loadCurve, Unusable } from './command.js';
import { hasField, Source } from './source.js';

/** Refuses a beacon with a malformed field, and names the field. The library would only say that it is invalid. */
function beaconArgument(value: unknown, what: string, signatureLength: number): Readonly<Record<string, unknown>> {
  const beacon = recordArgument(value, what, 'a beacon');
  integerArgument(beacon.round, `${what}: round`, 1);
  bytesOrHexArgument(beacon.signature, `${what}: signature`, signatureLength);
  for (const field of ['previous_signature', 'randomness'])
    bytesOrHexArgument(beacon[field] ?? '', `${what}: ${field}`);
  return beacon;
}

export const command: Command = {
  forms: ['INFO BEACONS'],
  help: `Verifies drand beacons offline, and prints their randomness. INFO is the chain's /info. BEACONS is JSON: one
beacon, an array, or one on each line.`,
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
    const signatureLength = suite.encode(suite.signatureGroup.identity).length;

    const checked = items.map((item, index) =>
      beaconFile.blame(() => beaconArgument(item, `item ${index}`, signatureLength)),
    );
    const beacons = inChunks(checked, 'beacons', (chunk, start) =>
      chunk.map((beacon, i) => {
        const verified = beaconFile.blame(() => verifyBeacon(chain, beacon, `item ${start + i}: `));
        const randomness = verified && bytesToHex(verified.randomness);
        return { round: beacon.round, valid: verified !== undefined, randomness };
      }),
    );
    const lines = beacons.map(
      ({ round, randomness }) => `round ${round}: ${randomness ?? 'not a beacon of this chain'}`,
    );
    return { valid: beacons.every(({ valid }) => valid), lines, details: { beacons } };
  },
};

import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { bytesOrHexArgument, integerArgument, recordArgument } from '../protocols/arguments.js';
import { Chain, schemeOf } from '../protocols/drand/chain.js';
import { type Beacon, type ChainInfo, drand } from '../protocols/drand/index.js';
import { type Command, inChunks, loadCurve, Unusable } from './command.js';
import { hasField, Source } from './source.js';

/** The library calls a beacon with a malformed field invalid. Here that is unusable input, and the field is named. */
function beaconArgument(value: unknown, what: string, signatureLength: number): Beacon {
  const beacon = recordArgument(value, what, 'a beacon');
  integerArgument(beacon.round, `${what}: round`, 1);
  bytesOrHexArgument(beacon.signature, `${what}: signature`, signatureLength);
  for (const field of ['previous_signature', 'randomness'])
    bytesOrHexArgument(beacon[field] ?? '', `${what}: ${field}`);
  return beacon as unknown as Beacon;
}

export const command: Command = {
  forms: ['INFO BEACONS'],
  help: `Verifies drand beacons offline, and prints their randomness. INFO is the chain's /info. BEACONS is JSON: one
beacon, an array, or one on each line.`,
  options: {},

  async run(operands) {
    const [infoFile, beaconFile] = (await Source.openAll(operands)) as [Source, Source];
    const [infos, items] = [infoFile.items(), beaconFile.items()];
    if (hasField(infos, 'round') && !hasField(infos, 'public_key') && hasField(items, 'public_key')) {
      throw new Unusable(
        `the arguments are in the wrong order: ${beaconFile.name} holds the chain's info. The order is INFO BEACONS`,
      );
    }
    const info = infoFile.blame(() => recordArgument(infoFile.json(), 'the contents', "a chain's info"));
    const curve = await loadCurve(infoFile.blame(() => schemeOf(info).curve));
    const { suite } = infoFile.blame(() => new Chain(curve, info));
    infoFile.blame(() => suite.key(info.public_key, 'drand: chainInfo.public_key'));
    const signatureLength = suite.encode(suite.signatureGroup.identity).length;
    const chain = infoFile.blame(() => drand(curve, info as unknown as ChainInfo));

    const checked = items.map((item, index) =>
      beaconFile.blame(() => beaconArgument(item, `item ${index}`, signatureLength)),
    );
    const beacons = inChunks(checked, 'beacons', (chunk, start) =>
      chunk.map((beacon, i) => {
        const valid = beaconFile.blame(
          () => chain.verify(beacon),
          (message) => message.replace('beacon.', `item ${start + i}: `),
        );
        return {
          round: beacon.round,
          valid,
          ...(valid && { randomness: bytesToHex(sha256(bytesOrHexArgument(beacon.signature, ''))) }),
        };
      }),
    );
    const lines = beacons.map(
      ({ round, randomness }) => `round ${round}: ${randomness ?? 'not a beacon of this chain'}`,
    );
    return { valid: beacons.every(({ valid }) => valid), lines, details: { beacons } };
  },
};

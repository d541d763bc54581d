import { bytesToHex } from '@noble/hashes/utils.js';
import { bls12_381 } from '../generated/full/bls12-381.js';
import { bytesOrHexArgument } from '../protocols/arguments.js';
import { addressOf, addressText } from '../protocols/deposit/credentials.js';
import {
  depositScheme,
  type ExaminedEntry,
  type Expectations,
  examineEntry,
  problemsOf,
  withRepeats,
} from '../protocols/deposit/entry.js';
import { networkArgument, networkName } from '../protocols/deposit/networks.js';
import { type Command, type Flags, inChunks } from './command.js';
import { Source } from './source.js';

/** What a valid entry deposits. */
interface Summary {
  readonly index: number;
  readonly pubkey: string;
  readonly gwei: string;
  /** Null for a network that optate does not know. */
  readonly network: string | null;
  readonly forkVersion: string;
  /** Null if the credentials are the hash of a BLS key. */
  readonly withdrawalAddress: string | null;
  readonly withdrawalCredentials: string;
}

function summaryOf({ publicKey, gwei, forkVersion, credentials }: ExaminedEntry, index: number): Summary {
  const address = addressOf(credentials);
  return {
    index,
    pubkey: `0x${bytesToHex(publicKey)}`,
    gwei: `${gwei}`,
    network: networkName(forkVersion) ?? null,
    forkVersion: `0x${forkVersion}`,
    withdrawalAddress: address ? addressText(address) : null,
    withdrawalCredentials: `0x${bytesToHex(credentials)}`,
  };
}

function summaryLines(summary: Summary): string[] {
  const { index, gwei, forkVersion, withdrawalCredentials } = summary;
  return [
    `item ${index}: ${gwei} gwei on fork ${forkVersion}, withdrawal credentials ${withdrawalCredentials}`,
    `  key      ${summary.pubkey}`,
    `  pays     ${summary.withdrawalAddress ?? 'no address yet: the holder of a BLS key will choose one'}`,
    `  network  ${summary.network ?? 'not one that optate knows'}`,
  ];
}

function expectationsOf(flags: Flags): Expectations {
  const address = flags['withdrawal-address'];
  return {
    network: networkArgument(flags.network, 'deposit: network'),
    networkOption: '--network',
    withdrawalAddress: address === undefined ? undefined : bytesOrHexArgument(address, '--withdrawal-address', 20),
    allowTopUps: flags['allow-top-ups'] === true,
  };
}

const NO_NETWORK =
  'no --network was given, so each entry was checked for the one that it names. A deposit for another loses its ether';

export const command: Command = {
  forms: ['FILE'],
  help: `Verifies an Ethereum deposit_data.json, recomputing both roots and the domain. For each valid entry it prints
the amount, the key, the address that will be paid and the network.

  --network NAME                mainnet, hoodi, sepolia, gnosis and others, or a genesis fork version in hex
                                (default: the one each entry names)
  --withdrawal-address ADDRESS  the address that every entry must pay
  --allow-top-ups               accept a key that appears again with the same credentials`,
  options: {
    network: { type: 'string' },
    'withdrawal-address': { type: 'string' },
    'allow-top-ups': { type: 'boolean' },
  },

  async run([path], flags) {
    const expected = expectationsOf(flags);
    const source = await Source.open(path as string);
    const examined = source
      .items()
      .map((entry, index) => source.blame(() => examineEntry(entry, `item ${index}`, `item ${index} `, expected)));
    const entries = withRepeats(examined, expected);
    const scheme = depositScheme(bls12_381);
    const problems = inChunks(entries, 'deposits', (chunk, start) =>
      problemsOf(scheme, chunk).map((problem) => ({ ...problem, index: start + problem.index })),
    );

    const failed = new Set(problems.map(({ index }) => index));
    const deposits = entries.flatMap((entry, index) => (failed.has(index) ? [] : [summaryOf(entry, index)]));
    return {
      valid: problems.length === 0,
      lines: [
        ...deposits.flatMap(summaryLines),
        ...problems.map(({ index, field, message }) => `item ${index} ${field}: ${message}`),
      ],
      warnings: expected.network === undefined ? [NO_NETWORK] : [],
      details: { count: entries.length, deposits, problems },
    };
  },
};

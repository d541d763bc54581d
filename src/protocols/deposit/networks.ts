/** The networks that take deposits. A deposit is signed for the fork version that its network had at genesis. */
import { alternatives, describe, refuse } from '../../input.js';

interface Network {
  /** The usual name first. */
  readonly names: readonly [string, ...string[]];
  /** In hex. */
  readonly genesis: string;
  /** The fork versions that follow it. */
  readonly later: RegExp;
  /** Set if tools have further names for it, so that a name that we do not know may be its own. */
  readonly hasOtherNames?: true;
}

const NETWORKS: readonly Network[] = [
  { names: ['mainnet'], genesis: '00000000', later: /^0[1-9a-f]000000$/ },
  { names: ['sepolia'], genesis: '90000069', later: /^9000007.$/ },
  { names: ['holesky'], genesis: '01017000', later: /^0[2-9a-f]017000$/ },
  { names: ['hoodi'], genesis: '10000910', later: /^[2-9a-f]0000910$/ },
  { names: ['gnosis'], genesis: '00000064', later: /^0[1-9a-f]000064$/, hasOtherNames: true },
  { names: ['chiado'], genesis: '0000006f', later: /^0[1-9a-f]00006f$/, hasOtherNames: true },
  { names: ['ephemery'], genesis: '1000101b', later: /^[2-9a-f]000101b$/, hasOtherNames: true },
  { names: ['goerli', 'prater'], genesis: '00001020', later: /^0[1-9a-f]001020$/, hasOtherNames: true },
];

function named(name: unknown): Network | undefined {
  return NETWORKS.find(({ names }) => names.includes(name as string));
}

function withGenesis(version: string): Network | undefined {
  return NETWORKS.find(({ genesis }) => genesis === version);
}

/** The name of the network with this genesis fork version, if it is known. */
export function networkName(version: string): string | undefined {
  return withGenesis(version)?.names[0];
}

/**
 * The genesis fork version, in hex, of a network that is given by name or by that version. Undefined if none is given.
 */
export function networkArgument(value: unknown, what: string): string | undefined {
  if (value === undefined || named(value)) return named(value)?.genesis;
  if (typeof value === 'string' && /^(0x)?[0-9a-f]{8}$/i.test(value)) return value.slice(-8).toLowerCase();
  const choices = alternatives(NETWORKS.map(({ names }) => names[0]));
  const received = typeof value === 'string' ? 'another string' : describe(value);
  return refuse('argument', what, `${choices}, or a fork version of 8 hex digits`, received);
}

/** Whether a network of this name can have this fork version. */
export function nameFitsVersion(name: string, version: string): boolean {
  const network = named(name.trim().toLowerCase());
  if (network) return network.genesis === version;
  const owner = withGenesis(version);
  return owner === undefined || owner.hasOtherNames === true;
}

/** What is wrong with a fork version that a known network took after its genesis. Undefined for any other. */
export function laterForkProblem(version: string): string | undefined {
  const network = NETWORKS.find(({ later }) => later.test(version));
  if (!network) return undefined;
  return `${version} is a later fork of ${network.names[0]}, where a deposit must be signed for ${network.genesis}`;
}

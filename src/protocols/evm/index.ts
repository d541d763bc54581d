/** Ethereum's precompiled contracts for pairing-friendly curves. */
import type { Bytes } from '../../bytes.js';
import type { Curve } from '../../curve/types.js';
import { describe, isBytes, optionsArgument, refuse, sizeOf, withinLimit } from '../../input.js';
import { MAX_TEXT } from '../../limits.js';
import { type BytesOrHex, bytesOrHexArgument, curveArgument } from '../arguments.js';
import { bls12381Precompiles } from './bls12-381.js';
import { bn254Precompiles } from './bn254.js';
import type { Precompile } from './precompile.js';

/** The curves whose precompiles to offer. */
export interface PrecompileCurves {
  /** The curve for the precompiles 0x06 to 0x08. */
  readonly bn254?: Curve<'bn254'> | undefined;
  /** The curve for the precompiles 0x0a to 0x11. */
  readonly bls12_381?: Curve<'bls12_381'> | undefined;
}

/** A precompile's address: an integer, hex with `0x`, or up to 20 bytes. */
export type Address = number | bigint | string | Uint8Array;

/** The address behind each method that `@ethereumjs/evm` calls on its `bn254` option. */
const BN254_METHODS = { add: 0x06, mul: 0x07, pairing: 0x08 } as const;
/** The address behind each method that `@ethereumjs/evm` calls on its `bls` option. */
const BLS_METHODS = {
  addG1: 0x0b,
  msmG1: 0x0c,
  addG2: 0x0d,
  msmG2: 0x0e,
  pairingCheck: 0x0f,
  mapFPtoG1: 0x10,
  mapFP2toG2: 0x11,
} as const;

/** Options for `new EVM` of `@ethereumjs/evm`. Its `createEVM` takes `bls`, but in version 10.1 discards `bn254`. */
export interface EthereumJsOptions {
  /** The precompiles 0x06 to 0x08, if `bn254` was given. */
  bn254?: Record<keyof typeof BN254_METHODS, (input: Uint8Array) => Bytes>;
  /** The precompiles 0x0b to 0x11, if `bls12_381` was given. */
  bls?: Record<keyof typeof BLS_METHODS, (input: Uint8Array) => Bytes>;
}

/** The precompiles. You can destructure it: no member uses `this`. */
export interface Precompiles {
  /** Runs a precompile, and returns its output. Where the EVM's call fails, and so uses all its gas, this throws. */
  run(address: Address, input: BytesOrHex): Bytes;
  /** The price of the call, which depends only on the input's length. */
  gas(address: Address, input: BytesOrHex): bigint;
  /** The `bn254` and `bls` options for `@ethereumjs/evm`, for the curves that were given. For 0x0a, see `optate/kzg`. */
  ethereumjs(): EthereumJsOptions;
}

function addressArgument(value: unknown, what: string): number {
  const isHex = typeof value === 'string' && /^0x[0-9a-f]{1,40}$/i.test(value);
  if (typeof value === 'bigint' || Number.isInteger(value) || isHex) return Number(value);
  if (isBytes(value) && sizeOf(value) <= 20)
    return bytesOrHexArgument(value, what).reduce((address, byte) => 256 * address + byte, 0);
  return refuse('argument', what, 'an integer, hex with 0x, or up to 20 bytes', describe(value));
}

/** A copy of the input, or of its first `prefix` bytes: the rest costs no gas, so it must cost no time. */
function inputArgument(value: unknown, what: string, prefix = MAX_TEXT): Uint8Array {
  if (!isBytes(value) || inputLength(value, what) <= prefix) return bytesOrHexArgument(value, what);
  return Uint8Array.from({ length: prefix }, (_, i) => value[i] as number);
}

function inputLength(value: unknown, what: string): number {
  return isBytes(value) ? withinLimit(sizeOf(value), MAX_TEXT, what, 'bytes') : bytesOrHexArgument(value, what).length;
}

/** The precompiles of the given curves. */
export function precompiles(curves: PrecompileCurves): Precompiles {
  const given = optionsArgument(curves, 'precompiles', ['bn254', 'bls12_381']);
  const curveNamed = (name: keyof PrecompileCurves): Curve | undefined =>
    given[name] === undefined ? undefined : curveArgument(given[name], `precompiles: ${name}`, [name]);
  const bn254 = curveNamed('bn254');
  const bls = curveNamed('bls12_381');
  const table = { ...(bn254 && bn254Precompiles(bn254)), ...(bls && bls12381Precompiles(bls)) };

  /** The precompile at an address, and what errors call its input. */
  function find(address: unknown, call: string): [Precompile, string] {
    const number = addressArgument(address, `${call}: address`);
    const name = `0x${number.toString(16).padStart(2, '0')}`;
    const expected = '0x06 to 0x08 if bn254 was given, or 0x0a to 0x11 if bls12_381 was';
    return [table[number] ?? refuse('unsupported', `${call}: address`, expected, name), `precompile ${name}: input`];
  }

  function run(address: unknown, input: unknown): Bytes {
    const [precompile, what] = find(address, 'run');
    return precompile.run(inputArgument(input, what, precompile.prefix), what);
  }

  function adapter<Method extends string>(
    curve: Curve,
    addresses: Readonly<Record<Method, number>>,
  ): Record<Method, (input: Uint8Array) => Bytes> {
    // The EVM takes any exception for a failed call, so a curve that cannot load must fail here.
    curve.G1.identity.isIdentity();
    const methods = Object.entries(addresses).map(([method, address]) => [
      method,
      (input: Uint8Array) => run(address, input),
    ]);
    return Object.fromEntries(methods);
  }

  return Object.freeze<Precompiles>({
    run,
    gas(address, input) {
      const [precompile, what] = find(address, 'gas');
      return BigInt(precompile.gas(inputLength(input, what)));
    },
    ethereumjs: () => ({
      ...(bn254 && { bn254: adapter(bn254, BN254_METHODS) }),
      ...(bls && { bls: adapter(bls, BLS_METHODS) }),
    }),
  });
}

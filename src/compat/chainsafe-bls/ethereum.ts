/** Ethereum's curve and signature scheme, on which this folder is written. */
import type { Curve } from '../../curve/types.js';
import { bls12_381 as wasm } from '../../generated/lite/bls12-381.js';
import { bls12_381 as native } from '../../generated/native/index.js';
import { once } from '../../once.js';
import { type Bls, bls } from '../../protocols/bls/index.js';
import { fastest } from '../fastest.js';

export const curve: () => Curve<'bls12_381'> = /* @__PURE__ */ fastest<Curve<'bls12_381'>>(native, wasm);

export const scheme: () => Bls<unknown, unknown> = /* @__PURE__ */ once(
  () => bls(curve(), { keys: 'G1', variant: 'pop' }) as Bls<unknown, unknown>,
);

/** The way from a public curve object to the types behind it, for code that moves values between threads. */
import type { PointGroupId } from '../generated/numbers.js';
import type { Context } from './context.js';
import type { GTType } from './gt.js';
import type { G2Type, PointType } from './point.js';
import type { Curve, CurveName } from './types.js';
import { isValue, typeOf, type Value } from './value.js';

export interface CurveTypes {
  readonly g1: PointType;
  readonly g2: G2Type<CurveName, PointGroupId, unknown>;
  readonly gt: GTType<CurveName>;
}

/** The context of each curve that this copy of optate has made, by its `G1`. */
export const contexts = /* @__PURE__ */ new WeakMap<object, Context>();

/** Undefined for a curve from another copy of optate. This loads the curve only if its `G1` is not in `contexts`. */
export function contextOf({ G1 }: Curve): Context | undefined {
  return contexts.get(G1) ?? (isValue(G1.identity) ? typeOf(G1.identity).context : undefined);
}

/** This loads the curve. It throws for a curve from another copy of optate, whose types are hidden from this one. */
export function typesOf({ G1, G2, GT }: Curve): CurveTypes {
  const typeIn = <K extends keyof CurveTypes>(identity: unknown): CurveTypes[K] =>
    typeOf(identity as Value<CurveTypes[K]>);
  return { g1: typeIn<'g1'>(G1.identity), g2: typeIn<'g2'>(G2.identity), gt: typeIn<'gt'>(GT.identity) };
}

/** Assembles a curve object. Nothing here loads a back end. */
import * as calls from '../generated/calls/base.js';
import { GroupId, type PointGroupId } from '../generated/numbers.js';
import { choiceArgument } from '../input.js';
import type { Core } from '../runtime/core.js';
import type { BackendName, Source } from '../runtime/engine.js';
import { BACKENDS } from '../runtime/features.js';
import { Loader } from '../runtime/loader.js';
import type { Limbs } from '../runtime/scratch.js';
import { type Context, createContext, type Declaration, type Extras } from './context.js';
import { BASE_FIELD, extensionField } from './coordinates.js';
import { createGroup } from './element.js';
import { createField } from './field.js';
import { GTType, type GTValue } from './gt.js';
import { contexts } from './internals.js';
import { type PairingFunctions, pairingFunctions } from './pairing.js';
import { G1Type, G2Type, type PointType } from './point.js';
import { type PointMembers, pointMembers } from './point-group.js';
import { createSecretArithmetic } from './secret.js';
import type { AnyCurveName, Curve, CurveName, Field, Fp2, Group, ScalarField } from './types.js';
import { limbsOf, type Value, type ValueType } from './value.js';

type PointGroupObject<P> = Group<P, unknown> & PointMembers<P>;

/** Further members for a curve's `Fr`, `G1` and `G2`. */
interface Members {
  readonly Fr: object;
  readonly G1: object;
  readonly G2: object;
}

export const NO_MEMBERS: Members = { Fr: {}, G1: {}, G2: {} };

/** A curve object whose points are `P1` and `P2`. `Self` is the public type that it is then checked against. */
interface CurveObject<N extends AnyCurveName, P1, P2, Self, More extends Members> extends PairingFunctions<N> {
  readonly name: N;
  readonly backend: BackendName;
  readonly Fr: ScalarField & More['Fr'];
  readonly Fp: Field;
  readonly G1: PointGroupObject<P1> & More['G1'];
  readonly G2: PointGroupObject<P2> & More['G2'];
  readonly GT: Group<GTValue<N>, unknown>;
  ready(): Promise<void>;
  withBackend(name: unknown): Self;
}

/** The curve object around two groups of points. If the two are one, so are its `G1` and `G2`. */
export function assemble<
  N extends AnyCurveName,
  P1 extends Value<ValueType>,
  P2 extends Value<ValueType>,
  Self,
  More extends Members,
>(
  context: Context<N>,
  g1: PointType<N, PointGroupId, unknown, P1>,
  g2: PointType<N, PointGroupId, unknown, P2> & { readonly prepared: ValueType },
  withBackend: (name: unknown) => Self,
  more: More,
): CurveObject<N, P1, P2, Self, More> {
  const { declaration, loader } = context;
  const secret = createSecretArithmetic(context);
  const gt: GTType<N> = new GTType(context, () => limbsOf(functions.pairing(g1.generator, g2.generator)));
  const functions = pairingFunctions({ g1, g2 }, gt);
  const G1 = createGroup(g1, secret.random, { ...pointMembers(g1), ...(more.G1 as More['G1']) });
  contexts.set(G1, context);
  const isSymmetric = (g1 as ValueType) === g2;

  return Object.freeze({
    name: declaration.name,
    get backend(): BackendName {
      return loader.backend;
    },
    Fr: Object.freeze({ ...createField(context, 'Fr'), secret, ...(more.Fr as More['Fr']) }),
    Fp: createField(context, 'Fp'),
    G1,
    G2: isSymmetric
      ? (G1 as PointGroupObject<P1 & P2> & More['G2'])
      : createGroup(g2, secret.random, { ...pointMembers(g2), ...(more.G2 as More['G2']) }),
    GT: createGroup(gt, secret.random, {}),
    ready: (): Promise<void> => loader.ready(),
    withBackend,
    ...functions,
  });
}

/** A curve object on the fastest back end. `build` makes it, and later one for each back end that is asked for. */
export function withBackends<C>(source: Source, build: (loader: Loader, withBackend: (name: unknown) => C) => C): C {
  const pinned: { [_ in BackendName]?: C } = {};

  function withBackend(name: unknown): C {
    const backend = source.choose(choiceArgument<BackendName>(name, 'withBackend: backend', [...BACKENDS, 'native']));
    pinned[backend] ??= build(new Loader(source, backend), withBackend);
    return pinned[backend];
  }

  return build(new Loader(source), withBackend);
}

/** Every named curve has standard generators, so this call never refuses. */
function findGenerator(core: Core, id: PointGroupId): Limbs {
  return calls.generator(core, id) as Limbs;
}

/** The two groups of points of a named curve. */
export function pointTypes<N extends CurveName>(
  context: Context<N>,
): { g1: G1Type<N, GroupId.G1, bigint>; g2: G2Type<N, GroupId.G2, Fp2> } {
  return {
    g1: new G1Type(context, { id: GroupId.G1, coordinates: BASE_FIELD, findGenerator }),
    g2: new G2Type(context, { id: GroupId.G2, coordinates: extensionField('c0', 'c1'), findGenerator }),
  };
}

/** A named curve. */
export function createCurve<N extends CurveName>(
  declaration: Declaration<N>,
  source: Source,
  extras?: Extras,
): Curve<N> {
  return withBackends<Curve<N>>(source, (loader, withBackend) => {
    const context = createContext(declaration, loader, extras);
    const { g1, g2 } = pointTypes(context);
    return assemble(context, g1, g2, withBackend, NO_MEMBERS);
  });
}

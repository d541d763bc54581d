//! Pairings, and their products.

use alloc::vec::Vec;
use core::fmt;

use super::{Curve, G1, G2, Gt};
use crate::backend::dispatch::{Limbs, dispatch};
use crate::backend::{Backend, Portable};
use crate::pairing::{self as inner, G2Operand};

#[derive(Clone, Copy)]
#[repr(transparent)]
struct Line<C: Curve>(inner::Line<C::On<Portable>>);

impl<C: Curve> Limbs for Line<C> {
    type On<B: Backend> = inner::Line<C::On<B>>;
}

/// A point of G2 with its share of the Miller loop done, for one that is paired often. It holds about 20 KB.
#[derive(Clone)]
pub struct PreparedG2<C: Curve>(Vec<Line<C>>);

impl<C: Curve> G2<C> {
    /// The point, prepared for pairings.
    pub fn prepare(&self) -> PreparedG2<C> {
        let mut lines =
            alloc::vec![Line(inner::Line::ZERO); const { inner::line_count::<C::On<Portable>>() }];
        dispatch!(|on| inner::prepare(on.get(self), on.all_mut(&mut lines)));
        PreparedG2(lines)
    }
}

/// The G2 argument of a pairing. The pairing functions take `&G2` or `&PreparedG2` and convert it, so you need this
/// type only for a list that mixes the two.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum SecondPoint<'a, C: Curve> {
    /// A point.
    Plain(&'a G2<C>),
    /// A prepared point.
    Prepared(&'a PreparedG2<C>),
}

impl<'a, C: Curve> From<&'a G2<C>> for SecondPoint<'a, C> {
    fn from(point: &'a G2<C>) -> Self {
        Self::Plain(point)
    }
}

impl<'a, C: Curve> From<&'a PreparedG2<C>> for SecondPoint<'a, C> {
    fn from(point: &'a PreparedG2<C>) -> Self {
        Self::Prepared(point)
    }
}

/// A product of pairings before its final exponentiation. It is not an element of GT.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct MillerValue<C: Curve>(inner::MillerValue<C::On<Portable>>);

impl<C: Curve> Limbs for MillerValue<C> {
    type On<B: Backend> = inner::MillerValue<C::On<B>>;
}

impl<C: Curve> MillerValue<C> {
    /// The product of the pairings.
    pub fn final_exponentiation(&self) -> Gt<C> {
        dispatch!(|on| on.wrap(on.get(self).final_exponentiation()))
    }
}

binary!(Mul mul MulAssign mul_assign, |a: MillerValue, b: MillerValue| dispatch!(|on| on.wrap(on.get(a).mul(on.get(b)))));

impl<C: Curve> fmt::Debug for PreparedG2<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PreparedG2").finish_non_exhaustive()
    }
}

impl<C: Curve> fmt::Debug for MillerValue<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("MillerValue").finish_non_exhaustive()
    }
}

/// e(P, Q), which is 1 if either point is the identity.
pub fn pairing<'a, C: Curve>(p: &'a G1<C>, q: impl Into<SecondPoint<'a, C>>) -> Gt<C> {
    pairing_product([(p, q)])
}

/// The product of the pairings, with one final exponentiation.
pub fn pairing_product<'a, C: Curve>(
    pairs: impl IntoIterator<Item = (&'a G1<C>, impl Into<SecondPoint<'a, C>>)>,
) -> Gt<C> {
    miller_loop(pairs).final_exponentiation()
}

/// Whether the product of the pairings is 1.
///
/// ```
/// use optate::SecondPoint::{Plain, Prepared};
/// use optate::bn254::{G1, G2, Scalar, pairing_check};
///
/// let p = G1::generator();
/// let q = G2::generator();
/// let k = Scalar::from(5);
/// assert!(pairing_check([(&(p * k), &q), (&-p, &(q * k))]));
/// assert!(pairing_check([(&(p * k), Prepared(&q.prepare())), (&-p, Plain(&(q * k)))]));
/// ```
pub fn pairing_check<'a, C: Curve>(
    pairs: impl IntoIterator<Item = (&'a G1<C>, impl Into<SecondPoint<'a, C>>)>,
) -> bool {
    pairing_product(pairs).is_identity()
}

/// The product of the Miller loops. Values from several calls or threads multiply, and then share one
/// final exponentiation.
pub fn miller_loop<'a, C: Curve>(
    pairs: impl IntoIterator<Item = (&'a G1<C>, impl Into<SecondPoint<'a, C>>)>,
) -> MillerValue<C> {
    dispatch!(|on| {
        let pairs = pairs.into_iter().map(|(p, q)| match q.into() {
            SecondPoint::Plain(q) => (on.get(p), G2Operand::Point(on.get(q))),
            SecondPoint::Prepared(q) => (on.get(p), G2Operand::Prepared(on.all(&q.0))),
        });
        on.wrap(inner::MillerValue::new(&pairs.collect::<Vec<_>>()))
    })
}

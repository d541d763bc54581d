//! Two independent steps of a formula at once. Where a back end has a lane for each, that is faster than one
//! after the other. This serves a single point of G1: a list fills the lanes with its items (`lanes.rs`).

use super::lazy::{DoubleWidth, Product, SingleWidth, Square, Wide, operands, product};
use super::{Element, Field};
use crate::backend::Ring;

type Both<F, V, W> = (Wide<F, V>, Wide<F, W>);

/// `a·b` and `c·d`.
#[inline(always)]
pub fn products<F: Field, A: SingleWidth<F>, B: SingleWidth<F>, C: SingleWidth<F>, D: SingleWidth<F>>(
    (a, b): (A, B),
    (c, d): (C, D),
) -> Both<F, Product<F, A, B>, Product<F, C, D>> {
    if !F::Ring::HAS_SPARE_LANE {
        return (product(a, b), product(c, d));
    }
    let [ab, cd] = operands(a, b, |a, b| operands(c, d, |c, d| F::Ring::mul_both([a, c], [b, d])));
    (Wide::new(ab), Wide::new(cd))
}

/// `a²` and `b²`.
#[inline(always)]
pub fn squares<F: Field, A: SingleWidth<F>, B: SingleWidth<F>>(
    a: A,
    b: B,
) -> Both<F, Square<F, A>, Square<F, B>> {
    if !F::Ring::HAS_SPARE_LANE {
        return (a.squared(), b.squared());
    }
    let [aa, bb] = Square::operand(a, |a| Square::operand(b, |b| F::Ring::square_both([a, b])));
    (Wide::new(aa), Wide::new(bb))
}

/// Reduces two double-width values to elements.
#[inline(always)]
pub fn reduce_both<F: Field>(a: impl DoubleWidth<F>, b: impl DoubleWidth<F>) -> [Element<F>; 2] {
    if !F::Ring::HAS_SPARE_LANE {
        return [a.reduce(), b.reduce()];
    }
    let [a, b] = a.reduce_with(|a| b.reduce_with(|b| F::Ring::reduce_both([a, b])));
    [Element::from_kernel(a), Element::from_kernel(b)]
}

//! The Shallue-van de Woestijne map (RFC 9380, section 6.6.1).

use core::marker::PhantomData;

use super::{CurvePoint, Map, with_sign_of};
use crate::backend::Modulus;
use crate::field::Element;
use crate::group::{Affine, Coordinates, Group, Point};
use crate::integer::Uint;
use crate::parameters::Base;

/// The Shallue-van de Woestijne map, with the constant Z that RFC 9380's search (appendix H.1) finds.
pub struct Svdw<const Z: i128>;

struct Constants<F, const Z: i128>(PhantomData<F>);

impl<F: Coordinates, const Z: i128> Constants<F, Z> {
    /// Z, then g(Z), −Z/2, √(−3Z²·g(Z)) with sign 0, and −4·g(Z)/3Z².
    const ALL: [[Uint; 2]; 5] = {
        let m = Base::<F::Curve>::MODULAR;
        let g = [m.add(&F::B[0], &m.small(Z * Z * Z)), F::B[1]];
        let root = m.sqrt_fp2(&m.mul_fp2(&g, &[m.small(-3 * Z * Z), Uint::ZERO]));
        let odd = root[(root[0].bit_length_vartime() == 0) as usize].bits(0, 1) == 1;
        [
            [m.small(Z), Uint::ZERO],
            g,
            [m.div_small(&m.small(-Z), 2), Uint::ZERO],
            if odd { [m.neg(&root[0]), m.neg(&root[1])] } else { root },
            m.mul_fp2(&g, &[m.div_small(&m.small(-4), (3 * Z * Z) as u64), Uint::ZERO]),
        ]
    };
}

impl<F: Coordinates, const Z: i128> Map<F> for Svdw<Z> {
    fn map(u: &Element<F>) -> CurvePoint<F> {
        let x = Self::x(u);
        CurvePoint(point(x, Affine::y_squared(&x).sqrt().0, u))
    }

    /// The two square roots, which are most of the work, are taken together.
    fn map_sum([u, v]: &[Element<F>; 2]) -> CurvePoint<F> {
        let xs = [Self::x(u), Self::x(v)];
        let ys = Element::sqrt_both(&xs.each_ref().map(Affine::y_squared));
        CurvePoint(point(xs[0], ys[0], u).add(&point(xs[1], ys[1], v)))
    }
}

#[inline(never)]
fn point<F: Coordinates>(x: Element<F>, y: Element<F>, u: &Element<F>) -> Point<F> {
    Point::unchecked(&Affine { x, y: with_sign_of(y, u) })
}

impl<const Z: i128> Svdw<Z> {
    /// The image's x coordinate.
    #[inline(never)]
    fn x<F: Coordinates>(u: &Element<F>) -> Element<F> {
        let constant = |index: usize| F::from_coordinates(&const { &Constants::<F, Z>::ALL }[index]);
        let t = &u.square().mul(&constant(1));
        let one = Element::one();
        let plus = &one.plus(t);
        let minus = &one.minus(t);
        let inverse = &plus.mul(minus).invert();
        let offset = &u.mul(minus).mul(inverse).mul(&constant(3));
        let x3 = plus.square().mul(inverse).square().mul(&constant(4)).plus(&constant(0));
        first_on_curve(&[constant(2).minus(offset), constant(2).plus(offset), x3])
    }
}

/// The first candidate that is the x of a point on the curve. The third is taken untested if the others fail.
#[inline(never)]
pub fn first_on_curve<F: Coordinates>([x1, x2, x3]: &[Element<F>; 3]) -> Element<F> {
    let mut x = *x3;
    for candidate in [x2, x1] {
        x.assign_if(candidate, Affine::y_squared(candidate).is_square());
    }
    x
}

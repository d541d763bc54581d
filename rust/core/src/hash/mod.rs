//! From field elements to group elements, as RFC 9380 defines it. Hashing bytes to the field is the
//! caller's part. Everything here is constant time.

mod cofactor;
mod fouque_tibouchi;
mod sswu;
mod svdw;

use subtle::{Choice, ConstantTimeEq};

pub use self::fouque_tibouchi::{CloudflareCurve, FouqueTibouchi};
pub use self::sswu::{Isogenous, Sswu};
pub use self::svdw::Svdw;
use crate::field::{Element, Field, Quadratic};
use crate::group::{Coordinates, Group, Point};
use crate::integer::Uint;
use crate::parameters::{Base, Curve};

/// RFC 9380's `map_to_curve`: a map from `F` to the whole curve over it.
pub trait Map<F: Coordinates> {
    /// The image, which may lie outside the group.
    fn map(u: &Element<F>) -> CurvePoint<F>;

    /// The sum of two images.
    fn map_sum([u, v]: &[Element<F>; 2]) -> CurvePoint<F> {
        CurvePoint(Self::map(u).0.add(&Self::map(v).0))
    }

    /// The group element for the sum of the images: RFC 9380's `encode_to_curve` for one element, and
    /// its `hash_to_curve` for two.
    fn map_to_group(elements: &[Element<F>]) -> Point<F> {
        let (pairs, rest) = elements.as_chunks();
        let images = pairs.iter().map(Self::map_sum).chain(rest.iter().map(Self::map));
        cofactor::clear(&images.map(|image| image.0).reduce(|p, q| p.add(&q)).unwrap_or_else(Point::identity))
    }
}

/// A point of the whole curve, which may lie outside the group until its cofactor is cleared.
pub struct CurvePoint<F: Coordinates>(pub(crate) Point<F>);

/// A curve's standard maps.
pub trait Maps: Curve {
    /// The map for G1.
    type ToG1: Map<Base<Self>>;
    /// The map for G2.
    type ToG2: Map<Quadratic<Self>>;
}

/// The RFC's `sgn0`: the parity of the first coordinate that is not zero.
#[inline(never)]
fn sgn0([c0, c1]: &[Uint; 2]) -> Choice {
    let odd = |c: &Uint| Choice::from(c.0[0] as u8 & 1);
    odd(c0) | (odd(c1) & c0.0.ct_eq(&Uint::ZERO.0))
}

/// `y` or `−y`, whichever has the sign of `u`.
fn with_sign_of<F: Field>(mut y: Element<F>, u: &Element<F>) -> Element<F> {
    y.negate_if(sgn0(&F::coordinates(&y)) ^ sgn0(&F::coordinates(u)));
    y
}

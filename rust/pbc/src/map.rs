//! Shallue and van de Woestijne's map, as RFC 9380 defines it for any curve.

use crate::curve::{Curve, Point};
use crate::field::Element;
use crate::group::Group;
use crate::prime::Mask;

pub struct Map {
    curve: &'static Curve,
    z: Element,
    /// The RFC's c1 to c4.
    constants: [Element; 4],
}

impl Map {
    /// The map with the first Z of 1, −1, 2, −2, … that RFC 9380 allows, or `None` if none up to 255 does.
    pub fn new(curve: &'static Curve) -> Option<Self> {
        let field = curve.field;
        (1..=u8::MAX).flat_map(|n| [field.small(n), -field.small(n)]).find_map(|z| {
            let g = curve.y_squared(&z);
            let minus_half = -&z * field.small(2).invert();
            let slope = &(z.square() * field.small(3) + &curve.a * field.small(4));
            let (root, exists) = curve.roots.sqrt(&(-&g * slope));
            let is_square = |a: &Element| curve.roots.sqrt(a).1.reveal();
            let is_fit = exists.and(root.is_zero().not()).reveal()
                && (is_square(&g) || is_square(&curve.y_squared(&minus_half)));
            let last = -&g * field.small(4) * slope.invert();
            is_fit.then(|| Self { curve, z, constants: [g, minus_half, root.with_sign(Mask(0)), last] })
        })
    }

    /// The image of `u`: a point of the whole curve, whose cofactor is not yet cleared.
    pub fn apply(&self, u: &Element) -> Point {
        let curve = self.curve;
        let [c1, c2, c3, c4] = &self.constants;
        let t = &(u.square() * c1);
        let one = &curve.field.one();
        let plus = &(one + t);
        let minus = &(one - t);
        let inverse = &(plus * minus).invert();
        let offset = &(u * minus * inverse * c3);

        let mut x = (plus.square() * inverse).square() * c4 + &self.z;
        let (mut y, _) = curve.roots.sqrt(&curve.y_squared(&x));
        for candidate in [c2 + offset, c2 - offset] {
            let (root, exists) = curve.roots.sqrt(&curve.y_squared(&candidate));
            x.assign_if(&candidate, exists);
            y.assign_if(&root, exists);
        }
        curve.point(x, y.with_sign(u.is_odd()))
    }
}

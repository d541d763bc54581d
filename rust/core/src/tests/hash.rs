use super::oracle::{assert_same, big, double_and_add, element, rng};
use crate::backend::Modulus;
use crate::field::{BLOCK, Element, Quadratic};
use crate::group::{Coordinates, Group, Point};
use crate::hash::{Map, Maps};
use crate::parameters::{Base, ScalarField};

fn lands_in_the_group<F: Coordinates, M: Map<F>>() {
    let rng = &mut rng();
    let half = Element::one().plus(&Element::one()).invert();
    // On the BN curves, 1 and ½ include the inputs whose denominators vanish.
    for u in [Element::ZERO, Element::one(), half].into_iter().chain((0..12).map(|_| element::<F>(rng))) {
        let images = &mut [Point::identity(); BLOCK];
        M::map_block(&[u], images);
        assert!(bool::from(images[0].to_affine().is_on_curve()));
        let point: Point<F> = M::map_to_group(&[u]);
        assert!(bool::from(
            double_and_add(&point, &big(&ScalarField::<F::Curve>::P)).is_identity() & !point.is_identity()
        ));
    }
}

/// An element whose denominator vanishes must not spoil the inversion that it shares with the others.
fn blocks_match<F: Coordinates, M: Map<F>>() {
    let rng = &mut rng();
    let mut elements: [Element<F>; BLOCK] = core::array::from_fn(|_| element(rng));
    let half = Element::one().plus(&Element::one()).invert();
    elements[1..4].copy_from_slice(&[Element::ZERO, Element::one(), half]);
    for (count, share) in [(BLOCK, 1), (3, 1), (BLOCK / 2, 2), (3, 2)] {
        let points = &mut vec![Point::identity(); count];
        M::map_all_to_group(&elements[..count * share], points);
        for (point, elements) in points.iter().zip(elements.chunks(share)) {
            assert_same(
                point,
                &elements.iter().fold(Point::identity(), |sum, u| sum.add(&M::map_to_group(&[*u]))),
            );
        }
    }
}

pub fn blocks_match_single_maps<C: Maps>() {
    blocks_match::<Base<C>, C::ToG1>();
    blocks_match::<Quadratic<C>, C::ToG2>();
}

pub fn maps_land_in_the_group<C: Maps>() {
    lands_in_the_group::<Base<C>, C::ToG1>();
    lands_in_the_group::<Quadratic<C>, C::ToG2>();
}

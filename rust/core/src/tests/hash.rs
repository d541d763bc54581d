use super::oracle::{big, double_and_add, element, rng};
use crate::backend::Modulus;
use crate::field::{Element, Quadratic};
use crate::group::{Affine, Coordinates, Group, Point};
use crate::hash::{Map, Maps};
use crate::parameters::{Base, ScalarField};

fn lands_in_the_group<F: Coordinates, M: Map<F>>() {
    let rng = &mut rng();
    let half = Element::one().plus(&Element::one()).invert();
    // On the BN curves, 1 and ½ include the inputs whose denominators vanish.
    for u in [Element::ZERO, Element::one(), half].into_iter().chain((0..12).map(|_| element::<F>(rng))) {
        let Affine { x, y } = M::map(&u).0.to_affine();
        assert!(bool::from(y.square().equals(&Affine::y_squared(&x))));
        let point: Point<F> = M::map_to_group(&[u]);
        assert!(bool::from(
            double_and_add(&point, &big(&ScalarField::<F::Curve>::P)).is_identity() & !point.is_identity()
        ));
    }
}

pub fn maps_land_in_the_group<C: Maps>() {
    lands_in_the_group::<Base<C>, C::ToG1>();
    lands_in_the_group::<Quadratic<C>, C::ToG2>();
}

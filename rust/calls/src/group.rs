//! Arithmetic in G1, G2 and GT.

use optate::Error;
use optate::field::{Element, Quadratic};
use optate::group::{Coordinates, Group, Point, Row, Table};
use optate::hash::{FouqueTibouchi, Map, Maps};
use optate::integer::Uint;
use optate::parameters::{Base, Curve};

use crate::Scratch;

/// The size of an element in bytes.
pub fn size<G: Group>(_: Scratch) -> usize {
    size_of::<G>()
}

/// The size of a table in bytes.
pub fn table_size<G: Group>(_: Scratch) -> usize {
    Table::<G>::rows() * size_of::<Row<G>>()
}

pub fn identity<G: Group>(scratch: Scratch) {
    scratch.finish(&G::identity());
}

pub fn generator<F: Coordinates>(scratch: Scratch) {
    scratch.finish(&Point::<F>::generator());
}

pub fn add<G: Group>(scratch: Scratch) {
    scratch.replace(|next| next.value::<G>().add(next.value()));
}

pub fn sub<G: Group>(scratch: Scratch) {
    scratch.replace(|next| next.value::<G>().sub(next.value()));
}

pub fn neg<G: Group>(scratch: Scratch) {
    scratch.replace(|next| next.value::<G>().neg());
}

pub fn double<G: Group>(mut scratch: Scratch) {
    scratch.value::<G>().double_in_place();
}

pub fn equals<G: Group>(mut scratch: Scratch) -> bool {
    scratch.value::<G>().equals(scratch.value()).into()
}

pub fn is_identity<G: Group>(mut scratch: Scratch) -> bool {
    scratch.value::<G>().is_identity().into()
}

/// Takes a scalar and an element.
pub fn mul<G: Group>(scratch: Scratch) {
    scratch.replace(|next| {
        let scalar = &next.integer::<32>();
        next.value::<G>().mul(scalar)
    });
}

/// The same, in variable time.
pub fn mul_vartime<F: Coordinates>(scratch: Scratch) {
    scratch.replace(|next| {
        let scalar = &next.integer::<32>();
        next.value::<Point<F>>().mul_vartime(scalar)
    });
}

pub fn table_build<G: Group>(mut scratch: Scratch) {
    let x: G = *scratch.arguments().value();
    Table::build(&x, scratch.list(Table::<G>::rows()));
}

/// Takes a scalar and a table.
pub fn table_mul<G: Group>(scratch: Scratch) {
    scratch.replace(|next| {
        let scalar = &next.integer::<32>();
        Table::<G>(next.list(Table::<G>::rows())).mul(scalar)
    });
}

/// Of `count` points.
pub fn sum<F: Coordinates>(scratch: Scratch, count: usize) {
    scratch.replace(|next| next.list(count).iter().fold(Point::<F>::identity(), |sum, point| sum.add(point)));
}

/// Takes `count` scalars in 48 bytes each, then as many points.
pub fn msm<F: Coordinates>(mut scratch: Scratch, count: usize) -> Result<(), Error> {
    for slot in scratch.arguments().list::<[u8; 48]>(count) {
        let words = Uint::from_be_bytes(slot).0;
        slot.as_chunks_mut().0.iter_mut().zip(words).for_each(|(bytes, word)| *bytes = word.to_ne_bytes());
    }
    let mut next = scratch.arguments();
    let scalars = next.list::<Uint>(count);
    Point::<F>::msm_vartime(next.list(count), scalars).map(|sum| scratch.finish(&sum))
}

fn map_with<F: Coordinates, M: Map<F>>(scratch: Scratch, count: usize) {
    scratch.replace(|next| {
        let elements = &mut [Element::<F>::ZERO; 2][..count.min(2)];
        elements.fill_with(|| next.element());
        M::map_to_group(elements)
    });
}

/// Maps one or two field elements to G1 or G2.
pub fn map<C: Maps>(scratch: Scratch, kind: usize, count: usize) {
    match kind {
        0 => map_with::<Base<C>, C::ToG1>(scratch, count),
        _ => map_with::<Quadratic<C>, C::ToG2>(scratch, count),
    }
}

/// Maps one field element to G1 as Cloudflare's `HashG1` does. Only bn256 has this call.
pub fn map_cloudflare<C: Curve>(scratch: Scratch) {
    map_with::<Base<C>, FouqueTibouchi>(scratch, 1);
}

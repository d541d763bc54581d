//! The points of a proving key, as a `.zkey` file holds them.

use core::marker::PhantomData;

use crate::Error;
use crate::backend::{Constant, Modulus};
use crate::encoding::ItemError;
use crate::field::{Element, Field, Fp};
use crate::group::{Affine, Coordinates};
use crate::integer::Uint;
use crate::parameters::{Base, Curve};

/// The bytes in a stored element of Fp: whole words of 64 bits.
const fn stored_bytes<C: Curve>() -> usize {
    8 * Base::<C>::P.bit_length_vartime().div_ceil(64)
}

/// 1/R. An element of Fp is stored in Montgomery's form: times R = 2^(8·[`stored_bytes`]).
struct InverseRadix<C>(PhantomData<C>);

impl<C: Curve> Constant for InverseRadix<C> {
    const VALUE: [Uint; 2] = [Base::<C>::MODULAR.inverse_power_of_two(8 * stored_bytes::<C>()), Uint::ZERO];
}

/// Reads c0, and then c1 if the field has one. Each is little-endian.
#[inline(never)]
fn read_coordinate<F: Coordinates>(bytes: &[u8], inverse_radix: &Fp<F::Curve>) -> Result<Element<F>, Error> {
    let mut integers = [Uint::ZERO; 2];
    for (integer, bytes) in integers.iter_mut().zip(bytes.chunks_exact(const { stored_bytes::<F::Curve>() }))
    {
        *integer = Uint::from_le_bytes(bytes);
        if !integer.is_below(&F::CHARACTERISTIC) {
            return Err(Error::Range);
        }
    }
    Ok(F::scale(&F::from_coordinates(&integers), inverse_radix))
}

fn read_point<F: Coordinates>(bytes: &[u8], inverse_radix: &Fp<F::Curve>) -> Result<Affine<F>, Error> {
    let (x, y) = bytes.split_at(bytes.len() / 2);
    let point = Affine { x: read_coordinate(x, inverse_radix)?, y: read_coordinate(y, inverse_radix)? };
    if point.is_on_curve().into() { Ok(point) } else { Err(Error::NotOnCurve) }
}

/// Reads points that follow each other, none of which is the identity.
///
/// They are checked to be on the curve, **but not to be in the group**, which would cost more than a proof. Whatever is
/// computed from them is on the curve too, and must be tested before it is used as an element of the group.
pub fn decode_vartime<F: Coordinates>(bytes: &[u8], points: &mut [Affine<F>]) -> Result<(), ItemError> {
    let inverse_radix = &Base::constant::<InverseRadix<F::Curve>>();
    let encodings = bytes.chunks_exact(const { 2 * F::DEGREE * stored_bytes::<F::Curve>() });
    for (index, (point, bytes)) in points.iter_mut().zip(encodings).enumerate() {
        *point = read_point(bytes, inverse_radix).map_err(|error| ItemError::new(index, error))?;
    }
    Ok(())
}

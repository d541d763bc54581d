//! Multi-scalar multiplication by a witness, most of whose values may be 0 or 1.

use crate::Error;
use crate::group::buffer::room;
use crate::group::{Affine, Buckets, Coordinates, Group, Point};
use crate::integer::Uint;

/// One value of a witness: a little-endian integer below r.
pub type Value = [u8; 32];

/// The value, if it is 0 or 1.
#[inline(always)]
pub(super) fn bit_vartime(value: &Value) -> Option<bool> {
    let [low, high] = [0, 1].map(|half| u128::from_le_bytes(value.as_chunks().0[half]));
    (low >> 1 | high == 0).then_some(low == 1)
}

/// Σ `values[i]`·`points[i]`, for points of the curve other than the identity.
pub fn msm_vartime<F: Coordinates>(points: &[Affine<F>], values: &[Value]) -> Result<Point<F>, Error> {
    let large_count = values.iter().filter(|value| bit_vartime(value).is_none()).count();
    if 4 * large_count > 3 * points.len() {
        return Point::msm_affine_vartime(points, &|index| Uint::from_le_bytes(&values[index]));
    }

    // The points whose value is 1 are summed apart, so that Pippenger's method fits its windows to the others.
    let mut large_points = room(large_count)?;
    let mut large_values = room(large_count)?;
    let mut ones = Buckets::new(1, points.len() - large_count)?;
    for (point, value) in points.iter().zip(values) {
        match bit_vartime(value) {
            Some(false) => {}
            Some(true) => ones.add(0, point, false),
            None => {
                large_points.push(*point);
                large_values.push(value);
            }
        }
    }
    let sum = &mut [Affine::ZERO];
    ones.drain_into(sum);
    let rest = Point::msm_affine_vartime(&large_points, &|index| Uint::from_le_bytes(large_values[index]))?;
    Ok(rest.add(&Point::from_valid(&sum[0])))
}

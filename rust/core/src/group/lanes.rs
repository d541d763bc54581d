//! Lists of points in lanes (see `field::lanes`), and between projective and affine coordinates.

use super::{Affine, Coordinates, Group, Point};
use crate::field::Element;

impl<F: Coordinates> Point<F> {
    /// The point in one lane.
    #[inline(never)]
    pub(crate) fn lane(lanes: &Point<F::Lanes>, lane: usize) -> Self {
        Self { x: F::lane(&lanes.x, lane), y: F::lane(&lanes.y, lane), z: F::lane(&lanes.z, lane) }
    }

    /// Puts this point in one lane.
    #[inline(never)]
    pub(crate) fn put_in_lane(&self, lanes: &mut Point<F::Lanes>, lane: usize) {
        F::set_lane(&mut lanes.x, lane, &self.x);
        F::set_lane(&mut lanes.y, lane, &self.y);
        F::set_lane(&mut lanes.z, lane, &self.z);
    }

    /// Up to one point for each lane, side by side. Any lanes that are left hold the identity.
    #[inline(never)]
    pub(crate) fn gather(points: &[Self]) -> Point<F::Lanes> {
        let mut lanes = Point::identity();
        points.iter().enumerate().for_each(|(lane, point)| point.put_in_lane(&mut lanes, lane));
        lanes
    }

    /// Writes the first lanes to `points`.
    pub(crate) fn scatter(lanes: &Point<F::Lanes>, points: &mut [Self]) {
        points.iter_mut().enumerate().for_each(|(lane, point)| *point = Self::lane(lanes, lane));
    }

    /// The sum of the points, in constant time. Each lane keeps a sum of its own until the end.
    pub fn sum(points: &[Self]) -> Self {
        let width = Element::<F>::LANES;
        let mut sums = Point::identity();
        points.chunks(width).for_each(|items| sums = sums.add(&Self::gather(items)));
        (1..width).fold(Self::lane(&sums, 0), |sum, lane| sum.add(&Self::lane(&sums, lane)))
    }

    /// Writes the affine coordinates of each point, with one inversion for all.
    #[inline(never)]
    pub fn to_affine_all(points: &[Self], affine: &mut [Affine<F>]) {
        let one = Element::one();
        let nonzero_z = |point: &Self| {
            let mut z = point.z;
            z.assign_if(&one, point.is_identity());
            z
        };
        // Montgomery's trick. Each x first holds the product of the earlier points' z.
        let mut product = one;
        for (to, point) in affine.iter_mut().zip(points) {
            to.x = product;
            product = product.mul(&nonzero_z(point));
        }
        let mut inverse = product.invert();
        for (to, point) in affine.iter_mut().zip(points).rev() {
            let mut z_inverse = to.x.mul(&inverse);
            z_inverse.assign_if(&Element::ZERO, point.is_identity());
            *to = point.normalized(&z_inverse);
            inverse = inverse.mul(&nonzero_z(point));
        }
    }
}

//! Points of y² = x³ + a·x + b in Jacobian coordinates.
//!
//! These curves may have points of order 2, where no one formula is complete. So an addition computes both the sum of
//! distinct points and the double, and selects one in constant time.

use alloc::vec::Vec;

use crate::field::{Element, Field};
use crate::group::Group;
use crate::prime::Mask;
use crate::roots::Roots;

pub struct Curve {
    pub field: &'static Field,
    pub a: Element,
    pub b: Element,
    pub roots: Roots,
    /// The number of points divided by r, big-endian.
    pub cofactor: Vec<u8>,
    /// Whether the group is the quotient E/rE. Any point of the curve then stands for an element, and two are equal if
    /// the cofactor times their difference is the identity.
    pub is_quotient: bool,
}

impl Curve {
    pub fn y_squared(&self, x: &Element) -> Element {
        (x.square() + &self.a) * x + &self.b
    }

    /// a·x². In types f and a, where a is 0 and 1, that takes fewer products.
    fn a_times_square(&self, x: &Element) -> Element {
        match &self.a {
            a if a.is_zero().reveal() => a.clone(),
            a if a.is_identity().reveal() => x.square(),
            a => x.square() * a,
        }
    }

    pub fn point(&'static self, x: Element, y: Element) -> Point {
        Point { curve: self, x, y, z: self.field.one() }
    }

    pub fn identity(&'static self) -> Point {
        Point { z: self.field.place(&[], 0), ..self.point(self.field.one(), self.field.one()) }
    }
}

/// The point (x/z², y/z³), or the identity if z = 0.
#[derive(Clone)]
pub struct Point {
    pub curve: &'static Curve,
    pub x: Element,
    pub y: Element,
    pub z: Element,
}

/// The result of an addition or a doubling. `slope` is the slope of its line, multiplied by the result's z.
pub struct Step {
    pub point: Point,
    pub slope: Element,
}

impl Point {
    /// The affine coordinates, or (0, 0) for the identity.
    pub fn to_affine(&self) -> [Element; 2] {
        self.normalized(&self.z.invert())
    }

    /// The affine coordinates, given 1/z.
    pub fn normalized(&self, inverse: &Element) -> [Element; 2] {
        let square = &inverse.square();
        [&self.x * square, &self.y * square * inverse]
    }

    /// The double of any point. It also gives z² and y².
    pub fn tangent(&self) -> (Step, [Element; 2]) {
        let Self { curve, x, y, z } = self;
        let xx = x.square();
        let yy = y.square();
        let zz = z.square();
        let slope = xx.doubled() + xx + curve.a_times_square(&zz);
        let twice_yy = &yy.doubled();
        let s = (x * twice_yy).doubled();
        let x3 = slope.square() - s.doubled();
        let y3 = &slope * (s - &x3) - twice_yy.square().doubled();
        (Step { point: Self { curve, x: x3, y: y3, z: (y * z).doubled() }, slope }, [zz, yy])
    }

    /// The sum of two points other than the identity. If they are equal, its slope and its z are zero.
    pub fn chord(&self, other: &Self) -> Step {
        let zz1 = &self.z.square();
        let zz2 = &other.z.square();
        let u = &self.x * zz2;
        let s = &self.y * zz2 * &other.z;
        let h = &other.x * zz1 - &u;
        let slope = &other.y * zz1 * &self.z - &s;
        let hh = &h.square();
        let hhh = hh * &h;
        let v = u * hh;
        let x = slope.square() - &hhh - v.doubled();
        let y = &slope * (v - &x) - s * hhh;
        Step { point: Self { curve: self.curve, x, y, z: &self.z * &other.z * h }, slope }
    }
}

impl Group for Point {
    fn identity(&self) -> Self {
        self.curve.identity()
    }

    fn plus(&self, other: &Self) -> Self {
        let Step { point: mut sum, slope } = self.chord(other);
        sum.assign_if(&self.twice(), slope.is_zero().and(sum.z.is_zero()));
        sum.assign_if(other, self.z.is_zero());
        sum.assign_if(self, other.z.is_zero());
        sum
    }

    fn plus_vartime(&self, other: &Self) -> Self {
        if self.z.is_zero().reveal() {
            return other.clone();
        }
        if other.z.is_zero().reveal() {
            return self.clone();
        }
        let Step { point, slope } = self.chord(other);
        if slope.is_zero().and(point.z.is_zero()).reveal() { self.twice() } else { point }
    }

    fn twice(&self) -> Self {
        self.tangent().0.point
    }

    fn negated(&self) -> Self {
        Self { y: -&self.y, ..self.clone() }
    }

    fn is_identity(&self) -> Mask {
        if self.curve.is_quotient {
            self.mul_vartime(&self.curve.cofactor).z.is_zero()
        } else {
            self.z.is_zero()
        }
    }

    fn assign_if(&mut self, other: &Self, mask: Mask) {
        self.x.assign_if(&other.x, mask);
        self.y.assign_if(&other.y, mask);
        self.z.assign_if(&other.z, mask);
    }

    fn to_limbs(&self) -> Vec<u32> {
        [&self.x.limbs[..], &self.y.limbs, &self.z.limbs].concat()
    }

    fn with_limbs(&self, limbs: &[u32]) -> Self {
        let len = self.curve.field.len();
        let [x, y, z] = [0, 1, 2].map(|i| self.x.with_limbs(&limbs[i * len..][..len]));
        Self { curve: self.curve, x, y, z }
    }
}

//! Elements of the fields that a back end implements, and what those fields have in common.

use subtle::Choice;

use super::Fp;
use super::both::mul_both;
use super::lazy::SingleWidth;
use super::safegcd::is_square;
use crate::backend::{self, Constant, Ring};
use crate::integer::Uint;
use crate::parameters::{Base, Curve};

/// A prime field or Fp2.
pub trait Field: Copy + 'static {
    /// The kernels.
    type Ring: Ring;

    /// The degree over the prime field: 1 or 2.
    const DEGREE: usize;
    /// The characteristic.
    const CHARACTERISTIC: Uint;

    /// An element that is known at compile time.
    fn constant<K: Constant>() -> Element<Self>;
    /// The element with these coordinates, each below the characteristic. A prime field ignores c1.
    fn from_coordinates(coordinates: &[Uint; 2]) -> Element<Self>;
    /// c0 and c1.
    fn coordinates(a: &Element<Self>) -> [Uint; 2];
    /// The inverse, or zero for zero.
    fn invert(a: &Element<Self>) -> Element<Self>;
}

/// Fp or Fp2 of a curve: a field with square roots.
///
/// An element is a square exactly when its norm to Fp is, and its square root is computed from that of the norm.
pub trait SqrtField: Field {
    /// The curve.
    type Curve: Curve;

    /// The p-th power.
    fn conjugate(a: &Element<Self>) -> Element<Self>;
    /// The product with an element of Fp.
    fn scale(a: &Element<Self>, k: &Fp<Self::Curve>) -> Element<Self>;
    /// The norm to Fp.
    fn norm(a: &Element<Self>) -> Fp<Self::Curve>;
    /// A square root of the square `a`, given a square root of its norm.
    fn sqrt_from_norm(a: &Element<Self>, norm_sqrt: &Fp<Self::Curve>) -> Element<Self>;
}

/// An element of `F`. It is tight: its limbs are within the back end's bounds for weight 1.
///
/// Methods such as `mul` return another element. Operators on references build the lazy expressions of `field::lazy`.
#[repr(transparent)]
pub struct Element<F: Field>(pub(super) backend::Element<F::Ring>);

impl<F: Field> Clone for Element<F> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<F: Field> Copy for Element<F> {}

struct One;

impl Constant for One {
    const VALUE: [Uint; 2] = [Uint::ONE, Uint::ZERO];
}

impl<F: Field> Element<F> {
    /// 0.
    pub const ZERO: Self = Self(F::Ring::ZERO);

    /// 1.
    #[inline(never)]
    pub fn one() -> Self {
        F::constant::<One>()
    }

    /// The sum.
    #[inline(never)]
    pub fn plus(&self, other: &Self) -> Self {
        (self + other).tight()
    }

    /// The difference.
    #[inline(never)]
    pub fn minus(&self, other: &Self) -> Self {
        (self - other).tight()
    }

    /// The negative.
    #[inline(never)]
    pub fn negated(&self) -> Self {
        (-self).tight()
    }

    /// The product.
    #[inline(never)]
    pub fn mul(&self, other: &Self) -> Self {
        Self::from_kernel(F::Ring::reduced_mul(self.operand(), other.operand()))
    }

    /// The square.
    #[inline(never)]
    pub fn square(&self) -> Self {
        Self::from_kernel(F::Ring::reduced_square(self.operand()))
    }

    /// The inverse, or zero for zero.
    pub fn invert(&self) -> Self {
        F::invert(self)
    }

    /// Whether this is zero.
    #[inline(never)]
    pub fn is_zero(&self) -> Choice {
        F::Ring::is_zero(self.operand())
    }

    /// Whether the two are the same element.
    pub fn equals(&self, other: &Self) -> Choice {
        self.minus(other).is_zero()
    }

    /// Becomes `other` if `choice` is true.
    #[inline(always)]
    pub fn assign_if(&mut self, other: &Self, choice: Choice) {
        F::Ring::assign_if(&mut self.0, &other.0, choice);
    }

    /// Becomes its negative if `choice` is true.
    #[inline(never)]
    pub fn negate_if(&mut self, choice: Choice) {
        self.assign_if(&self.negated(), choice);
    }

    /// The power. Its time depends on the exponent alone.
    pub fn pow_vartime(&self, exponent: &Uint) -> Self {
        power_vartime(self, exponent, Self::one(), Self::square, Self::mul)
    }

    /// Sets each of `inverses` to the inverse of `value(index)`, or zero for zero. By Montgomery's trick, they share
    /// one inversion.
    pub fn batch_invert(inverses: &mut [Self], value: &dyn Fn(usize) -> Self) {
        let one = Self::one();
        let nonzero = |index| {
            let mut x = value(index);
            let is_zero = x.is_zero();
            x.assign_if(&one, is_zero);
            (x, is_zero)
        };
        let mut product = one;
        for (index, prefix) in inverses.iter_mut().enumerate() {
            *prefix = product;
            product = product.mul(&nonzero(index).0);
        }
        let mut inverse = product.invert();
        for (index, slot) in inverses.iter_mut().enumerate().rev() {
            let (x, is_zero) = nonzero(index);
            *slot = slot.mul(&inverse);
            slot.assign_if(&Self::ZERO, is_zero);
            inverse = inverse.mul(&x);
        }
    }
}

/// A power by a sliding window, in time that depends on the exponent alone. `T` is an element, or a pair of them.
#[inline(always)]
pub(super) fn power_vartime<T: Copy>(
    x: &T,
    exponent: &Uint,
    one: T,
    square: impl Fn(&T) -> T,
    mul: impl Fn(&T, &T) -> T,
) -> T {
    const WINDOW: usize = 5;
    let x_squared = square(x);
    let mut odd_powers = [*x; 1 << (WINDOW - 1)];
    for i in 1..odd_powers.len() {
        odd_powers[i] = mul(&odd_powers[i - 1], &x_squared);
    }
    let mut power = one;
    let mut remaining = exponent.bit_length_vartime();
    while remaining > 0 {
        let width = if exponent.bits(remaining - 1, 1) == 0 { 1 } else { remaining.min(WINDOW) };
        let window = exponent.bits(remaining - width, width) as usize;
        let zeros = if window == 0 { 0 } else { window.trailing_zeros() as usize };
        for _ in zeros..width {
            power = square(&power);
        }
        if window != 0 {
            power = mul(&power, &odd_powers[(window >> zeros >> 1) % odd_powers.len()]);
        }
        remaining -= width - zeros;
    }
    power
}

impl<F: SqrtField> Element<F> {
    /// A square root of the norm, and true, if this is a square. Otherwise a square root of minus the norm, and false.
    #[inline(never)]
    pub(crate) fn norm_sqrt(&self) -> (Fp<F::Curve>, Choice) {
        let norm = &F::norm(self);
        let root = norm.inverse_sqrt().mul(norm);
        (root, root.square().equals(norm))
    }

    /// Whether this is a square, at a fraction of the cost of finding the root.
    pub fn is_square(&self) -> Choice {
        is_square::<Base<F::Curve>>(&F::norm(self).to_uint())
    }

    /// A square root of each of two squares.
    #[inline(never)]
    pub(crate) fn sqrt_both([a, b]: &[Self; 2]) -> [Self; 2] {
        let norms = &[F::norm(a), F::norm(b)];
        let [m, n] = &mul_both(Fp::inverse_sqrt_both(norms).each_ref(), norms.each_ref());
        [F::sqrt_from_norm(a, m), F::sqrt_from_norm(b, n)]
    }

    /// One of the square roots, and whether there is one.
    pub fn sqrt(&self) -> (Self, Choice) {
        let (norm_sqrt, is_square) = self.norm_sqrt();
        (F::sqrt_from_norm(self, &norm_sqrt), is_square)
    }
}

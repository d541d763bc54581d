//! Integers modulo the group order.

use rand_core::CryptoRng;
use subtle::{Choice, ConditionallySelectable, ConstantTimeEq, CtOption};

use super::Curve;
use super::hash::{HashFunction, hash_to_field};
use crate::Error;
use crate::backend::dispatch::Limbs;
use crate::backend::{Backend, Modulus, Portable};
use crate::field::{Fr, ListFr};
use crate::integer::Uint;
use crate::parameters::ScalarField;

/// An integer modulo the group order r. Its arithmetic is constant time.
///
/// ```
/// use optate::bn254::Scalar;
///
/// let a = Scalar::from(6);
/// let b = Scalar::from(7);
/// assert_eq!(a * b - Scalar::one(), Scalar::from(41));
/// assert_eq!(a * b * b.invert().unwrap(), a);
/// assert_eq!(Scalar::from_bytes(&(-a).to_bytes()), Ok(-a));
/// ```
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Scalar<C: Curve>(Fr<C::On<Portable>>);

impl<C: Curve> Limbs for Scalar<C> {
    type On<B: Backend> = ListFr<C::On<B>>;
}

impl<C: Curve> Scalar<C> {
    /// 0.
    pub fn zero() -> Self {
        Self(Fr::ZERO)
    }

    /// 1.
    pub fn one() -> Self {
        Self(Fr::one())
    }

    /// A uniform scalar.
    pub fn random<R: CryptoRng + ?Sized>(rng: &mut R) -> Self {
        let mut bytes = [0; 64];
        rng.fill_bytes(&mut bytes);
        Self::from_bytes_reduced(&bytes)
    }

    /// RFC 9380's `hash_to_field`.
    ///
    /// # Errors
    /// [`Error::EmptyTag`].
    pub fn hash<H: HashFunction>(message: &[u8], dst: &[u8]) -> Result<Self, Error> {
        Ok(Self(hash_to_field::<H, _>(message, dst, 1)?[0]))
    }

    /// Reads 32 big-endian bytes. Its time shows only whether they are valid.
    ///
    /// # Errors
    /// [`Error::Length`], or [`Error::Range`] if the integer is not below r.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let value = Uint::from_be_bytes(<&[u8; 32]>::try_from(bytes).map_err(|_| Error::Length)?);
        if value.is_below(&ScalarField::<C::On<Portable>>::P) {
            Ok(Self(Fr::from_uint(&value)))
        } else {
            Err(Error::Range)
        }
    }

    /// The residue of a big-endian integer of any length.
    pub fn from_bytes_reduced(bytes: &[u8]) -> Self {
        Self(Fr::from_be_bytes_reduced(bytes))
    }

    /// 32 big-endian bytes.
    pub fn to_bytes(&self) -> [u8; 32] {
        let mut bytes = [0; 32];
        self.integer().write_be_bytes(&mut bytes);
        bytes
    }

    /// Whether this is 0.
    pub fn is_zero(&self) -> bool {
        self.0.is_zero().into()
    }

    /// The inverse, which 0 lacks.
    pub fn invert(&self) -> CtOption<Self> {
        CtOption::new(Self(self.0.invert()), !self.0.is_zero())
    }

    pub(super) fn integer(&self) -> Uint {
        self.0.to_uint()
    }
}

impl<C: Curve> From<u64> for Scalar<C> {
    fn from(value: u64) -> Self {
        Self(Fr::from_uint(&Uint::new(value.into())))
    }
}

/// 0.
impl<C: Curve> Default for Scalar<C> {
    fn default() -> Self {
        Self::zero()
    }
}

/// Does not show the value, which may be a key.
impl<C: Curve> core::fmt::Debug for Scalar<C> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.write_str("Scalar(..)")
    }
}

impl<C: Curve> ConstantTimeEq for Scalar<C> {
    fn ct_eq(&self, other: &Self) -> Choice {
        self.0.equals(&other.0)
    }
}

impl<C: Curve> ConditionallySelectable for Scalar<C> {
    fn conditional_select(a: &Self, b: &Self, choice: Choice) -> Self {
        let mut selected = *a;
        selected.0.assign_if(&b.0, choice);
        selected
    }
}

binary!(Add add AddAssign add_assign, |a: Scalar, b: Scalar| Scalar(a.0.plus(&b.0)));
binary!(Sub sub SubAssign sub_assign, |a: Scalar, b: Scalar| Scalar(a.0.minus(&b.0)));
binary!(Mul mul MulAssign mul_assign, |a: Scalar, b: Scalar| Scalar(Fr::mul(&a.0, &b.0)));
negation!(|a: Scalar| Scalar(a.0.negated()));
fold!(Sum sum, Scalar, Self::zero(), +);
fold!(Product product, Scalar, Self::one(), *);
comparable!(Scalar);

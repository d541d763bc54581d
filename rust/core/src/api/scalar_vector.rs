//! Vectors of scalars.

use alloc::vec::Vec;

use super::{Curve, Domain, Scalar};
use crate::backend::dispatch::dispatch;
use crate::group::buffer::buffer;
use crate::vector::scalars::{self, SCALAR_BYTES};
use crate::{Error, ItemError};

/// A list of scalars with arithmetic on all of them at once. It dereferences to a slice.
///
/// ```
/// use optate::bn254::{Domain, Scalar, ScalarVector};
///
/// let coefficients = ScalarVector::from_iter([1, 2, 3, 4].map(Scalar::from));
/// let domain = &Domain::default();
/// let values = coefficients.fft(domain)?;
/// assert_eq!(values[1], coefficients.evaluate(&domain.root_of_unity(4)?));
/// assert_eq!(values.ifft(domain)?, coefficients);
/// # Ok::<(), optate::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ScalarVector<C: Curve>(Vec<Scalar<C>>);

impl<C: Curve> From<Vec<Scalar<C>>> for ScalarVector<C> {
    fn from(scalars: Vec<Scalar<C>>) -> Self {
        Self(scalars)
    }
}

impl<C: Curve> FromIterator<Scalar<C>> for ScalarVector<C> {
    fn from_iter<I: IntoIterator<Item = Scalar<C>>>(scalars: I) -> Self {
        Self(Vec::from_iter(scalars))
    }
}

impl<C: Curve> core::ops::Deref for ScalarVector<C> {
    type Target = [Scalar<C>];

    fn deref(&self) -> &[Scalar<C>] {
        &self.0
    }
}

/// Defines an operation on the items of two lists, and the same with one scalar for all the items.
macro_rules! itemwise {
    ($($operation:ident, $with_scalar:ident, $result:literal;)*) => {$(
        #[doc = concat!("The ", $result, " of each item and the item of `others` at its position.")]
        ///
        /// # Errors
        /// [`Error::UnequalLists`].
        pub fn $operation(&self, others: &[Scalar<C>]) -> Result<Self, Error> {
            if others.len() != self.len() {
                return Err(Error::UnequalLists);
            }
            let mut results = self.clone();
            dispatch!(|on| scalars::$operation(on.all_mut(&mut results.0), on.all(others)));
            Ok(results)
        }

        #[doc = concat!("The ", $result, " of each item and one scalar.")]
        #[must_use]
        pub fn $with_scalar(&self, other: &Scalar<C>) -> Self {
            let mut results = self.clone();
            dispatch!(|on| scalars::$operation(on.all_mut(&mut results.0), &[*on.get(other)]));
            results
        }
    )*};
}

impl<C: Curve> ScalarVector<C> {
    /// Reads scalars of 32 big-endian bytes each, which follow each other.
    ///
    /// # Errors
    /// [`Error::Range`] for the first that is not below r, or [`Error::Length`] for a last one that is cut short.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ItemError> {
        let count = bytes.len() / SCALAR_BYTES;
        if !bytes.len().is_multiple_of(SCALAR_BYTES) {
            return Err(ItemError::new(count, Error::Length));
        }
        let mut items = buffer(count, Scalar::zero()).map_err(|error| ItemError::new(0, error))?;
        dispatch!(|on| scalars::decode_vartime(bytes, on.all_mut(&mut items)))?;
        Ok(Self(items))
    }

    /// 32 big-endian bytes for each scalar.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = alloc::vec![0; self.len() * SCALAR_BYTES];
        dispatch!(|on| scalars::encode(on.all(&self.0), &mut bytes));
        bytes
    }

    itemwise! {
        add, add_scalar, "sum";
        sub, sub_scalar, "difference";
        mul, mul_scalar, "product";
    }

    /// The inverse of each item. Its time shows whether one is zero, and which.
    ///
    /// # Errors
    /// [`Error::Range`] for the first zero.
    pub fn invert(&self) -> Result<Self, ItemError> {
        if let Some(index) = dispatch!(|on| scalars::first_zero_vartime(on.all(&self.0))) {
            return Err(ItemError::new(index, Error::Range));
        }
        let mut inverses = self.clone();
        dispatch!(|on| scalars::invert(on.all_mut(&mut inverses.0)))
            .map_err(|error| ItemError::new(0, error))?;
        Ok(inverses)
    }

    /// The value at x of the polynomial with these coefficients, the constant term first.
    pub fn evaluate(&self, x: &Scalar<C>) -> Scalar<C> {
        dispatch!(|on| on.wrap(scalars::evaluate(on.all(&self.0), on.get(x))))
    }

    /// The values on a domain of the polynomial with these coefficients. Both are in natural order.
    ///
    /// # Errors
    /// [`Error::DomainSize`], [`Error::Range`] for the domain's generator or shift, or [`Error::OutOfMemory`].
    pub fn fft(&self, domain: &Domain<C>) -> Result<Self, Error> {
        let mut values = self.clone();
        dispatch!(|on| scalars::fft(on.all_mut(&mut values.0), &domain.sized(on, self.len())?))?;
        Ok(values)
    }

    /// The coefficients of the polynomial that has these values on a domain.
    ///
    /// # Errors
    /// Those of [`Self::fft`].
    pub fn ifft(&self, domain: &Domain<C>) -> Result<Self, Error> {
        let mut coefficients = self.clone();
        dispatch!(|on| scalars::ifft(on.all_mut(&mut coefficients.0), &domain.sized(on, self.len())?))?;
        Ok(coefficients)
    }
}

//! Where a transform evaluates a polynomial.

use super::{Curve, Scalar};
use crate::Error;
use crate::backend::Portable;
use crate::backend::dispatch::{On, Saturated, dispatch};
use crate::vector::domain;

/// The points shift·ωⁱ of a transform, where ω = generator^((r − 1)/n) and n is the vector's length.
///
/// By default the shift is 1, and the generator is 5 on BN254 and 7 on BLS12-381, as in gnark, arkworks and c-kzg.
///
/// ```
/// use optate::bn254::{Domain, Scalar};
///
/// let domain = Domain::default().with_shift(Scalar::from(5));
/// assert_eq!(domain.root_of_unity(2)?, -Scalar::one());
/// # Ok::<(), optate::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Domain<C: Curve> {
    generator: Scalar<C>,
    shift: Scalar<C>,
}

impl<C: Curve> Default for Domain<C> {
    fn default() -> Self {
        let generator = <C::On<Portable> as crate::parameters::Curve>::FR_GENERATOR;
        Self { generator: Scalar::from(u64::from(generator)), shift: Scalar::one() }
    }
}

impl<C: Curve> Domain<C> {
    /// The domain with another generator, which must not be a square.
    #[must_use]
    pub fn with_generator(self, generator: Scalar<C>) -> Self {
        Self { generator, ..self }
    }

    /// The domain with another shift, which must not be zero.
    #[must_use]
    pub fn with_shift(self, shift: Scalar<C>) -> Self {
        Self { shift, ..self }
    }

    /// The ω for a length.
    ///
    /// # Errors
    /// [`Error::DomainSize`], or [`Error::Range`] if the generator is a square.
    pub fn root_of_unity(&self, length: usize) -> Result<Scalar<C>, Error> {
        dispatch!(|on| domain::root_of_unity(length as u64, on.get(&self.generator)).map(|root| on.wrap(root)))
    }

    pub(super) fn sized<B: Saturated>(
        &self,
        on: On<B>,
        length: usize,
    ) -> Result<domain::Domain<C::On<B>>, Error> {
        domain::Domain::new(length, on.get(&self.generator), on.get(&self.shift))
    }
}

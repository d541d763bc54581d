//! Vectors of points.

use alloc::vec::Vec;
use core::fmt;
use core::ops::Range;

use rand_core::CryptoRng;

use super::point::{membership_randomness, supported};
use super::{Curve, Domain, G1, G2, Scalar};
use crate::backend::dispatch::{Limbs, dispatch};
use crate::backend::{Backend, Portable};
use crate::field::Quadratic;
use crate::group::buffer::buffer;
use crate::group::{Affine, Point};
use crate::parameters::Base;
use crate::vector::points;
use crate::{Error, ItemError, PointFormat};

/// A vector of points with shifted copies of them, which make its MSM faster. It holds up to 32 MB, or the points alone
/// if they take more.
#[derive(Clone, Debug)]
pub struct FixedBases<V> {
    copies: V,
    length: usize,
}

fn require_length(length: usize, scalars: &[Scalar<impl Curve>]) -> Result<(), Error> {
    if scalars.len() == length { Ok(()) } else { Err(Error::UnequalLists) }
}

macro_rules! point_vector {
    ($(#[$doc:meta])* $Vector:ident of $G:ident as $Item:ident over $Field:ident) => {
        #[derive(Clone, Copy)]
        #[repr(transparent)]
        struct $Item<C: Curve>(Affine<$Field<C::On<Portable>>>);

        impl<C: Curve> Limbs for $Item<C> {
            type On<B: Backend> = Affine<$Field<C::On<B>>>;
        }

        $(#[$doc])*
        #[derive(Clone)]
        pub struct $Vector<C: Curve>(Vec<$Item<C>>);

        impl<C: Curve> From<&[$G<C>]> for $Vector<C> {
            fn from(points: &[$G<C>]) -> Self {
                let mut items = alloc::vec![$Item(Affine::ZERO); points.len()];
                dispatch!(|on| Point::to_affine_all(on.all(points), on.all_mut(&mut items)));
                Self(items)
            }
        }

        impl<C: Curve> fmt::Debug for $Vector<C> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_struct(stringify!($Vector)).field("len", &self.len()).finish_non_exhaustive()
            }
        }

        impl<C: Curve> $Vector<C> {
            /// Reads encodings of one length that follow each other. The generator serves the subgroup test of a long
            /// list, which overlooks a point outside the group with probability below 2⁻¹²⁸.
            ///
            /// # Errors
            /// The first item that is not a member of the group in this format, and why.
            pub fn decode<R: CryptoRng + ?Sized>(
                bytes: &[u8],
                format: PointFormat,
                compressed: bool,
                rng: &mut R,
            ) -> Result<Self, ItemError> {
                let at_start = |error| ItemError::new(0, error);
                let stride = Self::stride(format, compressed).map_err(at_start)?;
                let count = bytes.len() / stride;
                if !bytes.len().is_multiple_of(stride) {
                    return Err(ItemError::new(count, Error::Length));
                }
                let random = &membership_randomness::<$Field<C::On<Portable>>, R>(count, rng).map_err(at_start)?;
                let mut items = buffer(count, $Item(Affine::ZERO)).map_err(at_start)?;
                dispatch!(|on| points::decode_vartime(bytes, format, compressed, random, on.all_mut(&mut items)))?;
                Ok(Self(items))
            }

            /// The encodings, one after another. Go's one-byte identity of G2 is padded with zeros.
            ///
            /// # Errors
            /// [`Error::Unsupported`] if the curve lacks the format, or the format that form.
            pub fn encode(&self, format: PointFormat, compressed: bool) -> Result<Vec<u8>, Error> {
                let mut bytes = buffer(self.len() * Self::stride(format, compressed)?, 0)?;
                dispatch!(|on| points::encode(on.all(&self.0), format, compressed, &mut bytes))?;
                Ok(bytes)
            }

            fn stride(format: PointFormat, compressed: bool) -> Result<usize, Error> {
                Point::<$Field<C::On<Portable>>>::encoded_len(supported::<C>(format)?, compressed)
                    .ok_or(Error::Unsupported)
            }

            /// The number of points.
            pub fn len(&self) -> usize {
                self.0.len()
            }

            /// Whether there are no points.
            pub fn is_empty(&self) -> bool {
                self.0.is_empty()
            }

            /// The point at a position, if there is one.
            pub fn get(&self, index: usize) -> Option<$G<C>> {
                self.0.get(index).map(|item| dispatch!(|on| on.wrap(Point::from_valid(on.get(item)))))
            }

            /// The points, in order.
            pub fn iter(&self) -> impl Iterator<Item = $G<C>> {
                (0..self.len()).filter_map(|index| self.get(index))
            }

            /// A copy of a part, if the vector has it.
            pub fn slice(&self, range: Range<usize>) -> Option<Self> {
                self.0.get(range).map(|items| Self(items.to_vec()))
            }

            /// The sum of the points.
            ///
            /// # Errors
            /// [`Error::OutOfMemory`].
            pub fn sum_vartime(&self) -> Result<$G<C>, Error> {
                dispatch!(|on| points::sum_vartime(on.all(&self.0)).map(|sum| on.wrap(sum)))
            }

            /// The sum of each point times its scalar.
            ///
            /// # Errors
            /// [`Error::UnequalLists`] or [`Error::OutOfMemory`].
            pub fn msm_vartime(&self, scalars: &[Scalar<C>]) -> Result<$G<C>, Error> {
                require_length(self.len(), scalars)?;
                dispatch!(|on| points::msm_vartime(on.all(&self.0), on.all(scalars)).map(|sum| on.wrap(sum)))
            }

            /// Each point times its scalar.
            ///
            /// # Errors
            /// [`Error::UnequalLists`] or [`Error::OutOfMemory`].
            pub fn mul_each_vartime(&self, scalars: &[Scalar<C>]) -> Result<Self, Error> {
                require_length(self.len(), scalars)?;
                let mut multiples = self.clone();
                dispatch!(|on| points::mul_each_vartime(on.all_mut(&mut multiples.0), on.all(scalars)))?;
                Ok(multiples)
            }

            /// The values on a domain of the polynomial that has these points as its coefficients, in natural order.
            ///
            /// # Errors
            /// [`Error::DomainSize`], [`Error::Range`] for the domain's generator or shift, or [`Error::OutOfMemory`].
            pub fn fft_vartime(&self, domain: &Domain<C>) -> Result<Self, Error> {
                let mut values = self.clone();
                dispatch!(|on| points::fft_vartime(on.all_mut(&mut values.0), &domain.sized(on, self.len())?))?;
                Ok(values)
            }

            /// Undoes [`Self::fft_vartime`].
            ///
            /// # Errors
            /// Those of [`Self::fft_vartime`].
            pub fn ifft_vartime(&self, domain: &Domain<C>) -> Result<Self, Error> {
                let mut items = self.clone();
                dispatch!(|on| points::ifft_vartime(on.all_mut(&mut items.0), &domain.sized(on, self.len())?))?;
                Ok(items)
            }

            /// A table for points that are used with many lists of scalars.
            ///
            /// # Errors
            /// [`Error::OutOfMemory`].
            pub fn precompute(&self) -> Result<FixedBases<Self>, Error> {
                let copies = points::table_copies::<$Field<C::On<Portable>>>(self.len());
                let mut table = buffer(copies * self.len(), $Item(Affine::ZERO))?;
                dispatch!(|on| points::build_table(on.all(&self.0), on.all_mut(&mut table)))?;
                Ok(FixedBases { copies: Self(table), length: self.len() })
            }
        }

        impl<C: Curve> FixedBases<$Vector<C>> {
            /// The sum of each of the table's points times its scalar.
            ///
            /// # Errors
            /// [`Error::UnequalLists`] or [`Error::OutOfMemory`].
            pub fn msm_vartime(&self, scalars: &[Scalar<C>]) -> Result<$G<C>, Error> {
                require_length(self.length, scalars)?;
                dispatch!(|on| {
                    points::table_msm_vartime(on.all(&self.copies.0), on.all(scalars)).map(|sum| on.wrap(sum))
                })
            }
        }
    };
}

point_vector! {
    /// A list of points of G1, in affine coordinates. It is for public data.
    ///
    /// ```
    /// use optate::bls12_381::{G1, G1Vector, Scalar};
    ///
    /// let g = G1::generator();
    /// let points = G1Vector::from(&[g, g.double()][..]);
    /// assert_eq!(points.msm_vartime(&[5, 3].map(Scalar::from))?, g * Scalar::from(11));
    /// # Ok::<(), optate::Error>(())
    /// ```
    G1Vector of G1 as G1Item over Base
}

point_vector! {
    /// A list of points of G2, in affine coordinates. It is for public data.
    G2Vector of G2 as G2Item over Quadratic
}

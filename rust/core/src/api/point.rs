//! G1 and G2.

use alloc::vec::Vec;

use rand_core::CryptoRng;

use super::element::element;
use super::hash::{HashFunction, hash_to_field};
use super::{Curve, Scalar, Table};
use crate::Error;
use crate::backend::dispatch::{Limbs, On, Saturated, dispatch};
use crate::backend::{Backend, Portable};
use crate::encoding::{Halves, ItemError, MAX_BYTES, PointFormat};
use crate::field::{BLOCK, Element, Quadratic};
use crate::group::buffer::buffer;
use crate::group::{Coordinates, Group, Point, membership};
use crate::hash::{Map, Maps};
use crate::parameters::Base;

element! {
    /// A point of G1, the group of order r on the curve over Fp. Every value is a member of the group.
    ///
    /// ```
    /// use optate::PointFormat;
    /// use optate::bn254::{G1, Scalar};
    ///
    /// let p = G1::generator() * Scalar::from(3);
    /// assert_eq!(p - G1::generator(), G1::generator().double());
    /// assert_eq!(G1::from_bytes(&p.to_bytes())?, p);
    /// assert_eq!(p.encode_uncompressed(PointFormat::Evm)?.len(), 64);
    /// # Ok::<(), optate::Error>(())
    /// ```
    G1, mul
}

element! {
    /// A point of G2, the group of order r on the twist over Fp2. Every value is a member of the group.
    ///
    /// ```
    /// use optate::bls12_381::{G2, Scalar};
    ///
    /// let h = G2::hash_to_curve::<sha2::Sha256>(b"message", b"MY-PROTOCOL-V1")?;
    /// let scalars = [Scalar::from(2), Scalar::from(3)];
    /// assert_eq!(G2::msm_vartime(&[h, -h], &scalars)?, -h);
    /// # Ok::<(), optate::Error>(())
    /// ```
    G2, mul
}

/// Hashes each of up to [`BLOCK`]/`count` messages to one or two field elements, and maps those to the group.
fn hash<H: HashFunction, F: Coordinates, M: Map<F>>(
    messages: &[impl AsRef<[u8]>],
    dst: &[u8],
    count: usize,
    points: &mut [Point<F>],
) -> Result<(), Error> {
    let elements = &mut [Element::ZERO; BLOCK][..messages.len() * count];
    for (elements, message) in elements.chunks_mut(count).zip(messages) {
        let residues = hash_to_field::<H, Base<F::Curve>>(message.as_ref(), dst, count * F::DEGREE)?;
        for (i, element) in elements.iter_mut().enumerate() {
            *element = F::from_coordinates(&[0, 1].map(|c| residues[i * F::DEGREE + c].to_uint()));
        }
    }
    M::map_all_to_group(elements, points);
    Ok(())
}

pub(super) fn supported<C: Curve>(format: PointFormat) -> Result<PointFormat, Error> {
    if C::POINT_FORMATS.contains(&format) { Ok(format) } else { Err(Error::Unsupported) }
}

/// The random bytes for the subgroup test of a list of this length.
pub(super) fn membership_randomness<F: Coordinates, R: CryptoRng + ?Sized>(
    length: usize,
    rng: &mut R,
) -> Result<Vec<u8>, Error> {
    let mut random = buffer(membership::random_bytes::<F>(length), 0)?;
    rng.fill_bytes(&mut random);
    Ok(random)
}

/// Reads a list of encodings into `points`.
fn decode_all<F: Coordinates>(
    encodings: &[impl AsRef<[u8]>],
    format: PointFormat,
    random: &[u8],
    points: &mut [Point<F>],
) -> Result<(), ItemError> {
    Point::decode_all_vartime(
        &mut encodings.iter().map(AsRef::as_ref),
        format,
        Halves::InOrder,
        random,
        points,
    )
}

macro_rules! point {
    ($G:ident, $Field:ident, $Map:ident) => {
        impl<C: Curve> $G<C> {
            /// The standard generator.
            pub fn generator() -> Self {
                Self(Point::generator())
            }

            /// Twice the point.
            pub fn double(&self) -> Self {
                dispatch!(|on| on.wrap(on.get(self).double()))
            }

            /// The multiple by a scalar. It is a little faster than `*`, and its time depends on the scalar.
            pub fn mul_vartime(&self, scalar: &Scalar<C>) -> Self {
                dispatch!(|on| on.wrap(on.get(self).mul_vartime(&scalar.integer())))
            }

            /// Σ `points[i]`·`scalars[i]`, in time that depends on both.
            ///
            /// # Errors
            /// [`Error::UnequalLists`] or [`Error::OutOfMemory`].
            pub fn msm_vartime(points: &[Self], scalars: &[Scalar<C>]) -> Result<Self, Error> {
                if points.len() != scalars.len() {
                    return Err(Error::UnequalLists);
                }
                let mut integers = Vec::new();
                integers.try_reserve_exact(scalars.len()).map_err(|_| Error::OutOfMemory)?;
                integers.extend(scalars.iter().map(Scalar::integer));
                dispatch!(|on| Point::msm_vartime(on.all(points), &integers).map(|sum| on.wrap(sum)))
            }

            /// RFC 9380's `hash_to_curve`, with a domain separation tag.
            ///
            /// # Errors
            /// [`Error::EmptyTag`].
            pub fn hash_to_curve<H: HashFunction>(message: &[u8], dst: &[u8]) -> Result<Self, Error> {
                Self::hash_one::<H>(message, dst, 2)
            }

            /// [`Self::hash_to_curve`] of each message, faster than one by one.
            ///
            /// # Errors
            /// [`Error::EmptyTag`] or [`Error::OutOfMemory`].
            pub fn hash_all_to_curve<H: HashFunction>(messages: &[impl AsRef<[u8]>], dst: &[u8]) -> Result<Vec<Self>, Error> {
                let mut points = buffer(messages.len(), Self::identity())?;
                for (messages, points) in messages.chunks(BLOCK / 2).zip(points.chunks_mut(BLOCK / 2)) {
                    dispatch!(|on| Self::hash::<H, _>(on, messages, dst, 2, points))?;
                }
                Ok(points)
            }

            /// RFC 9380's `encode_to_curve`: faster, but its output is not uniform.
            ///
            /// # Errors
            /// [`Error::EmptyTag`].
            pub fn encode_to_curve<H: HashFunction>(message: &[u8], dst: &[u8]) -> Result<Self, Error> {
                Self::hash_one::<H>(message, dst, 1)
            }

            /// The compressed bytes, in the curve's default format.
            pub fn to_bytes(&self) -> Vec<u8> {
                self.encode_compressed(C::POINT_FORMATS[0]).expect("every default format has a compressed form")
            }

            /// The compressed bytes in a format.
            ///
            /// # Errors
            /// [`Error::Unsupported`] if the curve lacks the format, or the format has no compressed form.
            pub fn encode_compressed(&self, format: PointFormat) -> Result<Vec<u8>, Error> {
                self.write(format, true)
            }

            /// The uncompressed bytes in a format.
            ///
            /// # Errors
            /// [`Error::Unsupported`] if the curve lacks the format.
            pub fn encode_uncompressed(&self, format: PointFormat) -> Result<Vec<u8>, Error> {
                self.write(format, false)
            }

            /// [`Self::decode`] in the curve's default format.
            pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
                Self::decode(bytes, C::POINT_FORMATS[0])
            }

            /// Reads a point, compressed or not. Its time shows whether it refuses, and whether the point is
            /// the identity.
            ///
            /// # Errors
            /// Why the bytes are not a member of the group in this format.
            pub fn decode(bytes: &[u8], format: PointFormat) -> Result<Self, Error> {
                dispatch!(|on| Point::decode_vartime(bytes, supported::<C>(format)?).map(|point| on.wrap(point)))
            }

            /// [`Self::decode`] of each encoding, faster than one by one. The generator serves the subgroup test of a long
            /// list, which overlooks a point outside the group with probability below 2⁻¹²⁸.
            ///
            /// # Errors
            /// The first item that is not a member of the group in this format, and why.
            pub fn decode_all<R: CryptoRng + ?Sized>(
                encodings: &[impl AsRef<[u8]>],
                format: PointFormat,
                rng: &mut R,
            ) -> Result<Vec<Self>, ItemError> {
                let at_start = |error| ItemError::new(0, error);
                let format = supported::<C>(format).map_err(at_start)?;
                let random = &membership_randomness::<$Field<C::On<Portable>>, R>(encodings.len(), rng).map_err(at_start)?;
                let mut points = buffer(encodings.len(), Self::identity()).map_err(at_start)?;
                dispatch!(|on| decode_all(encodings, format, random, on.all_mut(&mut points)))?;
                Ok(points)
            }

            fn write(&self, format: PointFormat, compressed: bool) -> Result<Vec<u8>, Error> {
                let format = supported::<C>(format)?;
                let bytes = &mut [0; MAX_BYTES];
                let len = dispatch!(|on| on.get(self).encode(format, compressed, bytes))?;
                Ok(bytes[..len].to_vec())
            }

            fn hash_one<H: HashFunction>(message: &[u8], dst: &[u8], count: usize) -> Result<Self, Error> {
                let point = &mut [Self::identity()];
                dispatch!(|on| Self::hash::<H, _>(on, &[message], dst, count, point))?;
                Ok(point[0])
            }

            fn hash<H: HashFunction, B: Saturated>(
                on: On<B>,
                messages: &[impl AsRef<[u8]>],
                dst: &[u8],
                count: usize,
                points: &mut [Self],
            ) -> Result<(), Error> {
                hash::<H, $Field<C::On<B>>, <C::On<B> as Maps>::$Map>(messages, dst, count, on.all_mut(points))
            }
        }

        binary!(Add add AddAssign add_assign, |a: $G, b: $G| dispatch!(|on| on.wrap(Group::add(on.get(a), on.get(b)))));
        binary!(Sub sub SubAssign sub_assign, |a: $G, b: $G| dispatch!(|on| on.wrap(Group::sub(on.get(a), on.get(b)))));
        binary!(Mul mul MulAssign mul_assign, |a: $G, k: Scalar| a.times(k));
        negation!(|a: $G| $G(Group::neg(&a.0)));
        fold!(Sum sum, $G, Self::identity(), +);
    };
}

point!(G1, Base, ToG1);
point!(G2, Quadratic, ToG2);

#[cfg(feature = "cloudflare")]
impl G1<super::Bn256> {
    /// `HashG1` of Cloudflare's bn256 package for Go. It needs the `cloudflare` feature.
    pub fn hash_cloudflare(message: &[u8], dst: &[u8]) -> Self {
        let mut bytes = [0; 48];
        let key = hkdf::Hkdf::<sha2::Sha256>::new(Some(dst), message);
        key.expand(b"H2C\x00\x01", &mut bytes).expect("HKDF gives up to 8160 bytes");
        dispatch!(|on| {
            on.wrap(crate::hash::FouqueTibouchi::map_to_group(&[crate::field::Fp::from_be_bytes_reduced(
                &bytes,
            )]))
        })
    }
}

//! What G1, G2 and GT have in common.

use alloc::vec::Vec;

/// Precomputed multiples of one element, which make multiplying it two to three times as fast.
///
/// ```
/// use optate::bls12_381::{G1, Scalar};
///
/// let table = G1::generator().precompute();
/// let k = Scalar::from(1234);
/// assert_eq!(table.mul(&k), G1::generator() * k);
/// ```
#[derive(Clone)]
pub struct Table<G>(pub(super) Vec<crate::group::Row<G>>);

impl<G> core::fmt::Debug for Table<G> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Table").finish_non_exhaustive()
    }
}

/// Declares the type of a group's elements. `$mul` is the group's word for multiplying by a scalar.
macro_rules! element {
    ($(#[$doc:meta])* $G:ident, $mul:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy)]
        #[repr(transparent)]
        pub struct $G<C: Curve>(crate::group::$G<C::On<Portable>>);

        impl<C: Curve> Limbs for $G<C> {
            type On<B: Backend> = crate::group::$G<C::On<B>>;
        }

        impl<C: Curve> $G<C> {
            /// The neutral element.
            pub fn identity() -> Self {
                Self(Group::identity())
            }

            /// Whether this is the neutral element.
            pub fn is_identity(&self) -> bool {
                dispatch!(|on| on.get(self).is_identity().into())
            }

            /// A uniform element.
            pub fn random<R: rand_core::CryptoRng + ?Sized>(rng: &mut R) -> Self {
                Self::generator().times(&Scalar::random(rng))
            }

            /// A table for an element that is used with many scalars.
            pub fn precompute(&self) -> Table<Self> {
                let rows = crate::group::Table::<crate::group::$G<C::On<Portable>>>::rows();
                let mut table = Table(alloc::vec![[*self; _]; rows]);
                dispatch!(|on| _ = crate::group::Table::build(on.get(self), on.all_mut(&mut table.0)));
                table
            }

            fn times(&self, scalar: &Scalar<C>) -> Self {
                dispatch!(|on| on.wrap(on.get(self).mul(&scalar.integer())))
            }
        }

        impl<C: Curve> Table<$G<C>> {
            /// Applies a scalar to the table's element, in constant time.
            pub fn $mul(&self, scalar: &Scalar<C>) -> $G<C> {
                dispatch!(|on| on.wrap(crate::group::Table(on.all(&self.0)).mul(&scalar.integer())))
            }
        }

        /// The neutral element.
        impl<C: Curve> Default for $G<C> {
            fn default() -> Self {
                Self::identity()
            }
        }

        impl<C: Curve> subtle::ConstantTimeEq for $G<C> {
            fn ct_eq(&self, other: &Self) -> subtle::Choice {
                dispatch!(|on| on.get(self).equals(on.get(other)))
            }
        }

        impl<C: Curve> subtle::ConditionallySelectable for $G<C> {
            fn conditional_select(a: &Self, b: &Self, choice: subtle::Choice) -> Self {
                let mut selected = *a;
                selected.0.assign_if(&b.0, choice);
                selected
            }
        }

        /// Shows the bytes in hex.
        impl<C: Curve> core::fmt::Debug for $G<C> {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                f.write_str(concat!(stringify!($G), "("))?;
                self.to_bytes().iter().try_for_each(|byte| write!(f, "{byte:02x}"))?;
                f.write_str(")")
            }
        }

        comparable!($G);
    };
}

pub(super) use element;

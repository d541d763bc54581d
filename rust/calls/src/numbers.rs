//! The things that cross the boundary as numbers. TypeScript's copies are generated from these.

macro_rules! numbered {
    ($($(#[doc = $doc:literal])* pub enum $Enum:ident { $($(#[doc = $variant_doc:literal])* $Variant:ident,)* })*) => {$(
        $(#[doc = $doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $Enum {
            $($(#[doc = $variant_doc])* $Variant,)*
        }

        impl $Enum {
            /// Every variant, each at the index of its number.
            pub const ALL: &[Self] = &[$(Self::$Variant),*];

            /// The variant with this number.
            ///
            /// # Panics
            /// If there is none.
            #[inline(always)]
            pub fn from_number(number: u32) -> Self {
                match number {
                    $(_ if number == Self::$Variant as u32 => Self::$Variant,)*
                    _ => panic!("no variant has this number"),
                }
            }
        }
    )*};
}

numbered! {
    /// One of a curve's three groups.
    pub enum GroupId {
        /// The points over the base field.
        G1,
        /// The points of the twist.
        G2,
        /// The pairing's values.
        GT,
    }

    /// A byte format, under its name in the public API. `docs/formats.md` describes each.
    pub enum Format {
        /// Zcash's, for points.
        Zcash,
        /// The IETF draft's, for GT.
        Tower,
        /// gnark-crypto's.
        Gnark,
        /// That of Cloudflare's bn256 for Go.
        Go,
        /// arkworks'.
        Arkworks,
        /// mcl's.
        Mcl,
        /// The EVM's, for points.
        Evm,
        /// blst's, for GT.
        Blst,
        /// PBC's, on PBC's curves.
        Pbc,
    }

    /// Why a call refused its input. Each is an `ErrorCode` of the public API, written there in kebab case.
    pub enum Reason {
        /// The format has no encoding of this length.
        Length,
        /// The flag bits do not fit the rest.
        Encoding,
        /// A coordinate is not below its modulus.
        Range,
        /// The coordinates do not satisfy the curve's equation.
        NotOnCurve,
        /// The value's order is not r.
        NotInSubgroup,
        /// The group has no such format.
        Unsupported,
        /// Memory ran out.
        Limit,
    }
}

//! The curves as type parameters, and a module of names for each.

use crate::backend::Backend;
use crate::encoding::{GtFormat, PointFormat};
use crate::hash::Maps;

mod sealed {
    pub trait Sealed {}
}

/// One of the named curves, for code that is generic over them.
///
/// ```
/// use optate::{Curve, G1, G2, Scalar, pairing};
///
/// fn is_bilinear<C: Curve>(k: Scalar<C>) -> bool {
///     let (p, q) = (G1::generator(), G2::generator());
///     pairing(&(p * k), &q) == pairing(&p, &(q * k))
/// }
///
/// assert!(is_bilinear::<optate::Bn254>(Scalar::from(7)));
/// ```
pub trait Curve: sealed::Sealed + Copy + core::fmt::Debug + Eq + Send + Sync + 'static {
    /// The formats that points have on this curve. The first is the default.
    const POINT_FORMATS: &[PointFormat];
    /// The default layout of GT.
    const GT_FORMAT: GtFormat;

    #[doc(hidden)]
    type On<B: Backend>: Maps;
}

macro_rules! curves {
    ($({ $Curve:ident, $module:ident, $name:literal, [$($format:ident)*], $gt:ident, $summary:literal })*) => {$(
        #[doc = $summary]
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $Curve {}

        impl sealed::Sealed for $Curve {}

        impl Curve for $Curve {
            const POINT_FORMATS: &[PointFormat] = &[$(PointFormat::$format),*];
            const GT_FORMAT: GtFormat = GtFormat::$gt;

            type On<B: Backend> = crate::curves::$Curve<B>;
        }

        #[doc = $summary]
        pub mod $module {
            pub use crate::{miller_loop, pairing_check, pairing_product, api::pairing::pairing};

            curves!(@aliases $Curve: Scalar G1 G2 Gt PreparedG2 MillerValue ScalarVector G1Vector G2Vector Domain);
        }
    )*};
    (@aliases $Curve:ident: $($Type:ident)*) => {$(
        #[doc = concat!("[`", stringify!($Type), "`](crate::", stringify!($Type), ") on this curve.")]
        pub type $Type = crate::$Type<crate::$Curve>;
    )*};
}

crate::each_curve!(curves);

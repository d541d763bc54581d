//! Fouque and Tibouchi's map to a BN curve, with the signs of Cloudflare's `HashG1`.
//!
//! It finds three values of x, of which at least one is on the curve, and takes the first that is.

use subtle::Choice;

use super::Map;
use super::svdw::first_on_curve;
use crate::backend::Modulus;
use crate::field::{BLOCK, Fp};
use crate::group::{Affine, G1, Point};
use crate::integer::Uint;
use crate::parameters::{Base, Curve, Family};

/// Marks the curve of Cloudflare's bn256 package, the only one on which its `HashG1` is defined.
///
/// It is a trait because the curves import this module, which therefore cannot name one.
pub trait CloudflareCurve: Curve {}

/// The map of Cloudflare's `HashG1`.
pub struct FouqueTibouchi;

impl<C: CloudflareCurve> Map<Base<C>> for FouqueTibouchi {
    fn map_block(elements: &[Fp<C>], images: &mut [G1<C>; BLOCK]) {
        images.iter_mut().zip(elements).for_each(|(image, t)| *image = Self::map(t));
    }
}

impl FouqueTibouchi {
    fn map<C: CloudflareCurve>(t: &Fp<C>) -> G1<C> {
        const {
            assert!(
                matches!(C::FAMILY, Family::Bn) && C::U > 0,
                "the map's constants are for a BN curve with u > 0"
            );
            assert!((1 + C::B).isqrt().pow(2) == 1 + C::B, "the map needs 1 + b to be a square");
        };
        // s = √−3, and (s − 1)/2.
        let s = &Fp::from_uint(&const { Uint::polynomial(&[36, 36, 18, 3], C::U) });
        let cube_root = &Fp::from_uint(&const { Uint::polynomial(&[18, 18, 9, 1], C::U) });

        let st = &s.mul(t);
        let d = &t.square().plus(&Fp::from_uint(&Uint::new(1 + i128::from(C::B))));
        let inverse = &st.mul(d).invert();
        let w = &st.square().mul(inverse);
        let w_inverse = &d.square().mul(inverse);
        let x1 = cube_root.minus(&t.mul(w));
        let candidates = [x1, x1.plus(&Fp::one()).negated(), w_inverse.square().plus(&Fp::one())];

        let x = first_on_curve(&candidates);
        let (mut y, _) = Affine::y_squared(&x).sqrt();
        let is_low =
            |a: &Fp<C>| Choice::from(u8::from(a.to_uint().is_below(&const { Base::<C>::P.div_word(2) })));
        y.negate_if(is_low(&y) ^ is_low(t));
        Point::unchecked(&Affine { x, y })
    }
}

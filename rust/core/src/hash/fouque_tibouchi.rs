//! Fouque and Tibouchi's map to a BN curve, with the signs of Cloudflare's `HashG1`.

use subtle::Choice;

use super::svdw::first_on_curve;
use super::{CurvePoint, Map};
use crate::backend::Modulus;
use crate::field::Fp;
use crate::group::{Affine, Point};
use crate::integer::Uint;
use crate::parameters::{Base, Curve, Family};

/// The map, for a BN curve with a positive u and with 1 + b a square.
pub struct FouqueTibouchi;

impl<C: Curve> Map<Base<C>> for FouqueTibouchi {
    fn map(t: &Fp<C>) -> CurvePoint<Base<C>> {
        const { assert!(matches!(C::FAMILY, Family::Bn) && C::U > 0 && (1 + C::B).isqrt().pow(2) == 1 + C::B) };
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
        CurvePoint(Point::unchecked(&Affine { x, y }))
    }
}

//! The groups of BLS12-381 in blst. Its reasons for refusing differ from ours, so each is `Error::Encoding` here.

use blst::*;
use optate::{Error, GtFormat, PointFormat};

use crate::layout::Format;
use crate::library::{Library, Term};

macro_rules! points {
    ($G:ident, $size:literal, $Point:ident, $Affine:ident, $uncompress:ident, $deserialize:ident, $in_group:ident,
     $from_affine:ident, $negate:ident, $mul:ident, $add:ident, $serialize:ident) => {
        pub struct $G;

        impl $G {
            fn read(bytes: &[u8]) -> Option<$Point> {
                let (mut affine, mut point) = ($Affine::default(), $Point::default());
                // SAFETY: each function gets the length that the compression flag makes it read.
                unsafe {
                    let status = match (bytes.len(), bytes.first()? >> 7) {
                        ($size, 1) => $uncompress(&mut affine, bytes.as_ptr()),
                        (len, 0) if len == 2 * $size => $deserialize(&mut affine, bytes.as_ptr()),
                        _ => return None,
                    };
                    $from_affine(&mut point, &affine);
                    (status == BLST_ERROR::BLST_SUCCESS && $in_group(&affine)).then_some(point)
                }
            }

            fn write(point: &$Point) -> Vec<u8> {
                let mut bytes = vec![0; 2 * $size];
                // SAFETY: that is the length of an uncompressed point.
                unsafe { $serialize(bytes.as_mut_ptr(), point) };
                bytes
            }
        }

        impl Library for $G {
            fn decode(&self, bytes: &[u8], format: Format) -> Result<Vec<u8>, Error> {
                use PointFormat::*;
                match format {
                    Format::Point(Zcash | Gnark | Arkworks) => {
                        Self::read(bytes).map(|point| Self::write(&point)).ok_or(Error::Encoding)
                    }
                    _ => Err(Error::Unsupported),
                }
            }

            fn sums(&self, elements: &[Vec<u8>], terms: &[Term]) -> Vec<(&'static str, Vec<u8>)> {
                let points: Vec<_> =
                    elements.iter().map(|x| Self::read(x).expect("a member decodes")).collect();
                let mut sum = $Point::default();
                for Term { index, is_negated, scalar } in terms {
                    let (mut multiple, earlier, mut bytes) = ($Point::default(), sum, scalar.to_bytes_le());
                    bytes.resize(32, 0);
                    // SAFETY: the scalar has 256 bits, and the other pointers are references.
                    unsafe {
                        $mul(&mut multiple, &points[*index], bytes.as_ptr(), 256);
                        $negate(&mut multiple, *is_negated);
                        $add(&mut sum, &earlier, &multiple);
                    }
                }
                vec![("mul", Self::write(&sum))]
            }
        }
    };
}

points! {
    G1, 48, blst_p1, blst_p1_affine, blst_p1_uncompress, blst_p1_deserialize, blst_p1_affine_in_g1,
    blst_p1_from_affine, blst_p1_cneg, blst_p1_mult, blst_p1_add_or_double, blst_p1_serialize
}

points! {
    G2, 96, blst_p2, blst_p2_affine, blst_p2_uncompress, blst_p2_deserialize, blst_p2_affine_in_g2,
    blst_p2_from_affine, blst_p2_cneg, blst_p2_mult, blst_p2_add_or_double, blst_p2_serialize
}

/// blst can test membership, but has no decoder, compression or power.
pub struct Gt;

impl Library for Gt {
    fn decode(&self, bytes: &[u8], format: Format) -> Result<Vec<u8>, Error> {
        if format != Format::Gt(GtFormat::Tower) || bytes.len() != 576 {
            return Err(Error::Unsupported);
        }
        let (mut f, mut reduced) = (blst_fp12::default(), vec![0; 576]);
        let coefficients = f.fp6.iter_mut().flat_map(|c| &mut c.fp2).flat_map(|c| &mut c.fp);
        for ((c, from), to) in coefficients.zip(bytes.chunks(48)).zip(reduced.chunks_mut(48)) {
            // SAFETY: both chunks have 48 bytes.
            unsafe {
                blst_fp_from_bendian(c, from.as_ptr());
                blst_bendian_from_fp(to.as_mut_ptr(), c);
            }
        }
        if reduced == bytes && f.in_group() { Ok(reduced) } else { Err(Error::Encoding) }
    }

    fn sums(&self, _: &[Vec<u8>], _: &[Term]) -> Vec<(&'static str, Vec<u8>)> {
        Vec::new()
    }
}

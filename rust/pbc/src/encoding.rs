//! PBC's bytes. PBC has none for the identity: ours are zeros, with a last byte of 2 if compressed.

use alloc::vec;
use alloc::vec::Vec;

use crate::curve::Point;
use crate::field::{Element, Field};
use crate::group::Group;
use crate::prime::Mask;

/// The statuses of `src/runtime/core.ts`.
#[derive(Clone, Copy)]
pub enum Refusal {
    Length = 1,
    Encoding,
    Range,
    NotOnCurve,
    NotInSubgroup,
}

const IDENTITY: u8 = 2;

/// The methods that take `self` for its group alone are called on the identity.
pub trait Codec: Group {
    /// 0 if there is no such form.
    fn encoded_len(&self, compressed: bool) -> usize;
    fn encode(&self, compressed: bool) -> Vec<u8>;
    /// For a group of order `r`.
    fn decode_vartime(&self, bytes: &[u8], r: &[u8]) -> Result<Self, Refusal>;
}

fn read_vartime(field: &'static Field, bytes: &[u8]) -> Result<Element, Refusal> {
    let element = field.read(bytes);
    let difference = element.to_bytes().iter().zip(bytes).fold(0, |bits, (a, b)| bits | (a ^ b));
    if difference == 0 { Ok(element) } else { Err(Refusal::Range) }
}

impl Codec for Element {
    fn encoded_len(&self, compressed: bool) -> usize {
        if compressed { 0 } else { self.field.degree * self.field.tower.prime.bytes }
    }

    fn encode(&self, compressed: bool) -> Vec<u8> {
        if compressed { vec![] } else { self.to_bytes() }
    }

    fn decode_vartime(&self, bytes: &[u8], r: &[u8]) -> Result<Self, Refusal> {
        if bytes.len() != self.encoded_len(false) {
            return Err(Refusal::Length);
        }
        let element = read_vartime(self.field, bytes)?;
        element.pow_vartime(r).is_identity().reveal().then_some(element).ok_or(Refusal::NotInSubgroup)
    }
}

impl Point {
    /// The element of this point's group with these coordinates.
    pub fn checked_vartime(&self, x: Element, y: Element, r: &[u8]) -> Result<Self, Refusal> {
        let curve = self.curve;
        if !y.square().equals(&curve.y_squared(&x)).reveal() {
            return Err(Refusal::NotOnCurve);
        }
        let point = curve.point(x, y);
        let is_member =
            curve.is_quotient || curve.cofactor == [1] || point.mul_vartime(r).z.is_zero().reveal();
        is_member.then_some(point).ok_or(Refusal::NotInSubgroup)
    }
}

impl Codec for Point {
    fn encoded_len(&self, compressed: bool) -> usize {
        let coordinate = self.x.encoded_len(false);
        coordinate + if compressed { 1 } else { coordinate }
    }

    fn encode(&self, compressed: bool) -> Vec<u8> {
        let [x, y] = self.to_affine();
        let flag = (y.is_odd().0 as u8 & 1) | (self.z.is_zero().0 as u8 & IDENTITY);
        [x.to_bytes(), if compressed { vec![flag] } else { y.to_bytes() }].concat()
    }

    fn decode_vartime(&self, bytes: &[u8], r: &[u8]) -> Result<Self, Refusal> {
        let (curve, compressed) = (self.curve, bytes.len() == self.encoded_len(true));
        if bytes.len() != self.encoded_len(compressed) {
            return Err(Refusal::Length);
        }
        let (x, rest) = bytes.split_at(self.x.encoded_len(false));
        let (x, flag) = (read_vartime(curve.field, x)?, rest[0]);
        let y = if compressed {
            curve.roots.sqrt(&curve.y_squared(&x)).0.with_sign(Mask::of(u32::from(flag & 1)))
        } else {
            read_vartime(curve.field, rest)?
        };
        let is_blank = if compressed { Mask::is_zero((flag ^ IDENTITY).into()) } else { y.is_zero() };
        if x.is_zero().and(is_blank).reveal() {
            return Ok(self.identity());
        }
        if compressed && flag > 1 {
            return Err(Refusal::Encoding);
        }
        let point = self.checked_vartime(x, y, r)?;
        // Zero has no odd root.
        if compressed && flag != point.y.is_odd().0 as u8 & 1 { Err(Refusal::Encoding) } else { Ok(point) }
    }
}

//! PBC's bytes. PBC has none for the identity: ours are zeros, with a last byte of 2 if compressed.

use alloc::vec;
use alloc::vec::Vec;

use optate_calls::numbers::Reason;

use crate::curve::Point;
use crate::field::{Element, Field};
use crate::group::Group;
use crate::prime::Mask;

/// The last byte of the compressed identity.
const IDENTITY: u8 = 2;

/// A group whose elements have encodings. A method that needs only the group is called on its identity.
pub trait Codec: Group {
    /// The bytes in an encoding, or 0 if there is no such form.
    fn encoded_len(&self, compressed: bool) -> usize;
    /// The encoding, which is empty if there is no such form.
    fn encode(&self, compressed: bool) -> Vec<u8>;
    /// Reads an element, and checks that it is in the group of order `r`.
    fn decode_vartime(&self, bytes: &[u8], r: &[u8]) -> Result<Self, Reason>;
}

fn read_vartime(field: &'static Field, bytes: &[u8]) -> Result<Element, Reason> {
    let element = field.read(bytes);
    let difference = element.to_bytes().iter().zip(bytes).fold(0, |bits, (a, b)| bits | (a ^ b));
    if difference == 0 { Ok(element) } else { Err(Reason::Range) }
}

impl Codec for Element {
    fn encoded_len(&self, compressed: bool) -> usize {
        if compressed { 0 } else { self.field.degree * self.field.tower.prime.bytes }
    }

    fn encode(&self, compressed: bool) -> Vec<u8> {
        if compressed { vec![] } else { self.to_bytes() }
    }

    fn decode_vartime(&self, bytes: &[u8], r: &[u8]) -> Result<Self, Reason> {
        if bytes.len() != self.encoded_len(false) {
            return Err(Reason::Length);
        }
        let element = read_vartime(self.field, bytes)?;
        element.pow_vartime(r).is_identity().reveal().then_some(element).ok_or(Reason::NotInSubgroup)
    }
}

impl Point {
    /// The element of this point's group with these coordinates.
    pub fn checked_vartime(&self, x: Element, y: Element, r: &[u8]) -> Result<Self, Reason> {
        let curve = self.curve;
        if !y.square().equals(&curve.y_squared(&x)).reveal() {
            return Err(Reason::NotOnCurve);
        }
        let point = curve.point(x, y);
        let is_member =
            curve.is_quotient || curve.cofactor == [1] || point.mul_vartime(r).z.is_zero().reveal();
        is_member.then_some(point).ok_or(Reason::NotInSubgroup)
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

    fn decode_vartime(&self, bytes: &[u8], r: &[u8]) -> Result<Self, Reason> {
        let curve = self.curve;
        let compressed = bytes.len() == self.encoded_len(true);
        if bytes.len() != self.encoded_len(compressed) {
            return Err(Reason::Length);
        }
        let (x, rest) = bytes.split_at(self.x.encoded_len(false));
        let x = read_vartime(curve.field, x)?;
        let flag = rest[0];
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
            return Err(Reason::Encoding);
        }
        let point = self.checked_vartime(x, y, r)?;
        // Zero has no odd root.
        if compressed && flag != point.y.is_odd().0 as u8 & 1 { Err(Reason::Encoding) } else { Ok(point) }
    }
}

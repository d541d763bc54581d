//! Each kind of argument as one of this crate's types. Values are copied out of the scratch area.

use alloc::vec::Vec;

use optate_calls::kinds::{self, Buffer, Out, Passes};
use optate_calls::{Groups, Scratch};

use super::{On, Subject};
use crate::curve::Point;
use crate::field::Element;
use crate::group::{Group, TEETH};
use crate::setting::PointGroup;

/// Views aligned bytes as limbs.
pub fn as_limbs(bytes: &[u8]) -> &[u32] {
    // SAFETY: any bits are a limb.
    let (head, limbs, _) = unsafe { bytes.align_to() };
    assert!(head.is_empty());
    limbs
}

/// The room for a result: the limbs of one element, or of a table of them.
pub struct Room<'a>(&'a mut [u8]);

impl Room<'_> {
    pub fn put(self, element: &impl Group) {
        self.put_all(core::slice::from_ref(element));
    }

    pub fn put_all(self, elements: &[impl Group]) {
        for (element, room) in elements.iter().zip(self.0.chunks_mut(self.0.len() / elements.len())) {
            for (limb, bytes) in element.to_limbs().iter().zip(room.as_chunks_mut().0) {
                *bytes = limb.to_ne_bytes();
            }
        }
    }
}

impl<S: Subject> On<S> {
    /// The bytes in the limbs of an element.
    pub(super) fn element_size(&self) -> usize {
        size_of::<u32>() * self.subject.identity().to_limbs().len()
    }

    /// The element with these limbs.
    fn element(&self, bytes: &[u8]) -> S::Element {
        self.subject.identity().with_limbs(as_limbs(bytes))
    }
}

impl<S: Subject> Passes<kinds::Element> for On<S> {
    type Value<'a> = S::Element;

    fn next_argument(&self, scratch: &mut Scratch) -> S::Element {
        self.element(scratch.take(self.element_size()))
    }
}

impl<S: Subject> Passes<Out<kinds::Element>> for On<S> {
    type Value<'a> = Room<'a>;

    fn next_argument<'a>(&self, scratch: &mut Scratch<'a>) -> Room<'a> {
        Room(scratch.take(self.element_size()))
    }
}

impl<S: Subject> Passes<kinds::Table> for On<S> {
    type Value<'a> = Vec<S::Element>;

    fn next_argument(&self, scratch: &mut Scratch) -> Vec<S::Element> {
        let size = self.element_size();
        scratch.take(size << TEETH).chunks(size).map(|bytes| self.element(bytes)).collect()
    }
}

impl<S: Subject> Passes<Out<kinds::Table>> for On<S> {
    type Value<'a> = Room<'a>;

    fn next_argument<'a>(&self, scratch: &mut Scratch<'a>) -> Room<'a> {
        Room(scratch.take(self.element_size() << TEETH))
    }
}

/// In a call on the whole curve, passes each kind as an `Element` of one group.
macro_rules! as_element {
    ($($Kind:ident as $Value:ident in $group:ident;)*) => {$(
        impl Passes<kinds::$Kind> for On<()> {
            type Value<'a> = $Value;

            fn next_argument(&self, scratch: &mut Scratch) -> $Value {
                Passes::<kinds::Element>::next_argument(&self.$group(), scratch)
            }
        }

        impl Passes<Out<kinds::$Kind>> for On<()> {
            type Value<'a> = Room<'a>;

            fn next_argument<'a>(&self, scratch: &mut Scratch<'a>) -> Room<'a> {
                Passes::<Out<kinds::Element>>::next_argument(&self.$group(), scratch)
            }
        }
    )*};
}

as_element! {
    G1Point as Point in g1;
    G2Point as Point in g2;
    // The Miller loop walks on P, so a prepared Q is the point as it is.
    Prepared as Point in g2;
    GtElement as Element in gt;
    MillerValue as Element in gt;
}

impl Passes<kinds::Pair> for On<()> {
    type Value<'a> = (Point, Point);

    fn next_argument(&self, scratch: &mut Scratch) -> (Point, Point) {
        let _is_prepared = Passes::<kinds::Flag>::next_argument(self, scratch);
        let p = Passes::<kinds::G1Point>::next_argument(self, scratch);
        (p, Passes::<kinds::G2Point>::next_argument(self, scratch))
    }
}

/// Passes each kind as a residue modulo r, and its `Out` as the bytes to write one to.
macro_rules! as_scalar {
    ($($Kind:ident)*) => {$(
        impl<S> Passes<kinds::$Kind> for On<S> {
            type Value<'a> = Element;

            fn next_argument(&self, scratch: &mut Scratch) -> Element {
                self.setting.fr.read(Passes::<Out<kinds::$Kind>>::next_argument(self, scratch))
            }
        }

        impl<S> Passes<Out<kinds::$Kind>> for On<S> {
            type Value<'a> = &'a mut [u8];

            fn next_argument<'a>(&self, scratch: &mut Scratch<'a>) -> &'a mut [u8] {
                scratch.take(self.setting.r.len())
            }
        }
    )*};
}

as_scalar!(Scalar PublicScalar);

impl<S> Passes<kinds::Integer> for On<S> {
    type Value<'a> = &'a [u8];

    fn next_argument<'a>(&self, scratch: &mut Scratch<'a>) -> &'a [u8] {
        scratch.take(self.integer_room())
    }
}

impl<S> Passes<Out<kinds::Integer>> for On<S> {
    type Value<'a> = &'a mut [u8];

    fn next_argument<'a>(&self, scratch: &mut Scratch<'a>) -> &'a mut [u8] {
        scratch.take(self.integer_room())
    }
}

impl Passes<kinds::Coordinate> for On<&PointGroup> {
    type Value<'a> = Element;

    fn next_argument(&self, scratch: &mut Scratch) -> Element {
        self.subject.identity.curve.field.read(Passes::<Out<kinds::Coordinate>>::next_argument(self, scratch))
    }
}

impl Passes<Out<kinds::Coordinate>> for On<&PointGroup> {
    type Value<'a> = &'a mut [u8];

    fn next_argument<'a>(&self, scratch: &mut Scratch<'a>) -> &'a mut [u8] {
        scratch.take(self.subject.identity.curve.field.degree * self.integer_room())
    }
}

impl<S> Passes<Out<kinds::Bytes>> for On<S> {
    type Value<'a> = Buffer<'a>;

    fn next_argument<'a>(&self, scratch: &mut Scratch<'a>) -> Buffer<'a> {
        Buffer::take(scratch, self.encoding_room())
    }
}

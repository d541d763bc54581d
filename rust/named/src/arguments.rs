//! Each kind of argument as one of the core's types. Limbs are used where they lie, with no copy.

use optate::encoding::MAX_BYTES;
use optate::field::{Element, ListFr};
use optate::group::{Affine, Coordinates, G1, G2, Group, Gt, Point, Row, Table};
use optate::integer::Uint;
use optate::pairing::{G2Operand, Line, MillerValue, line_count};
use optate::parameters::Curve;
use optate_calls::kinds::{self, Buffer, InOut, Items, Out, Passes};
use optate_calls::{ALIGNMENT, Scratch};

use crate::On;

/// A big-endian scalar.
pub type ScalarBytes = [u8; 32];

/// Any other big-endian integer.
pub type IntegerBytes = [u8; size_of::<Uint>()];

/// Bytes from the scratch area as values of a type that is plain numbers.
#[inline(always)]
fn cast<T: Copy>(bytes: &mut [u8]) -> &mut [T] {
    const { assert!(size_of::<T>().is_multiple_of(ALIGNMENT) && align_of::<T>() <= ALIGNMENT) };
    // SAFETY: the scratch area gives aligned bytes, they are borrowed by nothing else, and any bits are a `T`.
    unsafe { core::slice::from_raw_parts_mut(bytes.as_mut_ptr().cast(), bytes.len() / size_of::<T>()) }
}

/// The next `count` values.
#[inline(always)]
fn several<'a, T: Copy>(scratch: &mut Scratch<'a>, count: usize) -> &'a mut [T] {
    cast(scratch.take(count.saturating_mul(size_of::<T>())))
}

/// The next value.
#[inline(always)]
fn one<'a, T: Copy>(scratch: &mut Scratch<'a>) -> &'a mut T {
    &mut several(scratch, 1)[0]
}

/// The next vector.
#[inline(always)]
fn packed<'a, T: Copy>(scratch: &mut Scratch<'a>) -> &'a mut [T] {
    cast(scratch.sized())
}

/// A group of points, with the type of the items in its vectors.
pub trait Packed: Group {
    type Affine: Copy + 'static;
}

impl<F: Coordinates> Packed for Point<F> {
    type Affine = Affine<F>;
}

/// A list of elements as a slice.
pub fn elements<G: Group>(list: Items<'_, kinds::Element>) -> &[G] {
    let count = list.count();
    several(&mut list.into_scratch(), count)
}

/// The room for a list of elements, as a slice.
pub fn outputs<G: Group>(list: Items<'_, Out<kinds::Element>>) -> &mut [G] {
    let count = list.count();
    several(&mut list.into_scratch(), count)
}

/// A list of integers as a slice. Each is turned into words where it lies, so that a long list needs no more memory.
pub fn integers(list: Items<'_, kinds::Integer>) -> &[Uint] {
    let count = list.count();
    let integers = several::<Uint>(&mut list.into_scratch(), count);
    for Uint(words) in integers.iter_mut() {
        *words = words.map(u64::from_be);
        words.reverse();
    }
    integers
}

/// Gives each kind as a shared reference to what `take` makes of the scratch area, and the kind in `$Changed`, which is
/// `Out` or `InOut`, as a mutable one.
macro_rules! in_place {
    ($Changed:ident: $(impl<$T:ident: $Bound:path> $Kind:ident as $Value:ty = $take:expr;)*) => {$(
        impl<$T: $Bound> Passes<kinds::$Kind> for On<$T> {
            type Value<'a> = &'a $Value;

            fn next_argument<'a>(&self, scratch: &mut Scratch<'a>) -> Self::Value<'a> {
                $take(scratch)
            }
        }

        impl<$T: $Bound> Passes<$Changed<kinds::$Kind>> for On<$T> {
            type Value<'a> = &'a mut $Value;

            fn next_argument<'a>(&self, scratch: &mut Scratch<'a>) -> Self::Value<'a> {
                $take(scratch)
            }
        }
    )*};
}

in_place! {
    Out:
    impl<G: Group> Element as G = one;
    impl<G: Group> Table as [Row<G>] = |scratch| several(scratch, Table::<G>::rows());
    impl<C: Curve> G1Point as G1<C> = one;
    impl<C: Curve> G2Point as G2<C> = one;
    impl<C: Curve> GtElement as Gt<C> = one;
    impl<C: Curve> MillerValue as MillerValue<C> = one;
    impl<C: Curve> Prepared as [Line<C>] = |scratch| several(scratch, const { line_count::<C>() });
    impl<T: Sized> Scalar as ScalarBytes = one;
    impl<T: Sized> PublicScalar as ScalarBytes = one;
    impl<T: Sized> Integer as IntegerBytes = one;
}

in_place! {
    InOut:
    impl<C: Curve> Scalars as [ListFr<C>] = packed;
    impl<G: Packed> GroupScalars as [ListFr<G::Curve>] = packed;
    impl<G: Packed> Points as [G::Affine] = packed;
}

impl<C: Curve> Passes<kinds::Pair> for On<C> {
    type Value<'a> = (&'a G1<C>, G2Operand<'a, C>);

    fn next_argument<'a>(&self, scratch: &mut Scratch<'a>) -> Self::Value<'a> {
        let is_prepared = Passes::<kinds::Flag>::next_argument(self, scratch);
        let p = Passes::<kinds::G1Point>::next_argument(self, scratch);
        if is_prepared {
            (p, G2Operand::Prepared(Passes::<kinds::Prepared>::next_argument(self, scratch)))
        } else {
            (p, G2Operand::Point(Passes::<kinds::G2Point>::next_argument(self, scratch)))
        }
    }
}

impl<F: Coordinates> Passes<kinds::Coordinate> for On<Point<F>> {
    type Value<'a> = Element<F>;

    #[inline(never)]
    fn next_argument(&self, scratch: &mut Scratch) -> Element<F> {
        let mut integers = [Uint::ZERO; 2];
        for (integer, bytes) in integers.iter_mut().zip(several::<IntegerBytes>(scratch, F::DEGREE)) {
            *integer = Uint::from_be_bytes(bytes);
        }
        F::from_coordinates(&integers)
    }
}

impl<F: Coordinates> Passes<Out<kinds::Coordinate>> for On<Point<F>> {
    type Value<'a> = &'a mut [IntegerBytes];

    fn next_argument<'a>(&self, scratch: &mut Scratch<'a>) -> Self::Value<'a> {
        several(scratch, F::DEGREE)
    }
}

impl<T> Passes<Out<kinds::Bytes>> for On<T> {
    type Value<'a> = Buffer<'a>;

    fn next_argument<'a>(&self, scratch: &mut Scratch<'a>) -> Buffer<'a> {
        Buffer::take(scratch, MAX_BYTES)
    }
}

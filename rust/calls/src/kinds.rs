//! The kinds of argument, and how each lies in the scratch area. `src/runtime/kinds.ts` is the other side.
//!
//! Each argument is padded to a multiple of 16 bytes. A *header* is 16 bytes that begin with one or two little-endian
//! 32-bit words. *Limbs* are a value in the back end's own representation, and are trusted to be what an earlier call
//! gave. Integers are big-endian.

use core::marker::PhantomData;

use crate::numbers::Format;
use crate::{Scratch, description};

/// A type that a declaration may give an argument.
pub trait Kind {
    /// The kind as data.
    const DESCRIPTION: description::Kind;
}

/// How an implementation takes an argument of kind `K` from the scratch area. This module gives it for the kinds
/// whose size does not depend on the curve.
pub trait Passes<K> {
    /// What the implementation's method gets.
    type Value<'a>;

    /// Takes the next argument.
    fn next_argument<'a>(&self, scratch: &mut Scratch<'a>) -> Self::Value<'a>;
}

macro_rules! kinds {
    ($($(#[doc = $doc:literal])* $Kind:ident;)*) => {$(
        $(#[doc = $doc])*
        pub enum $Kind {}

        kinds!(@describe $Kind);
    )*};
    (@describe $Kind:ident) => {
        impl Kind for $Kind {
            const DESCRIPTION: description::Kind = description::Kind { name: stringify!($Kind), item: None };
        }
    };
}

kinds! {
    /// The limbs of an element of the call's group: `size` bytes.
    Element;
    /// The limbs of a point of G1, in a call on the whole curve.
    G1Point;
    /// The limbs of a point of G2, in a call on the whole curve.
    G2Point;
    /// The limbs of an element of GT, in a call on the whole curve.
    GtElement;
    /// The limbs of a pairing before its final exponentiation. They have the size of an element of GT.
    MillerValue;
    /// The limbs of a table of multiples in the call's group: `table_size` bytes.
    Table;
    /// The limbs of what a Miller loop needs of one point of G2: `prepared_size` bytes.
    Prepared;
    /// A header that says whether Q is prepared, then a [`G1Point`] P, then Q as a [`G2Point`] or a [`Prepared`].
    Pair;
    /// An integer of `scalar_size` bytes, which need not be below r. As a result it reaches TypeScript as bytes.
    Scalar;
    /// An integer below r, laid out as a [`Scalar`]. It is a `bigint` in TypeScript, and so is not for secrets.
    PublicScalar;
    /// An integer of `integer_size` bytes, which is room enough for p and for r.
    Integer;
    /// An element of the field of the call's group: `degree` [`Integer`]s, each below p, the constant term first.
    Coordinate;
    /// A header with a length, then that many bytes. As an output, it has room for `encoding_size` bytes.
    Bytes;
    /// A header that holds 0 or 1.
    Flag;
    /// A header that holds a number.
    Count;
    /// A header with a size in bytes, then the limbs of scalars: `scalar_item_size` bytes for each.
    Scalars;
    /// [`Scalars`], in a call on a group.
    GroupScalars;
    /// A header with a size in bytes, then the limbs of affine points of the call's group: `point_item_size` bytes for
    /// each.
    Points;
}

kinds!(@describe Format);

/// A header with the number of items and their size in all, then the items.
pub struct List<K>(PhantomData<K>);

impl<K: Kind> Kind for List<K> {
    const DESCRIPTION: description::Kind = description::Kind { name: "List", item: Some(&K::DESCRIPTION) };
}

/// Room for a result. A `List<Out<K>>` has room for one result for each item of the call's first list, or of its [`Points`].
pub struct Out<K>(PhantomData<K>);

impl<K: Kind> Kind for Out<K> {
    const DESCRIPTION: description::Kind = description::Kind { name: "Out", item: Some(&K::DESCRIPTION) };
}

/// An argument that the call changes in place. TypeScript copies it back into the array that it came from.
pub struct InOut<K>(PhantomData<K>);

impl<K: Kind> Kind for InOut<K> {
    const DESCRIPTION: description::Kind = description::Kind { name: "InOut", item: Some(&K::DESCRIPTION) };
}

/// A list of bytes, scalars or points that TypeScript holds in several arrays. They lie here as one argument of kind `K`.
pub struct Joined<K>(PhantomData<K>);

impl<K: Kind> Kind for Joined<K> {
    const DESCRIPTION: description::Kind = description::Kind { name: "Joined", item: Some(&K::DESCRIPTION) };
}

impl<I: Passes<K>, K> Passes<Joined<K>> for I {
    type Value<'a> = I::Value<'a>;

    fn next_argument<'a>(&self, scratch: &mut Scratch<'a>) -> Self::Value<'a> {
        Passes::<K>::next_argument(self, scratch)
    }
}

impl<I> Passes<Count> for I {
    type Value<'a> = usize;

    fn next_argument(&self, scratch: &mut Scratch) -> usize {
        scratch.word() as usize
    }
}

impl<I> Passes<Flag> for I {
    type Value<'a> = bool;

    fn next_argument(&self, scratch: &mut Scratch) -> bool {
        scratch.word() != 0
    }
}

impl<I> Passes<Format> for I {
    type Value<'a> = Format;

    fn next_argument(&self, scratch: &mut Scratch) -> Format {
        scratch.format()
    }
}

impl<I> Passes<Bytes> for I {
    type Value<'a> = &'a [u8];

    fn next_argument<'a>(&self, scratch: &mut Scratch<'a>) -> &'a [u8] {
        scratch.sized()
    }
}

impl<I> Passes<InOut<Bytes>> for I {
    type Value<'a> = &'a mut [u8];

    fn next_argument<'a>(&self, scratch: &mut Scratch<'a>) -> &'a mut [u8] {
        scratch.sized()
    }
}

impl<I, K> Passes<List<K>> for I {
    type Value<'a> = Items<'a, K>;

    fn next_argument<'a>(&self, scratch: &mut Scratch<'a>) -> Items<'a, K> {
        let (count, scratch) = scratch.list();
        Items { count, scratch, kind: PhantomData }
    }
}

/// The items of a [`List`], which are yet to be taken.
pub struct Items<'a, K> {
    count: usize,
    scratch: Scratch<'a>,
    kind: PhantomData<K>,
}

impl<'a, K> Items<'a, K> {
    /// How many there are.
    pub fn count(&self) -> usize {
        self.count
    }

    /// Takes them one at a time.
    pub fn iter<I: Passes<K>>(mut self, implementation: &I) -> impl Iterator<Item = I::Value<'a>> {
        (0..self.count).map(move |_| implementation.next_argument(&mut self.scratch))
    }

    /// The area that they fill, for taking them all at once.
    pub fn into_scratch(self) -> Scratch<'a> {
        self.scratch
    }
}

/// The room of an `Out<Bytes>`.
pub struct Buffer<'a> {
    len: &'a mut [u8; 4],
    room: &'a mut [u8],
}

impl<'a> Buffer<'a> {
    /// Takes a header, and room for `encoding_size` bytes.
    pub fn take(scratch: &mut Scratch<'a>, encoding_size: usize) -> Self {
        Self { len: &mut scratch.header()[0], room: scratch.take(encoding_size) }
    }

    /// Lets `write` fill the start of the room. It returns how many bytes it wrote.
    pub fn fill(self, write: impl FnOnce(&mut [u8]) -> usize) {
        *self.len = (write(self.room) as u32).to_le_bytes();
    }
}

//! The calls in G1, G2 and GT alike.

use optate::encoding::Halves;
use optate::group::{Row, Table};
use optate::integer::Uint;
use optate_calls::Status;
use optate_calls::kinds::{Buffer, Bytes, Element, Items, Out};
use optate_calls::numbers::Format;
use optate_calls::sets::base::GroupCalls;

use crate::On;
use crate::arguments::{ScalarBytes, outputs};
use crate::formats::Codec;

impl<G: Codec> GroupCalls for On<G> {
    fn size(&self) -> usize {
        size_of::<G>()
    }

    fn table_size(&self) -> usize {
        Table::<G>::rows() * size_of::<Row<G>>()
    }

    fn identity(&self, result: &mut G) {
        *result = G::identity();
    }

    fn add(&self, a: &G, b: &G, sum: &mut G) {
        *sum = a.add(b);
    }

    fn sub(&self, a: &G, b: &G, difference: &mut G) {
        *difference = a.sub(b);
    }

    fn neg(&self, a: &G, negative: &mut G) {
        *negative = a.neg();
    }

    fn double(&self, a: &G, sum: &mut G) {
        *sum = *a;
        sum.double_in_place();
    }

    fn equals(&self, a: &G, b: &G) -> bool {
        a.equals(b).into()
    }

    fn is_identity(&self, a: &G) -> bool {
        a.is_identity().into()
    }

    fn mul(&self, element: &G, scalar: &ScalarBytes, multiple: &mut G) {
        *multiple = element.mul(&Uint::from_be_bytes(scalar));
    }

    fn table_build(&self, element: &G, table: &mut [Row<G>]) {
        Table::build(element, table);
    }

    fn table_mul(&self, table: &[Row<G>], scalar: &ScalarBytes, multiple: &mut G) {
        *multiple = Table(table).mul(&Uint::from_be_bytes(scalar));
    }

    fn encoded_length(&self, format: Format, compressed: bool) -> usize {
        G::length(format, compressed).unwrap_or(0)
    }

    fn encode(&self, element: &G, format: Format, compressed: bool, encoding: Buffer) {
        encoding.fill(|room| {
            let room = room.first_chunk_mut().expect("the room holds any encoding");
            element.write(format, compressed, room).unwrap_or(0)
        });
    }

    fn decode_randomness(&self, count: usize) -> usize {
        G::random_bytes(count)
    }

    fn decode(
        &self,
        format: Format,
        swapped: bool,
        encodings: Items<Bytes>,
        random: &[u8],
        elements: Items<Out<Element>>,
    ) -> Status {
        let halves = if swapped { Halves::Swapped } else { Halves::InOrder };
        G::read_vartime(&mut encodings.iter(self), format, halves, random, outputs(elements))
    }
}

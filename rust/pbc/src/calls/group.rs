//! The calls in G1, G2 and GT alike. Scalars arrive reduced, which matters since a point of G2 need not have order r.

use alloc::vec::Vec;

use optate_calls::kinds::{self, Buffer, Items, Out};
use optate_calls::numbers::{Format, Reason};
use optate_calls::sets::base::GroupCalls;
use optate_calls::{Refusal, Status};

use super::arguments::Room;
use super::{On, Subject};
use crate::encoding::Codec;
use crate::field::Element;
use crate::group::{Group, TEETH};

impl<S: Subject> GroupCalls for On<S> {
    fn size(&self) -> usize {
        self.element_size()
    }

    fn table_size(&self) -> usize {
        self.element_size() << TEETH
    }

    fn identity(&self, result: Room) {
        result.put(self.subject.identity());
    }

    fn add(&self, a: S::Element, b: S::Element, sum: Room) {
        sum.put(&a.plus(&b));
    }

    fn sub(&self, a: S::Element, b: S::Element, difference: Room) {
        difference.put(&a.plus(&b.negated()));
    }

    fn neg(&self, a: S::Element, negative: Room) {
        negative.put(&a.negated());
    }

    fn double(&self, a: S::Element, sum: Room) {
        sum.put(&a.twice());
    }

    fn equals(&self, a: S::Element, b: S::Element) -> bool {
        self.is_identity(a.plus(&b.negated()))
    }

    fn is_identity(&self, a: S::Element) -> bool {
        a.is_identity().0 & 1 == 1
    }

    fn mul(&self, element: S::Element, scalar: Element, multiple: Room) {
        multiple.put(&element.mul(&scalar.to_bytes()));
    }

    fn table_build(&self, element: S::Element, table: Room) {
        table.put_all(&element.table(self.setting.r.len()));
    }

    fn table_mul(&self, table: Vec<S::Element>, scalar: Element, multiple: Room) {
        multiple.put(&Group::table_mul(&table, &scalar.to_bytes()));
    }

    fn encoded_length(&self, format: Format, compressed: bool) -> usize {
        if format == Format::Pbc { self.subject.identity().encoded_len(compressed) } else { 0 }
    }

    fn encode(&self, element: S::Element, format: Format, compressed: bool, encoding: Buffer) {
        let bytes = if format == Format::Pbc { element.encode(compressed) } else { Vec::new() };
        encoding.fill(|room| {
            room[..bytes.len()].copy_from_slice(&bytes);
            bytes.len()
        });
    }

    fn decode_randomness(&self, _: usize) -> usize {
        0
    }

    fn decode(
        &self,
        format: Format,
        swapped: bool,
        encodings: Items<kinds::Bytes>,
        _random: &[u8],
        elements: Items<Out<kinds::Element>>,
    ) -> Status {
        if format != Format::Pbc || swapped {
            return Err(Reason::Unsupported.into());
        }
        for (index, (bytes, room)) in encodings.iter(self).zip(elements.iter(self)).enumerate() {
            let element = self.subject.identity().decode_vartime(bytes, &self.setting.r);
            room.put(&element.map_err(|reason| Refusal { reason, index })?);
        }
        Ok(())
    }
}

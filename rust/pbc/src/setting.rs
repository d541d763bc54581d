//! Everything that a parameter file determines. `src/pbc/setting.ts` checks the file, and derives these numbers.

use alloc::boxed::Box;
use alloc::vec::Vec;

use crate::curve::{Curve, Point};
use crate::field::{Element, Field};
use crate::formula::Tower;
use crate::map::Map;
use crate::pairing::Pairing;
use crate::roots::Roots;

/// Big-endian integers, each after two bytes of its length.
struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    fn integer(&mut self) -> &'a [u8] {
        let (integer, rest) = self.0[2..].split_at(usize::from(u16::from_be_bytes([self.0[0], self.0[1]])));
        self.0 = rest;
        integer
    }

    fn small(&mut self) -> usize {
        self.integer().iter().fold(0, |value, &byte| value << 8 | usize::from(byte))
    }

    /// The limbs of `count` residues.
    fn residues(&mut self, fq: &Field, count: usize) -> Vec<u32> {
        (0..count).flat_map(|_| fq.tower.prime.read(self.integer())).collect()
    }

    fn element(&mut self, field: &'static Field) -> Element {
        field.place(&self.residues(field, field.degree), 0)
    }

    /// The identity of a curve, and its map.
    fn curve(&mut self, field: &'static Field) -> Option<(Point, Map)> {
        let (a, b) = (self.element(field), self.element(field));
        let roots = Roots::new(self.small(), self.integer().to_vec(), &self.element(field));
        let (cofactor, is_quotient) = (self.integer().to_vec(), field.degree > 1);
        let curve: &Curve = Box::leak(Box::new(Curve { field, a, b, roots, cofactor, is_quotient }));
        Some((curve.identity(), Map::new(curve)?))
    }
}

pub struct Setting {
    pub r: Vec<u8>,
    pub fr: &'static Field,
    pub fq: &'static Field,
    /// The identity and the map, for G1 and G2.
    pub groups: [(Point, Map); 2],
    pub pairing: Pairing,
    /// The bytes of an integer in the scratch area, and the room for an encoding.
    pub integer_len: usize,
    pub encoding_len: usize,
}

impl Setting {
    /// `None` if a curve has no map, which can happen in a tiny field.
    pub fn new(bytes: &[u8]) -> Option<Self> {
        let next = &mut Reader(bytes);
        let (q, r, d, e) = (next.integer(), next.integer(), next.small(), next.small());
        let (fq, fr) = (Field::prime(q), Field::prime(r));
        let (prime, t_power, w_power) = (fq.tower.prime, next.residues(fq, d), next.residues(fq, d));
        let middle = Field::new(Tower { prime, t_power: t_power.clone(), w_power: Vec::new(), e: 1 }, q);
        let top = Field::new(Tower { prime, t_power, w_power, e }, q);
        let groups = [next.curve(fq)?, next.curve(middle)?];
        let untwist = [0; 2].map(|_| (next.element(middle), next.small()));
        let exponent = (0..next.small()).map(|_| next.integer().to_vec()).collect();
        let pairing = Pairing::new(top, untwist, r, exponent);
        Some(Self {
            r: r.to_vec(),
            fr,
            fq,
            groups,
            pairing,
            integer_len: next.small(),
            encoding_len: next.small(),
        })
    }
}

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

    fn point_group(&mut self, field: &'static Field) -> Option<PointGroup> {
        let a = self.element(field);
        let b = self.element(field);
        let roots = Roots::new(self.small(), self.integer().to_vec(), &self.element(field));
        let cofactor = self.integer().to_vec();
        let is_quotient = field.degree > 1;
        let curve: &Curve = Box::leak(Box::new(Curve { field, a, b, roots, cofactor, is_quotient }));
        Some(PointGroup { identity: curve.identity(), map: Map::new(curve)? })
    }
}

/// G1 or G2.
pub struct PointGroup {
    pub identity: Point,
    /// For hashing to the curve.
    pub map: Map,
}

/// The fields, the groups and the pairing of one parameter file.
pub struct Setting {
    /// The group order, big-endian.
    pub(crate) r: Vec<u8>,
    pub(crate) fr: &'static Field,
    pub(crate) fq: &'static Field,
    pub(crate) g1: PointGroup,
    pub(crate) g2: PointGroup,
    pub(crate) pairing: Pairing,
}

impl Setting {
    /// Reads the integers that `src/pbc/engine.ts` writes. Gives `None` if a curve has no map, which can happen in a
    /// tiny field. The fields and curves that it makes are never freed.
    pub fn new(bytes: &[u8]) -> Option<Self> {
        let next = &mut Reader(bytes);
        let q = next.integer();
        let r = next.integer();
        let d = next.small();
        let e = next.small();
        let fq = Field::prime(q);
        let fr = Field::prime(r);
        let prime = fq.tower.prime;
        let t_power = next.residues(fq, d);
        let w_power = next.residues(fq, d);
        let middle = Field::new(Tower { prime, t_power: t_power.clone(), w_power: Vec::new(), e: 1 }, q);
        let top = Field::new(Tower { prime, t_power, w_power, e }, q);
        let g1 = next.point_group(fq)?;
        let g2 = next.point_group(middle)?;
        let untwist = [0; 2].map(|_| (next.element(middle), next.small()));
        let exponent = (0..next.small()).map(|_| next.integer().to_vec()).collect();
        let pairing = Pairing::new(top, untwist, r, exponent);
        Some(Self { r: r.to_vec(), fr, fq, g1, g2, pairing })
    }
}

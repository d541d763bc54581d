//! The calls of `rust/calls`, on a setting. Integers are as wide as the setting needs, and the rest is the same.

use alloc::vec::Vec;

use crate::curve::Point;
use crate::encoding::{Codec, Refusal};
use crate::field::Element;
use crate::group::{Group, TEETH};
use crate::memory::as_limbs;
use crate::setting::Setting;

/// Arguments are read one after another, and the result is written at the start. Each call returns a number.
pub struct Call<'a> {
    pub setting: &'static Setting,
    pub bytes: &'a mut [u8],
    pub at: usize,
}

#[expect(clippy::wrong_self_convention, reason = "each method has the name of its export")]
impl Call<'_> {
    fn take(&mut self, len: usize) -> &[u8] {
        self.at += len;
        &self.bytes[self.at - len..self.at]
    }

    /// The next element of the group of `like`.
    fn value<G: Group>(&mut self, like: &G) -> G {
        let size = self.size(like);
        like.with_limbs(as_limbs(self.take(size)))
    }

    fn integer(&mut self, like: &Element) -> Element {
        like.field.read(self.take(like.field.degree * self.setting.integer_len))
    }

    fn residue(&mut self) -> Element {
        self.setting.fr.read(self.take(self.setting.r.len()))
    }

    /// A scalar that comes before an element. It is reduced, since the points of G2 need not have order r.
    fn scalar(&mut self) -> Vec<u8> {
        let scalar = self.residue().to_bytes();
        self.at = self.at.next_multiple_of(16);
        scalar
    }

    fn put(&mut self, at: usize, limbs: &[u32]) -> usize {
        let (slots, _) = self.bytes[at..][..4 * limbs.len()].as_chunks_mut();
        slots.iter_mut().zip(limbs).for_each(|(slot, limb)| *slot = limb.to_le_bytes());
        0
    }

    fn finish(&mut self, result: &impl Group) -> usize {
        self.put(0, &result.to_limbs())
    }

    fn finish_integer(&mut self, result: &Element, len: usize) -> usize {
        result.write(&mut self.bytes[..len]);
        0
    }

    pub fn size(&self, like: &impl Group) -> usize {
        4 * like.to_limbs().len()
    }

    pub fn table_size(&self, like: &impl Group) -> usize {
        self.size(like) << TEETH
    }

    pub fn identity(&mut self, like: &impl Group) -> usize {
        self.finish(like)
    }

    pub fn add(&mut self, like: &impl Group) -> usize {
        let sum = self.value(like).plus(&self.value(like));
        self.finish(&sum)
    }

    pub fn sub(&mut self, like: &impl Group) -> usize {
        let difference = self.value(like).plus(&self.value(like).negated());
        self.finish(&difference)
    }

    pub fn neg(&mut self, like: &impl Group) -> usize {
        let negative = self.value(like).negated();
        self.finish(&negative)
    }

    pub fn double(&mut self, like: &impl Group) -> usize {
        let double = self.value(like).twice();
        self.finish(&double)
    }

    pub fn equals(&mut self, like: &impl Group) -> usize {
        self.value(like).plus(&self.value(like).negated()).is_identity().0 as usize & 1
    }

    pub fn is_identity(&mut self, like: &impl Group) -> usize {
        self.value(like).is_identity().0 as usize & 1
    }

    pub fn mul(&mut self, like: &impl Group) -> usize {
        let (scalar, x) = (self.scalar(), self.value(like));
        self.finish(&x.mul(&scalar))
    }

    pub fn mul_vartime(&mut self, like: &Point) -> usize {
        let (scalar, x) = (self.scalar(), self.value(like));
        self.finish(&x.mul_vartime(&scalar))
    }

    pub fn table_build(&mut self, like: &impl Group) -> usize {
        let table = self.value(like).table(self.setting.r.len());
        self.put(0, &Vec::from_iter(table.iter().flat_map(Group::to_limbs)))
    }

    pub fn table_mul<G: Group>(&mut self, like: &G) -> usize {
        let (scalar, table) = (self.scalar(), Vec::from_iter((0..1 << TEETH).map(|_| self.value(like))));
        self.finish(&G::table_mul(&table, &scalar))
    }

    pub fn sum(&mut self, like: &Point, count: usize) -> usize {
        let sum = (0..count).fold(like.clone(), |sum, _| sum.plus(&self.value(like)));
        self.finish(&sum)
    }

    pub fn msm(&mut self, like: &Point, count: usize) -> usize {
        let (Setting { fr, integer_len, .. }, size) = (self.setting, self.size(like));
        let (scalars, points) = self.bytes.split_at_mut(count * integer_len);
        scalars.chunks_mut(*integer_len).for_each(|scalar| fr.read(scalar).write(scalar));
        let (scalars, points) = (&*scalars, &*points);
        let term =
            |i: usize| (&scalars[i * integer_len..][..*integer_len], as_limbs(&points[i * size..][..size]));
        let sum = like.msm_vartime(count, self.setting.r.len(), term);
        self.finish(&sum)
    }

    pub fn encoded_length(&self, like: &impl Codec, _: usize, compressed: usize) -> usize {
        like.encoded_len(compressed != 0)
    }

    pub fn encode(&mut self, like: &impl Codec, _: usize, compressed: usize) -> usize {
        let bytes = self.value(like).encode(compressed != 0);
        self.bytes[..bytes.len()].copy_from_slice(&bytes);
        bytes.len()
    }

    /// There is one format, and no other order of its halves.
    pub fn decode(&mut self, like: &impl Codec, _: usize, _: usize, count: usize) -> usize {
        let (setting, size) = (self.setting, self.size(like));
        self.take(count * size);
        for index in 0..count {
            let (room, tail) = self.take(setting.encoding_len + 16).split_at(setting.encoding_len);
            let bytes = room.get(..as_limbs(tail)[0] as usize).ok_or(Refusal::Length);
            match bytes.and_then(|bytes| like.decode_vartime(bytes, &setting.r)) {
                Ok(value) => self.put(index * size, &value.to_limbs()),
                Err(refusal) => return index << 8 | refusal as usize,
            };
        }
        0
    }

    pub fn from_affine(&mut self, like: &Point) -> usize {
        let point = like.checked_vartime(self.integer(&like.x), self.integer(&like.x), &self.setting.r);
        point.map_or_else(|refusal| refusal as usize, |point| self.finish(&point))
    }

    /// Each coordinate has the room of one in G2.
    pub fn to_affine(&mut self, like: &Point) -> usize {
        let [len, room] =
            [like, &self.setting.groups[1].0].map(|p| p.x.field.degree * self.setting.integer_len);
        for (i, coordinate) in self.value(like).to_affine().iter().enumerate() {
            coordinate.write(&mut self.bytes[i * room..][..len]);
        }
        0
    }

    pub fn map(&mut self, kind: usize, count: usize) -> usize {
        let (like, map) = &self.setting.groups[kind];
        let sum = (0..count).fold(like.clone(), |sum, _| sum.plus(&map.apply(&self.integer(&like.x))));
        self.finish(&sum.mul_vartime(&like.curve.cofactor))
    }

    /// The Miller loop walks on P, so a prepared Q is the point as it is.
    pub fn prepared_size(&self) -> usize {
        self.size(&self.setting.groups[1].0)
    }

    pub fn prepare(&self) -> usize {
        0
    }

    pub fn miller_loop(&mut self, count: usize, _: usize, exponentiate: usize) -> usize {
        let Setting { groups: [(g1, _), (g2, _)], pairing, .. } = self.setting;
        let f = pairing.miller_loop(&Vec::from_iter((0..count).map(|_| (self.value(g1), self.value(g2)))));
        self.finish(&if exponentiate != 0 { pairing.final_exponentiation(&f) } else { f })
    }

    pub fn miller_mul(&mut self) -> usize {
        self.add(&self.setting.pairing.field.one())
    }

    pub fn final_exponentiation(&mut self) -> usize {
        let f = self.value(&self.setting.pairing.field.one());
        self.finish(&self.setting.pairing.final_exponentiation(&f))
    }

    pub fn fp_divide(&mut self) -> usize {
        let like = &self.setting.fq.one();
        let quotient = self.integer(like) * self.integer(like).invert();
        self.finish_integer(&quotient, self.setting.integer_len)
    }

    pub fn fp_pow(&mut self) -> usize {
        let power = self.integer(&self.setting.fq.one()).pow_vartime(self.take(self.setting.integer_len));
        self.finish_integer(&power, self.setting.integer_len)
    }

    /// Applies an operation to two scalars.
    fn scalars(&mut self, operation: impl Fn(Element, Element) -> Element) -> usize {
        let result = operation(self.residue(), self.residue());
        self.finish_integer(&result, self.setting.r.len())
    }

    pub fn fr_divide(&mut self) -> usize {
        self.scalars(|a, b| a * b.invert())
    }

    pub fn secret_add(&mut self) -> usize {
        self.scalars(|a, b| a + b)
    }

    pub fn secret_sub(&mut self) -> usize {
        self.scalars(|a, b| a - b)
    }

    pub fn secret_mul(&mut self) -> usize {
        self.scalars(|a, b| a * b)
    }

    pub fn secret_inv(&mut self) -> usize {
        self.scalars(|a, _| a.invert())
    }

    pub fn secret_reduce(&mut self) -> usize {
        let radix = &(self.setting.fr.read(&alloc::vec![0xff; self.setting.r.len()]) + self.setting.fr.one());
        self.scalars(|high, low| high * radix + low)
    }
}

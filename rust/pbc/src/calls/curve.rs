//! The calls on the whole curve: the pairing, and the two prime fields.

use alloc::vec;
use alloc::vec::Vec;

use optate_calls::Groups;
use optate_calls::kinds::{Items, Out, Pair, Scalar};
use optate_calls::sets::base::CurveCalls;

use super::On;
use super::arguments::Room;
use crate::curve::Point;
use crate::field::Element;

/// The heap has room for this many pairs at the largest setting.
const MOST_PAIRS: usize = 32;

impl On<()> {
    fn miller_value(&self, pairs: Items<Pair>) -> Element {
        self.setting.pairing.miller_loop(&Vec::from_iter(pairs.iter(self)))
    }
}

impl CurveCalls for On<()> {
    fn scalar_size(&self) -> usize {
        self.setting.r.len()
    }

    fn integer_size(&self) -> usize {
        self.integer_room()
    }

    fn encoding_size(&self) -> usize {
        self.encoding_room()
    }

    fn prepared_size(&self) -> usize {
        self.g2().element_size()
    }

    fn most_pairs(&self) -> usize {
        MOST_PAIRS
    }

    fn prepare(&self, q: Point, prepared: Room) {
        prepared.put(&q);
    }

    fn miller_loop(&self, pairs: Items<Pair>, product: Room) {
        product.put(&self.miller_value(pairs));
    }

    fn miller_mul(&self, a: Element, b: Element, product: Room) {
        product.put(&(a * b));
    }

    fn final_exponentiation(&self, value: Element, power: Room) {
        power.put(&self.setting.pairing.final_exponentiation(&value));
    }

    fn pairing_product(&self, pairs: Items<Pair>, product: Room) {
        self.final_exponentiation(self.miller_value(pairs), product);
    }

    fn fp_divide(&self, a: &[u8], b: &[u8], quotient: &mut [u8]) {
        let fq = self.setting.fq;
        (fq.read(a) * fq.read(b).invert()).write(quotient);
    }

    fn fp_pow(&self, base: &[u8], exponent: &[u8], power: &mut [u8]) {
        self.setting.fq.read(base).pow_vartime(exponent).write(power);
    }

    fn fr_divide(&self, a: Element, b: Element, quotient: &mut [u8]) {
        (a * b.invert()).write(quotient);
    }

    fn secret_add(&self, a: Element, b: Element, sum: &mut [u8]) {
        (a + b).write(sum);
    }

    fn secret_sub(&self, a: Element, b: Element, difference: &mut [u8]) {
        (a - b).write(difference);
    }

    fn secret_mul(&self, a: Element, b: Element, product: &mut [u8]) {
        (a * b).write(product);
    }

    fn secret_inv(&self, a: Element, inverse: &mut [u8]) {
        a.invert().write(inverse);
    }

    fn secret_reduce(&self, high: Element, low: Element, residue: &mut [u8]) {
        let fr = self.setting.fr;
        // One more than the largest half.
        let radix = fr.read(&vec![0xff; self.setting.r.len()]) + fr.one();
        (high * radix + low).write(residue);
    }

    fn secret_horner(
        &self,
        points: Items<Scalar>,
        starts: Items<Scalar>,
        coefficients: Items<Scalar>,
        values: Items<Out<Scalar>>,
    ) {
        let coefficients = Vec::from_iter(coefficients.iter(self));
        for ((point, start), bytes) in points.iter(self).zip(starts.iter(self)).zip(values.iter(self)) {
            coefficients.iter().fold(start, |value, coefficient| value * &point + coefficient).write(bytes);
        }
    }
}

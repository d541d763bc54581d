//! The calls on a whole curve: the pairing, and the two prime fields.

use optate::encoding::MAX_BYTES;
use optate::field::{Fr, PlainField, divide_vartime};
use optate::group::{G1, G2, Group, Gt};
use optate::integer::Uint;
use optate::pairing::{G2Operand, Line, MOST_PAIRS, MillerValue, line_count};
use optate::parameters::{Base, Curve, ScalarField};
use optate_calls::kinds::{Items, Out, Pair, Scalar};
use optate_calls::sets::base::CurveCalls;

use crate::On;
use crate::arguments::{IntegerBytes, ScalarBytes};

/// The points of one call of `secret_horner`.
const MOST_POINTS: usize = 64;

impl<C: Curve> On<C> {
    #[inline(never)]
    fn miller_value(&self, given: Items<Pair>) -> MillerValue<C> {
        let placeholder = &G1::<C>::identity();
        let pairs = &mut [(placeholder, G2Operand::Prepared(&[])); MOST_PAIRS][..given.count()];
        for (pair, given) in pairs.iter_mut().zip(given.iter(self)) {
            *pair = given;
        }
        MillerValue::new(pairs)
    }
}

/// Applies an operation modulo r to two scalars. One copy of this serves all the operations.
#[inline(never)]
fn modulo_r<C: Curve>(
    operation: fn(&Fr<C>, &Fr<C>) -> Fr<C>,
    operands: [&ScalarBytes; 2],
    out: &mut ScalarBytes,
) {
    let [a, b] = operands.map(|bytes| Fr::from_be_bytes_reduced(bytes));
    operation(&a, &b).to_uint().write_be_bytes(out);
}

impl<C: Curve> CurveCalls for On<C> {
    fn scalar_size(&self) -> usize {
        size_of::<ScalarBytes>()
    }

    fn integer_size(&self) -> usize {
        size_of::<IntegerBytes>()
    }

    fn encoding_size(&self) -> usize {
        MAX_BYTES
    }

    fn prepared_size(&self) -> usize {
        size_of::<Line<C>>() * const { line_count::<C>() }
    }

    fn most_pairs(&self) -> usize {
        MOST_PAIRS
    }

    fn prepare(&self, q: &G2<C>, prepared: &mut [Line<C>]) {
        optate::pairing::prepare(q, prepared);
    }

    fn miller_loop(&self, pairs: Items<Pair>, product: &mut MillerValue<C>) {
        *product = self.miller_value(pairs);
    }

    fn miller_mul(&self, a: &MillerValue<C>, b: &MillerValue<C>, product: &mut MillerValue<C>) {
        *product = a.mul(b);
    }

    fn final_exponentiation(&self, value: &MillerValue<C>, power: &mut Gt<C>) {
        *power = value.final_exponentiation();
    }

    fn pairing_product(&self, pairs: Items<Pair>, product: &mut Gt<C>) {
        *product = self.miller_value(pairs).final_exponentiation();
    }

    fn fp_divide(&self, a: &IntegerBytes, b: &IntegerBytes, quotient: &mut IntegerBytes) {
        divide_vartime::<Base<C>>(&Uint::from_be_bytes(a), &Uint::from_be_bytes(b)).write_be_bytes(quotient);
    }

    fn fp_pow(&self, base: &IntegerBytes, exponent: &IntegerBytes, power: &mut IntegerBytes) {
        let base = Base::<C>::from_coordinates(&[Uint::from_be_bytes(base), Uint::ZERO]);
        base.pow_vartime(&Uint::from_be_bytes(exponent)).to_uint().write_be_bytes(power);
    }

    fn fr_divide(&self, a: &ScalarBytes, b: &ScalarBytes, quotient: &mut ScalarBytes) {
        divide_vartime::<ScalarField<C>>(&Uint::from_be_bytes(a), &Uint::from_be_bytes(b))
            .write_be_bytes(quotient);
    }

    fn secret_add(&self, a: &ScalarBytes, b: &ScalarBytes, sum: &mut ScalarBytes) {
        modulo_r::<C>(Fr::plus, [a, b], sum);
    }

    fn secret_sub(&self, a: &ScalarBytes, b: &ScalarBytes, difference: &mut ScalarBytes) {
        modulo_r::<C>(Fr::minus, [a, b], difference);
    }

    fn secret_mul(&self, a: &ScalarBytes, b: &ScalarBytes, product: &mut ScalarBytes) {
        modulo_r::<C>(Fr::mul, [a, b], product);
    }

    fn secret_inv(&self, a: &ScalarBytes, inverse: &mut ScalarBytes) {
        modulo_r::<C>(|a, _| a.invert(), [a, a], inverse);
    }

    fn secret_reduce(&self, high: &ScalarBytes, low: &ScalarBytes, residue: &mut ScalarBytes) {
        Fr::<C>::from_be_bytes_reduced([*high, *low].as_flattened()).to_uint().write_be_bytes(residue);
    }

    fn secret_horner(
        &self,
        points: Items<Scalar>,
        starts: Items<Scalar>,
        coefficients: Items<Scalar>,
        values: Items<Out<Scalar>>,
    ) {
        let read = |bytes: &ScalarBytes| Fr::<C>::from_be_bytes_reduced(bytes);
        let zero = read(&[0; 32]);
        let states = &mut [(zero, zero); MOST_POINTS][..points.count()];
        for (state, (point, start)) in states.iter_mut().zip(points.iter(self).zip(starts.iter(self))) {
            *state = (read(point), read(start));
        }
        for coefficient in coefficients.iter(self).map(read) {
            for (point, value) in states.iter_mut() {
                *value = value.mul(point).plus(&coefficient);
            }
        }
        for ((_, value), bytes) in states.iter().zip(values.iter(self)) {
            value.to_uint().write_be_bytes(bytes);
        }
    }
}

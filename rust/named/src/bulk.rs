//! The calls on vectors.

use optate::field::ListFr;
use optate::group::{Affine, Coordinates, Point};
use optate::integer::Uint;
use optate::parameters::Curve;
use optate::vector::domain::{Domain, root_of_unity};
use optate::vector::{points, scalars};
use optate_calls::kinds::{Element, Items, Out, Scalar};
use optate_calls::numbers::{Format, Reason};
use optate_calls::sets::bulk::{PointVectorCalls, ScalarVectorCalls};
use optate_calls::{Refusal, Status};

use crate::On;
use crate::arguments::{ScalarBytes, elements, outputs};
use crate::formats::{point_format, reason, refusal, status};

fn read<C: Curve>(bytes: &ScalarBytes) -> ListFr<C> {
    ListFr::from_be_bytes_reduced(bytes)
}

fn domain<C: Curve>(size: usize, generator: &ScalarBytes, shift: &ScalarBytes) -> Result<Domain<C>, Reason> {
    Domain::new(size, &read(generator), &read(shift)).map_err(reason)
}

impl<C: Curve> ScalarVectorCalls for On<C> {
    fn scalar_item_size(&self) -> usize {
        size_of::<ListFr<C>>()
    }

    fn default_generator(&self) -> usize {
        C::FR_GENERATOR as usize
    }

    fn root_of_unity(&self, log_size: usize, generator: &ScalarBytes, root: &mut ScalarBytes) -> Status {
        root_of_unity::<C>(1 << log_size, &read(generator)).map_err(reason)?.to_uint().write_be_bytes(root);
        Ok(())
    }

    fn scalars_reduce(&self, integers: Items<Scalar>, scalars: &mut [ListFr<C>]) {
        scalars.iter_mut().zip(integers.iter(self)).for_each(|(scalar, bytes)| *scalar = read(bytes));
    }

    fn scalars_decode(&self, bytes: &[u8], scalars: &mut [ListFr<C>]) -> Status {
        scalars::decode_vartime(bytes, scalars).map_err(refusal)
    }

    fn scalars_encode(&self, scalars: &[ListFr<C>], bytes: &mut [u8]) {
        scalars::encode(scalars, bytes);
    }

    fn scalars_add(&self, scalars: &mut [ListFr<C>], others: &[ListFr<C>]) {
        scalars::add(scalars, others);
    }

    fn scalars_sub(&self, scalars: &mut [ListFr<C>], others: &[ListFr<C>]) {
        scalars::sub(scalars, others);
    }

    fn scalars_mul(&self, scalars: &mut [ListFr<C>], others: &[ListFr<C>]) {
        scalars::mul(scalars, others);
    }

    fn scalars_invert(&self, scalars: &mut [ListFr<C>]) -> Status {
        match scalars::first_zero_vartime(scalars) {
            Some(index) => Err(Refusal { reason: Reason::Range, index }),
            None => status(scalars::invert(scalars)),
        }
    }

    fn scalars_evaluate(
        &self,
        coefficients: &[ListFr<C>],
        top: &ScalarBytes,
        x: &ScalarBytes,
        value: &mut ScalarBytes,
    ) {
        let x = &read(x);
        let top_term = read(top).mul(&x.pow_vartime(&Uint::new(coefficients.len() as i128)));
        scalars::evaluate(coefficients, x).plus(&top_term).to_uint().write_be_bytes(value);
    }

    fn scalars_transform(
        &self,
        scalars: &mut [ListFr<C>],
        generator: &ScalarBytes,
        shift: &ScalarBytes,
        inverse: bool,
    ) -> Status {
        let domain = &domain(scalars.len(), generator, shift)?;
        status(if inverse { scalars::ifft(scalars, domain) } else { scalars::fft(scalars, domain) })
    }
}

impl<F: Coordinates> PointVectorCalls for On<Point<F>> {
    fn point_item_size(&self) -> usize {
        size_of::<Affine<F>>()
    }

    fn points_pack(&self, given: Items<Element>, points: &mut [Affine<F>]) {
        Point::to_affine_all(elements(given), points);
    }

    fn points_unpack(&self, points: &[Affine<F>], elements: Items<Out<Element>>) {
        outputs(elements).iter_mut().zip(points).for_each(|(to, from)| *to = Point::from_valid(from));
    }

    fn points_decode(
        &self,
        format: Format,
        compressed: bool,
        bytes: &[u8],
        random: &[u8],
        points: &mut [Affine<F>],
    ) -> Status {
        let format = point_format(format).ok_or(Reason::Unsupported)?;
        points::decode_vartime(bytes, format, compressed, random, points).map_err(refusal)
    }

    fn points_encode(&self, points: &[Affine<F>], format: Format, compressed: bool, bytes: &mut [u8]) {
        let written =
            point_format(format).and_then(|format| points::encode(points, format, compressed, bytes).ok());
        written.expect("the format has this form");
    }

    fn points_sum(&self, points: &[Affine<F>], total: &mut Point<F>) -> Status {
        status(points::sum_vartime(points).map(|sum| *total = sum))
    }

    fn points_msm(&self, points: &[Affine<F>], scalars: &[ListFr<F::Curve>], total: &mut Point<F>) -> Status {
        status(points::msm_vartime(points, scalars).map(|sum| *total = sum))
    }

    fn bases_length(&self, count: usize) -> usize {
        count * points::table_copies::<F>(count)
    }

    fn bases_build(&self, points: &[Affine<F>], table: &mut [Affine<F>]) -> Status {
        status(points::build_table(points, table))
    }

    fn bases_msm(&self, table: &[Affine<F>], scalars: &[ListFr<F::Curve>], total: &mut Point<F>) -> Status {
        status(points::table_msm_vartime(table, scalars).map(|sum| *total = sum))
    }

    fn points_mul(&self, points: &mut [Affine<F>], scalars: &[ListFr<F::Curve>]) -> Status {
        status(points::mul_each_vartime(points, scalars))
    }

    fn points_transform(
        &self,
        points: &mut [Affine<F>],
        generator: &ScalarBytes,
        shift: &ScalarBytes,
        inverse: bool,
    ) -> Status {
        let domain = &domain(points.len(), generator, shift)?;
        status(if inverse {
            points::ifft_vartime(points, domain)
        } else {
            points::fft_vartime(points, domain)
        })
    }
}

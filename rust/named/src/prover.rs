//! The calls of the Groth16 prover.

use optate::field::ListFr;
use optate::group::{Affine, Coordinates, Point};
use optate::parameters::Curve;
use optate::prover::quotient::{self, Block};
use optate::prover::{key, witness};
use optate_calls::Status;
use optate_calls::sets::prover::{KeyCalls, QuotientCalls};

use crate::On;
use crate::formats::{refusal, status};

impl<F: Coordinates> KeyCalls for On<Point<F>> {
    fn key_decode(&self, bytes: &[u8], points: &mut [Affine<F>]) -> Status {
        key::decode_vartime(bytes, points).map_err(refusal)
    }

    fn key_msm(&self, points: &[Affine<F>], values: &[u8], total: &mut Point<F>) -> Status {
        status(witness::msm_vartime(points, values.as_chunks().0).map(|sum| *total = sum))
    }
}

impl<C: Curve> QuotientCalls for On<C> {
    fn block_accumulate(&self, block: &mut [ListFr<C>], count: usize, entries: &[u8], values: &[u8]) {
        quotient::accumulate_vartime(block, count, entries.as_chunks().0, values.as_chunks().0);
    }

    fn block_interpolate(&self, block: &mut [ListFr<C>], index: usize, count: usize) -> Status {
        status(quotient::interpolate(block, Block { index, count }))
    }

    fn columns_shift(&self, columns: &mut [ListFr<C>], count: usize) -> Status {
        status(quotient::shift_columns(columns, count))
    }

    fn block_evaluate(
        &self,
        block: &mut [ListFr<C>],
        index: usize,
        count: usize,
        scalars: &mut [u8],
    ) -> Status {
        status(quotient::evaluate(block, Block { index, count }, scalars.as_chunks_mut().0))
    }
}

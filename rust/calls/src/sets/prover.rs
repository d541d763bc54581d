//! The steps of a Groth16 proof. `rust/core/src/prover` explains them, and gives the layout of their bytes. None is
//! constant time, and each wipes what it was given.
//!
//! A call that allocates refuses if memory runs out.

use crate::Status;
use crate::kinds::*;

set! {
    set prover, listed by each_prover_call;

    /// The points of a proving key. They are on the curve, but need not be in the group.
    pub trait KeyCalls for PointGroup {
        /// Reads points of a `.zkey` file, none of which is the identity.
        #[runs(stack = Shallow, memory = Left)]
        fn key_decode(bytes: Bytes, points: InOut<Points>) -> Status;

        /// The sum of each point times its value. It is in the group only if the points are.
        #[runs(stack = Shallow, memory = Grown)]
        fn key_msm(points: Joined<Points>, values: Bytes, total: Out<Element>) -> Status;
    }

    /// From the witness to the scalars for the H points. A block is number `index` of `count`.
    pub trait QuotientCalls for Curve {
        /// Adds entries of the matrices to a block, each times its value.
        #[runs(stack = Shallow, memory = Wiped)]
        fn block_accumulate(block: Joined<InOut<Scalars>>, count: Count, entries: Joined<Bytes>, values: Bytes);

        /// Takes a block from values to coefficients.
        #[runs(stack = Shallow, memory = Grown)]
        fn block_interpolate(block: Joined<InOut<Scalars>>, index: Count, count: Count) -> Status;

        /// Moves the same columns of all the blocks to the shifted domain.
        #[runs(stack = Shallow, memory = Grown)]
        fn columns_shift(columns: Joined<InOut<Scalars>>, count: Count) -> Status;

        /// Writes the scalar for each row of a block.
        #[runs(stack = Shallow, memory = Grown)]
        fn block_evaluate(block: Joined<InOut<Scalars>>, index: Count, count: Count, scalars: InOut<Bytes>) -> Status;
    }
}

//! The arithmetic of a Groth16 prover, on data as circom's files hold it. `src/prover` reads those files, and divides the
//! work among threads.
//!
//! None of this is constant time: its time depends on the witness.

pub mod key;
pub mod quotient;
pub mod witness;

//! What is compared: one group, as one back end or peer implements it.

use num_bigint::BigUint;
use optate::Error;

use crate::layout::Format;

/// A multiple of one element in a list, or of its negative.
#[derive(Clone, Debug)]
pub struct Term {
    pub index: usize,
    pub is_negated: bool,
    /// Below 2²⁵⁶.
    pub scalar: BigUint,
}

/// Elements come and go uncompressed, in the group's first format.
pub trait Library {
    /// The element that the bytes stand for.
    fn decode(&self, bytes: &[u8], format: Format) -> Result<Vec<u8>, Error>;
    /// The sum of the terms, by each method that there is for so many.
    fn sums(&self, elements: &[Vec<u8>], terms: &[Term]) -> Vec<(&'static str, Vec<u8>)>;
}

/// Makes cases, and answers them by doubling and adding alone.
pub trait Reference {
    /// A multiple of a generator.
    fn member(&self, scalar: &BigUint) -> Vec<u8>;
    /// The coordinates of a value near the seeds, on the whole curve or in the cyclotomic subgroup.
    fn candidate(&self, seeds: &mut dyn FnMut() -> BigUint) -> Vec<BigUint>;
    /// `None` if the format has no such form.
    fn encode(&self, element: &[u8], format: Format, compressed: bool) -> Option<Vec<u8>>;
    /// Σ `scalars[i]`·`elements[i]`.
    fn plain_sum(&self, elements: &[Vec<u8>], scalars: &[BigUint]) -> Vec<u8>;
}

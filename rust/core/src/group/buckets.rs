//! Many sums of affine points at once, in variable time.
//!
//! A bucket holds at most one point. When a second arrives, the two leave it together and wait in a batch of additions
//! (`affine.rs`). Once the batch is full it is run, and each sum arrives at its bucket as any other point does. So the
//! points need no sorting, and the batches are full however unevenly the points are spread over the buckets.

use alloc::vec::Vec;

use super::affine::Additions;
use super::buffer::buffer;
use super::{Affine, Coordinates};
use crate::Error;

/// The additions in a batch: enough to share the inversion, and few enough for the cache.
const BATCH: usize = 1024;

/// What a bucket's sum is, apart from the additions that wait.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Content {
    Identity,
    /// The point that it holds.
    Held,
    /// The negative of that point.
    Negated,
}

/// Where the result of an addition goes.
#[derive(Clone, Copy)]
struct Destination {
    bucket: usize,
    is_negated: bool,
}

/// Sums that points are added to, one at a time and in any order.
pub struct Buckets<F: Coordinates> {
    held: Vec<Affine<F>>,
    contents: Vec<Content>,
    additions: Additions<F>,
    destinations: Vec<Destination>,
    /// How many additions wait.
    waiting: usize,
}

impl<F: Coordinates> Buckets<F> {
    /// `count` empty buckets. `points` is about how many points they will get, and only sizes the batches.
    #[inline(never)]
    pub fn new(count: usize, points: usize) -> Result<Self, Error> {
        let places = (points / 2 + 1).min(BATCH);
        Ok(Self {
            held: buffer(count, Affine::ZERO)?,
            contents: buffer(count, Content::Identity)?,
            additions: Additions::new(places)?,
            destinations: buffer(places, Destination { bucket: 0, is_negated: false })?,
            waiting: 0,
        })
    }

    /// Adds a point of the curve other than the identity to a bucket, or its negative.
    #[inline(always)]
    pub fn add(&mut self, bucket: usize, point: &Affine<F>, is_negated: bool) {
        self.arrive(bucket, point, is_negated);
        while self.waiting == self.destinations.len() {
            self.run_batch();
        }
    }

    /// Adds each of the points to the bucket at its position. They may include the identity.
    #[inline(never)]
    pub fn add_each(&mut self, points: &[Affine<F>]) {
        for (bucket, point) in points.iter().enumerate().filter(|(_, point)| !point.is_identity_vartime()) {
            self.add(bucket, point, false);
        }
    }

    #[inline(never)]
    fn arrive(&mut self, bucket: usize, point: &Affine<F>, is_negated: bool) {
        let held = &mut self.held[bucket];
        let content = &mut self.contents[bucket];
        if *content == Content::Identity {
            *held = *point;
            *content = if is_negated { Content::Negated } else { Content::Held };
            return;
        }
        // −a ± b is −(a ∓ b), so the result takes the sign of the held point.
        let held_is_negated = *content == Content::Negated;
        *content = Content::Identity;
        self.additions.set(self.waiting, held, point, held_is_negated != is_negated);
        self.destinations[self.waiting] = Destination { bucket, is_negated: held_is_negated };
        self.waiting += 1;
    }

    /// Each result fills at most one place of the next batch, so none is overwritten before it is read.
    #[inline(never)]
    fn run_batch(&mut self) {
        let count = core::mem::take(&mut self.waiting);
        self.additions.run(count);
        for place in 0..count {
            let Destination { bucket, is_negated } = self.destinations[place];
            if let Some(sum) = &self.additions.sum(place) {
                self.arrive(bucket, sum, is_negated);
            }
        }
    }

    fn settle(&mut self) {
        while self.waiting > 0 {
            self.run_batch();
        }
    }

    /// Replaces each sum by its image under the endomorphism.
    #[inline(never)]
    pub fn apply_endomorphism(&mut self) {
        self.settle();
        for (held, &content) in self.held.iter_mut().zip(&self.contents) {
            if content != Content::Identity {
                *held = held.endomorphism();
            }
        }
    }

    /// Empties the buckets. For each sum but the identity, `take` gets its bucket, a point, and whether the sum is the
    /// negative of that point.
    #[inline(never)]
    pub fn drain(&mut self, take: &mut dyn FnMut(usize, &Affine<F>, bool)) {
        self.settle();
        for (bucket, (held, content)) in self.held.iter().zip(&mut self.contents).enumerate() {
            if *content != Content::Identity {
                take(bucket, held, *content == Content::Negated);
                *content = Content::Identity;
            }
        }
    }

    /// Empties the buckets, and writes each one's sum.
    #[inline(never)]
    pub fn drain_into(&mut self, sums: &mut [Affine<F>]) {
        sums.fill(Affine::ZERO);
        self.drain(&mut |bucket, point, is_negated| {
            sums[bucket] = if is_negated { point.neg() } else { *point }
        });
    }
}

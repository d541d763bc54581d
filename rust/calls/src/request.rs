//! Makes a call from Rust as JavaScript makes it, for the programs that test an implementation.

use alloc::vec;
use alloc::vec::Vec;

use crate::{ALIGNMENT, Scratch};

/// The arguments of one call, in the order of its declaration.
#[derive(Clone, Default)]
pub struct Request(Vec<u8>);

impl Request {
    /// Adds an argument that has no header: limbs or an integer, as wide as its room.
    #[must_use]
    pub fn value(mut self, bytes: &[u8]) -> Self {
        self.0.extend(bytes);
        self.0.resize(self.0.len().next_multiple_of(ALIGNMENT), 0);
        self
    }

    /// Adds all the arguments of another request.
    #[must_use]
    pub fn and(self, other: &Self) -> Self {
        self.value(&other.0)
    }

    /// Adds a `Flag`, a `Count` or a `Format`.
    #[must_use]
    pub fn word(self, word: u32) -> Self {
        self.value(&word.to_le_bytes())
    }

    /// Adds `Bytes`, `Scalars` or `Points`.
    #[must_use]
    pub fn bytes(self, bytes: &[u8]) -> Self {
        self.word(bytes.len() as u32).value(bytes)
    }

    /// Adds a `List`.
    #[must_use]
    pub fn list(self, items: &[Self]) -> Self {
        let all = Vec::from_iter(items.iter().flat_map(|item| item.0.iter().copied()));
        self.list_header(items.len(), all.len()).value(&all)
    }

    /// Adds the header of a `List`. For a list of outputs, their room follows it.
    #[must_use]
    pub fn list_header(self, count: usize, size: usize) -> Self {
        self.value([count as u32, size as u32].map(u32::to_le_bytes).as_flattened())
    }

    /// Makes the call with `room` bytes for its outputs. Returns its reply, and those bytes.
    pub fn run(&self, room: usize, entry: impl FnOnce(Scratch) -> u32) -> (u32, Vec<u8>) {
        let (reply, area) = self.run_in_place(room, entry);
        (reply, area[self.0.len()..].to_vec())
    }

    /// Makes the call with `room` bytes for its outputs. Returns its reply, and the whole area as the call left it.
    pub fn run_in_place(&self, room: usize, entry: impl FnOnce(Scratch) -> u32) -> (u32, Vec<u8>) {
        let mut memory = vec![0; self.0.len() + room + 2 * ALIGNMENT];
        let start = memory.as_ptr().align_offset(ALIGNMENT);
        let area = &mut memory[start..];
        area[..self.0.len()].copy_from_slice(&self.0);
        let reply = entry(Scratch::new(area).expect("the area is aligned"));
        (reply, area[..self.0.len() + room].to_vec())
    }
}

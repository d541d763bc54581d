//! Counts how cases end, and prints that at exit: a fuzzer that never passes a length check also finds nothing.

use std::cell::RefCell;
use std::collections::BTreeMap;

#[derive(Default)]
struct Tally(BTreeMap<&'static str, BTreeMap<String, u64>>);

impl Drop for Tally {
    fn drop(&mut self) {
        self.0.iter().for_each(|(group, counts)| eprintln!("{group}: {counts:?}"));
    }
}

thread_local!(static TALLY: RefCell<Tally> = RefCell::default());

pub fn count(group: &'static str, outcome: String) {
    TALLY.with_borrow_mut(|tally| *tally.0.entry(group).or_default().entry(outcome).or_default() += 1);
}

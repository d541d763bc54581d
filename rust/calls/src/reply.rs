//! The one number that a call returns.

use crate::numbers::Reason;

/// Why a call refused an input, and which.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Refusal {
    /// What is wrong.
    pub reason: Reason,
    /// The position of the input in the call's list, or 0 if there is no list.
    pub index: usize,
}

impl From<Reason> for Refusal {
    fn from(reason: Reason) -> Self {
        Self { reason, index: 0 }
    }
}

/// The reply of a call that can refuse its input. After a refusal, its outputs mean nothing.
pub type Status = Result<(), Refusal>;

/// What a call may return.
pub trait Reply {
    /// How `scripts/generate` knows it.
    const NAME: &str;

    /// The number that JavaScript gets.
    fn into_number(self) -> u32;
}

impl Reply for () {
    const NAME: &str = "nothing";

    fn into_number(self) -> u32 {
        0
    }
}

impl Reply for bool {
    const NAME: &str = "boolean";

    fn into_number(self) -> u32 {
        self.into()
    }
}

impl Reply for usize {
    const NAME: &str = "number";

    fn into_number(self) -> u32 {
        self as u32
    }
}

impl Reply for Status {
    const NAME: &str = "status";

    /// 0, or 256·index + reason + 1. `src/runtime/refusal.ts` reads it.
    fn into_number(self) -> u32 {
        self.err().map_or(0, |Refusal { reason, index }| (index as u32) << 8 | (reason as u32 + 1))
    }
}

//! Working memory whose allocation fails with an error, where `Vec` would abort.

use alloc::vec::Vec;

use crate::Error;

/// An empty list that takes `capacity` items without growing.
pub fn room<T>(capacity: usize) -> Result<Vec<T>, Error> {
    let mut list = Vec::new();
    list.try_reserve_exact(capacity).map_err(|_| Error::OutOfMemory)?;
    Ok(list)
}

/// A list of `len` copies of `value`.
pub fn buffer<T: Copy>(len: usize, value: T) -> Result<Vec<T>, Error> {
    let mut list = room(len)?;
    list.resize(len, value);
    Ok(list)
}

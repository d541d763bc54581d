//! Working memory whose allocation fails with an error, where `Vec` would abort.

use alloc::vec::Vec;

use crate::Error;

/// A list of `len` copies of `value`.
pub fn buffer<T: Copy>(len: usize, value: T) -> Result<Vec<T>, Error> {
    let mut list = Vec::new();
    list.try_reserve_exact(len).map_err(|_| Error::OutOfMemory)?;
    list.resize(len, value);
    Ok(list)
}

//! Working memory whose allocation fails with an error, where `Vec` would abort.

use alloc::vec::Vec;

use crate::Error;

/// Lengthens a list to at least `len` with copies of `value`, or fails where `resize` would abort.
#[inline(always)]
pub fn grow<T: Copy>(list: &mut Vec<T>, len: usize, value: &T) -> Result<(), Error> {
    if len > list.len() {
        list.try_reserve(len - list.len()).map_err(|_| Error::OutOfMemory)?;
        list.resize(len, *value);
    }
    Ok(())
}

/// A list of `len` copies of `value`.
pub fn buffer<T: Copy>(len: usize, value: T) -> Result<Vec<T>, Error> {
    let mut list = Vec::new();
    grow(&mut list, len, &value).map(|()| list)
}

//! Chooses between [`Native`](super::Native) and [`Portable`](super::Portable) once for each operation.
//!
//! The two represent every value alike, so a value that is stored in one's types can be lent to the other.

use core::marker::PhantomData;

use super::Backend;
use super::montgomery::LimbOps;

/// A value that is stored in the portable back end's types, and can be cast to `Self::On<B>` for any [`Saturated`] `B`.
///
/// The casts below rely on this contract, which is why the trait is private to the crate: both types are
/// `repr(C)` or `repr(transparent)` nests of the same field elements, with nothing else in them.
pub trait Limbs: Copy {
    type On<B: Backend>: Copy;
}

impl<T: Limbs, const N: usize> Limbs for [T; N] {
    type On<B: Backend> = [T::On<B>; N];
}

/// A back end with saturated limbs, which use all of their 64 bits.
pub trait Saturated: Backend + LimbOps {}

impl<B: Backend + LimbOps> Saturated for B {}

/// A token for the back end that [`dispatch`] chose. Its methods cast values to and from that back end's types.
#[derive(Clone, Copy)]
pub struct On<B>(pub PhantomData<B>);

impl<B: Saturated> On<B> {
    const fn check<T: Limbs>() {
        assert!(size_of::<T>() == size_of::<T::On<B>>() && align_of::<T>() == align_of::<T::On<B>>());
    }

    pub fn all<T: Limbs>(self, values: &[T]) -> &[T::On<B>] {
        const { Self::check::<T>() };
        // SAFETY: the layouts are the same, and any bits are valid limbs.
        unsafe { core::slice::from_raw_parts(values.as_ptr().cast(), values.len()) }
    }

    pub fn all_mut<T: Limbs>(self, values: &mut [T]) -> &mut [T::On<B>] {
        const { Self::check::<T>() };
        // SAFETY: the layouts are the same, and any bits are valid limbs.
        unsafe { core::slice::from_raw_parts_mut(values.as_mut_ptr().cast(), values.len()) }
    }

    pub fn get<T: Limbs>(self, value: &T) -> &T::On<B> {
        &self.all(core::slice::from_ref(value))[0]
    }

    pub fn wrap<T: Limbs>(self, value: T::On<B>) -> T {
        const { Self::check::<T>() };
        // SAFETY: the layouts are the same, and any bits are valid limbs.
        unsafe { core::mem::transmute_copy(&value) }
    }
}

/// Evaluates `$body` with `$on` as the [`On`] of the fastest back end that this processor runs.
macro_rules! dispatch {
    (|$on:ident| $body:expr) => {
        if <$crate::backend::Native as $crate::backend::Backend>::is_available() {
            let $on = $crate::backend::dispatch::On::<$crate::backend::Native>(core::marker::PhantomData);
            $body
        } else {
            let $on = $crate::backend::dispatch::On::<$crate::backend::Portable>(core::marker::PhantomData);
            $body
        }
    };
}

pub(crate) use dispatch;

//! The macros that turn the declaration of a set into traits, entry functions, a list and a description.

/// Declares a set of calls, in the module of the same name. `sets/base.rs` shows the syntax.
///
/// A trait is `for Group` (G1, G2 and GT), `for PointGroup` (G1 and G2) or `for Curve`.
macro_rules! set {
    (
        set $set:ident, listed by $list:ident;
        $(
            $(#[doc = $trait_doc:literal])*
            pub trait $Trait:ident for $Subject:ident {$(
                $(#[doc = $doc:literal])*
                #[runs(stack = $stack:ident, memory = $memory:ident)]
                fn $call:ident($($argument:ident: $Kind:ty),* $(,)?) $(-> $Reply:ty)?;
            )*}
        )*
    ) => {
        $(
            $(#[doc = $trait_doc])*
            #[allow(clippy::wrong_self_convention, reason = "a call is named for its arguments, and not for `self`")]
            pub trait $Trait: Sized $($(+ $crate::kinds::Passes<$Kind>)*)* {$(
                $(#[doc = $doc])*
                fn $call(&self, $($argument: <Self as $crate::kinds::Passes<$Kind>>::Value<'_>),*) $(-> $Reply)?;
            )*}

            $(entry!($Subject $Trait $call($($argument: $Kind),*));)*
        )*

        /// Invokes a macro on the name of this set and those of its calls, as `callback! { set: call call … }`.
        #[macro_export]
        macro_rules! $list {
            ($callback:ident) => {
                $callback! { $set: $($($call)*)* }
            };
        }

        /// This set as data.
        #[allow(unused_parens, reason = "a missing reply becomes `()`")]
        pub const DESCRIPTION: $crate::description::Set = $crate::description::Set {
            name: stringify!($set),
            calls: &[$($($crate::description::Call {
                name: stringify!($call),
                doc: &[$($doc),*],
                subject: $crate::description::Subject::$Subject,
                stack: $crate::description::Stack::$stack,
                memory: $crate::description::Memory::$memory,
                arguments: &[$((stringify!($argument), <$Kind as $crate::kinds::Kind>::DESCRIPTION)),*],
                reply: <($($Reply)?) as $crate::Reply>::NAME,
            },)*)*],
        };
    };
}

/// Defines the entry function of one call. All have one signature, so those for the whole curve ignore the group.
macro_rules! entry {
    (Group $Trait:ident $call:ident $arguments:tt) => {
        #[doc = concat!("Makes [`", stringify!($Trait), "::", stringify!($call), "`] in the group with this number.")]
        #[inline(always)]
        pub fn $call<C>(curve: &C, group: u32, scratch: $crate::Scratch) -> u32
        where
            C: $crate::Groups<G1: $Trait, G2: $Trait, Gt: $Trait>,
        {
            entry!(@run $Trait $call $arguments);
            match $crate::numbers::GroupId::from_number(group) {
                $crate::numbers::GroupId::G1 => run(&curve.g1(), scratch),
                $crate::numbers::GroupId::G2 => run(&curve.g2(), scratch),
                $crate::numbers::GroupId::GT => run(&curve.gt(), scratch),
            }
        }
    };
    (PointGroup $Trait:ident $call:ident $arguments:tt) => {
        #[doc = concat!("Makes [`", stringify!($Trait), "::", stringify!($call), "`] in the group with this number.")]
        #[inline(always)]
        pub fn $call<C>(curve: &C, group: u32, scratch: $crate::Scratch) -> u32
        where
            C: $crate::Groups<G1: $Trait, G2: $Trait>,
        {
            entry!(@run $Trait $call $arguments);
            match $crate::numbers::GroupId::from_number(group) {
                $crate::numbers::GroupId::G1 => run(&curve.g1(), scratch),
                $crate::numbers::GroupId::G2 => run(&curve.g2(), scratch),
                $crate::numbers::GroupId::GT => panic!("this call is only for points"),
            }
        }
    };
    (Curve $Trait:ident $call:ident $arguments:tt) => {
        #[doc = concat!("Makes [`", stringify!($Trait), "::", stringify!($call), "`].")]
        #[inline(always)]
        pub fn $call<C: $Trait>(curve: &C, _group: u32, scratch: $crate::Scratch) -> u32 {
            entry!(@run $Trait $call $arguments);
            run(curve, scratch)
        }
    };
    (@run $Trait:ident $call:ident($($argument:ident: $Kind:ty),*)) => {
        #[allow(unused_mut, unused_variables, reason = "a call may have no arguments")]
        #[inline(always)]
        fn run<S: $Trait>(subject: &S, mut scratch: $crate::Scratch) -> u32 {
            $(let $argument = <S as $crate::kinds::Passes<$Kind>>::next_argument(subject, &mut scratch);)*
            $crate::Reply::into_number(subject.$call($($argument),*))
        }
    };
}

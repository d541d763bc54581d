//! The declarations as data, from which the TypeScript side is generated.

/// Calls that a binary holds all or none of.
#[derive(Debug)]
pub struct Set {
    /// The name of its module, in Rust and in TypeScript.
    pub name: &'static str,
    /// Its calls.
    pub calls: &'static [Call],
}

/// One call.
#[derive(Debug)]
pub struct Call {
    /// The name of its export.
    pub name: &'static str,
    /// The lines of its doc comment.
    pub doc: &'static [&'static str],
    /// What it is called on.
    pub subject: Subject,
    /// How much stack it gets.
    pub stack: Stack,
    /// What becomes of the memory that it used.
    pub memory: Memory,
    /// The name and the kind of each argument, in the order of the scratch area.
    pub arguments: &'static [(&'static str, Kind)],
    /// The [`NAME`](crate::Reply::NAME) of its reply.
    pub reply: &'static str,
}

/// A kind of argument, such as `Element` or `List<Element>`.
#[derive(Debug)]
pub struct Kind {
    /// Its name in [`kinds`](crate::kinds), and in `src/runtime/kinds.ts`.
    pub name: &'static str,
    /// What a `List`, an `Out` or an `InOut` holds.
    pub item: Option<&'static Kind>,
}

/// What a call is called on.
#[derive(Debug)]
pub enum Subject {
    /// G1, G2 or GT.
    Group,
    /// G1 or G2.
    PointGroup,
    /// The whole curve.
    Curve,
}

/// How much of WebAssembly's stack a call gets. A wipe covers all that it gets, and an overflow traps.
#[derive(Debug)]
pub enum Stack {
    /// 48 KB, which is quicker to wipe.
    Shallow,
    /// `Shallow` in G1, and `Deep` in G2 and GT.
    ShallowInG1,
    /// All of it.
    Deep,
}

/// What becomes of the scratch area and the stack after a call.
#[derive(Debug)]
pub enum Memory {
    /// They are zeroed, even if the call fails. Choose this unless one of the others is called for.
    Wiped,
    /// They are left for the next wipe: the data is public, or a wipe would take longer than the call.
    Left,
    /// They are zeroed, and the call may allocate, which can grow the memory. In WebAssembly a block is zeroed when it is
    /// freed.
    Grown,
}

//! Implements the base set of `rust/calls` on a setting.

mod arguments;
mod curve;
mod group;
mod point;

use optate_calls::{ALIGNMENT, Groups};

use crate::curve::Point;
use crate::encoding::Codec;
use crate::field::Element;
use crate::setting::{PointGroup, Setting};

/// What makes the calls on `S`: a [`Subject`], or `()` for the whole curve.
pub struct On<S> {
    setting: &'static Setting,
    subject: S,
}

impl On<()> {
    /// What makes the calls on the curve of a setting.
    pub fn curve(setting: &'static Setting) -> Self {
        Self { setting, subject: () }
    }
}

impl<S> On<S> {
    /// The room for an `Integer`.
    fn integer_room(&self) -> usize {
        self.setting.r.len().max(self.setting.fq.tower.prime.bytes).next_multiple_of(ALIGNMENT)
    }

    /// The room for an encoding. None is longer than that of GT.
    fn encoding_room(&self) -> usize {
        self.integer_room() * self.setting.pairing.field.degree
    }
}

/// A group that calls are made in. Its elements know their own sizes, so its identity serves to read others.
pub trait Subject {
    type Element: Codec;

    fn identity(&self) -> &Self::Element;
}

impl Subject for &PointGroup {
    type Element = Point;

    fn identity(&self) -> &Point {
        &self.identity
    }
}

/// GT, by its identity.
pub struct Target(Element);

impl Subject for Target {
    type Element = Element;

    fn identity(&self) -> &Element {
        &self.0
    }
}

impl Groups for On<()> {
    type G1 = On<&'static PointGroup>;
    type G2 = On<&'static PointGroup>;
    type Gt = On<Target>;

    fn g1(&self) -> Self::G1 {
        On { setting: self.setting, subject: &self.setting.g1 }
    }

    fn g2(&self) -> Self::G2 {
        On { setting: self.setting, subject: &self.setting.g2 }
    }

    fn gt(&self) -> Self::Gt {
        On { setting: self.setting, subject: Target(self.setting.pairing.field.one()) }
    }
}

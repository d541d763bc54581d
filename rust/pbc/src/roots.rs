//! Square roots in any of the fields, by Tonelli and Shanks' method with a fixed sequence of steps.

use alloc::vec::Vec;

use crate::field::Element;
use crate::group::Group;
use crate::prime::Mask;

/// The constants of Tonelli-Shanks for a field with m·2ˢ + 1 elements, where m is odd.
pub struct Roots {
    s: usize,
    /// (m − 1)/2.
    exponent: Vec<u8>,
    /// An element of order 2ˢ.
    unity: Element,
}

impl Roots {
    pub fn new(s: usize, exponent: Vec<u8>, non_square: &Element) -> Self {
        Self { s, unity: non_square.pow_vartime(&exponent).square() * non_square, exponent }
    }

    /// One of the roots, and whether there is one.
    pub fn sqrt(&self, a: &Element) -> (Element, Mask) {
        let w = a.pow_vartime(&self.exponent);
        // Throughout, root² = a·excess. Each step halves the bound on the order of excess.
        let mut root = &w * a;
        let mut unity = self.unity.clone();
        let mut excess = w * &root;
        for squarings in (0..self.s - 1).rev() {
            let is_high = excess.double_n_times(squarings).is_identity().not();
            root.assign_if(&(&root * &unity), is_high);
            unity = unity.square();
            excess.assign_if(&(&excess * &unity), is_high);
        }
        let exists = root.square().equals(a);
        (root, exists)
    }
}

//! Fq and its extensions, all as one type. No value decides a branch or an address; an exponent does.

use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;
use core::cell::OnceCell;
use core::cmp::Ordering;
use core::ops::{Add, Mul, Neg, Sub};

use crate::formula::{Formula, Tower};
use crate::group::Group;
use crate::prime::{Mask, Prime};

pub struct Field {
    pub tower: Tower,
    pub degree: usize,
    product: Formula,
    square: Formula,
    frobenius: OnceCell<Formula>,
}

impl Field {
    /// Builds the field of a tower over Fq. It is leaked, and so lasts as long as the WebAssembly instance.
    pub fn new(tower: Tower, q: &[u8]) -> &'static Self {
        let degree = tower.d() * tower.e;
        let d = tower.d();
        let prime = tower.prime;
        let product = Formula::product(&tower, degree, |_, b| Some(b));
        // The right operand is the element, and then twice the element.
        let square = Formula::product(&tower, 2 * degree, |a, b| match a.cmp(&b) {
            Ordering::Less => Some(degree + b),
            Ordering::Equal => Some(b),
            Ordering::Greater => None,
        });
        let field: &Self =
            Box::leak(Box::new(Self { tower, degree, product, square, frobenius: OnceCell::new() }));

        // The q-th powers of t and w give those of the basis.
        let mut images = vec![field.one()];
        for k in 1..degree {
            let step = if k < d { 1 } else { d };
            let image =
                if k == step { field.basis(k).pow_vartime(q) } else { &images[k - step] * &images[step] };
            images.push(image);
        }
        let images = Vec::from_iter(images.into_iter().map(|image| image.limbs));
        field.frobenius.get_or_init(|| Formula::linear(&images, prime.len()));
        field
    }

    /// The prime field itself.
    pub fn prime(q: &[u8]) -> &'static Self {
        let prime: &Prime = Box::leak(Box::new(Prime::new(q)));
        Self::new(Tower { prime, t_power: vec![0; prime.len()], w_power: vec![], e: 1 }, q)
    }

    /// The limbs in an element.
    pub fn len(&self) -> usize {
        self.degree * self.tower.prime.len()
    }

    /// The element whose coefficients from `index` on have these limbs, and whose others are zero.
    pub fn place(&'static self, limbs: &[u32], index: usize) -> Element {
        let mut element = Element { field: self, limbs: vec![0; self.len()] };
        element.limbs[index * self.tower.prime.len()..][..limbs.len()].copy_from_slice(limbs);
        element
    }

    pub fn basis(&'static self, index: usize) -> Element {
        self.place(&self.tower.prime.one, index)
    }

    pub fn small(&'static self, value: u8) -> Element {
        self.place(&self.tower.prime.read(&[value]), 0)
    }

    pub fn one(&'static self) -> Element {
        self.basis(0)
    }

    /// The element for big-endian coefficients of equal width, lowest first, each reduced.
    pub fn read(&'static self, bytes: &[u8]) -> Element {
        let coefficients = bytes.chunks(bytes.len() / self.degree);
        Element { field: self, limbs: coefficients.flat_map(|bytes| self.tower.prime.read(bytes)).collect() }
    }
}

#[derive(Clone)]
pub struct Element {
    pub field: &'static Field,
    pub limbs: Vec<u32>,
}

impl Element {
    fn prime(&self) -> &'static Prime {
        self.field.tower.prime
    }

    fn with(&self, limbs: Vec<u32>) -> Self {
        Self { field: self.field, limbs }
    }

    fn combine(mut self, other: &Self, operation: fn(&Prime, &mut [u32], &[u32])) -> Self {
        let prime = self.prime();
        for (a, b) in self.limbs.chunks_mut(prime.len()).zip(other.limbs.chunks(prime.len())) {
            operation(prime, a, b);
        }
        self
    }

    /// Fills `out` as [`Field::read`] reads it.
    pub fn write(&self, out: &mut [u8]) {
        let width = out.len() / self.field.degree;
        for (limbs, out) in self.limbs.chunks(self.prime().len()).zip(out.chunks_mut(width)) {
            self.prime().write(limbs, out);
        }
    }

    /// The element's bytes in PBC's format: big-endian coefficients, lowest first.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = vec![0; self.field.degree * self.prime().bytes];
        self.write(&mut bytes);
        bytes
    }

    pub fn is_zero(&self) -> Mask {
        Mask::is_zero(self.limbs.iter().fold(0, |bits, limb| bits | limb))
    }

    pub fn equals(&self, other: &Self) -> Mask {
        (self - other).is_zero()
    }

    /// Whether the first coefficient other than zero is odd: PBC's sign, and RFC 9380's.
    pub fn is_odd(&self) -> Mask {
        self.to_bytes().chunks(self.prime().bytes).rfold(Mask(0), |later, bytes| {
            let is_zero = Mask::is_zero(bytes.iter().fold(0, |bits, &byte| bits | u32::from(byte)));
            Mask(is_zero.and(later).0 | Mask::of(u32::from(bytes[bytes.len() - 1] & 1)).0)
        })
    }

    /// Whichever of the element and its negative has this sign.
    pub fn with_sign(mut self, is_odd: Mask) -> Self {
        self.assign_if(&-&self, Mask(self.is_odd().0 ^ is_odd.0));
        self
    }

    pub fn doubled(&self) -> Self {
        self + self
    }

    pub fn square(&self) -> Self {
        if self.field.degree == 1 {
            return self * self;
        }
        self.with(self.field.square.apply(self.prime(), &self.limbs, [&self.limbs, &self.doubled().limbs]))
    }

    /// The product, by a given formula. One that leaves terms out suits an `other` with zeros in known places.
    pub fn mul_with(&self, other: &Self, formula: &Formula) -> Self {
        self.with(formula.apply(self.prime(), &self.limbs, [&other.limbs, &[]]))
    }

    /// The product with the first coefficient of `k`.
    pub fn scale(&self, k: &Self) -> Self {
        let mut product = self.clone();
        for (i, out) in product.limbs.chunks_mut(self.prime().len()).enumerate() {
            self.prime().dot(out, &self.limbs, &k.limbs, &[(i, 0)]);
        }
        product
    }

    /// The q-th power.
    pub fn frobenius(&self) -> Self {
        let formula = self.field.frobenius.get().expect("`Field::new` sets it");
        self.with(formula.apply(self.prime(), &self.limbs, [&[], &[]]))
    }

    /// The image under w ↦ −w, which inverts the elements of GT.
    pub fn conjugate(&self) -> Self {
        let mut image = -self;
        let block = self.field.tower.t_power.len();
        for (to, from) in image.limbs.chunks_mut(block).zip(self.limbs.chunks(block)).step_by(2) {
            to.copy_from_slice(from);
        }
        image
    }

    /// The inverse, or zero for zero: the product of the other conjugates, over the norm.
    pub fn invert(&self) -> Self {
        let mut others = self.field.one();
        let mut conjugate = self.clone();
        for _ in 1..self.field.degree {
            conjugate = conjugate.frobenius();
            others = others * &conjugate;
        }
        let prime = self.prime();
        let norm = &others * self;
        others.scale(&self.with(prime.invert(&norm.limbs[..prime.len()])))
    }

    /// The power by a big-endian exponent, in time that depends on that alone.
    pub fn pow_vartime(&self, exponent: &[u8]) -> Self {
        self.mul_vartime(exponent)
    }
}

/// The multiplicative group. `negated` is right only in GT.
impl Group for Element {
    fn identity(&self) -> Self {
        self.field.one()
    }

    fn plus(&self, other: &Self) -> Self {
        self * other
    }

    fn twice(&self) -> Self {
        self.square()
    }

    fn negated(&self) -> Self {
        self.conjugate()
    }

    fn is_identity(&self) -> Mask {
        self.equals(&self.identity())
    }

    fn assign_if(&mut self, other: &Self, mask: Mask) {
        self.limbs.iter_mut().zip(&other.limbs).for_each(|(a, b)| *a ^= (*a ^ b) & mask.0);
    }

    fn to_limbs(&self) -> Vec<u32> {
        self.limbs.clone()
    }

    fn with_limbs(&self, limbs: &[u32]) -> Self {
        self.with(limbs.to_vec())
    }
}

macro_rules! operators {
    ($($left:ty),*) => {$(
        impl<R: core::borrow::Borrow<Element>> Add<R> for $left {
            type Output = Element;
            fn add(self, other: R) -> Element {
                Element::from(self).combine(other.borrow(), Prime::add)
            }
        }

        impl<R: core::borrow::Borrow<Element>> Sub<R> for $left {
            type Output = Element;
            fn sub(self, other: R) -> Element {
                Element::from(self).combine(other.borrow(), Prime::sub)
            }
        }

        impl<R: core::borrow::Borrow<Element>> Mul<R> for $left {
            type Output = Element;
            fn mul(self, other: R) -> Element {
                match self.field.degree {
                    1 => self.scale(other.borrow()),
                    _ => self.mul_with(other.borrow(), &self.field.product),
                }
            }
        }

        impl Neg for $left {
            type Output = Element;
            fn neg(self) -> Element {
                self.field.place(&[], 0) - self
            }
        }
    )*};
}

operators!(Element, &Element);

impl From<&Element> for Element {
    fn from(element: &Element) -> Self {
        element.clone()
    }
}

//! The scalars for a key's H points, computed in blocks that different threads can hold.
//!
//! With w the witness, a = A·w, b = B·w and c = a∘b are the values of three polynomials on the n-th roots of unity ωⁱ.
//! Scalar i is the value of a·b − c at ζ·ωⁱ, where ζ² = ω. The key's points hold the division by xⁿ − 1.
//!
//! Block k of K has the rows i ≡ k (mod K), which are L = n/K. Its points ωⁱ are the roots of xᴸ − yₖ, with yₖ = ω^(kL).
//!
//! 1. [`accumulate_vartime`] and [`interpolate`] give a block each polynomial's remainder modulo xᴸ − yₖ.
//! 2. Coefficient t of that remainder is gₜ(yₖ), for a polynomial gₜ of degree below K that all blocks share. So the
//!    blocks' coefficients t, a *column*, determine gₜ. [`shift_columns`] replaces them by the values gₜ(ζᴸ·yₖ).
//! 3. The block now has the remainders modulo xᴸ − ζᴸ·yₖ, whose roots are its points ζ·ωⁱ. [`evaluate`] finishes there.
//!
//! Steps 1 and 3 need one block, and step 2 any columns of all the blocks. Together they cost what six whole transforms do.
//! A block is a list of 3L scalars: those of a, of b, and of c.

use core::array::from_fn;

use super::witness::{Value, bit_vartime};
use crate::Error;
use crate::backend::Modulus;
use crate::field::{Element, ListFr};
use crate::group::buffer::{buffer, room};
use crate::integer::Uint;
use crate::parameters::{Curve, ScalarField};
use crate::vector::domain::{Domain, root_of_unity};
use crate::vector::scalars::{butterflies, fft, mul, scale, sub};
use crate::vector::transform::{bit_reverse, transform};

/// One entry of a matrix, as a `.zkey` file holds it: the matrix (0 for A, 1 for B), the row and the variable in 32 bits
/// each, and then the coefficient times 2⁵¹². All are little-endian.
pub type Entry = [u8; 44];

/// Which block a list is.
#[derive(Clone, Copy)]
pub struct Block {
    /// k.
    pub index: usize,
    /// K, a power of two.
    pub count: usize,
}

fn small<C: Curve>(value: usize) -> ListFr<C> {
    ListFr::from_uint(&Uint::new(value as i128))
}

/// snarkjs takes its roots of unity from the powers of 5, on every curve.
fn root<C: Curve>(order: usize) -> Result<ListFr<C>, Error> {
    root_of_unity(order as u64, &small(5))
}

impl Block {
    /// The block's points ωⁱ, or ζ·ωⁱ if it is shifted.
    fn domain<C: Curve>(self, size: usize, is_shifted: bool) -> Result<Domain<C>, Error> {
        let zeta = root::<C>(2 * size * self.count)?;
        let power = |exponent: usize| zeta.pow_vartime(&Uint::new(exponent as i128));
        Ok(Domain {
            size,
            root: power(2 * self.count),
            shift: power(2 * self.index + usize::from(is_shifted)),
        })
    }
}

/// A block's a, b and c.
fn thirds<T>(block: &mut [T]) -> [&mut [T]; 3] {
    let mut parts = block.chunks_exact_mut(block.len() / 3);
    from_fn(|_| parts.next().expect("a block has three parts"))
}

/// Adds each entry's coefficient, times the value of its variable, to its row of a or b. `values` has one for each entry.
/// The entries are in range, and in this block of `block_count`.
pub fn accumulate_vartime<C: Curve>(
    block: &mut [ListFr<C>],
    block_count: usize,
    entries: &[Entry],
    values: &[Value],
) {
    let size = block.len() / 3;
    for (entry, value) in entries.iter().zip(values) {
        let bit = bit_vartime(value);
        if bit == Some(false) {
            continue;
        }
        let [matrix, row] = [0, 1].map(|word| u32::from_le_bytes(entry.as_chunks().0[word]) as usize);
        let sum = &mut block[matrix * size + (row >> block_count.ilog2())];
        let mut term = ListFr::from_uint(&Uint::from_le_bytes(&entry[12..]));
        if bit.is_none() {
            term = term.mul(&ListFr::from_uint(&Uint::from_le_bytes(value)));
        }
        *sum = sum.plus(&term);
    }
}

/// Computes c from a and b, and replaces the values of all three by their remainders' coefficients, divided by K.
pub fn interpolate<C: Curve>(block: &mut [ListFr<C>], place: Block) -> Result<(), Error> {
    let [a, b, c] = thirds(block);
    c.copy_from_slice(a);
    mul(c, b);

    // The inverse transform ends with a scaling, which takes the entries' factor out too. c has it twice.
    let (inverse, factor, ratio) = &place.domain(a.len(), false)?.inverse();
    let unstored =
        &ListFr::from_uint(&const { ScalarField::<C>::MODULAR.inverse_power_of_two(256) }).square();
    let once = &factor.mul(&small(place.count).invert()).mul(unstored);
    for (values, factor) in [(a, once), (b, once), (c, &once.mul(unstored))] {
        fft(values, inverse)?;
        scale(values, factor, ratio);
    }
    Ok(())
}

/// Takes the same columns of each block, one block after another. Replaces each column's values gₜ(yₖ)/K by gₜ(ζᴸ·yₖ).
pub fn shift_columns<C: Curve>(columns: &mut [ListFr<C>], block_count: usize) -> Result<(), Error> {
    let width = columns.len() / block_count;
    let row_length = width.div_ceil(ListFr::<C>::LANES);
    let mut work = buffer(block_count * row_length, Element::ZERO)?;
    let mut rows = room(block_count)?;
    for (row, items) in work.chunks_mut(row_length).zip(columns.chunks(width)) {
        row.iter_mut()
            .zip(items.chunks(ListFr::<C>::LANES))
            .for_each(|(to, from)| *to = ListFr::gather(from));
        rows.push(row);
    }

    // Each item of these two transforms is a whole row, so all the columns share their twiddles.
    let shift = root::<C>(2 * block_count)?;
    let root = shift.square();
    for (root, shift) in [(root.invert(), ListFr::one()), (root, shift)] {
        transform(&mut rows, &root.in_every_lane(), &shift.in_every_lane(), &|low, high, twiddle| {
            low.iter_mut().zip(high).for_each(|(low, high)| butterflies(low, high, twiddle));
        });
        bit_reverse(&mut rows);
    }

    for (row, items) in rows.iter().zip(columns.chunks_mut(width)) {
        row.iter().zip(items.chunks_mut(ListFr::<C>::LANES)).for_each(|(from, to)| ListFr::scatter(from, to));
    }
    Ok(())
}

/// Writes the scalar for each row of a block whose columns have been shifted. The block is used up.
pub fn evaluate<C: Curve>(block: &mut [ListFr<C>], place: Block, scalars: &mut [Value]) -> Result<(), Error> {
    let domain = &place.domain(block.len() / 3, true)?;
    block.chunks_exact_mut(domain.size).try_for_each(|coefficients| fft(coefficients, domain))?;
    let [a, b, c] = thirds(block);
    mul(a, b);
    sub(a, c);
    a.iter().zip(scalars).for_each(|(value, bytes)| value.to_uint().write_le_bytes(bytes));
    Ok(())
}

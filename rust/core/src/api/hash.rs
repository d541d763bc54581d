//! From bytes to field elements: RFC 9380, section 5.

use core::marker::PhantomData;

use digest::common::BlockSizeUser;
use digest::{Digest, ExtendableOutput};

use crate::Error;
use crate::field::{Element, Prime};

/// Each residue is drawn from 128 bits more than its modulus has, which makes its bias negligible.
const SPARE_BYTES: usize = 16;

const OVERSIZE: &[u8] = b"H2C-OVERSIZE-DST-";

mod sealed {
    pub trait Expand {
        /// Fills `out`, which is at most 256 bytes long.
        fn expand(message: &[u8], dst: &[u8], out: &mut [u8]);
    }
}

/// A hash function for hashing to a group or a scalar: any [`Digest`] with a block size, such as
/// `sha2::Sha256` or `sha3::Keccak256`, or an [`Xof`].
pub trait HashFunction: sealed::Expand {}

impl<H: sealed::Expand> HashFunction for H {}

/// Marks a function of extendable output, such as `Xof<Shake128>`.
#[derive(Debug)]
pub struct Xof<H>(PhantomData<H>);

/// `expand_message_xmd`.
impl<H: Digest + BlockSizeUser> sealed::Expand for H {
    fn expand(message: &[u8], dst: &[u8], out: &mut [u8]) {
        let digest = |parts: &[&[u8]]| parts.iter().fold(H::new(), H::chain_update).finalize();
        let dst = if dst.len() > 255 { &digest(&[OVERSIZE, dst])[..] } else { dst };
        let zeros = digest::common::Block::<H>::default();
        let dst_len = [dst.len() as u8];
        let first = digest(&[&zeros, message, &(out.len() as u16).to_be_bytes(), &[0], dst, &dst_len]);
        let mut block = digest::Output::<H>::default();
        for (index, chunk) in out.chunks_mut(first.len()).enumerate() {
            block.iter_mut().zip(&first).for_each(|(byte, first)| *byte ^= first);
            block = digest(&[&block, &[index as u8 + 1], dst, &dst_len]);
            chunk.copy_from_slice(&block[..chunk.len()]);
        }
    }
}

/// `expand_message_xof`.
impl<H: ExtendableOutput + Default> sealed::Expand for Xof<H> {
    fn expand(message: &[u8], dst: &[u8], out: &mut [u8]) {
        let absorb = |parts: &[&[u8]]| parts.iter().fold(H::default(), H::chain);
        let short = &mut [0; 2 * SPARE_BYTES];
        let dst = if dst.len() > 255 {
            absorb(&[OVERSIZE, dst]).finalize_xof_into(short);
            short
        } else {
            dst
        };
        absorb(&[message, &(out.len() as u16).to_be_bytes(), dst, &[dst.len() as u8]]).finalize_xof_into(out);
    }
}

/// RFC 9380's `hash_to_field`, for `count <= 4` residues. The rest of the array is zero.
pub(super) fn hash_to_field<H: HashFunction, M: Prime>(
    message: &[u8],
    dst: &[u8],
    count: usize,
) -> Result<[Element<M>; 4], Error> {
    if dst.is_empty() {
        return Err(Error::EmptyTag);
    }
    let width = M::BITS.div_ceil(8) + SPARE_BYTES;
    let mut residues = [Element::ZERO; 4];
    let uniform = &mut [0; 256][..count * width];
    H::expand(message, dst, uniform);
    for (residue, bytes) in residues.iter_mut().zip(uniform.chunks(width)) {
        *residue = Element::from_be_bytes_reduced(bytes);
    }
    Ok(residues)
}

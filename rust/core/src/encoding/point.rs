//! Points of G1 and G2 as bytes, singly and in lists.

use core::slice::from_mut;

use subtle::{Choice, ConditionallySelectable, ConstantTimeEq};

use super::layout::PointLayout;
use super::{Halves, MAX_BYTES, PointFormat, is_zero};
use crate::Error;
use crate::field::{BLOCK, Element};
use crate::group::buffer::buffer;
use crate::group::combination::{RANDOM_BYTES, combine_vartime};
use crate::group::membership::refuse_outsider_vartime;
use crate::group::{Affine, Coordinates, Point};

/// The longest encoding of a point.
const MAX_POINT_BYTES: usize = 256;

/// Why a list was refused: the position of its first bad item, and what is wrong with that.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ItemError {
    /// The item's position.
    pub index: usize,
    /// What is wrong with it.
    pub error: Error,
}

impl ItemError {
    pub(crate) const fn new(index: usize, error: Error) -> Self {
        Self { index, error }
    }
}

impl core::fmt::Display for ItemError {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        write!(f, "item {}: {}", self.index, self.error)
    }
}

impl core::error::Error for ItemError {}

/// What is left to do for a point other than the identity, once its bytes are read.
#[derive(Clone, Copy)]
struct Unfinished {
    layout: PointLayout,
    /// Whether y has yet to be found.
    is_compressed: bool,
    flag: u8,
}

impl Unfinished {
    fn fits<F: Coordinates>(&self, y: &Element<F>) -> Choice {
        self.layout.flag::<F::Curve>(&F::coordinates(y)).ct_eq(&self.flag)
    }
}

impl<F: Coordinates> Affine<F> {
    /// Writes a member of the group to the start of `out`, and returns the length.
    #[inline(never)]
    pub fn encode(
        &self,
        format: PointFormat,
        compressed: bool,
        out: &mut [u8; MAX_BYTES],
    ) -> Result<usize, Error> {
        let layout = PointLayout::new::<F::Curve>(format, compressed, F::DEGREE).ok_or(Error::Unsupported)?;
        let is_identity = self.y.is_zero();
        let y = &F::coordinates(&self.y);
        out.fill(0);
        layout.element.write(&F::coordinates(&self.x), F::DEGREE, layout.coordinate(out, 0));
        if !compressed {
            layout.element.write(y, F::DEGREE, layout.coordinate(out, 1));
        }
        out[layout.flag_at % MAX_BYTES] |=
            u8::conditional_select(&layout.flag::<F::Curve>(y), &layout.flags[0], is_identity);
        let is_short = is_identity & Choice::from(u8::from(layout.short_identity));
        Ok(u32::conditional_select(&(layout.len as u32), &1, is_short) as usize)
    }

    /// Becomes the coordinates that the bytes hold, with no check but their range. Returns `None` for the identity.
    #[inline(never)]
    fn read(
        &mut self,
        bytes: &[u8],
        format: PointFormat,
        halves: Halves,
    ) -> Result<Option<Unfinished>, Error> {
        *self = Self::ZERO;
        let layout = |compressed| PointLayout::new::<F::Curve>(format, compressed, F::DEGREE);
        let (layout, is_compressed) = match (layout(true), layout(false)) {
            (Some(layout), _) if layout.len == bytes.len() => (layout, true),
            (_, Some(layout)) if layout.len == bytes.len() => (layout, false),
            (_, Some(layout)) if layout.short_identity && bytes == [0] => return Ok(None),
            (None, None) => return Err(Error::Unsupported),
            _ => return Err(Error::Length),
        };
        let body = &mut [0; MAX_POINT_BYTES][..bytes.len()];
        body.copy_from_slice(bytes);
        let flag = body[layout.flag_at] & layout.mask;
        body[layout.flag_at] ^= flag;
        let [identity, lesser, greater] = layout.flags.map(|valid| flag.ct_eq(&valid));
        if (identity & Choice::from(u8::from(is_zero(body) & !layout.short_identity))).into() {
            return Ok(None);
        }
        if (!lesser & !greater).into() {
            return Err(Error::Encoding);
        }
        let element = layout.element.with(halves);
        self.x = element.read(layout.coordinate(body, 0))?;
        if !is_compressed {
            self.y = element.read(layout.coordinate(body, 1))?;
        }
        Ok(Some(Unfinished { layout, is_compressed, flag }))
    }

    /// Reads up to [`BLOCK`] points of the curve, which take their square roots together.
    #[inline(never)]
    fn read_block(
        encodings: &mut dyn Iterator<Item = &[u8]>,
        format: PointFormat,
        halves: Halves,
        points: &mut [Self],
    ) -> Result<(), ItemError> {
        let mut states = [Ok(None); BLOCK];
        let mut roots = [Element::ZERO; BLOCK];
        let mut root_count = 0;
        for ((state, point), bytes) in states.iter_mut().zip(points.iter_mut()).zip(encodings) {
            *state = point.read(bytes, format, halves);
            match state {
                Ok(Some(Unfinished { is_compressed: true, .. })) => {
                    roots[root_count] = Self::y_squared(&point.x);
                    root_count += 1;
                }
                Ok(_) => {}
                Err(_) => break,
            }
        }
        Element::sqrts(&mut roots[..root_count]);

        let mut roots = roots.iter();
        for (index, (state, point)) in states.iter().zip(points).enumerate() {
            let refuse = |error| ItemError::new(index, error);
            let Some(unfinished) = &state.map_err(refuse)? else { continue };
            if unfinished.is_compressed {
                point.y = *roots.next().unwrap_or(&Element::ZERO);
                point.y.negate_if(!unfinished.fits(&point.y));
            }
            if !bool::from(point.is_on_curve()) {
                return Err(refuse(Error::NotOnCurve));
            }
            if !unfinished.is_compressed && !bool::from(unfinished.fits(&point.y)) {
                // A point outside the group is refused as such, whatever its flag says.
                return Err(refuse(Point::from_affine_vartime(point).err().unwrap_or(Error::Encoding)));
            }
        }
        Ok(())
    }

    /// Reads one member of the group for each of `points`, compressed or not. There must be as many encodings.
    ///
    /// `halves` says how to take each Fp2 coordinate. `random` is for the subgroup test of a long list, and may be empty:
    /// see [`crate::group::membership`].
    #[inline(never)]
    pub fn decode_all_vartime(
        encodings: &mut dyn Iterator<Item = &[u8]>,
        format: PointFormat,
        halves: Halves,
        random: &[u8],
        points: &mut [Self],
    ) -> Result<(), ItemError> {
        Self::read_all_vartime(encodings, format, halves, random, points)?;
        refuse_outsider_vartime(points, random)
    }

    /// Reads one point of the curve for each of `points`. It tests no subgroup, unless it refuses: the first bad item may
    /// be an outsider that comes before the first unreadable one.
    #[inline(never)]
    fn read_all_vartime(
        encodings: &mut dyn Iterator<Item = &[u8]>,
        format: PointFormat,
        halves: Halves,
        random: &[u8],
        points: &mut [Self],
    ) -> Result<(), ItemError> {
        let unreadable = points.chunks_mut(BLOCK).enumerate().find_map(|(block, points)| {
            let ItemError { index, error } = Self::read_block(encodings, format, halves, points).err()?;
            Some(ItemError::new(block * BLOCK + index, error))
        });
        let Some(refusal) = unreadable else { return Ok(()) };
        refuse_outsider_vartime(&points[..refusal.index], random).and(Err(refusal))
    }
}

impl<F: Coordinates> Point<F> {
    /// The length of an encoding, or `None` if the format has no such form on this curve. One encoding is
    /// shorter: Go's uncompressed identity of G2 is a single byte.
    pub fn encoded_len(format: PointFormat, compressed: bool) -> Option<usize> {
        PointLayout::new::<F::Curve>(format, compressed, F::DEGREE).map(|layout| layout.len)
    }

    /// Writes the point to the start of `out`, and returns the length.
    pub fn encode(
        &self,
        format: PointFormat,
        compressed: bool,
        out: &mut [u8; MAX_BYTES],
    ) -> Result<usize, Error> {
        self.to_affine().encode(format, compressed, out)
    }

    /// [`Affine::decode_all_vartime`], for projective points.
    #[inline(never)]
    pub fn decode_all_vartime(
        encodings: &mut dyn Iterator<Item = &[u8]>,
        format: PointFormat,
        halves: Halves,
        random: &[u8],
        points: &mut [Self],
    ) -> Result<(), ItemError> {
        let mut affine = buffer(points.len(), Affine::ZERO).map_err(|error| ItemError::new(0, error))?;
        Affine::decode_all_vartime(encodings, format, halves, random, &mut affine)?;
        points.iter_mut().zip(&affine).for_each(|(point, affine)| *point = Self::from_valid(affine));
        Ok(())
    }

    /// Reads one member of the group for each item of `random`, and returns only their [`combine_vartime`]. There must be
    /// as many encodings.
    #[inline(never)]
    pub fn decode_combination_vartime(
        encodings: &mut dyn Iterator<Item = &[u8]>,
        format: PointFormat,
        random: &[[u8; RANDOM_BYTES]],
    ) -> Result<Self, ItemError> {
        let mut points = buffer(random.len(), Affine::ZERO).map_err(|error| ItemError::new(0, error))?;
        Affine::read_all_vartime(encodings, format, Halves::InOrder, random.as_flattened(), &mut points)?;
        combine_vartime(&points, random)
    }

    /// Reads a point, telling compressed from uncompressed by length.
    pub fn decode_vartime(bytes: &[u8], format: PointFormat) -> Result<Self, Error> {
        let mut affine = Affine::ZERO;
        let encodings = &mut core::iter::once(bytes);
        Affine::decode_all_vartime(encodings, format, Halves::InOrder, &[], from_mut(&mut affine))
            .map_err(|refusal| refusal.error)?;
        Ok(Self::from_valid(&affine))
    }
}

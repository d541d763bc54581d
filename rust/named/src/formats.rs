//! What each public format, and each of the core's errors, is on the other side of the boundary.

use optate::Error;
use optate::encoding::{GtFormat, Halves, ItemError, MAX_BYTES, PointFormat};
use optate::group::{Coordinates, Group, Gt, Point, membership};
use optate::parameters::Curve;
use optate_calls::numbers::{Format, Reason};
use optate_calls::{Refusal, Status};

/// The core's format for points, if a format has one.
#[inline(never)]
pub fn point_format(format: Format) -> Option<PointFormat> {
    match format {
        Format::Zcash => Some(PointFormat::Zcash),
        Format::Gnark => Some(PointFormat::Gnark),
        Format::Arkworks => Some(PointFormat::Arkworks),
        Format::Mcl => Some(PointFormat::Mcl),
        Format::Evm => Some(PointFormat::Evm),
        Format::Go => Some(PointFormat::Go),
        Format::Tower | Format::Blst | Format::Pbc => None,
    }
}

/// The core's layout of GT, if a format has one.
pub fn gt_format(format: Format) -> Option<GtFormat> {
    match format {
        Format::Tower => Some(GtFormat::Tower),
        Format::Gnark | Format::Go => Some(GtFormat::Reversed),
        Format::Arkworks | Format::Mcl => Some(GtFormat::LittleEndian),
        Format::Blst => Some(GtFormat::Blst),
        Format::Zcash | Format::Evm | Format::Pbc => None,
    }
}

/// The reason that TypeScript is given for one of the core's errors.
#[inline(never)]
pub(crate) fn reason(error: Error) -> Reason {
    match error {
        Error::Length => Reason::Length,
        Error::Encoding => Reason::Encoding,
        Error::Range => Reason::Range,
        Error::NotOnCurve => Reason::NotOnCurve,
        Error::NotInSubgroup => Reason::NotInSubgroup,
        Error::Unsupported => Reason::Unsupported,
        Error::OutOfMemory => Reason::Limit,
        _ => panic!("TypeScript has checked the arguments that cause any other error"),
    }
}

/// What TypeScript is told of a result that blames no item.
pub(crate) fn status(result: Result<(), Error>) -> Status {
    Ok(result.map_err(reason)?)
}

/// The refusal that TypeScript is given for a list with a bad item.
pub(crate) fn refusal(ItemError { index, error, .. }: ItemError) -> Refusal {
    Refusal { reason: reason(error), index }
}

/// The byte strings of a list.
pub type Encodings<'a, 'b> = &'a mut dyn Iterator<Item = &'b [u8]>;

/// A group whose elements have encodings. `None` means that the format has no such form.
pub trait Codec: Group {
    /// The bytes in an encoding.
    fn length(format: Format, compressed: bool) -> Option<usize>;
    /// Writes the element to the start of `out`, and returns the length.
    fn write(&self, format: Format, compressed: bool, out: &mut [u8; MAX_BYTES]) -> Option<usize>;
    /// How many random bytes `read_vartime` can use for this many elements.
    fn random_bytes(count: usize) -> usize;
    /// Reads and checks one element for each encoding.
    fn read_vartime(
        encodings: Encodings,
        format: Format,
        halves: Halves,
        random: &[u8],
        elements: &mut [Self],
    ) -> Status;
}

impl<F: Coordinates> Codec for Point<F> {
    fn length(format: Format, compressed: bool) -> Option<usize> {
        Self::encoded_len(point_format(format)?, compressed)
    }

    fn write(&self, format: Format, compressed: bool, out: &mut [u8; MAX_BYTES]) -> Option<usize> {
        self.encode(point_format(format)?, compressed, out).ok()
    }

    fn random_bytes(count: usize) -> usize {
        membership::random_bytes::<F>(count)
    }

    fn read_vartime(
        encodings: Encodings,
        format: Format,
        halves: Halves,
        random: &[u8],
        points: &mut [Self],
    ) -> Status {
        let format = point_format(format).ok_or(Reason::Unsupported)?;
        Self::decode_all_vartime(encodings, format, halves, random, points).map_err(refusal)
    }
}

impl<C: Curve> Codec for Gt<C> {
    fn length(format: Format, compressed: bool) -> Option<usize> {
        gt_format(format).map(|_| Self::encoded_len(compressed))
    }

    fn write(&self, format: Format, compressed: bool, out: &mut [u8; MAX_BYTES]) -> Option<usize> {
        Some(self.encode(gt_format(format)?, compressed, out))
    }

    fn random_bytes(_: usize) -> usize {
        0
    }

    fn read_vartime(
        encodings: Encodings,
        format: Format,
        halves: Halves,
        _: &[u8],
        elements: &mut [Self],
    ) -> Status {
        let format = gt_format(format).ok_or(Reason::Unsupported)?;
        for (index, (element, bytes)) in elements.iter_mut().zip(encodings).enumerate() {
            *element = Self::decode_with_vartime(bytes, format, halves)
                .map_err(|error| Refusal { reason: reason(error), index })?;
        }
        Ok(())
    }
}

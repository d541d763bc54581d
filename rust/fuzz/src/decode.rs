//! Decoding of valid and nearly valid bytes.

use optate::Error;

use crate::choices::{Choices, power_of_two};
use crate::layout::Layout;
use crate::subject::Subject;
use crate::tally;

fn damage(choices: &mut Choices, subject: &Subject, layout: &Layout, bytes: &mut Vec<u8>) {
    let (p, len) = (&subject.p, bytes.len());
    let slot = choices.below((len / layout.width).max(1));
    match choices.below(9) {
        0 => layout.change(bytes, slot, |_| choices.integer(p, p.bits() as usize)),
        1 => layout.change(bytes, slot, |_| choices.integer(p, 8 * layout.width)),
        2 => layout.change(bytes, slot, |c| c + p),
        3 => layout.change(bytes, slot, |c| p - c % p),
        // Every format has its flags at one end.
        4 if len > 0 => bytes[*choices.pick(&[0, len - 1])] ^= choices.pick(&[0x80, 0x40, 0x20, 0xc0, 1, 2]),
        5 if len > 0 => bytes[choices.below(len)] ^= 1 << choices.below(8),
        6 => bytes.rotate_left(layout.width.min(len)),
        // Above p are the flags, or padding.
        7 => {
            let bit = 8 * layout.width - 1 - choices.below((8 * layout.width - p.bits() as usize).max(1));
            layout.change(bytes, slot, |c| c | power_of_two(bit));
        }
        _ => bytes.resize(*choices.pick(&[len / 2, 2 * len, len + 1, len.saturating_sub(1), 1, 0]), 0),
    }
}

/// A member's bytes decode to it. Whatever is accepted has order r and encodes to the same bytes. The back ends
/// give the same element or error, and blst accepts the same bytes.
pub fn decode(data: &[u8]) {
    let choices = &mut Choices(data);
    let subject = Subject::choose(choices);
    let (format, compressed) = (*choices.pick(&subject.formats), choices.flag());
    let (is_candidate, changes) = (choices.below(3) == 1, *choices.pick(&[0, 1, 1, 1, 1, 2, 3]));
    let member = subject.reference.member(&subject.scalar(choices));
    let encode = |compressed| subject.reference.encode(&member, format, compressed);
    let valid = encode(compressed).or_else(|| encode(false)).expect("every format has an uncompressed form");

    let mut bytes = valid.clone();
    if is_candidate {
        subject.write_candidate(choices, format, &mut bytes);
    }
    for _ in 0..changes {
        damage(choices, subject, &Layout::new(format, &subject.p), &mut bytes);
    }

    let case = || format!("{} {format:?} {bytes:02x?}", subject.name);
    let results: Vec<_> =
        subject.backends.iter().map(|(_, backend)| backend.decode(&bytes, format)).collect();
    let result = &results[0];
    assert!(results.iter().all(|other| other == result), "the back ends differ on {}", case());
    assert!(bytes != valid || *result == Ok(member), "misread a member: {}", case());
    match subject.peer.map(|peer| peer.decode(&bytes, format)) {
        None | Some(Err(Error::Unsupported)) => {}
        Some(theirs) => assert_eq!(result.as_ref().ok(), theirs.as_ref().ok(), "blst differs on {}", case()),
    }
    tally::count(
        &subject.name,
        result.as_ref().map_or_else(|error| format!("{error:?}"), |_| "accepted".into()),
    );
}

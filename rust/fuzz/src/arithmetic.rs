//! Multiples and sums of multiples, of elements that are equal, opposite or related by the endomorphism.

use num_bigint::BigUint;

use crate::choices::Choices;
use crate::library::Term;
use crate::subject::Subject;
use crate::tally;

/// Members, each new or a simple multiple of the one before.
fn elements(choices: &mut Choices, subject: &Subject, count: usize) -> Vec<Vec<u8>> {
    let Subject { r, lambda, reference, formats, .. } = subject;
    let mut logarithm = BigUint::from(1u8);
    let next = |_| {
        logarithm = match choices.below(4) {
            0 => &logarithm * lambda % r,
            1 => &logarithm * choices.below(4) % r,
            _ => subject.scalar(choices),
        };
        let member = reference.member(&logarithm);
        if !choices.flag() {
            return member;
        }
        let mut candidate = member.clone();
        subject.write_candidate(choices, formats[0], &mut candidate);
        subject.backends[0].1.decode(&candidate, formats[0]).unwrap_or(member)
    };
    (0..count).map(next).collect()
}

/// Each term is new, or keeps some of the one before, so that buckets get equal and opposite points.
fn terms(choices: &mut Choices, subject: &Subject, elements: usize, count: usize) -> Vec<Term> {
    let mut term = Term { index: 0, is_negated: choices.flag(), scalar: subject.scalar(choices) };
    let next = |_| {
        let current = term.clone();
        let changes = choices.byte();
        term.is_negated ^= changes & 1 != 0;
        term.index = (term.index + usize::from(changes >> 1 & 3)) % elements;
        if changes & 8 != 0 {
            term.scalar = subject.scalar(choices);
        }
        current
    };
    (0..count).map(next).collect()
}

/// `mul`, `mul_vartime`, a table and the methods for lists give what doubling and adding give, on each back end and in blst.
pub fn arithmetic(data: &[u8]) {
    let choices = &mut Choices(data);
    let subject = Subject::choose(choices);
    let count = match choices.below(8) {
        _ if subject.name.ends_with("GT") => 1,
        0..4 => 1,
        4..7 => choices.below(24),
        _ => choices.below(160),
    };
    let distinct = 1 + choices.below(count.clamp(1, 4));
    let elements = elements(choices, subject, distinct);
    let terms = terms(choices, subject, distinct, count);

    let (r, mut totals) = (&subject.r, vec![BigUint::ZERO; distinct]);
    for Term { index, is_negated, scalar } in &terms {
        totals[*index] = (&totals[*index] + if *is_negated { r - scalar % r } else { scalar.clone() }) % r;
    }
    let expected = subject.reference.plain_sum(&elements, &totals);
    for (name, library) in subject.backends.iter().copied().chain(subject.peer.map(|peer| ("blst", peer))) {
        for (method, sum) in library.sums(&elements, &terms) {
            assert!(
                sum == expected,
                "{} {method} is wrong on {name}: {terms:x?} of {elements:02x?}",
                subject.name
            );
        }
    }
    tally::count(&subject.name, format!("up to {:3} terms", count.next_power_of_two()));
}

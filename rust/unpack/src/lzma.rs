//! A decoder for LZMA streams with the usual settings: lc = 3, lp = 0 and pb = 2. It follows the specification in Igor
//! Pavlov's LZMA SDK.
//!
//! A stream is a series of literal bytes and of copies from earlier output. Each of its bits is range coded, with a
//! probability that adapts to the bits that came in the same context.

/// The chance that a bit is 0, in 2048ths, less one half. So a model starts as zeros, which take no room in the binary.
type Chance = i16;

const UNKNOWN: Chance = 0;

struct RangeDecoder<'a> {
    input: core::slice::Iter<'a, u8>,
    range: u32,
    code: u32,
}

impl<'a> RangeDecoder<'a> {
    fn new(stream: &'a [u8]) -> Option<Self> {
        let ([_, code @ ..], rest) = stream.split_first_chunk::<5>()?;
        Some(Self { input: rest.iter(), range: u32::MAX, code: u32::from_be_bytes(*code) })
    }

    #[inline(always)]
    fn refill(&mut self) {
        if self.range < 1 << 24 {
            self.range <<= 8;
            self.code = self.code << 8 | self.input.next().map_or(0, |&byte| byte.into());
        }
    }

    #[inline(always)]
    fn inlined_bit(&mut self, chance: &mut Chance) -> bool {
        let of_zero = *chance + 1024;
        let bound = (self.range >> 11) * of_zero as u32;
        let is_one = self.code >= bound;
        self.code -= if is_one { bound } else { 0 };
        self.range = if is_one { self.range - bound } else { bound };
        *chance += if is_one { -(of_zero >> 5) } else { (2048 - of_zero) >> 5 };
        self.refill();
        is_one
    }

    #[inline(never)]
    fn bit(&mut self, chance: &mut Chance) -> bool {
        self.inlined_bit(chance)
    }

    /// Walks from a node of a binary tree down `depth` levels from its root, which is node 1. Returns the leaf's number.
    #[inline(never)]
    fn walk(&mut self, tree: &mut [Chance], mut node: usize, depth: usize) -> usize {
        while node >> depth == 0
            && let Some(chance) = tree.get_mut(node)
        {
            node = 2 * node + usize::from(self.inlined_bit(chance));
        }
        node - (1 << depth)
    }

    /// A number of `bits` bits, the highest first.
    fn number(&mut self, tree: &mut [Chance], bits: usize) -> usize {
        self.walk(tree, 1, bits)
    }

    /// A number of `bits` bits, the lowest first.
    fn reversed_number(&mut self, tree: &mut [Chance], bits: usize) -> usize {
        let reversed = self.number(tree, bits);
        (0..bits).fold(0, |number, bit| 2 * number + (reversed >> bit & 1))
    }

    /// A number whose bits each have an even chance.
    fn plain_number(&mut self, bits: usize) -> usize {
        (0..bits).fold(0, |number, _| {
            self.range >>= 1;
            let is_one = self.code >= self.range;
            self.code -= if is_one { self.range } else { 0 };
            self.refill();
            2 * number + usize::from(is_one)
        })
    }
}

/// The model of a byte. Straight after a copy, its bits have trees of their own for as long as they agree with the byte
/// that the copy would have given next.
struct Literals {
    plain: [Chance; 256],
    agreeing: [[Chance; 256]; 2],
}

impl Literals {
    const NEW: Self = Self { plain: [UNKNOWN; _], agreeing: [[UNKNOWN; _]; _] };

    fn read(&mut self, decoder: &mut RangeDecoder, expected: Option<u8>) -> u8 {
        let mut node = 1;
        if let Some(byte) = expected {
            for expected_bit in (0..8).rev().map(|place| usize::from(byte >> place & 1)) {
                node = 2 * node + usize::from(decoder.bit(&mut self.agreeing[expected_bit][node % 256]));
                if node & 1 != expected_bit {
                    break;
                }
            }
        }
        decoder.walk(&mut self.plain, node, 8) as u8
    }
}

/// The model of a copy's length. `phase` is the position in the output, modulo 4.
struct Lengths {
    is_past: [Chance; 2],
    short: [[Chance; 8]; 4],
    medium: [[Chance; 8]; 4],
    long: [Chance; 256],
}

impl Lengths {
    const NEW: Self = Self {
        is_past: [UNKNOWN; _],
        short: [[UNKNOWN; _]; _],
        medium: [[UNKNOWN; _]; _],
        long: [UNKNOWN; _],
    };

    fn read(&mut self, decoder: &mut RangeDecoder, phase: usize) -> usize {
        if !decoder.bit(&mut self.is_past[0]) {
            2 + decoder.number(&mut self.short[phase % 4], 3)
        } else if !decoder.bit(&mut self.is_past[1]) {
            10 + decoder.number(&mut self.medium[phase % 4], 3)
        } else {
            18 + decoder.number(&mut self.long, 8)
        }
    }
}

/// The model of a copy's distance, less 1. A slot gives its bit length and its two highest bits.
struct Distances {
    slots: [[Chance; 64]; 4],
    /// The other bits, in slots below 14.
    near: [[Chance; 32]; 14],
    /// The lowest four bits, in the other slots.
    far: [Chance; 16],
}

impl Distances {
    const NEW: Self = Self { slots: [[UNKNOWN; _]; _], near: [[UNKNOWN; _]; _], far: [UNKNOWN; _] };

    fn read(&mut self, decoder: &mut RangeDecoder, length: usize) -> usize {
        let slot = decoder.number(&mut self.slots[(length - 2).min(3)], 6);
        if slot < 4 {
            return slot;
        }
        let bits = slot / 2 - 1;
        let rest = match self.near.get_mut(slot) {
            Some(tree) => decoder.reversed_number(tree, bits),
            None => 16 * decoder.plain_number(bits - 4) + decoder.reversed_number(&mut self.far, 4),
        };
        (2 + slot % 2) << bits | rest
    }
}

/// The model of what comes next, in one state. A repeat is a copy from one of the last four distances.
struct Choices {
    is_copy: [Chance; 4],
    is_repeat: Chance,
    is_older: [Chance; 3],
    is_past_one_byte: [Chance; 4],
}

impl Choices {
    const NEW: Self = Self {
        is_copy: [UNKNOWN; _],
        is_repeat: UNKNOWN,
        is_older: [UNKNOWN; _],
        is_past_one_byte: [UNKNOWN; _],
    };
}

/// A state sums up the kinds of the last few steps. From this one on, the last was a copy.
const AFTER_COPY: usize = 7;

/// The state that follows each, after a literal.
const AFTER_LITERAL: [u8; 12] = [0, 0, 0, 0, 1, 2, 3, 4, 5, 6, 4, 5];

/// All that the decoder has learnt.
struct Model {
    state: usize,
    /// The last four distances, each less 1, the latest first.
    recent: [usize; 4],
    choices: [Choices; 12],
    /// By the highest three bits of the byte before.
    literals: [Literals; 8],
    lengths: Lengths,
    repeat_lengths: Lengths,
    distances: Distances,
}

impl Model {
    const NEW: Self = Self {
        state: 0,
        recent: [0; _],
        choices: [Choices::NEW; _],
        literals: [Literals::NEW; _],
        lengths: Lengths::NEW,
        repeat_lengths: Lengths::NEW,
        distances: Distances::NEW,
    };

    /// Reads a copy, makes its distance the latest, and returns its length.
    fn read_copy(&mut self, decoder: &mut RangeDecoder, phase: usize) -> Option<usize> {
        let choices = self.choices.get_mut(self.state)?;
        let age;
        let (length, next_states) = if decoder.bit(&mut choices.is_repeat) {
            age =
                choices.is_older.iter_mut().map(|chance| decoder.bit(chance)).take_while(|&bit| bit).count();
            if age == 0 && !decoder.bit(&mut choices.is_past_one_byte[phase % 4]) {
                (1, [9, 11])
            } else {
                (self.repeat_lengths.read(decoder, phase), [8, 11])
            }
        } else {
            let length = self.lengths.read(decoder, phase);
            age = 3;
            self.recent[age] = self.distances.read(decoder, length);
            (length, [7, 10])
        };
        (0..age.min(3)).rev().for_each(|newer| self.recent.swap(newer, newer + 1));
        self.state = next_states[usize::from(self.state >= AFTER_COPY)];
        Some(length)
    }

    /// Writes one literal or copy at `at`, and returns where that ends. An engine optimises a function only between its
    /// calls, so this one must stay apart from the loop.
    #[inline(never)]
    fn step(&mut self, decoder: &mut RangeDecoder, out: &mut [u8], at: usize) -> Option<usize> {
        let back =
            |out: &[u8], from: usize, distance: usize| out.get(from.wrapping_sub(distance + 1)).copied();
        if decoder.bit(&mut self.choices.get_mut(self.state)?.is_copy[at % 4]) {
            let end = out.len().min(at + self.read_copy(decoder, at % 4)?);
            for to in at..end {
                *out.get_mut(to)? = back(out, to, self.recent[0])?;
            }
            return Some(end);
        }
        let expected = back(out, at, self.recent[0]).filter(|_| self.state >= AFTER_COPY);
        let previous = back(out, at, 0).unwrap_or(0);
        *out.get_mut(at)? = self.literals[usize::from(previous >> 5)].read(decoder, expected);
        self.state = (*AFTER_LITERAL.get(self.state)?).into();
        Some(at + 1)
    }
}

/// Fills `out` from the start of a stream that has no header.
pub fn decode(stream: &[u8], out: &mut [u8]) -> Option<()> {
    let decoder = &mut RangeDecoder::new(stream)?;
    let mut model = Model::NEW;
    let mut at = 0;
    while at < out.len() {
        at = model.step(decoder, out, at)?;
    }
    Some(())
}

//! Which thread holds which key of a tile, and in which register.

use std::ops::Range;

/// Shared memory has 2^5 banks, and a thread waits for any other that uses the same one.
const BANK_BITS: u32 = 5;

/// Where place `place` of a tile lies in shared memory. A gap after every 32 words lets places that
/// are 32 apart use different banks. The slot of `a | b` is the sum of their slots, so a register's
/// share of an address is a constant.
pub const fn slot(place: u32) -> u32 {
    place + (place >> BANK_BITS)
}

/// [`slot`], for kernels.
pub fn slot_of(place: &str) -> String {
    format!("{place} + ({place} >> {BANK_BITS}u)")
}

/// Assigns each bit of a place in a tile to the number of a register or to the number of a thread.
/// Keys can meet without leaving their thread if their places differ only in register bits.
///
/// ```text
/// bit of the place   9 8 7 6 5 4 3 2 1 0
/// home               t t t t t t t r r r     a thread holds 8 neighbours
/// window at 5        t t r r r t t t t t     it holds keys that are 32 apart
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layout {
    /// The bits that the registers hold.
    pub window: Range<u32>,
    /// The bit that each bit of a thread's number holds, from the lowest.
    thread_bits: Vec<u32>,
    /// Whether the upper half of the registers have the bits below the window inverted. That brings
    /// together the keys that a mirrored layer compares.
    pub mirrored: bool,
}

impl Layout {
    /// Threads hold the other bits in order.
    pub fn new(window: Range<u32>, bits: u32) -> Self {
        let thread_bits = (0..bits).filter(|bit| !window.contains(bit)).collect();
        Self { window, thread_bits, mirrored: false }
    }

    /// Threads hold the other bits so that 32 neighbours use 32 banks. Bits `b` and `b + 5` both
    /// move a [`slot`] by 2^b banks, so the lowest bits of a thread's number take one of each pair.
    pub fn across_banks(window: Range<u32>, bits: u32, mirrored: bool) -> Self {
        let mut layout = Self { mirrored, ..Self::new(window.clone(), bits) };
        let takes_a_bank = |bit: u32| bit < BANK_BITS || window.contains(&(bit - BANK_BITS));
        layout.thread_bits.sort_by_key(|&bit| !(bit < 2 * BANK_BITS && takes_a_bank(bit)));
        layout
    }

    /// The bits of its place that a key owes to its register.
    pub fn register_part(&self, register: u32) -> u32 {
        register << self.window.start
    }

    /// What the thread's part is XORed with for this register.
    pub fn flip(&self, register: u32) -> u32 {
        let upper = register >> (self.window.len() - 1) == 1;
        if self.mirrored && upper { (1 << self.window.start) - 1 } else { 0 }
    }

    /// The thread's part of a place, as pieces of its number: each is a mask and a shift to the left.
    pub fn thread_pieces(&self) -> Vec<(u32, i32)> {
        let mut pieces: Vec<(u32, i32)> = Vec::new();
        for (from, &to) in (0..).zip(&self.thread_bits) {
            let shift = to as i32 - from;
            match pieces.iter_mut().find(|piece| piece.1 == shift) {
                Some(piece) => piece.0 |= 1 << from,
                None => pieces.push((1 << from, shift)),
            }
        }
        pieces
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    fn place(layout: &Layout, thread: u32, register: u32) -> u32 {
        let moved = |(mask, shift): (u32, i32)| (thread & mask).rotate_left(shift as u32);
        let thread_part: u32 = layout.thread_pieces().into_iter().map(moved).sum();
        (thread_part ^ layout.flip(register)) | layout.register_part(register)
    }

    #[test]
    fn neighbouring_threads_never_share_a_bank() {
        for (bits, held) in [(10, 3), (10, 5), (11, 4), (12, 4), (13, 5)] {
            let mut layouts =
                vec![Layout::new(0..held, bits), Layout::new(bits - held..bits, bits)];
            for low in 1..=bits - held {
                layouts
                    .extend([false, true].map(|m| Layout::across_banks(low..low + held, bits, m)));
            }
            for layout in layouts {
                let mut places = HashSet::new();
                for register in 0..1 << held {
                    for first in (0..1 << (bits - held)).step_by(32) {
                        let warp = (first..first + 32).map(|it| place(&layout, it, register));
                        let banks: HashSet<_> = warp.clone().map(|it| slot(it) % 32).collect();
                        assert_eq!(banks.len(), 32, "{layout:?}");
                        places.extend(warp);
                    }
                }
                assert_eq!(places, (0..1 << bits).collect(), "{layout:?}");
            }
        }
    }
}

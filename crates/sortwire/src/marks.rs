//! Sets of places in a line, as a bit for each.

use core::ops::Range;

pub const PER_WORD: usize = u64::BITS as usize;

/// Where the marks of line number `i` lie, among those of several. Each line has words of its own.
#[inline(always)]
pub fn of_line(i: usize, line: &Range<usize>) -> Range<usize> {
    let start = line.start / PER_WORD + i;
    start..start + (line.end - line.start).div_ceil(PER_WORD)
}

/// The marked places, in order.
#[inline(always)]
pub fn places(marks: &[u64]) -> impl Iterator<Item = usize> {
    let (mut next, mut bits) = (0, 0_u64);
    core::iter::from_fn(move || {
        while bits == 0 {
            bits = *marks.get(next)?;
            next += 1;
        }
        let place = (next - 1) * PER_WORD + bits.trailing_zeros() as usize;
        bits &= bits - 1;
        Some(place)
    })
}

/// A word's places are written so many at a time, whether it has them or not. A loop that stopped
/// at the last one would mispredict on most words.
pub const SLACK: usize = 4;

/// Writes the `count` marked places, and up to [`SLACK`] other numbers after them.
#[inline(always)]
pub fn write_places(marks: &[u64], count: usize, to: &mut [usize]) {
    if count < marks.len() / 8 {
        return to.iter_mut().zip(places(marks)).for_each(|(to, place)| *to = place);
    }
    let mut len = 0;
    for (word, &(mut bits)) in marks.iter().enumerate() {
        let mut at = len;
        len += bits.count_ones() as usize;
        loop {
            for place in &mut to[at..at + SLACK] {
                *place = word * PER_WORD + bits.trailing_zeros() as usize;
                bits &= bits.wrapping_sub(1);
            }
            at += SLACK;
            if bits == 0 {
                break;
            }
        }
    }
}

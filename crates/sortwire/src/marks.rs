//! Sets of places in a line, as a bit for each.

pub const PER_WORD: usize = u64::BITS as usize;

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

/// Writes `first` plus each marked place, four at a time whether there are four or not. A loop that
/// stopped at the last one would mispredict on most words.
#[inline(always)]
pub fn write_places(mut marks: u64, first: u32, to: &mut [u32; PER_WORD]) {
    for places in to.as_chunks_mut::<4>().0 {
        for place in places {
            *place = first.wrapping_add(marks.trailing_zeros());
            marks &= marks.wrapping_sub(1);
        }
        if marks == 0 {
            break;
        }
    }
}

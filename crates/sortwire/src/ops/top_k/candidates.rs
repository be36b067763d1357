//! Gathers the keys that a filter has listed into rows of one width, which sort fastest.

use super::filter::Listed;
use crate::key::KeyMap;
use crate::lane::Lane;
use crate::lines::Lines;
use crate::scratch::Scratch;

/// Keys are fetched and padded so many at a time. Loops of the same length for every line are
/// predicted, and the next row writes over the excess.
const FETCH: usize = 4;
const PAD: usize = 16;

/// Padding rises by this many halvings of the candidates' range. Equal keys would pass for ties that
/// the argsort has to settle, and larger steps would widen the range that its words have to hold.
const PADDING_STEP_SHIFT: u32 = 14;

/// Returns a row for each line, and their width. What pads a row comes after its first `k`.
pub fn gather<'a, T: Lane>(
    keys: &[T],
    lines: Lines<'_>,
    listed: &Listed<'_, T>,
    map: KeyMap<T>,
    scratch: &'a mut Scratch<T>,
) -> (&'a [T], usize) {
    let &Listed { places, room, counts, ranks: (least, highest) } = listed;
    let (fewest, width) =
        counts.iter().fold((room, 0), |(min, max), &count| (count.min(min), count.max(max)));
    let pads = (width - fewest).next_multiple_of(PAD);
    let (padding, rows) = scratch.take(2 * pads + counts.len() * width + FETCH).split_at_mut(pads);
    let step = (highest.into().abs_diff(least.into()) >> PADDING_STEP_SHIFT) as i64 + 1;
    let mut rank: i64 = highest.into();
    for key in &mut *padding {
        rank = rank.saturating_add(step).min(T::MAX.into());
        *key = map.bits(T::truncate(rank));
    }
    for (i, (line, &count)) in lines.iter().zip(counts).enumerate() {
        let row = &mut rows[i * width..];
        fetch(&keys[line], &places[i * room..], &mut row[..width.next_multiple_of(FETCH)]);
        for (to, piece) in
            row[count..].as_chunks_mut::<PAD>().0.iter_mut().zip(padding.as_chunks().0)
        {
            // Hidden, or the loop would become a call to `memcpy`.
            *to = *core::hint::black_box(piece);
        }
    }
    (&rows[..counts.len() * width], width)
}

/// Places past the end of a list hold anything.
#[inline(always)]
fn fetch<T: Copy>(keys: &[T], places: &[u32], to: &mut [T]) {
    let last = keys.len().checked_sub(1).expect("at least k keys");
    for (to, places) in to.as_chunks_mut::<FETCH>().0.iter_mut().zip(places.as_chunks().0) {
        *to = places.map(|place| keys[(place as usize).min(last)]);
    }
}

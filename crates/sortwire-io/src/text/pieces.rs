//! Cuts the body of a text into pieces for threads to read.
//!
//! Each piece knows how many items it can hold at most. The threads so write straight into their
//! shares of one buffer, and an input that is too large is refused before any of it is parsed.

use std::ops::Range;

use rayon::prelude::*;

use super::cells::Delimiter;
use super::error::{Error, Position};
use super::layout::{Layout, Unit};
use crate::memory;

/// Small enough to stay in cache, and to share the work evenly.
const PIECE_BYTES: usize = 256 << 10;

/// A run of whole items.
#[derive(Debug)]
pub(super) struct Piece {
    pub range: Range<usize>,
    /// It holds no more items than this.
    pub capacity: usize,
    /// Nor more rows of a matrix than this.
    rows: usize,
}

impl Piece {
    fn new(text: &[u8], range: Range<usize>, layout: &Layout) -> Self {
        let bytes = &text[range.clone()];
        let is_matrix = layout.unit == Unit::Matrix;
        let rows = if is_matrix { count_runs(bytes, Delimiter::None.stops()) } else { 0 };
        let capacity = match layout.item_delimiter() {
            Delimiter::Byte(byte) if is_matrix => rows + memchr::memchr_iter(byte, bytes).count(),
            delimiter => count_runs(bytes, delimiter.stops()),
        };
        Self { range, capacity, rows }
    }
}

pub(super) fn cut(text: &[u8], layout: &Layout) -> Result<Vec<Piece>, Error> {
    let mut ranges = Vec::new();
    let mut start = layout.body;
    while start < text.len() {
        let end = end_of_piece(text, start, layout)?;
        ranges.push(start..end);
        start = end;
    }
    Ok(ranges.into_par_iter().map(|range| Piece::new(text, range, layout)).collect())
}

/// The first boundary between items that is far enough from `start`, and outside quotes.
fn end_of_piece(text: &[u8], start: usize, layout: &Layout) -> Result<usize, Error> {
    let between_cells = layout.delimiter;
    // A row of a matrix is not cut, as each half would seem to be a row.
    let between_items = if layout.unit == Unit::Cell { between_cells } else { Delimiter::None };
    let mut end = between_items.next_stop(text, text.len().min(start + PIECE_BYTES));
    let mut at = start;
    while let Some(distance) = memchr::memchr(b'"', &text[at..end]) {
        let quote = at + distance;
        at = if between_cells.opens_cell(text, quote) {
            let closed = between_cells.skip_quoted(text, quote);
            closed.ok_or_else(|| Error::OpenQuote { at: Position::of(text, quote) })?
        } else {
            quote + 1
        };
        if at > end {
            end = between_items.next_stop(text, at);
        }
    }
    Ok(text.len().min(end + 1))
}

/// The number of runs of bytes other than `stops`. `bytes` is not empty.
fn count_runs(bytes: &[u8], stops: [u8; 4]) -> usize {
    // No branches, and sums that fit a byte, let the compiler use vectors.
    const BLOCK: usize = 256;
    let is_stop = |byte: u8| stops.iter().fold(false, |found, &stop| found | (byte == stop));
    let count_block = |(these, next): (&[u8], &[u8])| {
        let starts = these.iter().zip(next).map(|(&a, &b)| u8::from(is_stop(a) & !is_stop(b)));
        usize::from(starts.fold(0, u8::wrapping_add))
    };
    let blocks = bytes.chunks(BLOCK).zip(bytes[1..].chunks(BLOCK));
    usize::from(!is_stop(bytes[0])) + blocks.map(count_block).sum::<usize>()
}

pub(super) fn capacity(pieces: &[Piece]) -> u64 {
    pieces.iter().map(|piece| piece.capacity as u64).sum()
}

/// Checks that there is room for `item_size` bytes an item, and for the ends of the rows.
pub(super) fn ensure_room(pieces: &[Piece], item_size: usize) -> crate::Result<()> {
    // A row's end is noted in a vector that may have doubled, and then copied to the joined list.
    const ROW_SIZE: usize = 3 * size_of::<usize>();
    let bytes = |it: &Piece| it.capacity as u64 * item_size as u64 + (it.rows * ROW_SIZE) as u64;
    memory::ensure(pieces.iter().map(bytes).sum(), 1)
}

/// Divides `slots` among the pieces, by their capacities.
pub(super) fn shares<'a, T>(pieces: &[Piece], mut slots: &'a mut [T]) -> Vec<&'a mut [T]> {
    let share = |piece: &Piece| slots.split_off_mut(..piece.capacity);
    pieces.iter().map(share).collect::<Option<_>>().expect("there is a slot for every item")
}

/// Moves together the parts of the shares that were used, and returns their total length.
pub(super) fn close_gaps<T: Copy>(
    pieces: &[Piece],
    slots: &mut [T],
    used: impl IntoIterator<Item = usize>,
) -> usize {
    let (mut from, mut to) = (0, 0);
    for (piece, used) in pieces.iter().zip(used) {
        if from != to {
            slots.copy_within(from..from + used, to);
        }
        from += piece.capacity;
        to += used;
    }
    to
}

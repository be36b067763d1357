//! Writes a document back, with its items in a new order.

use std::io::{self, Write};
use std::ops::Range;

use rayon::prelude::*;

use super::{Document, Items, pieces};

/// About how much text one thread prepares at a time. It should still be in cache when written.
const BLOCK_BYTES: usize = 256 << 10;

/// The last four digits of any number.
static FOUR_DIGITS: [[u8; 4]; 10_000] = {
    let mut table = [[b'0'; 4]; 10_000];
    let mut n = 0;
    while n < table.len() {
        let digits = [n / 1000, n / 100 % 10, n / 10 % 10, n % 10];
        let mut place = 0;
        while place < 4 {
            table[n][place] += digits[place] as u8;
            place += 1;
        }
        n += 1;
    }
    table
};

/// Which items of a result end a row.
#[derive(Clone, Copy, Debug)]
pub enum Breaks<'a> {
    /// The rows all have this many items. A list is one row, whose separator may be a line ending.
    Every(usize),
    /// Row `i` holds the items `offsets[i]..offsets[i + 1]`, and is not empty.
    At(&'a [usize]),
}

impl Breaks<'_> {
    /// The ends of the row that holds `item` and of those after it.
    fn ends_from(self, item: usize) -> impl Iterator<Item = usize> {
        let first = match self {
            Self::Every(width) => item / width + 1,
            Self::At(offsets) => offsets.partition_point(|&offset| offset <= item),
        };
        (first..).map(move |row| match self {
            Self::Every(width) => row * width,
            Self::At(offsets) => offsets[row],
        })
    }
}

impl Document<'_> {
    /// Writes the header, and then `keys` in place of the values.
    pub fn write_integers<K: Copy + Sync + Into<i128>>(
        &self,
        keys: &[K],
        breaks: Breaks,
        output: &mut (impl Write + Send),
    ) -> io::Result<()> {
        self.write_numbers(keys, K::into, breaks, output)
    }

    /// Writes the header, and then `indices` in place of the values.
    pub fn write_indices(
        &self,
        indices: &[usize],
        breaks: Breaks,
        output: &mut (impl Write + Send),
    ) -> io::Result<()> {
        self.write_numbers(indices, |index| index as i128, breaks, output)
    }

    /// Writes the header, and then the items at the indices in `order`.
    pub fn write_items(
        &self,
        items: &Items,
        order: &[usize],
        breaks: Breaks,
        output: &mut (impl Write + Send),
    ) -> io::Result<()> {
        self.write(order.len(), output, |range, block| {
            let (first, spans) = (range.start, self.fetch(items, &order[range.clone()]));
            self.print_rows(range, breaks, block, |run, block| {
                for &[start, end] in &spans[run.start - first..run.end - first] {
                    block.extend_from_slice(&self.text[start..end]);
                    block.extend_from_slice(&self.layout.separator);
                }
            });
        })
    }

    fn write_numbers<T: Copy + Sync>(
        &self,
        numbers: &[T],
        widen: impl Fn(T) -> i128 + Sync,
        breaks: Breaks,
        output: &mut (impl Write + Send),
    ) -> io::Result<()> {
        self.write(numbers.len(), output, |range, block| {
            self.print_rows(range, breaks, block, |run, block| {
                let values = numbers[run].iter().map(|&number| widen(number));
                print_integers(values, &self.layout.separator, block);
            });
        })
    }

    /// Has `print` append each run of `items` that lies within one row, every item followed by the
    /// separator. At the end of a row, a line ending takes the separator's place.
    fn print_rows(
        &self,
        mut items: Range<usize>,
        breaks: Breaks,
        block: &mut Vec<u8>,
        print: impl Fn(Range<usize>, &mut Vec<u8>),
    ) {
        let mut ends = breaks.ends_from(items.start);
        while !items.is_empty()
            && let Some(end) = ends.next()
        {
            print(items.start..end.min(items.end), block);
            if end <= items.end {
                block.truncate(block.len() - self.layout.separator.len());
                block.extend_from_slice(self.layout.newline);
            }
            items.start = end;
        }
    }

    /// Has `print` append runs of items to blocks. One batch of blocks is printed, on all threads,
    /// while the one before it is written.
    fn write(
        &self,
        count: usize,
        output: &mut (impl Write + Send),
        print: impl Fn(Range<usize>, &mut Vec<u8>) + Sync,
    ) -> io::Result<()> {
        if self.keeps_header {
            output.write_all(&self.text[..self.layout.body])?;
        }
        let item_bytes = self.text.len() as u64 / pieces::capacity(&self.pieces).max(1) + 1;
        let per_block = BLOCK_BYTES.div_ceil(item_bytes as usize);
        let blocks = 4 * rayon::current_num_threads();
        let (mut ready, mut next) = (vec![Vec::new(); blocks], vec![Vec::new(); blocks]);
        let mut write = |batch: &[Vec<u8>]| batch.iter().try_for_each(|it| output.write_all(it));

        for first in (0..count).step_by(blocks * per_block) {
            let print_block = |(index, block): (usize, &mut Vec<u8>)| {
                let start = count.min(first + index * per_block);
                let end = count.min(start + per_block);
                block.clear();
                print(start..end, block);
            };
            let print_batch = || next.par_iter_mut().enumerate().for_each(print_block);
            rayon::join(|| write(&ready), print_batch).0?;
            std::mem::swap(&mut ready, &mut next);
        }
        write(&ready)
    }
}

/// In a long sorted list, neighbours mostly differ in their last four digits alone. So each line
/// starts as a copy of the one before, and only those digits are filled in.
fn print_integers(values: impl Iterator<Item = i128>, separator: &[u8], block: &mut Vec<u8>) {
    /// Room for any integer and a usual separator. Copying a fixed size needs no call.
    const LINE: usize = 32;
    let mut digits = itoa::Buffer::new();
    let mut line = [0; LINE];
    let mut line_len = 0;
    // The sign and the leading digits of the number in `line`.
    let mut stem = None;

    for value in values {
        let magnitude = value.unsigned_abs() as u64;
        let (leading, last_four) = (magnitude / 10_000, magnitude % 10_000);
        let start = block.len();
        if stem == Some((value < 0, leading)) {
            block.extend_from_slice(&line);
            block.truncate(start + line_len);
            let end = start + line_len - separator.len();
            block[end - 4..end].copy_from_slice(&FOUR_DIGITS[last_four as usize]);
            continue;
        }
        if value < 0 {
            block.push(b'-');
        }
        block.extend_from_slice(digits.format(magnitude).as_bytes());
        block.extend_from_slice(separator);
        line_len = block.len() - start;
        stem = (leading > 0 && line_len <= LINE).then_some((value < 0, leading));
        if stem.is_some() {
            line[..line_len].copy_from_slice(&block[start..]);
        }
    }
}

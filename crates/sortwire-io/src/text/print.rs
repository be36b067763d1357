//! Writes a document back, with its items in a new order.

use std::io::{self, Write};
use std::ops::{BitXor, Range};

use rayon::prelude::*;

use super::{Document, Items, Span};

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

impl Document<'_> {
    /// Writes the header, and then `keys` in place of the values.
    pub fn write_integers<K>(&self, keys: &[K], output: &mut (impl Write + Send)) -> io::Result<()>
    where
        K: Copy + Sync + Into<i128>,
    {
        self.write(keys.len(), output, |range, block| {
            print_integers(&keys[range], &self.layout.separator, block);
        })
    }

    /// Writes the header, the items at the indices in `order`, and then those without a key.
    pub fn write_items(
        &self,
        items: &Items,
        order: &[usize],
        output: &mut (impl Write + Send),
    ) -> io::Result<()> {
        let spans = &*items.spans;
        self.write(order.len() + items.keyless.len(), output, |range, block| {
            // Finding an item misses the cache, and so does reading it. Each is done in a short
            // loop of its own before the copying, so that many misses are in flight at once.
            let look_up = |at: usize| match order.get(at) {
                Some(&index) => spans[index],
                None => items.keyless[at - order.len()],
            };
            let spans: Vec<Span> = range.map(look_up).collect();
            let ends = spans.iter().map(|&[start, end]| self.text[start] ^ self.text[end - 1]);
            std::hint::black_box(ends.fold(0, BitXor::bitxor));
            for [start, end] in spans {
                block.extend_from_slice(&self.text[start..end]);
                block.extend_from_slice(&self.layout.separator);
            }
        })
    }

    /// Has `print` append runs of items to blocks, each item followed by the separator. One batch
    /// of blocks is printed, on all threads, while the one before it is written.
    fn write(
        &self,
        count: usize,
        output: &mut (impl Write + Send),
        print: impl Fn(Range<usize>, &mut Vec<u8>) + Sync,
    ) -> io::Result<()> {
        output.write_all(&self.text[..self.layout.body])?;
        let item_bytes = self.text.len() / count.max(1) + 1;
        let per_block = BLOCK_BYTES.div_ceil(item_bytes);
        let blocks = 4 * rayon::current_num_threads();
        let (mut ready, mut next) = (vec![Vec::new(); blocks], vec![Vec::new(); blocks]);
        let mut write = |batch: &[Vec<u8>]| batch.iter().try_for_each(|it| output.write_all(it));

        for first in (0..count).step_by(blocks * per_block) {
            let print_block = |(index, block): (usize, &mut Vec<u8>)| {
                let start = count.min(first + index * per_block);
                let end = count.min(start + per_block);
                block.clear();
                print(start..end, block);
                if start < end && end == count {
                    block.truncate(block.len() - self.layout.separator.len());
                    block.extend_from_slice(self.layout.newline);
                }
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
fn print_integers<K: Copy + Into<i128>>(keys: &[K], separator: &[u8], block: &mut Vec<u8>) {
    /// Room for any integer and a usual separator. Copying a fixed size needs no call.
    const LINE: usize = 32;
    let mut digits = itoa::Buffer::new();
    let mut line = [0; LINE];
    let mut line_len = 0;
    // The sign and the leading digits of the number in `line`.
    let mut stem = None;

    for &key in keys {
        let value: i128 = key.into();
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

//! The general path: a key for each item, and the place where the item was typed.

use std::ops::{BitXor, Range};

use rayon::prelude::*;

use super::cells::{Delimiter, Scanner};
use super::error::{Error, Position};
use super::layout::{Unit, Width};
use super::number::{self, Parser};
use super::rows::{RowEnds, Rows};
use super::{Document, Exact, pieces};
use crate::Result;
use crate::memory::Buffer;

/// The start and end of an item in the text.
pub type Span = [usize; 2];

/// The items of a text, in the order in which they were typed.
#[derive(Debug)]
pub struct Items {
    /// The `f64` nearest to each item's number. Rounding can make keys tie, but never swaps them.
    pub keys: Buffer<f64>,
    /// The item that goes with each key.
    pub spans: Buffer<Span>,
    /// How many items have an empty cell. Their key is NaN.
    pub empty: usize,
    /// Whether equal keys may stand for different numbers.
    pub rounded: bool,
}

impl Document<'_> {
    /// Reads every item, or reports the first bad one.
    pub fn items(&self) -> Result<(Items, Rows)> {
        let capacity = pieces::capacity(&self.pieces);
        pieces::ensure_room(&self.pieces, size_of::<(f64, Span)>())?;
        let (mut keys, mut spans) = (Buffer::zeroed(capacity)?, Buffer::zeroed(capacity)?);
        let tallies: Vec<_> = (self.pieces.par_iter())
            .zip(pieces::shares(&self.pieces, &mut keys))
            .zip(pieces::shares(&self.pieces, &mut spans))
            .map(|((piece, keys), spans)| {
                let parser = Parser::new(self.mark);
                let reader =
                    Reader { document: self, parser, keys, spans, tally: Tally::default() };
                reader.read(piece.range.clone())
            })
            .collect();
        let tallies = tallies.into_iter().collect::<std::result::Result<Vec<_>, _>>();
        let tallies = tallies.map_err(|fault| self.explain(fault))?;

        let counts = || tallies.iter().map(|tally| tally.count);
        let len = pieces::close_gaps(&self.pieces, &mut keys, counts());
        pieces::close_gaps(&self.pieces, &mut spans, counts());
        keys.truncate(len);
        spans.truncate(len);
        let rounded = tallies.iter().any(|tally| tally.rounded);
        let empty = tallies.iter().map(|tally| tally.empty).sum();
        let rows = Rows::join(tallies.iter().map(|tally| &tally.row_ends));
        Ok((Items { keys, spans, empty, rounded }, rows))
    }

    /// Finds the items at `indices`, and brings their text into the cache to be read.
    ///
    /// Finding an item misses the cache, and so does reading it. Each is done in a short loop of
    /// its own, so that many misses are in flight at once.
    pub fn fetch(&self, items: &Items, indices: &[usize]) -> Vec<Span> {
        let spans = &*items.spans;
        let items: Vec<Span> = indices.iter().map(|&index| spans[index]).collect();
        let filled = items.iter().filter(|[start, end]| start < end);
        let ends = filled.map(|&[start, end]| self.text[start] ^ self.text[end - 1]);
        std::hint::black_box(ends.fold(0, BitXor::bitxor));
        items
    }

    /// The cell that gave an item its key.
    pub fn key_cell(&self, [start, end]: Span) -> &[u8] {
        let mut key = start..end;
        if let Unit::Record { column, .. } = self.layout.unit {
            let mut scanner = Scanner::new(self.text, start..end, self.layout.delimiter);
            key = self.next_record(&mut scanner, column).map_or(key, |record| record.key);
        }
        &self.text[key]
    }

    /// Whether an item's key is NaN because its cell is empty.
    pub fn is_empty(&self, item: Span) -> bool {
        number::unwrap(self.key_cell(item)).is_empty()
    }

    /// The number of an item whose cell is not empty, unrounded.
    pub fn exact(&self, item: Span) -> Exact {
        let mut parser = Parser::new(self.mark);
        Exact::parse(parser.respell(self.key_cell(item)).expect("the cell has been parsed before"))
    }

    #[inline]
    fn next_record(&self, scanner: &mut Scanner, column: usize) -> Option<Record> {
        let (mut key, mut cells, mut width) = (0..0, 0, 0);
        let range = scanner.next_record(|cell| {
            if !cell.is_empty() {
                width = cells + 1;
            }
            if cells == column {
                key = cell;
            }
            cells += 1;
        })?;
        Some(Record { range, key, cells, width })
    }

    fn explain(&self, fault: Fault) -> Error {
        match fault {
            Fault::Value(cell) => Error::bad_value(self.text, cell, self.mark, self.layout.unit),
            Fault::Width(record, width) => {
                let line = Position::of(self.text, record.range.start).line;
                let delimiter = self.layout.delimiter.name();
                match width {
                    Width::Header(expected) => {
                        Error::Misaligned { line, found: record.width, expected }
                    }
                    _ => Error::Table { line, columns: record.width, delimiter },
                }
            }
        }
    }
}

struct Record {
    range: Range<usize>,
    key: Range<usize>,
    cells: usize,
    /// The number of cells, not counting empty ones at the end.
    width: usize,
}

/// An error without its line number, which is too slow to work out for every piece that fails.
enum Fault {
    Value(Range<usize>),
    Width(Record, Width),
}

/// What was found in one piece.
#[derive(Default)]
struct Tally {
    count: usize,
    empty: usize,
    rounded: bool,
    row_ends: RowEnds,
}

/// Reads one piece into its share of the buffers.
struct Reader<'a> {
    document: &'a Document<'a>,
    parser: Parser,
    keys: &'a mut [f64],
    spans: &'a mut [Span],
    tally: Tally,
}

impl Reader<'_> {
    fn read(mut self, piece: Range<usize>) -> std::result::Result<Tally, Fault> {
        let Document { text, layout, .. } = self.document;
        let scanner = Scanner::new(text, piece, layout.delimiter);
        match layout.unit {
            Unit::Cell | Unit::Matrix => self.read_cells(scanner)?,
            Unit::Record { column, width } => self.read_records(scanner, column, width)?,
        }
        Ok(self.tally)
    }

    fn read_cells(&mut self, mut scanner: Scanner) -> std::result::Result<(), Fault> {
        let mut fault = None;
        loop {
            let empty = self.tally.empty;
            let record = scanner.next_record(|cell| {
                if fault.is_none() {
                    fault = self.push(cell.clone(), cell).err();
                }
            });
            if record.is_none() || fault.is_some() {
                return fault.map_or(Ok(()), Err);
            }
            if self.document.layout.unit == Unit::Matrix {
                if self.document.layout.is_terminated && self.tally.empty > empty {
                    self.drop_last_if_empty();
                }
                self.tally.row_ends.push(self.tally.count);
            }
        }
    }

    fn drop_last_if_empty(&mut self) {
        if self.document.is_empty(self.spans[self.tally.count - 1]) {
            self.tally.count -= 1;
            self.tally.empty -= 1;
        }
    }

    fn read_records(
        &mut self,
        mut scanner: Scanner,
        column: usize,
        width: Width,
    ) -> std::result::Result<(), Fault> {
        let allowed = match width {
            Width::Any => 0..=usize::MAX,
            Width::Single => 0..=1,
            // Between spaces an empty cell leaves no trace, and shifts the columns after it.
            Width::Header(cells) if self.document.layout.delimiter == Delimiter::Spaces => {
                cells..=cells
            }
            Width::Header(cells) => 0..=cells,
        };
        while let Some(record) = self.document.next_record(&mut scanner, column) {
            let ends_before_key = record.width <= column;
            if !allowed.contains(&record.width) && !ends_before_key {
                return Err(Fault::Width(record, width));
            }
            if let Some(usual) = self.document.layout.usual_cells
                && record.cells > usual
                && self.may_split_number(&record)
            {
                return Err(Fault::Width(
                    Record { width: record.cells, ..record },
                    Width::Header(usual),
                ));
            }
            self.push(record.key, record.range)?;
        }
        Ok(())
    }

    /// Whether a comma that shifts or shortens the key could be part of a number.
    fn may_split_number(&self, record: &Record) -> bool {
        let end = record.range.end.min(record.key.end + ",0".len());
        number::has_comma_between_digits(&self.document.text[record.range.start..end])
    }

    /// Adds an item with the number in `cell`.
    #[inline]
    fn push(&mut self, cell: Range<usize>, item: Range<usize>) -> std::result::Result<(), Fault> {
        let bytes = &self.document.text[cell.clone()];
        let key = match self.parser.parse(bytes) {
            Some(key) => key,
            None if !number::unwrap(bytes).is_empty() => return Err(Fault::Value(cell)),
            None if self.document.skips_empty_cells() => return Ok(()),
            None => {
                self.tally.empty += 1;
                f64::NAN
            }
        };
        self.keys[self.tally.count] = key;
        self.spans[self.tally.count] = [item.start, item.end];
        self.tally.count += 1;
        self.tally.rounded |= number::may_be_rounded(bytes, key);
        Ok(())
    }
}

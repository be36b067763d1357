//! Splits text into records and cells.
//!
//! The `csv` crate hands out unquoted copies. Writing text back as it was typed needs the places
//! of the originals instead, and a table may also be aligned with runs of spaces.

use std::ops::Range;

/// What separates the cells of a record.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Delimiter {
    /// Nothing: a line is one cell.
    None,
    /// One of these between each two cells.
    Byte(u8),
    /// Any run of spaces and tabs.
    Spaces,
}

impl Delimiter {
    pub const COMMA: Self = Self::Byte(b',');

    pub fn name(self) -> &'static str {
        match self {
            Self::None => "nothing",
            Self::Byte(b',') => "commas",
            Self::Byte(b';') => "semicolons",
            Self::Byte(b'\t') => "tabs",
            Self::Byte(_) => "bars",
            Self::Spaces => "spaces",
        }
    }

    /// The bytes that end a cell, with repeats to make up the number.
    pub fn stops(self) -> [u8; 4] {
        match self {
            Self::None => *b"\n\r\n\r",
            Self::Byte(byte) => [b'\n', b'\r', byte, byte],
            Self::Spaces => *b"\n\r \t",
        }
    }

    /// Whether the byte may stand around a cell without being part of it.
    #[inline]
    pub fn is_padding(self, byte: u8) -> bool {
        byte == b' ' || (byte == b'\t' && self != Self::Byte(b'\t'))
    }

    /// The offset of the first stop at or after `from`, or else the end of the text.
    #[inline]
    pub fn next_stop(self, text: &[u8], from: usize) -> usize {
        let rest = &text[from..];
        let found = match self {
            Self::None => memchr::memchr2(b'\n', b'\r', rest),
            Self::Byte(byte) => memchr::memchr3(b'\n', b'\r', byte, rest),
            Self::Spaces => rest.iter().position(|byte| b"\n\r \t".contains(byte)),
        };
        from + found.unwrap_or(rest.len())
    }

    /// Whether a cell starts or ends between `bytes` and the place that they lead away from.
    fn is_edge<'a>(self, mut bytes: impl Iterator<Item = &'a u8>) -> bool {
        let is_stop = |byte: &u8| self.stops().contains(byte);
        bytes.find(|byte| is_stop(byte) || !self.is_padding(**byte)).is_none_or(is_stop)
    }

    /// Whether the quote at `at` is the first thing in its cell. Any other is just a character.
    pub fn opens_cell(self, text: &[u8], at: usize) -> bool {
        self.is_edge(text[..at].iter().rev())
    }

    /// The offset just past the quote that closes the one at `open`.
    pub fn skip_quoted(self, text: &[u8], open: usize) -> Option<usize> {
        let mut at = open + 1;
        loop {
            at += memchr::memchr(b'"', &text[at..])? + 1;
            if text.get(at) != Some(&b'"') {
                break;
            }
            at += 1;
        }
        // A stray quote must not weld records together by pairing up with a later cell's.
        let is_one_line = || !text[open..at].iter().copied().any(is_line_end);
        (self.is_edge(text[at..].iter()) || is_one_line()).then_some(at)
    }
}

/// CR and LF each end a line. CRLF then seems to hold an empty line, which is skipped.
#[inline]
pub(super) fn is_line_end(byte: u8) -> bool {
    byte == b'\n' || byte == b'\r'
}

/// Walks through the records of a text.
#[derive(Debug)]
pub(super) struct Scanner<'a> {
    text: &'a [u8],
    at: usize,
    delimiter: Delimiter,
}

impl<'a> Scanner<'a> {
    /// Scans `text[range]`. Offsets count from the start of `text`.
    pub fn new(text: &'a [u8], range: Range<usize>, delimiter: Delimiter) -> Self {
        Self { text: &text[..range.end], at: range.start, delimiter }
    }

    /// Finds the next record that is not blank, and shows each of its cells to `visit`.
    #[inline]
    pub fn next_record(&mut self, mut visit: impl FnMut(Range<usize>)) -> Option<Range<usize>> {
        let start = loop {
            let start = self.at;
            self.skip_padding();
            if !is_line_end(*self.text.get(self.at)?) {
                break start;
            }
            self.at += 1;
        };
        loop {
            visit(self.cell());
            if self.delimiter == Delimiter::Spaces {
                self.skip_padding();
            }
            let end = self.at;
            if self.text.get(end).is_none_or(|&byte| is_line_end(byte)) {
                self.at = self.text.len().min(end + 1);
                return Some(start..end);
            }
            if self.delimiter != Delimiter::Spaces {
                self.at += 1;
                self.skip_padding();
            }
        }
    }

    /// Moves over one cell, and returns it with its quotes but without padding.
    #[inline]
    fn cell(&mut self) -> Range<usize> {
        let start = self.at;
        if self.text.get(start) == Some(&b'"') {
            self.at = self.delimiter.skip_quoted(self.text, start).unwrap_or(start);
        }
        self.at = self.delimiter.next_stop(self.text, self.at);
        let mut end = self.at;
        while end > start && self.delimiter.is_padding(self.text[end - 1]) {
            end -= 1;
        }
        start..end
    }

    #[inline]
    fn skip_padding(&mut self) {
        while self.text.get(self.at).is_some_and(|&byte| self.delimiter.is_padding(byte)) {
            self.at += 1;
        }
    }
}

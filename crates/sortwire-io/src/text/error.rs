//! Everything that can be wrong with a text, and what the user can do about it.

use std::fmt;
use std::ops::Range;

use super::cells::is_line_end;
use super::layout::Unit;
use super::number::{self, DecimalMark};

/// What is wrong with a text.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it")]
pub enum Error {
    #[error(
        "this is neither text nor .npy; unpack it if it is compressed, or if it is raw binary \
         keys, give their --type"
    )]
    Binary,
    #[error("the text is marked as UTF-16, but is not valid UTF-16")]
    Utf16,
    #[error("{at}: {value:?} is not a number{advice}")]
    NotANumber { at: Position, value: String, advice: &'static str },
    #[error(
        "{at}: the comma in {value:?} is ambiguous; use --decimal-comma if it is a decimal mark, \
         use --by COLUMN, --axis N or --flat if it separates values, or remove it if it groups \
         thousands"
    )]
    AmbiguousComma { at: Position, value: String },
    #[error(
        "line {line}: with --decimal-comma, a comma between digits cannot also separate values; \
         separate them with semicolons, or quote each number"
    )]
    CommasDoTwoJobs { line: usize },
    #[error("{at}: this quote is never closed")]
    OpenQuote { at: Position },
    #[error(
        "this is a table: line {line} has {columns} columns, separated by {delimiter}; use \
         --by COLUMN to sort its records, --axis 1 to sort each row, --axis 0 to sort each \
         column or --flat to sort all its numbers (and --decimal-comma if 1,5 means one and a half)"
    )]
    Table { line: usize, columns: usize, delimiter: &'static str },
    #[error("there is no column {wanted:?}; {known}")]
    NoSuchColumn { wanted: String, known: String },
    #[error("columns {first} and {second} are both named {name:?}; give --by one of the indices")]
    RepeatedName { name: String, first: usize, second: usize },
    #[error(
        "line {line} has {found} cells where the table has {expected}; quote any cell that holds \
         the delimiter (and use --decimal-comma if 1,5 means one and a half)"
    )]
    Misaligned { line: usize, found: usize, expected: usize },
    #[error(
        "line {line} has {found} cells under a header of {expected}; use --decimal-comma if 1,5 \
         means one and a half, remove any marks that group thousands, or start the header with # \
         if it is a title"
    )]
    WiderThanHeader { line: usize, found: usize, expected: usize },
    #[error(
        "line {line} seems to name every column but the first, which would then hold row labels; \
         cut that column off (index=False in pandas, row.names=FALSE in R), or start the line with \
         # if every column holds values"
    )]
    RowLabels { line: usize },
}

impl Error {
    /// Explains why the cell at `cell` did not parse.
    #[cold]
    pub(super) fn bad_value(
        text: &[u8],
        cell: Range<usize>,
        mark: DecimalMark,
        unit: Unit,
    ) -> Self {
        let at = Position::of(text, cell.start);
        let cell = number::unwrap(&text[cell]);
        let value = excerpt(cell);
        let is_list = || {
            let mut words = cell.split(|byte| b" \t,;|".contains(byte)).filter(|it| !it.is_empty());
            words.clone().count() > 1 && words.all(number::is_number_somewhere)
        };
        let advice = match mark {
            DecimalMark::Point if number::has_ambiguous_comma(cell) && !cell.contains(&b'.') => {
                return Self::AmbiguousComma { at, value };
            }
            DecimalMark::Comma if number::is_number_somewhere(cell) => {
                "; with --decimal-comma, a number has at most one comma and no point"
            }
            _ if number::is_number_somewhere(cell) => "; remove the marks that group thousands",
            _ if cell.starts_with(b"#") && !number::is_placeholder(cell) => {
                "; comments may stand only above the values"
            }
            _ if cell.starts_with(b"[") || cell.ends_with(b"]") => {
                "; remove the brackets, for example with tr -d '[]'"
            }
            _ if is_list() => {
                "; several numbers on a line need one kind of delimiter, and --by COLUMN, \
                 --axis N or --flat (and --decimal-comma if 1,5 means one and a half)"
            }
            _ if unit == Unit::Matrix && at.column == 1 && !number::is_placeholder(cell) => {
                "; if it is a label, cut its column off, or sort the records with --by COLUMN"
            }
            _ => "",
        };
        Self::NotANumber { at, value, advice }
    }
}

/// A place in a text, as an editor shows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    /// The line, from 1.
    pub line: usize,
    /// The character within the line, from 1.
    pub column: usize,
}

impl Position {
    pub(super) fn of(text: &[u8], offset: usize) -> Self {
        let before = &text[..offset];
        let lone_returns =
            memchr::memchr_iter(b'\r', before).filter(|&at| text.get(at + 1) != Some(&b'\n'));
        let line = 1 + memchr::memchr_iter(b'\n', before).count() + lone_returns.count();
        let this_line = before.iter().rev().take_while(|&&byte| !is_line_end(byte));
        let is_continuation = |byte: u8| byte & 0xc0 == 0x80;
        Self { line, column: 1 + this_line.filter(|&&byte| !is_continuation(byte)).count() }
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}", self.line, self.column)
    }
}

/// As much of `bytes` as a message can show.
pub(super) fn excerpt(bytes: &[u8]) -> String {
    const LONGEST: usize = 60;
    let shown = String::from_utf8_lossy(&bytes[..bytes.len().min(LONGEST)]);
    if bytes.len() > LONGEST { format!("{shown}...") } else { shown.into_owned() }
}

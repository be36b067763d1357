//! Finds the delimiter, by trying each on the first lines.

use std::ops::Range;

use super::Selection;
use super::cells::{Delimiter, Scanner, is_line_end};
use super::number::{self, DecimalMark};

/// The layout is decided from this many records, within this many bytes.
const SAMPLE_RECORDS: usize = 1000;
const SAMPLE_BYTES: usize = 256 << 10;

/// The surest sign comes first: commas turn up inside numbers, and spaces inside any cell.
const DELIMITERS: [Delimiter; 5] = [
    Delimiter::Byte(b'\t'),
    Delimiter::Byte(b';'),
    Delimiter::Byte(b'|'),
    Delimiter::COMMA,
    Delimiter::Spaces,
];

/// One of the first records.
#[derive(Debug)]
pub(super) struct Row<'a> {
    pub start: usize,
    pub line: &'a [u8],
    /// Without quotes or padding.
    pub cells: Vec<&'a [u8]>,
}

impl Row<'_> {
    pub fn range(&self) -> Range<usize> {
        self.start..self.start + self.line.len()
    }

    /// The cell in a column. A short record is empty there.
    pub fn cell(&self, column: usize) -> &[u8] {
        self.cells.get(column).copied().unwrap_or_default()
    }

    /// The number of cells, not counting empty ones at the end.
    pub fn width(&self) -> usize {
        self.cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1)
    }

    /// The columns whose cell is `name`, or failing that is `name` in another case.
    pub fn columns_named(&self, name: &str) -> Vec<usize> {
        let find = |fold: fn(&str) -> String| -> Vec<usize> {
            let name = fold(name.trim());
            let is_match = |cell| {
                let cell = fold(&String::from_utf8_lossy(cell).replace("\"\"", "\""));
                // A header may be written as a comment.
                cell == name || cell.strip_prefix('#').is_some_and(|rest| rest.trim() == name)
            };
            (0..self.cells.len()).filter(|&column| is_match(self.cells[column])).collect()
        };
        let exact = find(str::to_owned);
        if exact.is_empty() { find(str::to_lowercase) } else { exact }
    }

    /// Whether this is `,0,1,2`, the header that pandas gives columns without names.
    pub fn counts_columns(&self) -> bool {
        let is_counted = |(i, cell): (usize, &&[u8])| *cell == i.to_string().as_bytes();
        matches!(&self.cells[..], [b"", names @ ..] if !names.is_empty() && names.iter().enumerate().all(is_counted))
    }

    pub fn has_number(&self) -> bool {
        self.cells.iter().any(|cell| number::is_number_somewhere(cell))
    }

    /// Whether some word of the line could be a number with a comma in it.
    pub fn has_ambiguous_comma(&self) -> bool {
        let mut words = self.line.split(u8::is_ascii_whitespace);
        words.any(|word| !word.starts_with(b"\"") && number::has_ambiguous_comma(word))
    }
}

/// The first records, in full however long they are.
pub(super) fn whole_rows(text: &[u8], delimiter: Delimiter) -> Vec<Row<'_>> {
    let mut scanner = Scanner::new(text, 0..text.len(), delimiter);
    let mut rows: Vec<Row> = Vec::new();
    // Even the widest table must show a record under its header.
    while rows.len() < SAMPLE_RECORDS && rows.last().is_none_or(|row| row.start < SAMPLE_BYTES) {
        let mut cells = Vec::new();
        let record = scanner.next_record(|cell| cells.push(number::unwrap(&text[cell])));
        let Some(record) = record else { break };
        rows.push(Row { start: record.start, line: &text[record], cells });
    }
    rows
}

/// The first records. The last may be cut short, as a list can be one enormous line.
pub(super) fn rows(text: &[u8], delimiter: Delimiter) -> Vec<Row<'_>> {
    let blank = text.len() - text.trim_ascii_start().len();
    let cut = text.len().min(blank + SAMPLE_BYTES);
    // A header may be longer than the sample, and must still show a record under it.
    let starts_with_value = |line: &[u8]| {
        let first = line.iter().find(|byte| !b" \"'+-.".contains(byte));
        first.is_some_and(u8::is_ascii_digit)
    };
    let mut end = cut;
    if !text[..cut].split(|&byte| is_line_end(byte)).any(starts_with_value) {
        let header_end = Delimiter::None.next_stop(text, cut);
        if !text[header_end..].trim_ascii_start().is_empty() {
            end = text.len().min(header_end + SAMPLE_BYTES);
        }
    }
    whole_rows(&text[..end], delimiter)
}

/// The first delimiter that brings out numbers in over half as many records as the best one does.
pub(super) fn delimiter(text: &[u8], selection: &Selection, mark: DecimalMark) -> Delimiter {
    let mut candidates = DELIMITERS.to_vec();
    match (selection, mark) {
        // `1,5` is then one value, to be read or refused as such.
        (Selection::List, _) | (Selection::Flat | Selection::Matrix, DecimalMark::Comma) => {
            candidates.insert(0, Delimiter::None);
        }
        (Selection::Column(_), _) => candidates.push(Delimiter::None),
        (Selection::Flat | Selection::Matrix, DecimalMark::Point) => {}
    }
    let mut trials: Vec<_> = candidates.into_iter().map(|it| Trial::new(text, it, mark)).collect();
    if matches!(selection, Selection::Column(index) if index.parse::<usize>().is_ok())
        && let Some(trial) = trials.iter().find(|trial| trial.header_fits())
    {
        return trial.delimiter;
    }
    let best = trials.iter().map(|trial| trial.votes).max().unwrap_or(0);
    trials.retain(|trial| 2 * trial.votes > best || best == 0);

    let header_confirms = |trial: &&Trial| match selection {
        Selection::Column(name) if name.parse::<usize>().is_err() => {
            trial.rows.iter().any(|row| !row.columns_named(name).is_empty())
        }
        // Under `x,y`, `1,5` is two values.
        Selection::List if (trial.delimiter, mark) == (Delimiter::COMMA, DecimalMark::Point) => {
            trials[0].delimiter == Delimiter::None
                && trial.votes + 1 == trial.rows.len()
                && trial.rows.iter().all(|row| row.width() == 2)
        }
        _ => false,
    };
    let by_default = || {
        let splits = |trial: &&Trial| trial.rows.iter().any(|row| row.cells.len() > 1);
        if best > 0 { trials.first() } else { trials.iter().find(splits) }
    };
    let chosen = trials.iter().find(header_confirms).or_else(by_default);
    match chosen.map_or(Delimiter::None, |trial| trial.delimiter) {
        Delimiter::None if matches!(selection, Selection::Flat | Selection::Matrix) => {
            Delimiter::Spaces
        }
        delimiter => delimiter,
    }
}

/// The first records as one delimiter splits them.
struct Trial<'a> {
    delimiter: Delimiter,
    rows: Vec<Row<'a>>,
    /// How many of them are split, with a number among the cells.
    votes: usize,
}

impl<'a> Trial<'a> {
    fn new(text: &'a [u8], delimiter: Delimiter, mark: DecimalMark) -> Self {
        let rows = rows(text, delimiter);
        let could_split_number = (delimiter, mark) == (Delimiter::COMMA, DecimalMark::Comma);
        let votes = rows
            .iter()
            .filter(|row| row.cells.len() > 1 || delimiter == Delimiter::None)
            .filter(|row| !row.line.starts_with(b"#"))
            .filter(|row| !(could_split_number && row.has_ambiguous_comma()))
            .filter(|row| row.has_number())
            .count();
        Self { delimiter, rows, votes }
    }

    /// Whether this splits a row of names and the records below it into equally many cells. That is
    /// a surer sign than numbers, which a `|` or a comma inside a cell can also bring out.
    fn header_fits(&self) -> bool {
        let has_value = |row: &Row| row.cells.iter().any(|cell| number::resembles_number(cell));
        let is_cut_short = |cell: &&[u8]| cell.last().is_some_and(|byte| b",;|".contains(byte));
        let Some(first @ 1..) = self.rows.iter().position(has_value) else { return false };
        let (names, records) = (&self.rows[first - 1], &self.rows[first..]);
        let fits = |row: &&Row| {
            row.cells.len() == names.cells.len() && !row.cells.iter().any(is_cut_short)
        };
        names.width() > 1 && 2 * records.iter().filter(fits).count() > records.len()
    }
}

//! Decides what a text is: where its header ends, and what gets reordered below it.

use std::fmt;

use super::Selection;
use super::cells::{Delimiter, Scanner};
use super::commas::Commas;
use super::error::{Error, Position, excerpt};
use super::matrix::Matrix;
use super::number::{self, DecimalMark, resembles_number};
use super::sniff::{self, Row};

/// How to read a text and write it back.
#[derive(Debug)]
pub(super) struct Layout {
    pub delimiter: Delimiter,
    pub unit: Unit,
    /// Where the values start. What comes before stays on top.
    pub body: usize,
    /// Where commas separate records' cells, how many there usually are. In a record with more, a
    /// comma between digits may be part of a number.
    pub usual_cells: Option<usize>,
    /// The delimiter that ends a row of a matrix makes no cell.
    pub is_terminated: bool,
    /// What is written between two items.
    pub separator: Vec<u8>,
    /// What is written after the last, and after the last of a row.
    pub newline: &'static [u8],
    pub notes: Vec<Note>,
}

/// What gets reordered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Unit {
    /// Every cell that is not empty.
    Cell,
    /// Every cell, row by row.
    Matrix,
    /// Records, by their cell in one column.
    Record { column: usize, width: Width },
}

/// How many cells a record may have, for its columns to be trusted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Width {
    Any,
    /// One, or the text is a table and not the list that it seemed to be.
    Single,
    /// As many as the header.
    Header(usize),
}

/// Something that was assumed about a text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Note {
    /// The first lines were not sorted.
    Header {
        /// How many there are, not counting blank ones.
        lines: usize,
        /// The start of the last, which is the likeliest to be a mistyped value.
        last: String,
        /// Whether they are part of the result.
        kept: bool,
    },
    /// Commas were taken for delimiters, though each could be part of a number.
    CommasSeparate,
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Header { lines: 1, last, kept: true } => {
                write!(f, "kept {last:?} on top as a header")
            }
            Self::Header { lines: 1, last, kept: false } => {
                write!(f, "left out {last:?} as a header")
            }
            Self::Header { lines, last, kept: false } => {
                write!(f, "left out {lines} lines as a header, the last of them {last:?}")
            }
            Self::Header { lines, last, kept: true } => {
                write!(f, "kept {lines} lines on top as a header, the last of them {last:?}")
            }
            Self::CommasSeparate => f.write_str(
                "read the commas as separating values; \
                 use --decimal-comma if 1,5 means one and a half",
            ),
        }
    }
}

impl Layout {
    pub fn of(text: &[u8], selection: &Selection, mark: DecimalMark) -> Result<Self, Error> {
        let delimiter = sniff::delimiter(text, selection, mark);
        let rows = match selection {
            Selection::Column(_) => sniff::whole_rows(text, delimiter),
            _ => sniff::rows(text, delimiter),
        };
        let sample = Sample { text, delimiter, rows: &rows };
        let (first, unit) = match selection {
            _ if rows.is_empty() => (0, Unit::Cell),
            Selection::List => sample.list()?,
            Selection::Flat => (sample.first_row(), Unit::Cell),
            Selection::Matrix => (sample.matrix(), Unit::Matrix),
            Selection::Column(wanted) => sample.table(wanted)?,
        };

        let (header, values) = rows.split_at(first);
        let body = match (header.last(), values.first()) {
            (None, _) => 0,
            (Some(_), Some(row)) => row.start,
            (Some(row), None) => row.range().end + line_ending(&text[row.range().end..]).len(),
        };
        let first_end =
            Delimiter::None.next_stop(text, rows.first().map_or(0, |row| row.range().end));
        let newline = match line_ending(&text[first_end..]) {
            b"" => b"\n",
            ending => ending,
        };
        let separator = match values.first() {
            _ if unit == Unit::Matrix => {
                // Where the sample is one column, a row further down may still be wider.
                let bare = match &delimiter {
                    Delimiter::Byte(byte) => std::slice::from_ref(byte),
                    _ => b" ",
                };
                values.iter().find_map(|row| sample.gap(row)).or(Some(bare))
            }
            Some(row) if unit == Unit::Cell && sample.is_last_line(row) => sample.gap(row),
            _ => None,
        };

        let mut notes = Vec::new();
        if let Some(last) = header.last() {
            notes.push(Note::Header { lines: header.len(), last: excerpt(last.line), kept: true });
        }
        let mut is_terminated = false;
        if matches!(selection, Selection::Flat | Selection::Matrix) {
            let matrix = sample.matrix_from(first);
            matrix.check()?;
            is_terminated = matrix.is_terminated();
        }
        let mut usual_cells = None;
        if delimiter == Delimiter::COMMA {
            let commas = Commas { text, header: header.last(), values };
            notes.extend(commas.check(mark)?);
            if let Unit::Record { column, .. } = unit {
                usual_cells = commas.usual_cells(column);
            }
        }
        let separator = separator.unwrap_or(newline).to_vec();
        Ok(Self { delimiter, unit, body, usual_cells, is_terminated, separator, newline, notes })
    }

    /// What separates items within a line.
    pub fn item_delimiter(&self) -> Delimiter {
        match self.unit {
            Unit::Cell | Unit::Matrix => self.delimiter,
            Unit::Record { .. } => Delimiter::None,
        }
    }
}

/// The line ending that `text` starts with, if any.
fn line_ending(text: &[u8]) -> &'static [u8] {
    match text {
        [b'\r', b'\n', ..] => b"\r\n",
        [b'\r', ..] => b"\r",
        [b'\n', ..] => b"\n",
        _ => b"",
    }
}

/// The first records, of which there is at least one. The methods that find a layout return the
/// index of the first record below the header.
struct Sample<'a> {
    text: &'a [u8],
    delimiter: Delimiter,
    rows: &'a [Row<'a>],
}

impl<'a> Sample<'a> {
    /// The first record with a value in it. With none, the first of all is left to be reported.
    fn first_values(&self) -> usize {
        let find = |test: fn(&Row) -> bool| {
            self.rows.iter().position(|row| !row.line.starts_with(b"#") && test(row))
        };
        // Split at its spaces, a title such as `Results for 2024` has a number among its cells.
        let starts_with_value = match self.delimiter {
            Delimiter::Spaces => find(|row| resembles_number(row.cell(0))),
            _ => None,
        };
        starts_with_value
            .or_else(|| find(|row| row.cells.iter().any(|cell| resembles_number(cell))))
            .unwrap_or(0)
    }

    /// A single column or a single line.
    fn list(&self) -> Result<(usize, Unit), Error> {
        let first = self.first_values();
        let (header, values) = self.rows.split_at(first);
        let Some(wide) = values.iter().find(|row| row.width() > 1) else {
            let first = self.with_missing_values(first, 0);
            return Ok((first, Unit::Record { column: 0, width: Width::Single }));
        };
        let has_no_numbers =
            || !values.iter().flat_map(|row| &row.cells).any(|it| resembles_number(it));
        if has_no_numbers() {
            return Ok((first, Unit::Cell));
        }
        // Sorting the cells of a table's only record would part them from their names.
        let has_names = header.last().is_some_and(|names| names.width() == wide.width());
        if has_names || !self.is_last_line(&values[0]) {
            let line = Position::of(self.text, wide.start).line;
            let delimiter = self.delimiter.name();
            return Err(Error::Table { line, columns: wide.width(), delimiter });
        }
        // In `1,234, 5,678` the commas do two jobs.
        if self.delimiter == Delimiter::COMMA
            && wide.line.trim_ascii().windows(2).any(|pair| pair == b", ")
            && !wide.line.contains(&b'"')
            && number::has_comma_between_digits(wide.line)
        {
            let at = Position::of(self.text, wide.start);
            return Err(Error::AmbiguousComma { at, value: excerpt(wide.line) });
        }
        Ok((first, Unit::Cell))
    }

    /// The first record of a text in which every cell is a value.
    fn first_row(&self) -> usize {
        match self.first_values() {
            0 if self.rows[0].counts_columns() => 1,
            first => first - usize::from(self.matrix_from(first).header_is_a_row()),
        }
    }

    fn matrix_from(&self, first: usize) -> Matrix<'a> {
        let (header, values) = self.rows.split_at(first);
        Matrix { text: self.text, delimiter: self.delimiter, header: header.last(), values }
    }

    /// Rows of numbers, of which the first may be missing.
    fn matrix(&self) -> usize {
        let first = self.first_row();
        if first == self.rows.len() {
            return first;
        }
        let with_missing = self.with_missing_values(first, 0);
        // A spreadsheet pads a title, and the empty rows that set it off, with delimiters.
        let has_title = self.rows[..with_missing].last().is_some_and(|it| it.width() == 1)
            && self.rows[first].width() > 1;
        let spacing = self.rows[with_missing..first].iter().take_while(|it| it.width() == 0);
        with_missing + if has_title { spacing.count() } else { 0 }
    }

    /// Records by one column. A number is an index, unless the table has too few columns for that.
    fn table(&self, wanted: &str) -> Result<(usize, Unit), Error> {
        let columns = self.rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
        match wanted.parse() {
            Ok(column) if column < columns => Ok(self.table_by_index(column)),
            _ => self.table_by_name(wanted),
        }
    }

    fn table_by_name(&self, name: &str) -> Result<(usize, Unit), Error> {
        let index = self.header_with(name).ok_or_else(|| self.no_such_column(name))?;
        let columns = self.rows[index].columns_named(name);
        if let [first, second, ..] = columns[..] {
            return Err(Error::RepeatedName { name: name.into(), first, second });
        }
        let (names, records) = (&self.rows[index], &self.rows[index + 1..]);
        let has_all = |row: &Row| row.cells.len() >= names.cells.len();
        let mut marker = 0;
        if self.delimiter == Delimiter::Spaces
            && !records.is_empty()
            && !records.iter().any(has_all)
        {
            // NumPy writes `# x y`, where the `#` names no column.
            marker = usize::from(names.cell(0) == b"#" && columns[0] > 0);
            let expected = names.cells.len() - marker;
            if records.iter().all(|row| row.cells.len() != expected) {
                let line = Position::of(self.text, records[0].start).line;
                return Err(Error::Misaligned { line, found: records[0].cells.len(), expected });
            }
        }
        let width = Width::Header(names.cells.len() - marker);
        Ok((index + 1, Unit::Record { column: columns[0] - marker, width }))
    }

    fn header_with(&self, name: &str) -> Option<usize> {
        let has_name = |row: &Row| !row.columns_named(name).is_empty();
        let first = self.rows.iter().position(has_name)?;
        let (above, row, below) = (&self.rows[..first], &self.rows[first], &self.rows[first + 1..]);
        if number::is_number_somewhere(name.as_bytes()) {
            // A value could equal such a name, so the row must come first and hold a label.
            let is_top = above.iter().all(|title| title.width() < row.width());
            let has_label = !row.cells.iter().all(|cell| number::is_number_somewhere(cell));
            return (is_top && has_label).then_some(first);
        }
        let is_as_wide = |other: &Row| other.width() > 1 && other.cells.len() == row.cells.len();
        if row.has_number() && above.iter().any(is_as_wide) {
            // The name is a value in a record.
            return None;
        }
        // A title may use the name too, so the header is the last such row above the numbers.
        let words = below.iter().position(Row::has_number).unwrap_or(below.len());
        Some(first + below[..words].iter().rposition(has_name).map_or(0, |at| at + 1))
    }

    fn table_by_index(&self, column: usize) -> (usize, Unit) {
        let is_numbered_header =
            |row: &Row| row.start == self.rows[0].start && row.counts_columns();
        let is_names = |row: &Row| row.line.starts_with(b"#") || is_numbered_header(row);
        let has_key = |row: &Row| !is_names(row) && resembles_number(row.cell(column));
        let Some(keyed) = self.rows.iter().position(has_key) else {
            let only_names = !self.rows[0].cell(column).is_empty()
                && self.rows[1..].iter().all(|row| row.cell(column).is_empty());
            return (usize::from(only_names), Unit::Record { column, width: Width::Any });
        };
        // Records whose key is missing or mistyped may come first. They are built like the first
        // good one, with numbers where it has numbers.
        let model = &self.rows[keyed];
        let is_record = |row: &Row| {
            let mut others = (0..model.cells.len())
                .filter(|&other| other != column && resembles_number(model.cell(other)))
                .map(|other| row.cell(other))
                .filter(|cell| !cell.is_empty());
            // pandas and R leave the name of the first column empty.
            let lacks_key =
                row.cell(column).is_empty() && (column > 0 || row.start > self.rows[0].start);
            row.cells.len() == model.cells.len()
                && !is_numbered_header(row)
                && (lacks_key || others.clone().count() > 0)
                && others.all(resembles_number)
        };
        let first = self.rows[..keyed].iter().rposition(|row| !is_record(row)).map_or(0, |i| i + 1);
        let first = self.with_missing_values(self.below_names(first, model), column);
        let width = match self.rows[..first].last() {
            Some(names) if self.delimiter != Delimiter::Spaces && names.cells.len() > 1 => {
                Width::Header(names.cells.len())
            }
            _ => Width::Any,
        };
        (first, Unit::Record { column, width })
    }

    /// Moves the end of the header up to a row of names that fits `model`, if there is one. What
    /// lies below that, other than a rule or a comment, is a record however odd it looks.
    fn below_names(&self, first: usize, model: &Row) -> usize {
        let header = &self.rows[..first];
        let is_names = |row: &Row| {
            row.width() > 1 && row.cells.len() == model.cells.len() && !row.has_number()
        };
        let is_record = |row: &Row| {
            !row.line.starts_with(b"#") && row.line.iter().any(u8::is_ascii_alphanumeric)
        };
        let Some(names) = header.iter().rposition(is_names) else { return first };
        (names + 1..first)
            .find(|&at| is_record(&header[at]) && header[at].cells.len() != model.cells.len())
            .unwrap_or(first)
    }

    /// Moves the end of the header up, past records whose value is missing.
    fn with_missing_values(&self, first: usize, column: usize) -> usize {
        let is_missing = |row: &&Row| row.width() == 0 || number::is_placeholder(row.cell(column));
        first - self.rows[..first].iter().rev().take_while(is_missing).count()
    }

    fn no_such_column(&self, wanted: &str) -> Error {
        const MOST_NAMES: usize = 20;
        let (header, values) = self.rows.split_at(self.first_values());
        let known = match header.last() {
            Some(names) => {
                let cells = names.cells.iter().take(MOST_NAMES).enumerate();
                let list: Vec<_> = cells.map(|(i, it)| format!("{i} {:?}", excerpt(it))).collect();
                let more = if names.cells.len() > MOST_NAMES { ", ..." } else { "" };
                format!("the columns are {}{more}", list.join(", "))
            }
            None => format!("the indices run from 0 to {}", values[0].cells.len() - 1),
        };
        Error::NoSuchColumn { wanted: wanted.into(), known }
    }

    fn is_last_line(&self, row: &Row) -> bool {
        let end = Delimiter::None.next_stop(self.text, row.start);
        self.text[end..].trim_ascii_start().is_empty()
    }

    /// What was typed between the first two cells of a row.
    fn gap(&self, row: &Row) -> Option<&'a [u8]> {
        let mut cells = Vec::new();
        Scanner::new(self.text, row.range(), self.delimiter).next_record(|cell| cells.push(cell));
        let [first, second, ..] = &cells[..] else { return None };
        Some(&self.text[first.end..second.start])
    }
}

//! Guards against taking labels, or parts of numbers, for values where every cell is one.

use super::cells::Delimiter;
use super::error::{Error, Position};
use super::number::{self, resembles_number};
use super::sniff::Row;

/// The first records of a matrix, or of a table that is sorted flat.
pub(super) struct Matrix<'a> {
    pub text: &'a [u8],
    pub delimiter: Delimiter,
    /// The last line above the values.
    pub header: Option<&'a Row<'a>>,
    pub values: &'a [Row<'a>],
}

impl Matrix<'_> {
    /// Refuses values that do not fit the header.
    pub fn check(&self) -> Result<(), Error> {
        let Some(names) = self.names() else { return Ok(()) };
        let line = |row: &Row| Position::of(self.text, row.start).line;
        let is_spaced = self.delimiter == Delimiter::Spaces;
        let widest = self.values.iter().map(Row::width).max().unwrap_or(0);

        // pandas and R leave the name of the labels empty, or leave it out.
        let is_unnamed = names.cell(0).is_empty()
            && names.width() >= widest.max(2)
            && names.cells[1..names.width()].iter().all(|name| !name.is_empty());
        let is_left_out = (names.width() > 1 || names.line.starts_with(b"\""))
            && self.values.iter().all(|row| row.width() == names.width() + 1);
        let has_labels = self.values.iter().any(|row| !row.cell(0).is_empty());
        if (is_unnamed || is_left_out) && has_labels {
            return Err(Error::RowLabels { line: line(names) });
        }

        let mut wider = self.values.iter().filter(|row| row.width() > names.width());
        let is_misfit = match names.cells.iter().filter(|name| !name.is_empty()).count() {
            0 => false,
            // This may be a title, so the rows must show that they are single numbers.
            1 => is_spaced && wider.clone().all(|row| number::is_grouped_by_spaces(row.line)),
            // Between spaces, the words of a title pass for names.
            _ => !is_spaced,
        };
        match wider.next().filter(|_| is_misfit) {
            Some(row) => Err(Error::WiderThanHeader {
                line: line(row),
                found: row.width(),
                expected: names.width(),
            }),
            None => Ok(()),
        }
    }

    /// Whether the header's last line is a row of values whose first is bad.
    pub fn header_is_a_row(&self) -> bool {
        self.names().zip(self.values.first()).is_some_and(|(names, row)| {
            names.width() > 1
                && names.width() == row.width()
                && !names.counts_columns()
                && names.cells[1..names.width()].iter().all(|cell| resembles_number(cell))
        })
    }

    /// Whether a delimiter ends every row, and not a last column that has a name and no values.
    pub fn is_terminated(&self) -> bool {
        let ends_empty = |row: &Row| row.width() < row.cells.len() && row.width() > 0;
        let cells = self.values.iter().map(|row| row.cells.len()).max().unwrap_or(0);
        self.values.iter().any(ends_empty)
            && self.values.iter().all(|row| row.width() < row.cells.len())
            && self.header.is_none_or(|names| names.width() < cells)
    }

    fn names(&self) -> Option<&Row<'_>> {
        self.header.filter(|row| !row.line.starts_with(b"#"))
    }
}

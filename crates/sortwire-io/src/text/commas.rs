//! Guards against reading `1,5` or `1,234` as two values where commas also separate cells.

use super::error::{Error, Position};
use super::layout::Note;
use super::number::{DecimalMark, has_comma_between_digits};
use super::sniff::Row;

/// The first records of a text that has been split at its commas.
pub(super) struct Commas<'a> {
    pub text: &'a [u8],
    /// The last line above the values.
    pub header: Option<&'a Row<'a>>,
    pub values: &'a [Row<'a>],
}

impl Commas<'_> {
    /// Refuses, or remarks on, a split that no header bears out.
    pub fn check(&self, mark: DecimalMark) -> Result<Option<Note>, Error> {
        if self.header_fits() {
            return Ok(None);
        }
        // A text that quotes its decimal commas has shown how it tells the two kinds apart.
        let quotes = self.values.iter().flat_map(|row| &row.cells).any(|it| it.contains(&b','));
        if mark == DecimalMark::Comma
            && !quotes
            && let Some(row) = self.values.iter().find(|row| has_comma_between_digits(row.line))
        {
            return Err(Error::CommasDoTwoJobs { line: Position::of(self.text, row.start).line });
        }
        let mut split = self.values.iter().filter(|row| row.cells.len() > 1).peekable();
        let all_ambiguous = split.peek().is_some() && split.all(Row::has_ambiguous_comma);
        Ok(all_ambiguous.then_some(Note::CommasSeparate))
    }

    /// The cells in the header or in the shortest record that has `column`, whichever is more.
    pub fn usual_cells(&self, column: usize) -> Option<usize> {
        let cells = self.values.iter().map(|row| row.cells.len()).filter(|&cells| cells > column);
        cells.min().max(self.header.map(|names| names.cells.len()))
    }

    /// Whether the header is built like the records. A title such as `Price, EUR` is not.
    fn header_fits(&self) -> bool {
        let is_spaced = |row: &Row| row.line.windows(2).any(|pair| pair == b", ");
        self.header.is_some_and(|names| {
            names.width() > 1
                && self.values.iter().all(|row| row.width() <= names.width())
                && (!is_spaced(names) || self.values.iter().any(is_spaced))
        })
    }
}

//! Where the rows of a matrix begin and end.

use super::Document;
use super::cells::Scanner;
use super::error::Position;

/// How the cells of a text divide into rows, if its empty cells are counted.
#[derive(Debug)]
pub struct Rows {
    offsets: Vec<usize>,
}

impl Rows {
    /// Joins the rows of consecutive pieces.
    pub(super) fn join<'a>(pieces: impl Iterator<Item = &'a RowEnds> + Clone) -> Self {
        let count: usize = pieces.clone().map(|ends| ends.0.len()).sum();
        let mut offsets = Vec::with_capacity(count + 1);
        offsets.push(0);
        for RowEnds(ends) in pieces {
            let start = offsets[offsets.len() - 1];
            offsets.extend(ends.iter().map(|end| start + end));
        }
        Self { offsets }
    }

    /// Row `i` holds the cells `offsets[i]..offsets[i + 1]`.
    pub fn offsets(&self) -> &[usize] {
        &self.offsets
    }

    /// The number of cells in each row.
    pub fn widths(&self) -> impl ExactSizeIterator<Item = usize> {
        self.offsets.windows(2).map(|pair| pair[1] - pair[0])
    }
}

/// How many cells of one piece had been read at the end of each of its rows.
#[derive(Debug, Default)]
pub(super) struct RowEnds(Vec<usize>);

impl RowEnds {
    /// Notes the end of a line. One that added no cells was blank, and is no row.
    #[inline]
    pub fn push(&mut self, cells: usize) {
        if cells > self.0.last().copied().unwrap_or(0) {
            self.0.push(cells);
        }
    }
}

impl Document<'_> {
    /// The line, from 1, on which a row starts. This scans the text, so it is for messages.
    pub fn line_of_row(&self, row: usize) -> usize {
        let body = self.layout.body..self.text.len();
        let mut scanner = Scanner::new(self.text, body, self.layout.delimiter);
        let record = std::iter::from_fn(|| scanner.next_record(drop)).nth(row);
        Position::of(self.text, record.map_or(self.text.len(), |it| it.start)).line
    }
}

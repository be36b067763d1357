//! What the options make of the items of a text: one list, or the rows or columns of a matrix.

use anyhow::{Result, bail};
use sortwire_io::text::{Breaks, Document, Rows};

use crate::sort::lines::{self, Lines};
use crate::sort::{Args, Job};

/// Which items are sorted together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Whole,
    Columns,
    Rows,
}

impl Direction {
    /// With `--axis`, even one column or one line is a matrix: what an axis means must not change
    /// on the day that a file has a single row.
    pub fn of(args: &Args) -> Result<Self> {
        let Some(axis) = args.axis else { return Ok(Self::Whole) };
        Ok([Self::Columns, Self::Rows][lines::resolve_axis(axis, 2, "a matrix as text")?])
    }
}

/// How the items and the result are laid out.
pub struct Shape<'a> {
    pub lines: Lines<'a>,
    /// The same lines, cut to the limit.
    pub result: Lines<'a>,
    /// How many items are written.
    pub result_len: usize,
    pub breaks: Breaks<'a>,
}

impl<'a> Shape<'a> {
    /// One list of `len` items, of which the first `listed` in sorted order may be written.
    pub fn list(args: &Args, len: usize, listed: usize) -> Result<Self> {
        args.check_limit(listed, || "the input".into())?;
        let (lines, limit) = (Lines::whole(len), args.wanted());
        let result_len = limit.unwrap_or(listed);
        Ok(Self {
            lines,
            result: lines.cut_to(limit),
            result_len,
            breaks: Breaks::Every(result_len),
        })
    }

    pub fn rows(job: &Job, document: &Document, rows: &'a Rows) -> Result<Self> {
        let narrowest = rows.widths().enumerate().min_by_key(|&(_, width)| width);
        let Some((row, least)) = narrowest else { return Ok(Self::empty()) };
        job.args.check_limit(least, || format!("line {}", document.line_of_row(row)))?;
        let (height, most) = (rows.widths().len(), rows.widths().max().unwrap_or(least));
        if least < most {
            // A delimiter inside a number, or a missing one, would otherwise go unnoticed.
            job.progress
                .tell(format_args!("the rows differ in length, from {least} to {most} cells"));
        } else if most == 1 && height > 1 {
            job.progress
                .tell("each row has one cell; leave out --axis to sort the column as a list");
        }
        let offsets = rows.offsets();
        let lines =
            if least < most { Lines::Ragged(offsets) } else { Lines::Even([height, most, 1]) };
        let limit = job.args.wanted();
        let (result_len, breaks) = match limit {
            Some(k) => (height * k, Breaks::Every(k)),
            None => (offsets[height], Breaks::At(offsets)),
        };
        Ok(Self { lines, result: lines.cut_to(limit), result_len, breaks })
    }

    pub fn columns(job: &Job, document: &Document, rows: &Rows) -> Result<Self> {
        let height = rows.widths().len();
        job.args.check_limit(height, || "each column".into())?;
        let Some(width) = rows.widths().next() else { return Ok(Self::empty()) };
        if let Some((row, found)) = rows.widths().enumerate().find(|&(_, it)| it != width) {
            bail!(
                "columns can only be sorted if every row has as many cells, and line {} has \
                 {found} where line {} has {width}; write NaN for a missing value",
                document.line_of_row(row),
                document.line_of_row(0),
            );
        }
        if height == 1 && width > 1 {
            job.progress.tell("each column has one cell; use --axis 1 to sort the row");
        }
        let (lines, limit) = (Lines::Even([1, height, width]), job.args.wanted());
        let result_len = limit.unwrap_or(height) * width;
        Ok(Self { lines, result: lines.cut_to(limit), result_len, breaks: Breaks::Every(width) })
    }

    /// No lines, so none of them is too short for a limit.
    fn empty() -> Self {
        let lines = Lines::Ragged(&[0]);
        Self { lines, result: lines, result_len: 0, breaks: Breaks::Every(0) }
    }

    /// Turns the result's indices, each within its line, into indices among all the items.
    pub fn locate(&self, mut indices: &mut [usize]) {
        let stride = self.lines.stride();
        if stride > 1 {
            for row in indices.chunks_mut(stride) {
                row.iter_mut().enumerate().for_each(|(column, it)| *it = *it * stride + column);
            }
        } else if self.lines.count() > 1 {
            for line in 0..self.lines.count() {
                let (row, rest) = indices.split_at_mut(self.result.len(line));
                let start = self.lines.start(line);
                row.iter_mut().for_each(|index| *index += start);
                indices = rest;
            }
        }
    }
}

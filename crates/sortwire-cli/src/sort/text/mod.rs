//! Sorts numbers as text.

mod shape;
mod ties;

use std::io::{self, Write};

use anyhow::{Context, Result};
use sortwire_io::text::{Document, Integers, Items, Rows, Text};

use super::Job;
use super::engine::Sorted;
use super::rank::Ranked;
use shape::{Direction, Shape};
use ties::Ties;

pub fn sort(mut job: Job) -> Result<()> {
    let args = job.args;
    let name = || args.input_name();
    let direction = Direction::of(args).with_context(name)?;
    let text = Text::read(&mut job.input).with_context(name)?;
    job.progress.stage("parsing");
    let document = Document::new(text.as_bytes(), &args.selection(), args.decimal_mark());
    let mut document = document.with_context(name)?;
    let lists_empty_cells = !document.skips_empty_cells();
    if args.argsort {
        document.count_empty_cells().with_context(name)?;
    }
    // Names of columns would be wrong above indices, and too many above shortened rows.
    if args.argsort || (direction == Direction::Rows && args.limit().is_some()) {
        document.omit_header();
    }
    for note in document.notes() {
        job.progress.tell(note);
    }
    let job = TextJob { job, text: &text, document: &document, direction, lists_empty_cells };
    match document.integers().with_context(name)? {
        Some((Integers::I32(mut keys), rows)) => job.sort_integers(&mut keys, &rows),
        Some((Integers::U32(mut keys), rows)) => job.sort_integers(&mut keys, &rows),
        Some((Integers::I64(mut keys), rows)) => job.sort_integers(&mut keys, &rows),
        Some((Integers::U64(mut keys), rows)) => job.sort_integers(&mut keys, &rows),
        None => {
            let (mut items, rows) = document.items().with_context(name)?;
            job.sort_items(&mut items, &rows)
        }
    }
}

struct TextJob<'a> {
    job: Job<'a>,
    text: &'a Text,
    document: &'a Document<'a>,
    direction: Direction,
    /// If not, empty cells only count toward the indices of the others.
    lists_empty_cells: bool,
}

impl TextJob<'_> {
    fn sort_integers<K: Ranked + Into<i128>>(self, keys: &mut [K], rows: &Rows) -> Result<()> {
        let (args, document) = (self.job.args, self.document);
        let name = || args.input_name();
        let shape = self.shape(rows, keys.len(), keys.len()).with_context(name)?;
        self.job.progress.stage("sorting");
        let sorted = self.job.engine().run(keys, &shape.lines).with_context(name)?;
        self.finish(keys.len(), &shape, |mut output| match &sorted {
            Sorted::Keys(count) => {
                document.write_integers(&keys[..*count], shape.breaks, &mut output)
            }
            Sorted::Indices(indices) => document.write_indices(indices, shape.breaks, &mut output),
        })
    }

    fn sort_items(self, items: &mut Items, rows: &Rows) -> Result<()> {
        let (args, document) = (self.job.args, self.document);
        let name = || args.input_name();
        let len = items.keys.len();
        let listed = if self.lists_empty_cells { len } else { len - items.empty };
        let shape = self.shape(rows, len, listed).with_context(name)?;
        if args.argsort && items.empty > 0 && (args.flat || self.direction != Direction::Whole) {
            // Unlike values, indices do not show that a stray delimiter has made a cell.
            let empty = items.empty;
            self.job.progress.tell(format_args!(
                "empty cells have indices too; found {empty}, perhaps from stray delimiters"
            ));
        }
        self.job.progress.stage("sorting");
        let mut order = self.order(items, &shape).with_context(name)?;
        order.truncate(shape.result_len);
        if !args.argsort {
            shape.locate(&mut order);
        }
        self.finish(len, &shape, |mut output| {
            if args.argsort {
                document.write_indices(&order, shape.breaks, &mut output)
            } else {
                document.write_items(items, &order, shape.breaks, &mut output)
            }
        })
    }

    fn shape<'a>(&self, rows: &'a Rows, len: usize, listed: usize) -> Result<Shape<'a>> {
        match self.direction {
            Direction::Whole => Shape::list(self.job.args, len, listed),
            Direction::Rows => Shape::rows(&self.job, self.document, rows),
            Direction::Columns => Shape::columns(&self.job, self.document, rows),
        }
    }

    /// The indices, each within its line, of the items that are wanted. The keys may be reordered.
    fn order(&self, items: &mut Items, shape: &Shape) -> Result<Vec<usize>> {
        let (engine, lines) = (self.job.engine(), &shape.lines);
        let (mut order, first_keys) = match engine.limit {
            Some(k) => {
                engine.top_k(&items.keys, lines, k).map(|it| (it.indices, Some(it.values)))?
            }
            None => (engine.argsort_floats(&items.keys, lines)?, None),
        };
        if items.rounded || items.empty > 0 {
            if first_keys.is_none() {
                // Sorting the keys again finds the ties much sooner than looking each one up would.
                engine.sort(&mut items.keys, lines)?;
            }
            let ties = Ties { document: self.document, items, lines, order: engine.order };
            let sorted = first_keys.as_deref().unwrap_or(&items.keys);
            ties.settle(&shape.result, sorted, &mut order)?;
        }
        Ok(order)
    }

    /// Has `write` produce the result, for a text of `items` items.
    fn finish(
        self,
        items: usize,
        shape: &Shape,
        write: impl FnOnce(&mut (dyn Write + Send)) -> io::Result<()>,
    ) -> Result<()> {
        // A spreadsheet needs the mark to open a file correctly, and the next program in a pipeline
        // would trip over it.
        let mark = if self.job.args.output().is_some() { self.text.byte_order_mark() } else { b"" };
        let share = shape.result_len as f64 / items.max(1) as f64;
        self.job.finish((self.text.as_bytes().len() as f64 * share) as usize, |output| {
            output.write_all(mark)?;
            write(output)
        })
    }
}

//! Sorts numbers as text.

use anyhow::{Context, Result};
use rayon::prelude::*;
use sortwire::{Key, Order};
use sortwire_io::memory;
use sortwire_io::text::{Document, Exact, Integers, Items, Text};

use super::Job;

pub fn sort(mut job: Job) -> Result<()> {
    let args = job.args;
    let name = || args.input_name();
    let text = Text::read(&mut job.input).with_context(name)?;
    job.progress.stage("parsing");
    let document = Document::new(text.as_bytes(), &args.selection(), args.decimal_mark());
    let document = document.with_context(name)?;
    for note in document.notes() {
        job.progress.tell(note);
    }
    let job = TextJob { job, text: &text, document: &document };
    match document.integers().with_context(name)? {
        Some(Integers::I32(mut keys)) => job.sort_integers(&mut keys),
        Some(Integers::U32(mut keys)) => job.sort_integers(&mut keys),
        Some(Integers::I64(mut keys)) => job.sort_integers(&mut keys),
        Some(Integers::U64(mut keys)) => job.sort_integers(&mut keys),
        None => job.sort_items(&mut document.items().with_context(name)?),
    }
}

struct TextJob<'a> {
    job: Job<'a>,
    text: &'a Text,
    document: &'a Document<'a>,
}

impl TextJob<'_> {
    fn sort_integers<K: Key + Sync + Into<i128>>(self, keys: &mut [K]) -> Result<()> {
        self.job.progress.stage("sorting");
        self.job.args.engine().sort(keys);
        let mark = self.byte_order_mark();
        self.job.finish(self.text.as_bytes().len(), |mut output| {
            output.write_all(mark)?;
            self.document.write_integers(keys, &mut output)
        })
    }

    fn sort_items(self, items: &mut Items) -> Result<()> {
        self.job.progress.stage("sorting");
        let engine = self.job.args.engine();
        let name = || self.job.args.input_name();
        let mut order = engine.argsort(&items.keys).with_context(name)?;
        if items.rounded {
            // Sorting the keys again finds the ties much sooner than looking each one up would.
            engine.sort(&mut items.keys);
            settle_ties(self.document, items, &mut order, engine.order).with_context(name)?;
        }
        let mark = self.byte_order_mark();
        self.job.finish(self.text.as_bytes().len(), |mut output| {
            output.write_all(mark)?;
            self.document.write_items(items, &order, &mut output)
        })
    }

    /// A spreadsheet needs the mark to open a file correctly, and the next program in a pipeline
    /// would trip over it.
    fn byte_order_mark(&self) -> &'static [u8] {
        if self.job.args.output().is_some() { self.text.byte_order_mark() } else { b"" }
    }
}

/// Sorts each run of items whose keys rounded to the same `f64`, by all their digits. The keys
/// and `indices` are both in sorted order.
fn settle_ties(
    document: &Document,
    items: &Items,
    mut indices: &mut [usize],
    order: Order,
) -> sortwire_io::Result<()> {
    let spans = &*items.spans;
    let runs = items.keys.chunk_by(f64::eq).filter_map(|run| indices.split_off_mut(..run.len()));
    let ties: Vec<&mut [usize]> = runs.filter(|run| run.len() > 1).collect();
    ties.into_par_iter().try_for_each(|run| {
        // Most ties are one number typed twice.
        let first = document.key_cell(spans[run[0]]);
        if run[1..].iter().all(|&index| document.key_cell(spans[index]) == first) {
            return Ok(());
        }
        memory::ensure(run.len() as u64, 2 * size_of::<(Exact, usize)>() + first.len())?;
        let exact = |&index: &usize| document.exact(spans[index]);
        match order {
            Order::Ascending => run.par_sort_by_cached_key(exact),
            Order::Descending => run.par_sort_by_cached_key(|it| std::cmp::Reverse(exact(it))),
        }
        Ok(())
    })
}

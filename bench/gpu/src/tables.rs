//! What is raced on wgpu, and the aim for each case.

use sortwire_gpu::KeyType::{F32, I32};
use sortwire_gpu::Operation::{self, Argsort, Pairs, Sort, TopK, UnstablePairs};

use crate::case::Case;

#[derive(Clone, Copy, PartialEq)]
pub enum Scale {
    Full,
    /// Few and small cases, which a software adapter gets through.
    Quick,
}

impl Scale {
    pub fn pick<T>(self, full: T, quick: T) -> T {
        if self == Self::Full { full } else { quick }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Library {
    Sortwire,
    Lampshade,
    WgpuSort,
}

/// What a table makes of the times in a row.
#[derive(Clone, Copy, PartialEq)]
pub enum Figure {
    /// The results are checked, and nothing is timed.
    Checked,
    /// The faster peer's time over that of the first column.
    Lead,
    /// The second column's time over that of the first.
    Growth,
    /// Billions of keys in a second.
    Rate,
}

/// What sortwire should reach on an H100.
#[derive(Clone, Copy)]
pub enum Aim {
    AtLeast(f64),
    AtMost(f64),
    AheadWithin { micros: f64 },
}

pub struct Table {
    pub title: &'static str,
    /// The headings of the contenders. The first is sortwire.
    pub columns: Vec<(&'static str, Library)>,
    pub figure: Figure,
    pub rows: Vec<Row>,
}

impl Table {
    /// The numbered rows whose "title: label" contains the pattern.
    pub fn matching(&self, pattern: &str) -> Vec<(usize, &Row)> {
        let is_match = |row: &Row| format!("{}: {}", self.title, row.label).contains(pattern);
        self.rows.iter().enumerate().filter(|it| is_match(it.1)).collect()
    }
}

pub struct Row {
    pub label: String,
    /// One for each column.
    pub cases: Vec<Case>,
    pub aim: Option<Aim>,
}

const OURS: (&str, Library) = ("sortwire", Library::Sortwire);
const UNSTABLE: (&str, Library) = ("sortwire, unstable", Library::Sortwire);
const LAMPSHADE: (&str, Library) = ("lampshade", Library::Lampshade);
const WGPU_SORT: (&str, Library) = ("wgpu_sort", Library::WgpuSort);

pub fn all(scale: Scale) -> Vec<Table> {
    vec![checks(scale), pairs(scale), keys(scale), counted(scale), one_more(scale), rows(scale)]
}

fn alone(title: &'static str, figure: Figure, cases: impl Iterator<Item = Case>) -> Table {
    let row = |case: Case| Row { label: case.to_string(), cases: vec![case], aim: None };
    Table { title, columns: vec![OURS], figure, rows: cases.map(row).collect() }
}

/// The key types, directions and shapes that no race covers, on wgpu or on CUDA.
pub fn unraced() -> Vec<Case> {
    vec![
        Case::whole(Pairs, 20_011).of(F32).descending().counted(12_345),
        Case::whole(Sort, 5_003).of(F32).descending(),
        Case::rows(Argsort, 10_000, 100).of(I32),
        Case::top(10, 30_000, 3_000),
        Case::whole(Sort, 300_007).of(F32),
        Case::whole(Sort, 1_000).of(I32).descending(),
        Case::whole(Argsort, 100_003).of(F32),
        Case::whole(UnstablePairs, 70_001).of(F32).descending(),
        Case::whole(TopK(1_000), 200_000).of(F32),
        Case::rows(Pairs, 1 << 21, 7).of(F32),
        Case::rows(Sort, 1 << 21, 10_000).descending(),
        Case::rows(Argsort, 37 * 1_025, 1_025).of(F32),
        Case::rows(Argsort, 5 * 8_193, 8_193).of(I32).descending(),
        Case::rows(Argsort, 3 * 128_256, 128_256).of(F32).descending(),
        Case::rows(Sort, 65_537 * 2, 2).of(F32),
    ]
}

fn checks(scale: Scale) -> Table {
    alone("Checks", Figure::Checked, unraced().into_iter().take(scale.pick(usize::MAX, 4)))
}

fn pair_table(title: &'static str, rows: impl Iterator<Item = (Case, Option<Aim>)>) -> Table {
    let row = |(case, aim): (Case, _)| Row {
        label: match case.count {
            Some(count) => format!("{count} of {}", case.capacity()),
            None => case.used().to_string(),
        },
        cases: vec![case, Case { operation: UnstablePairs, ..case }, case, case],
        aim,
    };
    let columns = vec![OURS, UNSTABLE, LAMPSHADE, WGPU_SORT];
    Table { title, columns, figure: Figure::Lead, rows: rows.map(row).collect() }
}

fn pairs(scale: Scale) -> Table {
    let full = [1 << 10, 1 << 12, 10_000, 1 << 14, 1 << 16, 1 << 18, 500_000, 1 << 20, 1 << 22];
    let aim = |len| match len {
        ..=65_536 => Some(Aim::AtLeast(2.0)),
        500_000 => Some(Aim::AheadWithin { micros: 250.0 }),
        _ => None,
    };
    let lens = scale.pick(&full[..], &[1 << 10, 10_000]).iter();
    pair_table("u32 pairs", lens.map(|&len| (Case::whole(Pairs, len), aim(len))))
}

fn counted(scale: Scale) -> Table {
    let case = Case::whole(Pairs, scale.pick(1 << 22, 1 << 16));
    let counts = scale.pick(&[1_000, 50_000, 500_000][..], &[1_000]).iter();
    pair_table("u32 pairs, counted on the GPU", counts.map(|&count| (case.counted(count), None)))
}

fn keys(scale: Scale) -> Table {
    let full = [1 << 10, 1 << 14, 1 << 16, 500_000, 1 << 20, 1 << 22];
    let row = |&len: &usize| Row {
        label: len.to_string(),
        cases: [Sort, Sort, Pairs].map(|operation| Case::whole(operation, len)).into(),
        aim: None,
    };
    Table {
        title: "u32 keys",
        columns: vec![OURS, LAMPSHADE, ("wgpu_sort, which needs values", Library::WgpuSort)],
        figure: Figure::Lead,
        rows: scale.pick(&full[..], &[1 << 14]).iter().map(row).collect(),
    }
}

fn one_more(scale: Scale) -> Table {
    let row = |operation: Operation, what: &str, k: usize| Row {
        label: format!("2^{k} {what}"),
        cases: [0, 1].map(|more| Case::whole(operation, (1 << k) + more)).into(),
        aim: Some(Aim::AtMost(1.35)),
    };
    let keys = (16..=scale.pick(22, 16)).map(|k| row(Sort, "keys", k));
    let pairs = scale.pick(&[16, 18, 20][..], &[]).iter().map(|&k| row(Pairs, "pairs", k));
    Table {
        title: "One key past a power of two",
        columns: vec![("2^k", Library::Sortwire), ("2^k + 1", Library::Sortwire)],
        figure: Figure::Growth,
        rows: keys.chain(pairs).collect(),
    }
}

fn rows(scale: Scale) -> Table {
    let keys = scale.pick(1 << 24, 1 << 16);
    let cases = [
        Case::rows(Sort, keys, 32),
        Case::top(8, keys, 1 << 10),
        Case::rows(Sort, keys, 256),
        Case::rows(Sort, keys, 1 << 12),
        Case::rows(Pairs, keys, 256),
        Case::top(32, keys, 1 << 15),
    ];
    let count = scale.pick(cases.len(), 2);
    alone("Rows and top-k", Figure::Rate, cases.into_iter().take(count))
}

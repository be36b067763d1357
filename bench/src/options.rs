//! The command line.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::builder::PossibleValue;
use clap::{Parser, ValueEnum};

use crate::cases::Case;
use crate::keys::KeyType;
use crate::lengths::Lengths;
use crate::patterns::Pattern;
use crate::widths::Subject;

/// Measures sortwire side by side with its peers. A ratio above 1 means that sortwire is faster.
#[derive(Parser)]
#[command(bin_name = "bench/run")]
pub struct Options {
    /// The cases to run [default: all]
    #[arg(value_name = "CASE")]
    cases: Vec<Case>,

    /// Leave out a case's other key types. From `short-rows` to `widths`, any type may be named
    #[arg(short, long, value_delimiter = ',')]
    pub types: Option<Vec<KeyType>>,

    /// Use these patterns instead of a case's own
    #[arg(short, long, value_delimiter = ',')]
    pub patterns: Option<Vec<Pattern>>,

    /// Use these lengths instead of a case's own, such as 1000 or 513..2^14
    #[arg(short, long)]
    pub range: Option<Lengths>,

    /// How many lengths to draw [default: 5 to 48, by case]
    #[arg(short = 'n', long)]
    pub draws: Option<NonZeroUsize>,

    /// The k of `top-k`, such as 8 or 1..64. It is cut to the length of a row
    #[arg(short, default_value = "1..64")]
    pub k: Lengths,

    /// How many turns each contender gets at each length [default: 5 in most cases]
    #[arg(long)]
    pub rounds: Option<NonZeroUsize>,

    /// Sort so many KiB of arrays back to back in each timing [default: 256 in most cases]
    #[arg(long)]
    pub batch_kib: Option<usize>,

    /// Put so many arrays, rows, columns or pixels in each timing, whatever their size
    #[arg(long, conflicts_with = "batch_kib")]
    pub lines: Option<NonZeroUsize>,

    /// What `widths` times
    #[arg(long, default_value = "rows")]
    pub of: Subject,

    /// Draw the times of `widths` into this SVG file
    #[arg(long, value_name = "FILE")]
    pub chart: Option<PathBuf>,

    /// Decides the lengths and the keys
    #[arg(short, long, default_value_t = 1)]
    pub seed: u64,

    /// Above each summary, print its cells: length, ratio, and every contender's ns per key
    #[arg(short, long)]
    pub verbose: bool,

    /// Set in the child process that runs the AVX2 case.
    #[arg(long, hide = true)]
    pub avx2_child: bool,
}

impl Options {
    pub fn cases(&self) -> &[Case] {
        if self.cases.is_empty() { Case::value_variants() } else { &self.cases }
    }

    pub fn rounds_or(&self, default: usize) -> usize {
        self.rounds.map_or(default, usize::from)
    }
}

impl ValueEnum for Pattern {
    fn value_variants<'a>() -> &'a [Self] {
        &Self::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.name()))
    }
}

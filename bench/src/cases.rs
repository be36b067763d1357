//! The table of cases.

use clap::ValueEnum;

use crate::keys::KeyType::{self, F16, F32, F64, I8, I16, I32, U8, U16, U64};
use crate::lengths::Lengths;
use crate::lineup::Lineup::{self, Cores, Oblivious, ParOblivious, ParSort, Sort};
use crate::options::Options;
use crate::patterns::Pattern;
use crate::peers::{CPP_SORT, DJBSORT};
use crate::race::{Batch, Race};
use crate::{Result, avx2, measure, process, text, widths};

/// The size of the pool in the parallel cases.
pub const THREADS: usize = 2;

const WIDE: &[KeyType] = &[I32, F32, U64, F64];
const NARROW: &[KeyType] = &[I16, U16, F16, I8, U8];

/// Eight times a large L3 cache.
const COLD: Batch = Batch::Bytes(256 << 20);
const MEGAPIXEL: Batch = Batch::Lines(1_000_000);
/// For batches that take long enough to average out noise by themselves.
const FEW_ROUNDS: usize = 2;

// The comments on the variants are the cases' titles, in the help and in the report.
#[derive(Clone, Copy, ValueEnum)]
pub enum Case {
    /// `sort` on short arrays against the best peer
    Small,
    /// `sort` on medium arrays against the best peer
    Medium,
    /// `sort` on long arrays against the best peer
    Large,
    /// `oblivious::sort` against djbsort
    Oblivious,
    /// `oblivious::sort` against C++'s `std::sort`
    Textbook,
    /// `par_sort` on 2 threads against `sort`
    Parallel,
    /// Independent sorts on 2 threads against one: the most that this machine lets threads gain
    Cores,
    /// `oblivious::par_sort` on 2 threads against `oblivious::sort`
    ParallelOblivious,
    /// `sort` on each pattern against the best peer
    Patterns,
    /// `sort` on 16- and 8-bit keys against the best peer
    Narrow,
    /// `sort` against the best peer, all capped to AVX2
    Avx2,
    /// `argsort` against the best stable argsort built on a peer
    Argsort,
    /// `sort` on short rows against the best peer, row by row
    ShortRows,
    /// `sort` on longer rows against the best peer, row by row
    Rows,
    /// `sort` on 256 MiB of rows against a plain copy of them
    ColdRows,
    /// `sort` on columns against the best peer on gathered tiles
    Columns,
    /// The median down frames of a megapixel, 5% NaN skipped, against the best peer on gathered tiles
    Median,
    /// `sort` on segments of geometric lengths with this mean, against the best peer on each
    Segments,
    /// `argsort_into` on short rows against the best peer on packed words
    ArgsortRows,
    /// `argsort_into` on long rows and whole arrays against the best peer on packed words
    ArgsortLong,
    /// `sort_pairs` on rows with `u32` payloads against the best peer on packed words
    Pairs,
    /// `top_k_into` on rows against the best sort, partial sort or select on packed words
    TopK,
    /// `select_nth` at a random place against the best select or sort
    Select,
    /// `merge_into` of an array split at a random place against a branchless scalar merge
    Merge,
    /// Time per key at every width, and the largest steps between neighbours
    Widths,
    /// `sortwire sort` on 10 million text integers against `LC_ALL=C sort -n`
    Text,
    /// Clean release build time and added code of a program that sorts one key type
    Footprint,
}

impl Case {
    pub fn title(self) -> String {
        let value = self.to_possible_value().expect("no case is hidden");
        format!("{}: {}", value.get_name(), value.get_help().expect("every case has a comment"))
    }

    pub fn run(self, options: &Options) -> Result<()> {
        let race = match self {
            Self::Small => uniform(Sort, WIDE, 2, 512, 48),
            Self::Medium => uniform(Sort, WIDE, 513, 1 << 14, 24),
            Self::Large => uniform(Sort, WIDE, 1 << 14, 1 << 24, 12),
            Self::Oblivious => uniform(Oblivious(DJBSORT), WIDE, 256, 1 << 22, 24),
            Self::Textbook => uniform(Oblivious(CPP_SORT), &[I32], 1 << 22, 1 << 22, 1),
            Self::Parallel => sustained(ParSort),
            Self::Cores => {
                Race { lengths: Lengths { min: 1 << 20, max: 1 << 21 }, ..sustained(Cores) }
            }
            Self::ParallelOblivious => sustained(ParOblivious),
            Self::Patterns => {
                Race { patterns: &Pattern::ALL, ..uniform(Sort, WIDE, 2, 1 << 24, 16) }
            }
            Self::Narrow => uniform(Sort, NARROW, 2, 1 << 24, 24),
            Self::Avx2 if !avx2::is_capped() => return avx2::run_in_child(),
            Self::Avx2 => uniform(Sort, WIDE, 2, 1 << 24, 24),
            Self::Argsort => uniform(Lineup::Argsort, WIDE, 2, 1 << 22, 24),
            Self::ShortRows => any_type(Lineup::Rows, 2, 32, 32),
            Self::Rows => any_type(Lineup::Rows, 33, 256, 32),
            Self::ColdRows => Race {
                batch: COLD,
                rounds: FEW_ROUNDS,
                ..any_type(Lineup::RowsAgainstCopy, 2, 256, 8)
            },
            Self::Columns => any_type(Lineup::Columns, 3, 256, 32),
            Self::Median => {
                Race { batch: MEGAPIXEL, rounds: FEW_ROUNDS, ..any_type(Lineup::Median, 5, 200, 5) }
            }
            // One cell makes the whole figure, so it gets more rounds.
            Self::Segments => Race { rounds: 25, ..any_type(Lineup::Segments, 20, 20, 12) },
            Self::ArgsortRows => any_type(Lineup::ArgsortRows, 2, 64, 32),
            Self::ArgsortLong => any_type(Lineup::ArgsortRows, 65, 1 << 22, 20),
            Self::Pairs => any_type(Lineup::Pairs, 2, 1 << 22, 24),
            Self::TopK => any_type(Lineup::TopK, 64, 1 << 17, 48),
            Self::Select => any_type(Lineup::Select, 2, 1 << 22, 32),
            Self::Merge => any_type(Lineup::Merge, 16, 1 << 22, 32),
            Self::Widths => {
                let race = Race { types: &[F32], ..any_type(options.of.lineup(), 2, 300, 0) };
                return widths::run(&race, options);
            }
            Self::Text => return text::run(options),
            Self::Footprint => return process::run(&mut process::script("footprint")),
        };
        race.run(options)
    }
}

/// Calls follow each other for a tenth of a second or so. In a shorter burst after an idle spell, a
/// busy host may not give a virtual machine its second core at all.
fn sustained(lineup: Lineup) -> Race {
    Race { batch: Batch::Bytes(128 << 20), ..uniform(lineup, WIDE, 1 << 20, 1 << 24, 6) }
}

fn any_type(lineup: Lineup, min: usize, max: usize, draws: usize) -> Race {
    Race { takes_any_type: true, ..uniform(lineup, WIDE, min, max, draws) }
}

fn uniform(
    lineup: Lineup,
    types: &'static [KeyType],
    min: usize,
    max: usize,
    draws: usize,
) -> Race {
    Race {
        lineup,
        types,
        takes_any_type: false,
        patterns: &[Pattern::Uniform],
        lengths: Lengths { min, max },
        draws,
        batch: Batch::Bytes(measure::BATCH_BYTES),
        rounds: measure::ROUNDS,
    }
}

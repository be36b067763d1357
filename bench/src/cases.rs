//! The table of cases.

use clap::ValueEnum;

use crate::keys::KeyType::{self, F16, F32, F64, I8, I16, I32, U8, U16, U64};
use crate::lengths::Lengths;
use crate::lineup::Lineup::{self, Argsort, Cores, Oblivious, ParOblivious, ParSort, Sort};
use crate::options::Options;
use crate::patterns::Pattern;
use crate::peers::{CPP_SORT, DJBSORT};
use crate::race::Race;
use crate::{Result, avx2, measure, process, text};

/// The size of the pool in the parallel cases.
pub const THREADS: usize = 2;

const WIDE: &[KeyType] = &[I32, F32, U64, F64];
const NARROW: &[KeyType] = &[I16, U16, F16, I8, U8];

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
            Self::Argsort => uniform(Argsort, WIDE, 2, 1 << 22, 24),
            Self::Text => return text::run(options),
            Self::Footprint => return process::run(&mut process::script("footprint")),
        };
        race.run(options)
    }
}

/// Calls follow each other for a tenth of a second or so. In a shorter burst after an idle spell, a
/// busy host may not give a virtual machine its second core at all.
fn sustained(lineup: Lineup) -> Race {
    Race { batch_bytes: 128 << 20, ..uniform(lineup, WIDE, 1 << 20, 1 << 24, 6) }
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
        patterns: &[Pattern::Uniform],
        lengths: Lengths { min, max },
        draws,
        batch_bytes: measure::BATCH_BYTES,
    }
}

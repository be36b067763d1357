//! Who races whom.

use fastrand::Rng;
use sortwire::oblivious;

use crate::Result;
use crate::jobs::sort::{self, each_array};
use crate::jobs::{
    Spec, argsort, argsort_rows, columns, median, merge, pairs, segments, select, top_k,
};
use crate::measure::{self, Cell};
use crate::peers::{CPP_SORT, Peers};

/// An operation of sortwire, and what it is held against. Where no rival is named, they are the
/// peers that the operation's file in `jobs` builds.
#[derive(Clone, Copy, PartialEq)]
pub enum Lineup {
    /// Against every peer but C++'s `std::sort`.
    Sort,
    /// Against the peer of this name.
    Oblivious(&'static str),
    /// Against `sort`.
    ParSort,
    /// Independent calls of `sort` on all threads, against the same calls in turn.
    Cores,
    /// Against `oblivious::sort`.
    ParOblivious,
    Argsort,
    Rows,
    RowsAgainstCopy,
    Columns,
    Median,
    Segments,
    ArgsortRows,
    Pairs,
    TopK,
    Select,
    Merge,
}

impl Lineup {
    pub fn measure<K: Peers>(self, spec: Spec, rounds: usize, rng: &mut Rng) -> Result<Cell> {
        macro_rules! race {
            ($contenders:expr) => {
                measure::cell($contenders, spec, rounds, rng)
            };
        }
        let ours = each_array::<K>("sortwire", sortwire::sort);
        let network = each_array::<K>("oblivious", oblivious::sort);
        let peers = sort::all_peers().into_iter();
        match self {
            Self::Sort => race!(ours.against(peers.filter(|peer| peer.name != CPP_SORT))),
            Self::Oblivious(name) => race!(network.against(peers.filter(|peer| peer.name == name))),
            Self::ParSort => race!(each_array("parallel", sortwire::par_sort).against([ours])),
            Self::Cores => race!(sort::all_at_once().against([ours])),
            Self::ParOblivious => {
                race!(each_array("parallel", oblivious::par_sort).against([network]))
            }
            Self::Argsort => race!(argsort::contenders::<K>()),
            Self::Rows => race!(sort::rows::<K>().against(sort::row_peers())),
            Self::RowsAgainstCopy => race!(sort::rows::<K>().against([sort::copy()])),
            Self::Columns => race!(columns::contenders::<K>(spec)),
            Self::Median => race!(median::contenders::<K>(spec)),
            Self::Segments => race!(segments::contenders::<K>()),
            Self::ArgsortRows => race!(argsort_rows::contenders::<K>(spec)),
            Self::Pairs => race!(pairs::contenders::<K>(spec)),
            Self::TopK => race!(top_k::contenders::<K>(spec)),
            Self::Select => race!(select::contenders::<K>()),
            Self::Merge => race!(merge::contenders::<K>()),
        }
    }
}

//! Who races whom.

use sortwire::oblivious;

use crate::argsort_peers;
use crate::contender::Contender;
use crate::peers::{CPP_SORT, Peers};

/// An operation of sortwire, and what it is held against.
#[derive(Clone, Copy)]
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
    /// Against the argsorts that can be built on the peers.
    Argsort,
}

impl Lineup {
    /// The contender under test, followed by its rivals.
    pub fn contenders<K: Peers>(self) -> Vec<Contender<K>> {
        let sort = Contender::sort("sortwire", sortwire::sort);
        let network = Contender::sort("oblivious", oblivious::sort);
        let peers = K::peers().into_iter();
        let (ours, mut contenders) = match self {
            Self::Sort => (sort, peers.filter(|peer| peer.name != CPP_SORT).collect()),
            Self::Oblivious(name) => (network, peers.filter(|peer| peer.name == name).collect()),
            Self::ParSort => (Contender::sort("parallel", sortwire::par_sort), vec![sort]),
            Self::Cores => {
                (Contender::sort_each_in_parallel("at once", sortwire::sort), vec![sort])
            }
            Self::ParOblivious => (Contender::sort("parallel", oblivious::par_sort), vec![network]),
            Self::Argsort => {
                (Contender::argsort("sortwire", sortwire::argsort), argsort_peers::all())
            }
        };
        contenders.insert(0, ours);
        contenders
    }
}

use alloc::vec;
use alloc::vec::Vec;
use core::cmp::Ordering;
use core::fmt;

use crate::{Comparator, Schedule};

/// Comparators in layers. Those of one layer share no wire, so they can all run at once.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Network {
    wires: usize,
    layers: Vec<Vec<Comparator>>,
}

impl Network {
    /// The most wires that a network may have.
    pub const MAX_WIRES: usize = 1 << 16;

    /// The most comparators that a schedule may expand to.
    pub const MAX_SIZE: usize = 1 << 23;

    /// Builds the network that `schedule` describes.
    pub fn new(schedule: Schedule) -> Result<Self, Error> {
        if let Some(objection) = schedule.objection() {
            return Err(Error::NoSuchNetwork(objection));
        }
        let wires = schedule.wires();
        // The other families stay below `MAX_SIZE` on `MAX_WIRES`.
        let quadratic = matches!(schedule, Schedule::Transposition(_));
        if wires > Self::MAX_WIRES || quadratic && wires / 2 * wires > Self::MAX_SIZE {
            return Err(Error::TooLarge);
        }
        let mut comparators = vec![Comparator::new(0, 0); schedule.write(&mut [])];
        schedule.write(&mut comparators);
        Self::from_comparators(wires, comparators)
    }

    /// Builds the network that runs `comparators` in turn, each in the earliest layer it can go in.
    pub fn from_comparators(
        wires: usize,
        comparators: impl IntoIterator<Item = Comparator>,
    ) -> Result<Self, Error> {
        if wires > Self::MAX_WIRES {
            return Err(Error::TooLarge);
        }
        let mut layers: Vec<Vec<Comparator>> = Vec::new();
        let mut free_from = vec![0; wires];
        for comparator @ Comparator { min, max } in comparators {
            if min == max || min.max(max) >= wires {
                return Err(Error::BadComparator { comparator, wires });
            }
            let layer = usize::max(free_from[min], free_from[max]);
            if layer == layers.len() {
                layers.push(Vec::new());
            }
            layers[layer].push(comparator);
            (free_from[min], free_from[max]) = (layer + 1, layer + 1);
        }
        for layer in &mut layers {
            layer.sort_unstable_by_key(|c| c.min.min(c.max));
        }
        Ok(Self { wires, layers })
    }

    /// The number of wires.
    pub fn wires(&self) -> usize {
        self.wires
    }

    /// The number of comparators.
    pub fn size(&self) -> usize {
        self.layers.iter().map(Vec::len).sum()
    }

    /// The number of layers.
    pub fn depth(&self) -> usize {
        self.layers.len()
    }

    /// The layers from first to last, each ordered by wire.
    pub fn layers(&self) -> impl ExactSizeIterator<Item = &[Comparator]> {
        self.layers.iter().map(Vec::as_slice)
    }

    /// All comparators, layer by layer.
    pub fn comparators(&self) -> impl Iterator<Item = Comparator> {
        self.layers.iter().flatten().copied()
    }

    /// Runs `keys`, one on each wire, through the network.
    pub fn apply<T: Ord>(&self, keys: &mut [T]) -> Result<(), Error> {
        self.apply_by(keys, T::cmp)
    }

    /// Like [`apply`](Self::apply), in the order that `compare` defines.
    pub fn apply_by<T>(
        &self,
        keys: &mut [T],
        mut compare: impl FnMut(&T, &T) -> Ordering,
    ) -> Result<(), Error> {
        if keys.len() != self.wires {
            return Err(Error::WrongLength { keys: keys.len(), wires: self.wires });
        }
        for Comparator { min, max } in self.comparators() {
            if compare(&keys[min], &keys[max]).is_gt() {
                keys.swap(min, max);
            }
        }
        Ok(())
    }
}

/// Why a [`Network`] could not be built or run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The construction does not exist at that size, for the reason given.
    NoSuchNetwork(&'static str),
    /// The network would pass [`Network::MAX_WIRES`] or [`Network::MAX_SIZE`].
    TooLarge,
    /// A comparator joins a wire to itself, or to one that does not exist.
    BadComparator {
        /// The comparator at fault.
        comparator: Comparator,
        /// The network's number of wires.
        wires: usize,
    },
    /// The slice does not have one key for each wire.
    WrongLength {
        /// The slice's length.
        keys: usize,
        /// The network's number of wires.
        wires: usize,
    },
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::NoSuchNetwork(objection) => f.write_str(objection),
            Self::TooLarge => write!(
                f,
                "a network may have at most {} wires and {} comparators",
                Network::MAX_WIRES,
                Network::MAX_SIZE
            ),
            Self::BadComparator { comparator: Comparator { min, max }, wires } => {
                write!(f, "comparator ({min},{max}) must join two different wires below {wires}")
            }
            Self::WrongLength { keys, wires } => {
                write!(f, "a network of {wires} wires cannot take {keys} keys")
            }
        }
    }
}

impl core::error::Error for Error {}

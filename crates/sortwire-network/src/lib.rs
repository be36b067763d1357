//! Batcher's sorting networks as data.
//!
//! A [`Schedule`] names a construction and lists its comparators, also in `const` code: the
//! sorting kernels unroll those lists. A [`Network`] holds comparators in layers and runs them.
//!
//! ```
//! use sortwire_network::{Network, Schedule};
//!
//! let network = Network::new(Schedule::Bitonic(8))?;
//! assert_eq!((network.size(), network.depth()), (24, 6));
//!
//! let mut keys = [3, 5, 8, 9, 7, 4, 2, 1];
//! network.apply(&mut keys)?;
//! assert_eq!(keys, [1, 2, 3, 4, 5, 7, 8, 9]);
//! # Ok::<(), sortwire_network::Error>(())
//! ```

#![no_std]

#[cfg(feature = "alloc")]
extern crate alloc;

mod batcher;
mod comparator;
#[cfg(feature = "alloc")]
mod network;
mod schedule;
mod sequence;

pub use comparator::Comparator;
#[cfg(feature = "alloc")]
pub use network::{Error, Network};
pub use schedule::Schedule;
pub use sequence::is_bitonic;

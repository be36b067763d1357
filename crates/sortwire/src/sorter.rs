use crate::engine::{Engine, Machine};
use crate::isa::{Cpu, Isa};
use crate::key::{Key, KeyMap, Order};

/// Sorts with a choice of direction, threads and instruction set.
///
/// ```
/// let mut keys = [1.0, f32::NAN, 3.0];
/// sortwire::Sorter::new().descending().sort(&mut keys);
/// assert_eq!(keys[..2], [3.0, 1.0]);
/// assert!(keys[2].is_nan());
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Sorter {
    order: Order,
    machine: Machine,
}

/// The settings, which the ordinary and the oblivious sorter share.
macro_rules! settings {
    ($sorter:ty) => {
        impl $sorter {
            /// Ascending, on the calling thread, with [`Isa::current`].
            pub const fn new() -> Self {
                Self { order: Order::Ascending, machine: Machine::DEFAULT }
            }

            /// Sorts in this direction.
            pub const fn order(self, order: Order) -> Self {
                Self { order, ..self }
            }

            /// Puts the largest key first. NaNs still come last.
            pub const fn descending(self) -> Self {
                self.order(Order::Descending)
            }

            /// Spreads long slices over the current rayon pool.
            #[cfg(feature = "rayon")]
            pub const fn parallel(mut self) -> Self {
                self.machine.threads = crate::threads::Threads::POOL;
                self
            }

            /// Uses the widest instruction set of this CPU that is no wider than `cap`, whatever
            /// `SORTWIRE_ISA` says.
            pub fn isa(mut self, cap: Isa) -> Self {
                self.machine.cpu = Some(Cpu::capped(cap));
                self
            }
        }

        impl Default for $sorter {
            fn default() -> Self {
                Self::new()
            }
        }
    };
}

pub(crate) use settings;

settings!(Sorter);

impl Sorter {
    /// See [`sort`](crate::sort).
    #[inline(always)]
    pub fn sort<K: Key>(&self, keys: &mut [K]) {
        K::Lane::sort(
            bytemuck::cast_slice_mut(keys),
            KeyMap::new(K::KIND, self.order),
            &self.machine,
        );
    }

    /// See [`argsort`](crate::argsort()). Ties keep their order also when descending.
    #[must_use]
    pub fn argsort<K: Key>(&self, keys: &[K]) -> Vec<usize> {
        K::Lane::argsort(
            bytemuck::cast_slice(keys),
            KeyMap::new(K::KIND, self.order),
            &self.machine,
        )
    }
}

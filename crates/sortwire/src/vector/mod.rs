//! What the kernels need from a vector, and how each instruction set provides it.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod masked;
mod partition;
mod register;
mod scalar;
mod step;

pub use partition::Partition;
pub use register::Register;
pub use scalar::Scalar;
pub use step::{cells, step_all, step_pair};

use crate::lane::{Lane, MAX_LANES};
use crate::marks::{self, PER_WORD};

/// How large the unrolled kernels get for one type of vector. Larger ones are faster while the
/// registers last, and the build time grows with the square of these numbers.
#[derive(Clone, Copy)]
pub struct Reach {
    /// The most vectors that are sorted without leaving the registers.
    pub vectors: usize,
    /// The most rows in a block, from 4 to 10. A pass over it needs two registers for each.
    pub rows: usize,
    /// Whether to compile the merge exchange, which pays only on a block of many rows.
    pub shortcut: bool,
}

#[allow(dead_code, reason = "each target uses some")]
impl Reach {
    /// For 32 registers.
    const LONG: Self = Self { vectors: 24, rows: 10, shortcut: true };
    /// For 16 registers.
    const MEDIUM: Self = Self { vectors: 16, rows: 8, shortcut: true };
    /// For vectors of many lanes, which hold enough keys anyway.
    const SHORT: Self = Self { vectors: 8, rows: 4, shortcut: false };
    /// For CPUs that few people sort on.
    const LEAST: Self = Self { vectors: 4, rows: 4, shortcut: false };
}

/// For each lane of a result, the lane that it comes from. With two vectors, the second's lanes are
/// numbered on from the first's.
pub type Sources = [usize; 64];

/// A fixed rearrangement of lanes.
pub trait Shuffle {
    const SOURCES: Sources;
}

/// `LANES` signed integers that are worked on together. No method branches on a lane's value or
/// takes an address from one.
///
/// # Safety
///
/// The type has the size of its lanes, and given a `Cpu` any bits are a valid value of it.
#[allow(unsafe_code, reason = "`aligned` relies on the layout")]
pub unsafe trait Vector: Copy + Send + Sync {
    type Lane: Lane;
    /// Proof that this CPU has the instructions.
    type Cpu: Copy + Send + Sync;
    /// The vector for slices that are too short for this one.
    type Half: Vector<Lane = Self::Lane>;
    const LANES: usize;
    const LANE_BITS: usize = Self::LANES.ilog2() as usize;
    const REACH: Reach;
    /// Whether [`compare_exchange_elsewhere`](Self::compare_exchange_elsewhere) differs.
    const TWO_COMPARATORS: bool = false;

    /// Runs `kernel`, which must be `#[inline(always)]`, with the CPU's instructions enabled.
    fn enable<R>(cpu: Self::Cpu, kernel: impl FnOnce() -> R) -> R;
    fn cpu(self) -> Self::Cpu;
    fn half(cpu: Self::Cpu) -> <Self::Half as Vector>::Cpu;

    fn splat(cpu: Self::Cpu, lane: Self::Lane) -> Self;
    /// Loads the first `LANES` of `lanes`.
    fn load(cpu: Self::Cpu, lanes: &[Self::Lane]) -> Self;
    fn lanes(&self) -> &[Self::Lane];

    /// The comparator: the smaller and the larger of each pair of lanes.
    fn compare_exchange(self, other: Self) -> (Self, Self);
    /// The same comparator on other execution ports. Networks use the two in turn.
    #[inline(always)]
    fn compare_exchange_elsewhere(self, other: Self) -> (Self, Self) {
        self.compare_exchange(other)
    }
    /// A bit for each lane that is greater than the same lane of `other`.
    fn greater(self, other: Self) -> u32;

    /// `then` in each lane that is greater than the same lane of `other`, and elsewhere `otherwise`.
    fn where_greater(self, other: Self, then: Self, otherwise: Self) -> Self;

    fn add(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    /// Inverts all but the sign bit of each negative lane.
    fn fold_negatives(self) -> Self;

    /// Rearranges the lanes.
    fn permute<S: Shuffle>(self) -> Self;
    /// Rearranges the lanes of two vectors.
    fn shuffle<S: Shuffle>(self, other: Self) -> (Self, Self);
    /// Moves each lane up by `count` places, at most `LANES`. The lanes below hold anything.
    fn shift_up(self, count: usize) -> Self;

    /// Stores to the first `LANES` of `lanes`.
    #[inline(always)]
    fn store(self, lanes: &mut [Self::Lane]) {
        lanes[..Self::LANES].copy_from_slice(self.lanes());
    }

    /// Loads as many of `lanes` as fit, which may be few, over the first lanes of `self`.
    #[inline(always)]
    fn load_over(self, lanes: &[Self::Lane]) -> Self {
        masked::load_over(self, lanes)
    }

    /// Stores as many lanes as fit, which may be few.
    #[inline(always)]
    fn store_first(self, lanes: &mut [Self::Lane]) {
        masked::store_first(self, lanes);
    }

    /// Like [`store`](Self::store), but only the last `count` lanes. That may be out of range by
    /// half of [`MAX_LANES`], for none or all.
    #[inline(always)]
    fn store_last(self, count: isize, lanes: &mut [Self::Lane]) {
        masked::store_last(self, count, lanes);
    }

    /// Writes `first` plus the place of each bit in `marks`, and any numbers after those. Unlike the
    /// other methods, it branches on its argument.
    #[inline(always)]
    fn write_places(_: Self::Cpu, marks: u64, first: u32, to: &mut [u32; PER_WORD]) {
        marks::write_places(marks, first, to);
    }

    /// Sets the first `count` lanes, at most `LANES`, to the largest value.
    #[inline(always)]
    fn pad(self, count: usize) -> Self {
        let padding = Self::load(self.cpu(), &Self::Lane::PADDING[2 * MAX_LANES - count..]);
        self.compare_exchange(padding).1
    }

    /// Sets all but the last `count` lanes to the smallest value.
    #[inline(always)]
    fn keep_last(self, count: isize) -> Self {
        self.compare_exchange(Self::last_lanes(self.cpu(), count)).0
    }

    /// The largest value in the last `count` lanes, and the smallest in the others.
    #[inline(always)]
    fn last_lanes(cpu: Self::Cpu, count: isize) -> Self {
        Self::load(
            cpu,
            &Self::Lane::PADDING[(MAX_LANES - Self::LANES).wrapping_add_signed(count)..],
        )
    }

    /// Splits `lanes` into a ragged head, aligned vectors and a ragged tail.
    #[inline(always)]
    fn aligned(
        _: Self::Cpu,
        lanes: &mut [Self::Lane],
    ) -> (&mut [Self::Lane], &mut [Self], &mut [Self::Lane]) {
        // SAFETY: with a `Cpu` in hand any bits are a `Self`, and any bits are lanes again.
        unsafe { lanes.align_to_mut() }
    }

    /// The lanes of `vectors`, one vector after another.
    #[inline(always)]
    fn lanes_mut(vectors: &mut [Self]) -> &mut [Self::Lane] {
        // SAFETY: a `Self` is exactly its lanes, and any lanes are a `Self` again.
        unsafe {
            core::slice::from_raw_parts_mut(
                vectors.as_mut_ptr().cast(),
                vectors.len() * Self::LANES,
            )
        }
    }
}

/// `kernel!(V, cpu, body)` compiles `body` with the instructions of `V` enabled.
macro_rules! kernel {
    ($vector:ty, $cpu:expr, $body:expr) => {
        <$vector as $crate::vector::Vector>::enable(
            $cpu,
            #[inline(always)]
            move || $body,
        )
    };
}

pub(crate) use kernel;

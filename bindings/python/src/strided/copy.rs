//! Copies between the items of a view and a slice of their keys.

#![allow(unsafe_code, reason = "follows strides")]

use sortwire_host::Workers;

use self::Direction::{Gather, Scatter};
use super::view::{Dim, Dims, Encoding, View, count};

/// The most bytes that one task copies.
const TASK_BYTES: usize = 4 << 20;

/// Runs that are shorter, or whose items lie further apart than their rows do, are copied across a
/// band of so many rows at a time.
const MIN_RUN: usize = 8;
const BAND: usize = 64;

#[derive(Clone, Copy)]
pub enum Direction {
    /// From the items to the keys.
    Gather,
    Scatter,
}

#[derive(Clone, Copy)]
struct Transfer {
    items: *mut u8,
    keys: *mut u8,
    encoding: Encoding,
    direction: Direction,
}

// SAFETY: each task has its own items and keys, and they are plain numbers.
unsafe impl Send for Transfer {}

/// # Safety
///
/// `keys` is aligned and has a key for each item. Whichever side is written may be.
pub unsafe fn copy(view: &View<'_>, keys: *mut u8, direction: Direction, workers: Workers) {
    // Neighbours that continue each other make one longer run.
    let mut dims = Dims::from_slice(&[Dim { len: 1, stride: 0 }; 2]);
    for &dim in view.dims.iter().filter(|dim| dim.len != 1) {
        match &mut dims[..] {
            [_, _, .., outer] if Some(outer.stride) == dim.stride.checked_mul(dim.len as isize) => {
                *outer = Dim { len: outer.len * dim.len, stride: dim.stride };
            }
            _ => dims.push(dim),
        }
    }
    let transfer = Transfer { items: view.start, keys, encoding: view.encoding, direction };
    if view.len() > 0 {
        // SAFETY: the caller's promise.
        unsafe { transfer.in_tasks(dims, workers) };
    }
}

/// Each method has the contract of [`copy`], for the items that its dimensions reach.
impl Transfer {
    unsafe fn in_tasks(self, mut dims: Dims, workers: Workers) {
        if workers == Workers::One || count(&dims) * self.encoding.size <= TASK_BYTES {
            // SAFETY: the caller's promise.
            return unsafe { self.in_planes(&dims) };
        }
        let outer = dims.iter().position(|dim| dim.len > 1).expect("many items");
        let (mut rest, half) = (dims.clone(), dims[outer].len / 2);
        dims[outer].len = half;
        rest[outer].len -= half;
        let back = self.after(half, &dims[outer..]);
        // SAFETY: the two halves.
        let task = |transfer: Self, dims| unsafe { transfer.in_tasks(dims, workers) };
        rayon::join(move || task(self, dims), move || task(back, rest));
    }

    unsafe fn in_planes(self, dims: &[Dim]) {
        // SAFETY: parts of the same items and keys.
        unsafe {
            match (dims, self.encoding.size) {
                (&[rows, run], 1) => self.plane::<u8>(rows, run),
                (&[rows, run], 2) => self.plane::<u16>(rows, run),
                (&[rows, run], 4) => self.plane::<u32>(rows, run),
                (&[rows, run], _) => self.plane::<u64>(rows, run),
                _ => (0..dims[0].len).for_each(|i| self.after(i, dims).in_planes(&dims[1..])),
            }
        }
    }

    /// What is left after so many `steps` along the first of `dims`.
    fn after(self, steps: usize, dims: &[Dim]) -> Self {
        Self {
            items: self.items.wrapping_offset(steps as isize * dims[0].stride),
            keys: self.keys.wrapping_add(steps * count(&dims[1..]) * self.encoding.size),
            ..self
        }
    }

    unsafe fn plane<U: Bits>(self, rows: Dim, run: Dim) {
        let size = size_of::<U>() as isize;
        let is_across = rows.len > run.len && run.len < MIN_RUN
            || rows.len >= MIN_RUN && (1..run.stride.abs()).contains(&rows.stride.abs());
        // SAFETY: parts of the same items and keys.
        unsafe {
            if is_across {
                for first in (0..rows.len).step_by(BAND) {
                    let band = Dim { len: BAND.min(rows.len - first), ..rows };
                    self.after(first, &[rows, run]).runs::<U, 0>(run, band, [1, run.len]);
                }
            } else if run.stride == size {
                self.runs::<U, 1>(rows, run, [run.len, 1]);
            } else if run.stride == -size {
                self.runs::<U, -1>(rows, run, [run.len, 1]);
            } else {
                self.runs::<U, 0>(rows, run, [run.len, 1]);
            }
        }
    }

    /// The keys lie `steps` apart along the two dimensions. Unless `STEP` is 0, a run's keys are
    /// neighbours and its items are `STEP` apart, so that the compiler can vectorise it.
    #[inline(never)]
    unsafe fn runs<U: Bits, const STEP: isize>(self, rows: Dim, run: Dim, steps: [usize; 2]) {
        let offset = U::from(self.encoding.offset);
        macro_rules! each {
            (|$item:ident, $key:ident| $copy:expr) => {
                for row in 0..rows.len {
                    // SAFETY: the caller's promise.
                    unsafe {
                        let (stride, step) = match STEP {
                            0 => (run.stride, steps[1]),
                            _ => (STEP * size_of::<U>() as isize, 1),
                        };
                        let items = self.items.offset(row as isize * rows.stride);
                        let keys = self.keys.cast::<U>().add(row * steps[0]);
                        for i in 0..run.len {
                            let $item = items.offset(i as isize * stride).cast::<U>();
                            let $key = keys.add(i * step);
                            $copy;
                        }
                    }
                }
            };
        }
        vectorize(
            #[inline(always)]
            move || match (self.direction, self.encoding.swapped) {
                (Gather, false) => each!(|item, key| *key = item.read_unaligned().less(offset)),
                (Gather, true) => {
                    each!(|item, key| *key = item.read_unaligned().swapped().less(offset))
                }
                (Scatter, false) => each!(|item, key| item.write_unaligned((*key).plus(offset))),
                (Scatter, true) => {
                    each!(|item, key| item.write_unaligned((*key).plus(offset).swapped()))
                }
            },
        );
    }
}

/// Runs a plain loop, which must be `#[inline(always)]`, on AVX2 if the sorts use that or more.
#[inline(always)]
fn vectorize<R>(work: impl FnOnce() -> R) -> R {
    #[cfg(target_arch = "x86_64")]
    if let Ok(sortwire::Isa::Avx2 | sortwire::Isa::Avx512) = sortwire::Isa::current()
        && let Some(avx2) = fearless_simd::Level::new().as_avx2()
    {
        return fearless_simd::Simd::vectorize(avx2, work);
    }
    work()
}

trait Bits: Copy + From<bool> {
    fn swapped(self) -> Self;
    fn plus(self, other: Self) -> Self;
    fn less(self, other: Self) -> Self;
}

macro_rules! bits {
    ($($bits:ty),*) => {$(
        impl Bits for $bits {
            #[inline(always)]
            fn swapped(self) -> Self {
                self.swap_bytes()
            }

            #[inline(always)]
            fn plus(self, other: Self) -> Self {
                self.wrapping_add(other)
            }

            #[inline(always)]
            fn less(self, other: Self) -> Self {
                self.wrapping_sub(other)
            }
        }
    )*};
}

bits!(u8, u16, u32, u64);

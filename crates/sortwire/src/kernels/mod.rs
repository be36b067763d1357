//! The vector code for work on many lines. Behind `dyn`, its callers are compiled once for all
//! instruction sets, and each call is long enough not to mind.

mod columns;
mod filter;
mod merge;
mod pick;
mod segments;
mod transpose;

use core::ops::Range;

pub use merge::MERGE_VECTORS;
pub use pick::{Brackets, Places};

use crate::grid::{Grid, GridMut};
use crate::key::{KeyMap, Order};
use crate::network::tile;
use crate::prefetch::Ahead;
use crate::quicksort::scan;
use crate::vector::Vector;

/// Each method is described at the function that it calls. `tiles` are aligned ranks.
pub trait Kernels<T>: Sync {
    fn lanes(&self) -> usize;
    /// The longest lines that are sorted in tiles.
    fn max_tile(&self) -> usize;
    fn sort_tiles(&self, tiles: &mut [T], len: usize, ahead: &mut Ahead);

    fn transpose(&self, from: Grid<'_, T>, to: GridMut<'_, T>, input: KeyMap<T>, output: KeyMap<T>);
    fn load_columns(&self, from: Grid<'_, T>, tiles: &mut [T], map: KeyMap<T>);
    fn store_columns(&self, tiles: &[T], to: GridMut<'_, T>, map: KeyMap<T>);
    fn load_segments(&self, keys: &[T], segments: &[Range<usize>], tile: &mut [T], map: KeyMap<T>);
    fn store_segments(&self, tile: &[T], segments: &[Range<usize>], keys: &mut [T], map: KeyMap<T>);
    fn pick(&self, tiles: &[T], len: usize, places: &[Places], map: KeyMap<T>, to: Brackets<'_, T>);

    fn group_minima(&self, keys: &[T], map: KeyMap<T>, minima: &mut [T]);
    fn mark_at_most(&self, keys: &[T], map: KeyMap<T>, limit: T, marks: &mut [u64]) -> usize;
    fn mark_ties(&self, words: &[T], index_bits: u32, marks: &mut [u64]) -> usize;
    fn ascends(&self, keys: &[T], map: KeyMap<T>) -> bool;
    fn merge(&self, a: &[T], b: &[T], map: KeyMap<T>, to: &mut [T]) -> (usize, usize);
}

/// The kernels on the vector `V`. A `Cpu` has no size, so this allocates nothing.
pub fn on<V: Vector + 'static>(cpu: V::Cpu) -> &'static dyn Kernels<V::Lane> {
    const { assert!(size_of::<On<V>>() == 0) };
    Box::leak(Box::new(On::<V>(cpu)))
}

struct On<V: Vector>(V::Cpu);

impl<T: crate::lane::Lane, V: Vector<Lane = T>> Kernels<T> for On<V> {
    fn lanes(&self) -> usize {
        V::LANES
    }

    fn max_tile(&self) -> usize {
        if V::LANES > 1 { tile::MAX_WIRES } else { 0 }
    }

    fn sort_tiles(&self, tiles: &mut [T], len: usize, ahead: &mut Ahead) {
        if const { V::LANES > 1 } {
            let ([], tiles, []) = V::aligned(self.0, tiles) else { unreachable!("misaligned") };
            tile::sort(self.0, tiles, len, ahead);
        }
    }

    fn transpose(
        &self,
        from: Grid<'_, T>,
        to: GridMut<'_, T>,
        input: KeyMap<T>,
        output: KeyMap<T>,
    ) {
        transpose::transpose::<V>(self.0, from, to, input, output);
    }

    fn load_columns(&self, from: Grid<'_, T>, tiles: &mut [T], map: KeyMap<T>) {
        columns::load::<V>(self.0, from, tiles, map);
    }

    fn store_columns(&self, tiles: &[T], to: GridMut<'_, T>, map: KeyMap<T>) {
        columns::store::<V>(self.0, tiles, to, map);
    }

    fn load_segments(&self, keys: &[T], segments: &[Range<usize>], tile: &mut [T], map: KeyMap<T>) {
        segments::load::<V>(self.0, keys, segments, tile, map);
    }

    fn store_segments(
        &self,
        tile: &[T],
        segments: &[Range<usize>],
        keys: &mut [T],
        map: KeyMap<T>,
    ) {
        segments::store::<V>(self.0, tile, segments, keys, map);
    }

    fn pick(
        &self,
        tiles: &[T],
        len: usize,
        places: &[Places],
        map: KeyMap<T>,
        to: Brackets<'_, T>,
    ) {
        pick::pick::<V>(self.0, tiles, len, places, map, to);
    }

    fn group_minima(&self, keys: &[T], map: KeyMap<T>, minima: &mut [T]) {
        filter::group_minima::<V>(self.0, keys, map, minima);
    }

    fn mark_at_most(&self, keys: &[T], map: KeyMap<T>, limit: T, marks: &mut [u64]) -> usize {
        filter::mark_at_most::<V>(self.0, keys, map, limit, marks)
    }

    fn mark_ties(&self, words: &[T], index_bits: u32, marks: &mut [u64]) -> usize {
        filter::mark_ties::<V>(self.0, words, index_bits, marks)
    }

    fn ascends(&self, keys: &[T], map: KeyMap<T>) -> bool {
        if keys.len() < scan::min_len::<V>() {
            return keys.is_sorted_by_key(|&key| map.rank(key));
        }
        scan::existing_order::<V>(self.0, keys, map) == Some(Order::Ascending)
    }

    fn merge(&self, a: &[T], b: &[T], map: KeyMap<T>, to: &mut [T]) -> (usize, usize) {
        merge::merge::<V>(self.0, a, b, map, to)
    }
}

/// Where vectors of `lanes` start that cover `len` keys, at least one vector of them. The last moves
/// back so as not to pass the end.
#[inline(always)]
pub fn covering(len: usize, lanes: usize) -> impl Iterator<Item = usize> {
    (0..len.div_ceil(lanes)).map(move |vector| (vector * lanes).min(len - lanes))
}

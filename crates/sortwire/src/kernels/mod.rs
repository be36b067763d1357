//! The vector code for work on many lines. Behind `dyn`, its callers are compiled once for all
//! instruction sets, and each call is long enough not to mind.

mod columns;
mod count;
mod filter;
mod lines;
mod merge;
mod narrow;
mod pick;
mod ties;
mod transpose;

pub use columns::pitch;
pub use filter::{BLOCK_VECTORS, Lists};
pub use lines::Placed;
pub use pick::{Between, Brackets};

use crate::grid::{Grid, GridMut};
use crate::key::KeyMap;
use crate::lane::Lane;
use crate::lines::Lines;
use crate::network::tile;
use crate::prefetch::Ahead;
use crate::vector::Vector;

/// The most lanes that these kernels use, so that a square of keys fits the registers.
pub const MAX_TILE_LANES: usize = 16;

#[derive(Clone, Copy)]
pub struct Limits {
    pub lanes: usize,
    /// The widest rows that are sorted in registers.
    pub narrow: usize,
    /// The longest lines that are sorted in tiles. A single lane has none.
    pub tile: usize,
    /// The longest line whose argsort is counted.
    pub counted: usize,
}

/// Each method is described at the function that it calls. Tiles are aligned, and hold ranks.
pub trait Kernels<T: Lane>: Sync {
    fn limits(&self) -> &'static Limits;

    fn sort_narrow(&self, keys: &mut [T], width: usize, map: KeyMap<T>, lead: isize) -> usize;
    fn sort_lines(&self, keys: &mut [T], lines: Placed<'_>, tile: &mut [T], map: KeyMap<T>);
    fn sort_columns(&self, from: Grid<'_, T>, tiles: &mut [T], map: KeyMap<T>, ahead: &mut Ahead);
    fn store_columns(&self, tiles: &mut [T], to: GridMut<'_, T>, map: KeyMap<T>);
    fn pick(
        &self,
        tiles: &[T],
        len: usize,
        places: (&[Between], T),
        map: KeyMap<T>,
        to: Brackets<'_, T>,
    );
    fn transpose(&self, from: Grid<'_, T>, to: GridMut<'_, T>);

    fn block_minima(&self, keys: &[T], map: KeyMap<T>, minima: &mut [T]);
    fn group_minima(
        &self,
        keys: &[T],
        lines: Lines<'_>,
        map: KeyMap<T>,
        minima: &mut [T],
        groups: usize,
    );
    fn list_lines(&self, keys: &[T], lines: Lines<'_>, map: KeyMap<T>, limits: &[T], to: Lists<'_>);
    fn list_blocks(
        &self,
        keys: &[T],
        blocks: (&[T], &mut [u32]),
        map: KeyMap<T>,
        limit: T,
        to: Lists<'_>,
    );

    fn mark_ties(&self, words: &[T], index_bits: u32, marks: &mut [u64]) -> usize;

    fn argsort_by_counting(&self, keys: &[T], map: KeyMap<T>, indices: &mut [i64]);

    fn ascends(&self, keys: &[T], map: KeyMap<T>) -> bool;
    fn merge(&self, a: &[T], b: &[T], map: KeyMap<T>, to: &mut [T]);
}

/// The kernels on the vector `V`. A `Cpu` has no size, so this allocates nothing.
pub fn on<V: Vector + 'static>(cpu: V::Cpu) -> &'static dyn Kernels<V::Lane> {
    const { assert!(size_of::<On<V>>() == 0 && V::LANES <= MAX_TILE_LANES) };
    Box::leak(Box::new(On::<V>(cpu)))
}

struct On<V: Vector>(V::Cpu);

impl<V: Vector> On<V> {
    const HAS_TILES: bool = V::LANES > 1;

    #[inline(always)]
    fn vectors<'a>(&self, tiles: &'a mut [V::Lane]) -> &'a mut [V] {
        let ([], vectors, []) = V::aligned(self.0, tiles) else {
            unreachable!("not whole vectors")
        };
        vectors
    }
}

impl<T: Lane, V: Vector<Lane = T>> Kernels<T> for On<V> {
    fn limits(&self) -> &'static Limits {
        const {
            let tile = if Self::HAS_TILES { tile::MAX_LEN } else { 0 };
            &Limits {
                lanes: V::LANES,
                narrow: narrow::max_width::<V>(),
                tile,
                counted: count::max_len::<V>(),
            }
        }
    }

    fn sort_narrow(&self, keys: &mut [T], width: usize, map: KeyMap<T>, lead: isize) -> usize {
        narrow::sort::<V>(self.0, keys, width, map, lead)
    }

    fn sort_lines(&self, keys: &mut [T], lines: Placed<'_>, tile: &mut [T], map: KeyMap<T>) {
        if const { Self::HAS_TILES } {
            lines::sort(keys, lines, self.vectors(tile).as_chunks_mut().0, map);
        }
    }

    fn sort_columns(&self, from: Grid<'_, T>, tiles: &mut [T], map: KeyMap<T>, ahead: &mut Ahead) {
        if const { Self::HAS_TILES } {
            columns::sort(self.0, from, self.vectors(tiles), map, ahead);
        }
    }

    fn store_columns(&self, tiles: &mut [T], to: GridMut<'_, T>, map: KeyMap<T>) {
        if const { Self::HAS_TILES } {
            columns::store(self.0, self.vectors(tiles), to, map);
        }
    }

    fn pick(
        &self,
        tiles: &[T],
        len: usize,
        places: (&[Between], T),
        map: KeyMap<T>,
        to: Brackets<'_, T>,
    ) {
        if const { Self::HAS_TILES } {
            pick::pick::<V>(self.0, tiles, len, places, map, to);
        }
    }

    fn transpose(&self, from: Grid<'_, T>, to: GridMut<'_, T>) {
        transpose::transpose::<V>(self.0, from, to);
    }

    fn block_minima(&self, keys: &[T], map: KeyMap<T>, minima: &mut [T]) {
        filter::block_minima::<V>(self.0, keys, map, minima);
    }

    fn group_minima(
        &self,
        keys: &[T],
        lines: Lines<'_>,
        map: KeyMap<T>,
        minima: &mut [T],
        groups: usize,
    ) {
        filter::group_minima::<V>(self.0, keys, lines, map, minima, groups);
    }

    fn list_lines(
        &self,
        keys: &[T],
        lines: Lines<'_>,
        map: KeyMap<T>,
        limits: &[T],
        to: Lists<'_>,
    ) {
        filter::list_lines::<V>(self.0, keys, lines, map, limits, to);
    }

    fn list_blocks(
        &self,
        keys: &[T],
        blocks: (&[T], &mut [u32]),
        map: KeyMap<T>,
        limit: T,
        to: Lists<'_>,
    ) {
        filter::list_blocks::<V>(self.0, keys, blocks, map, limit, to);
    }

    fn mark_ties(&self, words: &[T], index_bits: u32, marks: &mut [u64]) -> usize {
        ties::mark::<V>(self.0, words, index_bits, marks)
    }

    fn argsort_by_counting(&self, keys: &[T], map: KeyMap<T>, indices: &mut [i64]) {
        count::argsort::<V>(self.0, keys, map, indices);
    }

    fn ascends(&self, keys: &[T], map: KeyMap<T>) -> bool {
        merge::ascends::<V>(self.0, keys, map)
    }

    fn merge(&self, a: &[T], b: &[T], map: KeyMap<T>, to: &mut [T]) {
        merge::merge::<V>(self.0, a, b, map, to);
    }
}

/// Where vectors of `lanes` start that cover `len` keys, at least one vector of them. The last moves
/// back so as not to pass the end.
#[inline(always)]
fn covering(len: usize, lanes: usize) -> impl Iterator<Item = usize> {
    (0..len.div_ceil(lanes)).map(move |vector| (vector * lanes).min(len - lanes))
}

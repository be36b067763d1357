use core::ops::Range;

use super::{Lines, segments};
use crate::engine::{Engine, Machine};
use crate::grid::Grid;
use crate::kernels::{self, Kernels, Limits, MAX_LANES};
use crate::key::KeyMap;
use crate::network::block::ROW;
use crate::prefetch::{Ahead, prefetch};
use crate::scratch::Scratch;

/// Up to this many bytes of a row are asked for while the row before it is sorted.
const PREFETCH_DISTANCE: usize = 4 << 10;

/// Narrower rows would leave most of a tile empty.
const MIN_TILE_WIDTH: usize = 5;

/// Sorts many lines: short ones a vector of them at a time, and long ones in turn.
pub struct LineSorter<T: Engine> {
    pub kernels: &'static dyn Kernels<T>,
    pub machine: Machine,
    tiles: Scratch<T>,
}

impl<T: Engine> LineSorter<T> {
    pub fn new(machine: &Machine) -> Self {
        Self { kernels: T::kernels(machine), machine: *machine, tiles: Scratch::default() }
    }

    pub fn sort(&mut self, keys: &mut [T], lines: Lines<'_>, map: KeyMap<T>) {
        match lines {
            Lines::Rows { width: ..2, .. } => {}
            Lines::Rows { count: 1, .. } => T::sort(keys, map, &self.machine),
            Lines::Rows { width, .. } => self.sort_rows(keys, width, map),
            Lines::Segments(offsets) => segments::sort(self, keys, offsets, map),
        }
    }

    fn sort_rows(&mut self, keys: &mut [T], width: usize, map: KeyMap<T>) {
        let &Limits { lanes, narrow, tile, .. } = self.kernels.limits();
        let mut rest = 0..keys.len();
        if width <= narrow {
            rest.start = self.kernels.sort_narrow(keys, width, map);
        }
        if (MIN_TILE_WIDTH..=tile).contains(&width) && rest.len() >= lanes * width {
            // From the end, since a row may be too near the start for a tile.
            let tiles = (rest.end - rest.start.max(lanes.saturating_sub(width))) / (lanes * width);
            rest.end -= tiles * lanes * width;
            if tiles > 0 {
                let start = |row: usize| rest.end + row * width;
                let rows: [_; MAX_LANES] = core::array::from_fn(|row| start(row)..start(row + 1));
                self.sort_tiles(keys, &rows[..lanes], (tiles, lanes * width), map);
            }
        }
        for row in keys[rest].chunks_exact_mut(width) {
            prefetch(row.as_ptr_range().end, 0, size_of_val(row).min(PREFETCH_DISTANCE));
            T::sort(row, map, &self.machine);
        }
    }

    /// See [`Kernels::sort_lines`].
    #[inline(always)]
    pub(super) fn sort_tiles(
        &mut self,
        keys: &mut [T],
        lines: &[Range<usize>],
        repeats: (usize, usize),
        map: KeyMap<T>,
    ) {
        let tile = self.tiles.take(lines[0].len().next_multiple_of(ROW) * lines.len());
        self.kernels.sort_lines(keys, lines, repeats, tile, map);
    }

    /// Whether [`sort_columns`](Self::sort_columns) takes columns of `len`, so many side by side.
    pub fn takes_columns(&self, len: usize, columns: usize) -> bool {
        let limits = self.kernels.limits();
        (1..=limits.tile).contains(&len) && columns >= limits.lanes
    }

    /// Returns sorted tiles of the columns, and leaves those as they are.
    pub fn sort_columns(
        &mut self,
        columns: Grid<'_, T>,
        map: KeyMap<T>,
        ahead: &mut Ahead,
    ) -> &mut [T] {
        let covered = columns.columns().next_multiple_of(self.kernels.limits().lanes);
        let tiles = self.tiles.take(covered * kernels::pitch(columns.rows()));
        self.kernels.sort_columns(columns, tiles, map, ahead);
        tiles
    }
}

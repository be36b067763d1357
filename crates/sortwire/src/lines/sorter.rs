use super::{Lines, segments};
use crate::engine::{Engine, Machine};
use crate::grid::Grid;
use crate::kernels::{self, Kernels, Limits, MAX_TILE_LANES, Placed};
use crate::key::KeyMap;
use crate::network::block::ROW;
use crate::prefetch::{Ahead, prefetch};
use crate::scratch::Scratch;

/// About so many bytes are asked for before they are sorted.
const PREFETCH_DISTANCE: usize = 4 << 10;

/// Narrower rows would leave most of a tile empty.
const MIN_TILE_WIDTH: usize = 5;

/// Sorts many lines: short ones a vector of them at a time, and long ones in turn.
pub struct LineSorter<T: Engine> {
    pub kernels: &'static dyn Kernels<T>,
    pub machine: Machine,
    /// How many bytes from the rows that it sorts lie those to prefetch, if not just after them.
    lead: Option<isize>,
    tiles: Scratch<T>,
}

impl<T: Engine> LineSorter<T> {
    pub fn new(machine: &Machine) -> Self {
        Self {
            kernels: T::kernels(machine),
            machine: *machine,
            lead: None,
            tiles: Scratch::default(),
        }
    }

    /// For rows that are copied from `source` to `copy` and sorted there. The sort then has time to
    /// fetch what is to be copied next.
    pub fn follow(&mut self, source: &[T], copy: &[T]) {
        self.lead =
            Some(source.as_ptr_range().end.addr().wrapping_sub(copy.as_ptr().addr()) as isize);
    }

    pub fn sort(&mut self, keys: &mut [T], lines: Lines<'_>, map: KeyMap<T>) {
        match lines {
            Lines::Rows { width: ..2, .. } => {}
            _ if lines.count() == 1 => T::sort(keys, map, &self.machine),
            Lines::Rows { width, .. } => self.sort_rows(keys, width, map),
            Lines::Segments(_) if u32::try_from(keys.len()).is_err() => {
                let (front, back) = lines.split_at(lines.count() / 2);
                let keys = keys.split_at_mut(front.keys());
                self.sort(keys.0, front, map);
                self.sort(keys.1, back, map);
            }
            Lines::Segments(offsets) => segments::sort(self, keys, offsets, map),
        }
    }

    fn sort_rows(&mut self, keys: &mut [T], width: usize, map: KeyMap<T>) {
        let &Limits { lanes, narrow, tile, .. } = self.kernels.limits();
        let mut rest = 0..keys.len();
        if width <= narrow {
            rest.start = self.kernels.sort_narrow(
                keys,
                width,
                map,
                self.lead.unwrap_or(PREFETCH_DISTANCE as isize),
            );
        }
        if (MIN_TILE_WIDTH..=tile).contains(&width) {
            // From the end, since a tile reaches back before its rows.
            let before = width.next_multiple_of(ROW) - width;
            let rows = rest.end.saturating_sub(rest.start.max(before)) / width;
            for (tiles, used) in [(rows / lanes, lanes), (1, rows % lanes)] {
                if tiles > 0 && fills_enough(used, lanes) {
                    rest.end -= tiles * used * width;
                    self.sort_tiled_rows(&mut keys[rest.end - before..], width, (tiles, used), map);
                }
            }
        }
        for row in keys[rest].chunks_exact_mut(width) {
            prefetch(row.as_ptr_range().end, 0, size_of_val(row).min(PREFETCH_DISTANCE));
            T::sort(row, map, &self.machine);
        }
    }

    /// Sorts so many `tiles` of rows that each fill `used` lanes. The first starts with `keys`.
    fn sort_tiled_rows(
        &mut self,
        keys: &mut [T],
        width: usize,
        (tiles, used): (usize, usize),
        map: KeyMap<T>,
    ) {
        // Spare lanes sort the last row again.
        let firsts: [_; MAX_TILE_LANES] =
            core::array::from_fn(|row| (row.min(used - 1) * width) as u32);
        let lines = Placed {
            len: width,
            firsts: &firsts[..self.kernels.limits().lanes],
            lasts: &[width as u32 - 1; MAX_TILE_LANES],
            repeats: (tiles, used * width),
            ahead: match self.lead {
                Some(lead) => lead as usize / size_of::<T>(),
                None => (used * width).max(PREFETCH_DISTANCE / size_of::<T>()),
            },
        };
        self.sort_tiles(keys, lines, map);
    }

    /// See [`Kernels::sort_lines`].
    #[inline(always)]
    pub(super) fn sort_tiles(&mut self, keys: &mut [T], lines: Placed<'_>, map: KeyMap<T>) {
        let tile = self.tiles.take(lines.len.next_multiple_of(ROW) * self.kernels.limits().lanes);
        self.kernels.sort_lines(keys, lines, tile, map);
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

/// Whether a tile with so many `lines` beats sorting them in turn.
pub(super) fn fills_enough(lines: usize, lanes: usize) -> bool {
    2 * lines > lanes
}

use super::{Lines, segments};
use crate::engine::{Engine, Machine};
use crate::grid::{Grid, GridMut};
use crate::kernels::Kernels;
use crate::key::KeyMap;
use crate::network::tile;
use crate::prefetch::Ahead;
use crate::scratch::Scratch;

/// About how many vectors of short lines go through each pass together.
const PANEL: usize = 128;

/// Up to this many bytes of a line are asked for while the line before it is sorted.
const MAX_PREFETCH: usize = 4 << 10;

/// Sorts many lines: short ones a vector of them at a time, and long ones in turn.
pub struct LineSorter<T: 'static> {
    pub kernels: &'static dyn Kernels<T>,
    pub machine: Machine,
    pub(super) tiles: Scratch<T>,
}

impl<T: Engine> LineSorter<T> {
    pub fn new(machine: &Machine) -> Self {
        Self { kernels: T::kernels(machine), machine: *machine, tiles: Scratch::default() }
    }

    /// If `cold`, the keys are asked for ahead of time.
    pub fn sort(&mut self, keys: &mut [T], lines: Lines<'_>, map: KeyMap<T>, cold: bool) {
        match lines {
            Lines::Rows { width: ..2, .. } => {}
            Lines::Rows { width, .. } => self.sort_rows(keys, width, map, cold),
            Lines::Segments(_) => segments::sort(self, keys, lines, map),
        }
    }

    /// Each lane takes a run of whole rows, so one transposition serves every width, and nothing is
    /// padded for it. Rows of 3, on 2 lanes:
    ///
    /// ```text
    /// a0 a1 a2 b0 b1 b2 c0 c1 c2 d0 d1 d2   ->   lane 0   a0 a1 a2 | b0 b1 b2
    ///                                            lane 1   c0 c1 c2 | d0 d1 d2
    /// ```
    fn sort_rows(&mut self, mut keys: &mut [T], width: usize, map: KeyMap<T>, cold: bool) {
        let (kernels, lanes) = (self.kernels, self.kernels.lanes());
        if width <= kernels.max_tile() {
            let most = tiles_per_panel(width, lanes);
            loop {
                let count = if keys.len() >= most * width * lanes {
                    most
                } else {
                    keys.len() / (width * lanes)
                };
                let run = count * width;
                if run < lanes {
                    break;
                }
                let panel;
                (panel, keys) = keys.split_at_mut(run * lanes);
                let mut ahead = if cold { Ahead::after(panel) } else { Ahead::default() };
                let tiles = self.tiles.take(count * tile::pitch(width) * lanes);
                let (from, to) =
                    (Grid::new(panel, lanes, run), GridMut::new_mut(tiles, run, lanes));
                kernels.transpose(from, to, map, KeyMap::IDENTITY);
                kernels.sort_tiles(tiles, width, &mut ahead);
                let (from, to) =
                    (Grid::new(tiles, run, lanes), GridMut::new_mut(panel, lanes, run));
                kernels.transpose(from, to, KeyMap::IDENTITY, map);
            }
        }
        for row in keys.chunks_exact_mut(width) {
            if cold {
                Ahead::after(row).fetch(MAX_PREFETCH);
            }
            T::sort(row, map, &self.machine);
        }
    }

    /// Whether [`sort_columns`](Self::sort_columns) takes columns of `len`, so many side by side.
    pub fn takes_columns(&self, len: usize, columns: usize) -> bool {
        (1..=self.kernels.max_tile()).contains(&len) && columns >= self.kernels.lanes()
    }

    /// Returns sorted tiles of the columns, and leaves those as they are.
    pub fn sort_columns(
        &mut self,
        columns: Grid<'_, T>,
        map: KeyMap<T>,
        ahead: &mut Ahead,
    ) -> &[T] {
        let (len, lanes) = (columns.rows(), self.kernels.lanes());
        let tiles = self.tiles.take(columns.columns().next_multiple_of(lanes) * tile::pitch(len));
        self.kernels.load_columns(columns, tiles, map);
        for panel in tiles.chunks_mut((32 / len).max(1) * tile::pitch(len) * lanes) {
            self.kernels.sort_tiles(panel, len, ahead);
        }
        tiles
    }
}

/// As many as fill whole squares of the transposition, if those are not too many.
fn tiles_per_panel(width: usize, lanes: usize) -> usize {
    if width > tile::MAX_PACKED {
        return 1;
    }
    let unit = (lanes >> width.trailing_zeros()).max(1);
    let most = PANEL / width;
    if unit <= most { most / unit * unit } else { most }
}

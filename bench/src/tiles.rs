//! Turning some columns of a matrix into rows that a peer can sort, and back.

use std::ops::Range;

use bytemuck::{Pod, cast_slice, cast_slice_mut};
use fearless_simd::{Level, Simd, SimdBase, dispatch, u8x16, u16x8, u32x8, u64x8};

use crate::jobs::Spec;
use crate::keys::Ordinal;

/// Scratch in which adjacent columns of a matrix lie one after the other.
pub struct Tile<K> {
    keys: Vec<K>,
    /// The length of a column.
    len: usize,
    /// From one column to the next in the tile. The padding lets whole vectors be stored.
    pitch: usize,
    /// The width of the matrix.
    width: usize,
}

impl<K: Ordinal> Tile<K> {
    /// The side of the squares that are transposed in registers: no vector is under 16 bytes.
    const SIDE: usize = if size_of::<K>() == 1 { 16 } else { 8 };

    /// A tile that holds `columns` of the lines of `spec`.
    pub fn new(spec: Spec, columns: usize) -> Self {
        let (len, width) = (spec.size.len, spec.lines);
        let pitch = len.next_multiple_of(Self::SIDE);
        Self { keys: vec![K::nearest(1); pitch * columns], len, pitch, width }
    }

    /// The columns of each tile that the matrix is cut into.
    pub fn spans(&self) -> impl Iterator<Item = Range<usize>> + use<K> {
        let (width, columns) = (self.width, self.keys.len() / self.pitch);
        (0..width).step_by(columns).map(move |start| start..width.min(start + columns))
    }

    pub fn columns(&mut self) -> impl Iterator<Item = &mut [K]> {
        self.keys.chunks_exact_mut(self.pitch).map(|column| &mut column[..self.len])
    }

    /// The columns and their padding.
    pub fn keys(&mut self) -> &mut [K] {
        &mut self.keys
    }

    pub fn gather(&mut self, matrix: &[K], span: Range<usize>) {
        let grid = self.grid::<true>(&span);
        grid.transpose(&matrix[span.start..], &mut self.keys);
    }

    pub fn scatter(&self, matrix: &mut [K], span: Range<usize>) {
        self.grid::<false>(&span).transpose(&self.keys, &mut matrix[span.start..]);
    }

    fn grid<const GATHER: bool>(&self, span: &Range<usize>) -> Grid<GATHER> {
        Grid { rows: self.len, columns: span.len(), width: self.width, pitch: self.pitch }
    }
}

/// A copy from the matrix to the tile if `GATHER`, and otherwise back.
#[derive(Clone, Copy)]
struct Grid<const GATHER: bool> {
    rows: usize,
    columns: usize,
    width: usize,
    pitch: usize,
}

impl<const GATHER: bool> Grid<GATHER> {
    fn transpose<K: Pod>(self, from: &[K], to: &mut [K]) {
        dispatch!(Level::new(), simd => match const { size_of::<K>() } {
            1 => self.in_squares::<_, u8x16<_>, 16>(simd, cast_slice(from), cast_slice_mut(to)),
            2 => self.in_squares::<_, u16x8<_>, 8>(simd, cast_slice(from), cast_slice_mut(to)),
            4 => self.in_squares::<_, u32x8<_>, 8>(simd, cast_slice(from), cast_slice_mut(to)),
            _ => self.in_squares::<_, u64x8<_>, 8>(simd, cast_slice(from), cast_slice_mut(to)),
        });
    }

    #[inline(always)]
    fn in_squares<S: Simd, V: SimdBase<S>, const SIDE: usize>(
        self,
        simd: S,
        from: &[V::Element],
        to: &mut [V::Element],
    ) {
        // Rows past the last one stand for it, so that a partial square needs no code of its own.
        let in_matrix = |row: usize, column| row.min(self.rows - 1) * self.width + column;
        let in_tile = |row, column| column * self.pitch + row;
        let in_squares = self.columns - self.columns % SIDE;

        for top in (0..self.rows).step_by(SIDE) {
            for left in (0..in_squares).step_by(SIDE) {
                let row = |index| in_matrix(top + index, left);
                let column = |index| in_tile(top, left + index);
                let mut square = [V::from_slice(simd, &from[..SIDE]); SIDE];
                for (index, vector) in square.iter_mut().enumerate() {
                    let start = if GATHER { row(index) } else { column(index) };
                    *vector = V::from_slice(simd, &from[start..][..SIDE]);
                }
                // Backward, so that the last row overwrites the padding that stands for it.
                for (index, vector) in transposed(square).iter().enumerate().rev() {
                    let start = if GATHER { column(index) } else { row(index) };
                    vector.store_slice(&mut to[start..][..SIDE]);
                }
            }
        }
        for column in in_squares..self.columns {
            for row in 0..self.rows {
                let (matrix, tile) = (in_matrix(row, column), in_tile(row, column));
                let (source, target) = if GATHER { (matrix, tile) } else { (tile, matrix) };
                to[target] = from[source];
            }
        }
    }
}

/// A perfect shuffle rotates the bits of a key's index by one, and a transpose by half of them.
#[inline(always)]
fn transposed<S: Simd, V: SimdBase<S>, const SIDE: usize>(mut square: [V; SIDE]) -> [V; SIDE] {
    for _ in 0..SIDE.ilog2() {
        let old = square;
        for pair in 0..SIDE / 2 {
            (square[2 * pair], square[2 * pair + 1]) = old[pair].interleave(old[pair + SIDE / 2]);
        }
    }
    square
}

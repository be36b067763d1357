use super::covering;
use crate::grid::{Grid, GridMut};
use crate::network::block::ROW;
use crate::network::lanes;
use crate::unroll::unroll;
use crate::vector::{Vector, kernel};

/// Transposes a grid that is at least a vector high and wide.
#[inline(always)]
pub fn transpose<V: Vector>(cpu: V::Cpu, from: Grid<'_, V::Lane>, mut to: GridMut<'_, V::Lane>) {
    kernel!(V, cpu, {
        for row in covering(from.rows(), V::LANES) {
            for column in covering(from.columns(), V::LANES) {
                let (rows, columns) = (row..row + V::LANES, column..column + V::LANES);
                let from = from.block(rows.clone(), columns.clone());
                let mut to = to.block_mut(columns, rows);
                // Only the first square is used, and the others are compiled away.
                let mut squares = [V::load(cpu, from.row(0)); ROW];
                unroll!(ROW, |i| squares[i] = V::load(cpu, from.row(i % V::LANES)));
                lanes::transpose_squares(&mut squares);
                unroll!(ROW, |i| if i < V::LANES {
                    squares[i].store(to.row_mut(i));
                });
            }
        }
    });
}

//! Turns rows into lanes, and back.

use super::covering;
use crate::grid::{Grid, GridMut};
use crate::key::KeyMap;
use crate::network::lanes;
use crate::unroll::unroll;
use crate::vector::{Vector, kernel};

/// Runs `$body` with half the lanes of `V` as the constant `$N`.
macro_rules! with_half_lanes {
    (|$N:ident| $body:expr) => {
        with_half_lanes!(|$N| $body; 1 2 4 8)
    };
    (|$N:ident| $body:expr; $($half:literal)*) => {{
        const { assert!(V::LANES <= 16) };
        $(if const { V::LANES == 2 * $half } {
            const $N: usize = $half;
            $body;
        } else)* {
            unreachable!("a single lane has no tiles");
        }
    }};
}

pub(super) use with_half_lanes;

/// A square of keys: as many vectors as they have lanes.
pub type Square<V, const N: usize> = [[V; N]; 2];

#[inline(always)]
pub fn load_square<V: Vector, const N: usize>(load: impl Fn(usize) -> V + Copy) -> Square<V, N> {
    let mut square = [[load(0); N]; 2];
    unroll!(2, |h| unroll!(N, |i| square[h][i] = load(h * N + i)));
    square
}

/// Transposes a grid that is at least a vector high and wide. `input` encodes the keys and `output`
/// decodes them.
#[inline(always)]
pub fn transpose<V: Vector>(
    cpu: V::Cpu,
    from: Grid<'_, V::Lane>,
    mut to: GridMut<'_, V::Lane>,
    input: KeyMap<V::Lane>,
    output: KeyMap<V::Lane>,
) {
    with_half_lanes!(|N| kernel!(V, cpu, {
        for row in covering(from.rows(), V::LANES) {
            for column in covering(from.columns(), V::LANES) {
                let (rows, columns) = (row..row + V::LANES, column..column + V::LANES);
                let from = from.block(rows.clone(), columns.clone());
                let mut to = to.block_mut(columns, rows);
                let mut square = load_square::<V, N>(
                    #[inline(always)]
                    |i| V::load(cpu, from.row(i)),
                );
                input.encode(&mut square);
                lanes::transpose(&mut square);
                output.decode(&mut square);
                unroll!(2, |h| unroll!(N, |i| square[h][i].store(to.row_mut(h * N + i))));
            }
        }
    }));
}

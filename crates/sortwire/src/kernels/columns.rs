//! Moves columns into tiles, and back. Neighbouring columns are lanes already.

use super::covering;
use crate::grid::{Grid, GridMut};
use crate::key::KeyMap;
use crate::network::{lanes, tile};
use crate::vector::{Vector, kernel};

/// Encodes at least a vector of columns into the tiles that are [`covering`] them.
#[inline(always)]
pub fn load<V: Vector>(
    cpu: V::Cpu,
    from: Grid<'_, V::Lane>,
    tiles: &mut [V::Lane],
    map: KeyMap<V::Lane>,
) {
    kernel!(V, cpu, {
        let pitch = tile::pitch(from.rows());
        for place in 0..from.rows() {
            let row = from.row(place);
            for (tile, column) in covering(row.len(), V::LANES).enumerate() {
                let [vector] = lanes::load::<V, 1>(cpu, &row[column..], map);
                vector.store(&mut tiles[(tile * pitch + place) * V::LANES..]);
            }
        }
    });
}

/// The reverse of [`load`].
#[inline(always)]
pub fn store<V: Vector>(
    cpu: V::Cpu,
    tiles: &[V::Lane],
    mut to: GridMut<'_, V::Lane>,
    map: KeyMap<V::Lane>,
) {
    kernel!(V, cpu, {
        let pitch = tile::pitch(to.rows());
        for place in 0..to.rows() {
            let row = to.row_mut(place);
            for (tile, column) in covering(row.len(), V::LANES).enumerate() {
                let mut vector = [[V::load(cpu, &tiles[(tile * pitch + place) * V::LANES..])]];
                map.decode(&mut vector);
                vector[0][0].store(&mut row[column..]);
            }
        }
    });
}

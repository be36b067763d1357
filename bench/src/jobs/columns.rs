//! Sorting the columns of a row-major matrix in place.

use fastrand::Rng;
use sortwire::Sorter;

use super::{Job, Spec};
use crate::check::is_sorted_permutation;
use crate::contender::Contender;
use crate::keys::Ordinal;
use crate::measure::CACHE_LINE;
use crate::peers::{Peers, Sort, on_each_sort};
use crate::tiles::Tile;

/// A tile and the part of the matrix that it came from fit in L1 together.
const TILE_BYTES: usize = 16 << 10;

pub struct Columns<K> {
    keys: Vec<K>,
    width: usize,
}

impl<K: Ordinal> Job for Columns<K> {
    type Key = K;
    type Output = Vec<K>;

    fn draw(spec: Spec, rng: &mut Rng) -> Self {
        Self { keys: spec.columns(rng, |_, _| ()), width: spec.lines }
    }

    fn keys(&self) -> &[K] {
        &self.keys
    }

    fn prepare(&self, keys: &mut Vec<K>) {
        keys.clone_from(&self.keys);
    }

    fn is_done(&self, keys: &Vec<K>) -> bool {
        (0..self.width).all(|index| {
            let column =
                |keys: &[K]| Vec::from_iter(keys[index..].iter().step_by(self.width).copied());
            is_sorted_permutation(&column(&self.keys), &column(keys))
        })
    }
}

pub fn contenders<K: Peers>(spec: Spec) -> Vec<Contender<Columns<K>>> {
    Contender::sortwire(|job: &Columns<K>, keys| Sorter::new().columns(job.width).sort(keys))
        .against(on_each_sort!(K, |name, sort| in_tiles(name, spec, sort)))
}

fn in_tiles<K: Ordinal>(
    name: &'static str,
    spec: Spec,
    sort: impl Sort<K>,
) -> Contender<Columns<K>> {
    let columns = (TILE_BYTES / spec.size.len).max(1).next_multiple_of(CACHE_LINE) / size_of::<K>();
    let mut tile = Tile::new(spec, columns);
    Contender::new(name, move |_: &Columns<K>, keys| {
        for span in tile.spans() {
            tile.gather(keys, span.clone());
            tile.columns().take(span.len()).for_each(sort);
            tile.scatter(keys, span);
        }
    })
}

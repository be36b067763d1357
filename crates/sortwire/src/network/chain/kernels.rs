//! The passes over whole blocks. Behind `dyn`, the recursion that calls them is compiled once for
//! all instruction sets and lanes.

use core::cell::Cell;
use core::mem::MaybeUninit;

use bytemuck::{cast_slice, cast_slice_mut};

use crate::key::KeyMap;
use crate::lane::Lane;
use crate::network::block::{self, ROW, Row};
use crate::network::lanes::{self, Input};
use crate::network::{leaf, wires};
use crate::prefetch::prefetch;
use crate::unroll::unroll;
use crate::vector::{Vector, cells, kernel};

/// The most blocks that one pass joins. Sixteen would need as many lines in one set of the cache.
pub const MAX_JOINED: usize = 8;

/// Half a page, so that the lines asked for fall in other sets of the cache than those in use.
const PREFETCH_DISTANCE: isize = 2 << 10;

/// Every block is the bytes of aligned rows of vectors.
pub trait Kernels: Sync {
    /// Encodes and sorts a block, and leaves it lane-major.
    fn sort(&self, block: &mut [u8]);
    /// The layers of a merge that join 2, 4 or 8 blocks. An absent one holds the largest rank.
    /// `far` says that they are unlikely to be in the L2 cache.
    fn exchange(&self, blocks: &mut [Option<&mut [u8]>], input: Input, far: bool);
    /// The column pass of the merge of one bitonic block, or of two that are bitonic together.
    fn merge_columns(&self, low: &mut [u8], high: Option<&mut [u8]>);
    /// The row pass that ends a merge.
    fn finish(&self, block: &mut [u8]);
    /// The row pass that ends the last merge. It transposes and decodes the block, and rotates it
    /// left by so many bytes.
    fn finish_last(&self, block: &mut [u8], rotation: usize);
}

/// The kernels on blocks of `ROWS` rows of `V`.
pub struct On<V: Vector, const ROWS: usize> {
    pub cpu: V::Cpu,
    pub map: KeyMap<V::Lane>,
}

impl<V: Vector, const ROWS: usize> On<V, ROWS> {
    #[inline(always)]
    fn rows<'a>(&self, block: &'a mut [u8]) -> &'a mut [Row<V>; ROWS] {
        let (rows, _) = V::aligned(self.cpu, cast_slice_mut(block)).1.as_chunks_mut();
        rows.try_into().expect("an aligned block")
    }

    /// A block full of `lane`.
    #[inline(never)]
    fn filled<'a>(
        &self,
        block: &'a mut MaybeUninit<[Row<V>; ROWS]>,
        lane: V::Lane,
    ) -> &'a mut [Row<V>; ROWS] {
        let cpu = self.cpu;
        kernel!(V, cpu, block.write([[V::splat(cpu, lane); ROW]; ROWS]))
    }
}

impl<V: Vector, const ROWS: usize> Kernels for On<V, ROWS> {
    fn sort(&self, block: &mut [u8]) {
        let mut scratch = [const { MaybeUninit::uninit() }; ROWS];
        let rows = leaf::load::<V>(self.cpu, cast_slice(block), self.map, true, &mut scratch);
        block::sort(rows);
        block::finish_copy(cells(rows), cells(self.rows(block)));
    }

    fn exchange(&self, blocks: &mut [Option<&mut [u8]>], input: Input, far: bool) {
        // The comparators leave an absent block as it is, so one stand-in serves for all of them.
        let mut stand_in = MaybeUninit::uninit();
        let any_absent = blocks.iter().any(Option::is_none);
        let stand_in = if any_absent {
            cells(self.filled(&mut stand_in, Lane::MAX).as_flattened_mut())
        } else {
            &[]
        };
        let (count, mut wires) = (blocks.len(), [stand_in; MAX_JOINED]);
        for (wire, block) in wires.iter_mut().zip(blocks) {
            if let Some(block) = block {
                *wire = cells(self.rows(block).as_flattened_mut());
            }
        }
        match count {
            2 => exchange::<V, 1>(&wires, input, far),
            4 => exchange::<V, 2>(&wires, input, far),
            _ => exchange::<V, { MAX_JOINED / 2 }>(&wires, input, far),
        }
    }

    fn merge_columns(&self, low: &mut [u8], high: Option<&mut [u8]>) {
        match high {
            Some(high) => block::merge_bitonic_pair(self.rows(low), self.rows(high)),
            None => block::merge_bitonic(self.rows(low)),
        }
    }

    fn finish(&self, block: &mut [u8]) {
        block::finish(self.rows(block));
    }

    fn finish_last(&self, block: &mut [u8], rotation: usize) {
        let (rows, mut sorted) = (self.rows(block), MaybeUninit::uninit());
        let sorted = V::lanes_mut(self.filled(&mut sorted, Lane::ZERO).as_flattened_mut());
        block::finish_into(rows, sorted, self.map);
        let (first, rest) = cast_slice(sorted).split_at(rotation);
        block[..rest.len()].copy_from_slice(rest);
        block[rest.len()..].copy_from_slice(first);
    }
}

/// The layers of a merge between the first twice `N` of `blocks`.
#[inline(never)]
fn exchange<V: Vector, const N: usize>(blocks: &[&[Cell<V>]], input: Input, far: bool) {
    kernel!(V, blocks[0][0].get().cpu(), {
        let len = blocks[0].len();
        let mut halves = [[&blocks[0][..len]; N]; 2];
        unroll!(2, |h| unroll!(N, |i| halves[h][i] = &blocks[h * N + i][..len]));
        match input {
            Input::TwoRuns => {
                for v in 0..len {
                    exchange_vectors(
                        halves,
                        [v, len - 1 - v],
                        far,
                        #[inline(always)]
                        |vectors| lanes::mirrored_layer(vectors),
                    );
                }
            }
            Input::Bitonic => {
                for v in 0..len {
                    exchange_vectors(
                        halves,
                        [v, v],
                        far,
                        #[inline(always)]
                        |vectors| wires::half_cleaner(vectors),
                    );
                }
            }
        }
    });
}

/// Merges one vector from each block: number `at[0]` in the low half and `at[1]` in the high.
#[inline(always)]
fn exchange_vectors<V: Vector, const N: usize>(
    blocks: [[&[Cell<V>]; N]; 2],
    at: [usize; 2],
    far: bool,
    first_layer: impl Fn(&mut [[V; N]; 2]) + Copy,
) {
    let mut halves = [[blocks[0][0][0].get(); N]; 2];
    unroll!(2, |h| unroll!(N, |i| halves[h][i] = blocks[h][i][at[h]].get()));
    if far {
        let ahead = [
            PREFETCH_DISTANCE,
            if at[0] == at[1] { PREFETCH_DISTANCE } else { -PREFETCH_DISTANCE },
        ];
        unroll!(2, |h| unroll!(N, |i| prefetch(&blocks[h][i][at[h]], ahead[h], 1)));
    }
    first_layer(&mut halves);
    unroll!(2, |h| wires::bitonic_merge(&mut halves[h]));
    unroll!(2, |h| unroll!(N, |i| blocks[h][i][at[h]].set(halves[h][i])));
}

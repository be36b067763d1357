//! Sorts rows of a few keys without leaving the registers.
//!
//! A vector of rows that are `W` wide fills exactly `W` vectors. Each round of shuffles interleaves
//! the front half of them with the back half, in ever smaller pieces, until every lane holds one row.
//! That needs an even number of vectors, so each lane takes an even number of rows of odd width.
//!
//! ```text
//! a0 a1 b0 b1   c0 c1 d0 d1       rows of 2, on 4 lanes
//! a0 a1 c0 c1   b0 b1 d0 d1
//! a0 c0 b0 d0   a1 c1 b1 d1
//! ```

use core::array::from_mut;

use crate::key::KeyMap;
use crate::lane::Lane;
use crate::network::block::ROW;
use crate::network::layout::{PutBack, TakeOut};
use crate::network::{lanes, wires};
use crate::prefetch::prefetch;
use crate::unroll::{each_constant, unroll};
use crate::vector::{Vector, kernel};

/// The widest rows that [`sort`] takes.
pub const fn max_width<V: Vector>() -> usize {
    match V::REACH.vectors {
        _ if V::LANES == 1 => 0,
        vectors @ ..=ROW => vectors,
        _ => 2 * ROW + ROW / 2,
    }
}

/// Returns how many keys it has sorted. Those left are too few for one more step. It prefetches the
/// memory that lies `lead` bytes from them.
#[inline(always)]
pub fn sort<V: Vector>(
    cpu: V::Cpu,
    keys: &mut [V::Lane],
    width: usize,
    map: KeyMap<V::Lane>,
    lead: isize,
) -> usize {
    macro_rules! by_width {
        ($($width:literal x $rows:literal),*; $($full:literal + $more:literal),*) => {
            match width {
                $($width if const { $width <= max_width::<V>() } => {
                    sort_rows::<V, $width, { $width * $rows / 2 }>(cpu, keys, map, lead)
                })*
                $(_ if const { ROW < max_width::<V>() } && width <= $full * ROW + $more => {
                    sort_wider::<V, { $full + 1 }, { $full * ROW }, $more>(cpu, keys, width, map, lead)
                })*
                _ => unreachable!("too wide for the registers"),
            }
        };
    }
    // Each lane takes enough rows for a dozen vectors or more, which hides the shuffles' latency.
    by_width!(
        2 x 1, 3 x 4, 4 x 4, 5 x 4, 6 x 2, 7 x 2, 8 x 2, 9 x 2,
        10 x 2, 11 x 2, 12 x 1, 13 x 2, 14 x 1, 15 x 2, 16 x 1;
        1 + 4, 1 + 8, 1 + 12, 1 + 16, 2 + 4, 2 + 8
    )
}

/// Works on twice `HALF` vectors at a time.
#[inline(always)]
fn sort_rows<V: Vector, const W: usize, const HALF: usize>(
    cpu: V::Cpu,
    keys: &mut [V::Lane],
    map: KeyMap<V::Lane>,
    lead: isize,
) -> usize {
    kernel!(V, cpu, {
        let step = 2 * HALF * V::LANES;
        for keys in keys.chunks_exact_mut(step) {
            prefetch(keys.as_ptr(), lead, size_of_val(keys));
            let mut halves = [[V::load(cpu, keys); HALF]; 2];
            unroll!(2, |h| unroll!(HALF, |i| halves[h][i] =
                V::load(cpu, &keys[(h * HALF + i) * V::LANES..])));
            map.encode(&mut halves);
            each_constant!(V::LANE_BITS, |ROUND| lanes::interleave::<V, HALF, TakeOut<V, ROUND>>(
                &mut halves
            ));
            let tiles = halves.as_flattened_mut().as_chunks_mut::<W>().0;
            each_constant!(2 * HALF / W, |TILE| wires::sort(&mut tiles[TILE]));
            each_constant!(V::LANE_BITS, |BIT| lanes::deal::<V, HALF, PutBack<V, BIT>>(
                &mut halves
            ));
            map.decode(&mut halves);
            unroll!(2, |h| unroll!(HALF, |i| halves[h][i]
                .store(&mut keys[(h * HALF + i) * V::LANES..])));
        }
        keys.len() / step * step
    })
}

/// For rows of `FULL` keys and `MORE`, or up to three fewer, which take `ROWS` rows of vectors. Each is
/// loaded by itself, and its last vector runs on into the next row. So the rows' ends are stored before
/// their starts. The start of the row after them waits in a register, since loading it again would
/// wait for all those stores.
#[inline(always)]
fn sort_wider<V: Vector, const ROWS: usize, const FULL: usize, const MORE: usize>(
    cpu: V::Cpu,
    keys: &mut [V::Lane],
    width: usize,
    map: KeyMap<V::Lane>,
    lead: isize,
) -> usize {
    kernel!(V, cpu, {
        assert!(width > FULL + MORE - 4 && width <= FULL + MORE);
        let (step, padding) = (width * V::LANES, V::splat(cpu, Lane::MAX));
        if keys.len() < step + V::LANES {
            return 0;
        }
        let (mut done, mut next) = (0, V::load(cpu, keys));
        while let Some(keys) = keys[done..].get_mut(..step + V::LANES) {
            prefetch(keys.as_ptr(), lead, (FULL + MORE) * size_of::<V>());
            let place =
                |r: usize, i: usize| i % V::LANES * width + r * ROW + i / V::LANES * V::LANES;
            let is_used = |r: usize, i: usize| r * ROW + i / V::LANES * V::LANES < FULL + MORE;
            let mut rows = [[padding; ROW]; ROWS];
            rows[0][0] = core::mem::replace(&mut next, V::load(cpu, &keys[step..]));
            unroll!(ROWS, |r| {
                unroll!(ROW, |i| if is_used(r, i) && r + i > 0 {
                    rows[r][i] = V::load(cpu, &keys[place(r, i)..]);
                });
                lanes::transpose_squares(&mut rows[r]);
                if r < ROWS - 1 {
                    map.encode(from_mut(&mut rows[r]));
                    wires::sort(&mut rows[r]);
                }
                if r == 1 && ROWS > 2 {
                    wires::odd_even_merge::<V, ROW, ROW>(rows.as_flattened_mut());
                }
            });
            let end: &mut [V; MORE] = rows[ROWS - 1].first_chunk_mut().expect("at most a row");
            map.encode(from_mut(end));
            unroll!(3, |i| if FULL + MORE - i > width {
                end[MORE - 1 - i] = padding;
            });
            wires::sort(end);
            wires::odd_even_merge::<V, FULL, MORE>(rows.as_flattened_mut());
            map.decode(from_mut(rows[ROWS - 1].first_chunk_mut::<MORE>().expect("at most a row")));
            unroll!(ROW, |i| if i >= MORE {
                rows[ROWS - 1][i] = rows[ROWS - 1][i % MORE];
            });
            unroll!(ROWS, |back| {
                let r = ROWS - 1 - back;
                if back > 0 {
                    map.decode(from_mut(&mut rows[r]));
                }
                lanes::transpose_squares(&mut rows[r]);
                unroll!(ROW, |i| if is_used(r, i) {
                    rows[r][i].store(&mut keys[place(r, i)..]);
                });
            });
            done += step;
        }
        next.store(&mut keys[done..]);
        done
    })
}

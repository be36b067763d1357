//! Passes that find the few keys that need a closer look.

use crate::key::KeyMap;
use crate::lane::Lane;
use crate::lines::Lines;
use crate::marks::{self, PER_WORD};
use crate::network::lanes;
use crate::prefetch::prefetch;
use crate::unroll::unroll;
use crate::vector::{Vector, kernel};

const PREFETCH_DISTANCE: isize = 4 << 10;

/// The vectors in a block, which is what a long line is looked at again by.
pub const BLOCK_VECTORS: usize = 16;

/// The least rank in each lane of the first `N` vectors that start every `step` keys.
#[inline(always)]
fn least<V: Vector, const N: usize>(
    cpu: V::Cpu,
    keys: &[V::Lane],
    step: usize,
    map: KeyMap<V::Lane>,
) -> V {
    let mut vectors = [[V::load(cpu, keys); N]];
    unroll!(N, |i| vectors[0][i] = V::load(cpu, &keys[i * step..]));
    map.encode(&mut vectors);
    let [mut vectors] = vectors;
    unroll!(N, |i| if i > 0 {
        let (child, parent) = (N - i, (N - i - 1) / 2);
        vectors[parent] = vectors[parent].compare_exchange(vectors[child]).0;
    });
    vectors[0]
}

/// Finds the least rank in each lane of each whole block.
#[inline(always)]
pub fn block_minima<V: Vector>(
    cpu: V::Cpu,
    keys: &[V::Lane],
    map: KeyMap<V::Lane>,
    minima: &mut [V::Lane],
) {
    kernel!(V, cpu, {
        let blocks = keys.chunks_exact(BLOCK_VECTORS * V::LANES);
        for (block, minima) in blocks.zip(minima.chunks_exact_mut(V::LANES)) {
            prefetch(block.as_ptr(), PREFETCH_DISTANCE, size_of_val(block));
            least::<V, BLOCK_VECTORS>(cpu, block, V::LANES, map).store(minima);
        }
    });
}

/// Deals each line out to `groups`, a whole number of vectors, and finds the least rank in each
/// group. The keys past a line's last whole vector are left out.
#[inline(always)]
pub fn group_minima<V: Vector>(
    cpu: V::Cpu,
    keys: &[V::Lane],
    lines: Lines<'_>,
    map: KeyMap<V::Lane>,
    minima: &mut [V::Lane],
    groups: usize,
) {
    kernel!(V, cpu, {
        for (line, minima) in lines.iter().zip(minima.chunks_exact_mut(groups)) {
            let keys = &keys[line];
            prefetch(
                keys.as_ptr_range().end,
                PREFETCH_DISTANCE / 2,
                size_of_val(keys).min(PREFETCH_DISTANCE as usize),
            );
            for (v, minima) in minima.chunks_exact_mut(V::LANES).enumerate() {
                let (mut so_far, mut at) = (V::splat(cpu, Lane::MAX), v * V::LANES);
                while let Some(keys) = keys.get(at..at + 3 * groups + V::LANES) {
                    so_far = so_far.compare_exchange(least::<V, 4>(cpu, keys, groups, map)).0;
                    at += 4 * groups;
                }
                while let Some(keys) = keys.get(at..at + V::LANES) {
                    so_far = so_far.compare_exchange(least::<V, 1>(cpu, keys, groups, map)).0;
                    at += groups;
                }
                so_far.store(minima);
            }
        }
    });
}

/// Marks and counts, in each line, the keys whose rank is at most its limit.
#[inline(always)]
pub fn mark_lines<V: Vector>(
    cpu: V::Cpu,
    keys: &[V::Lane],
    lines: Lines<'_>,
    map: KeyMap<V::Lane>,
    limits: &[V::Lane],
    marks: &mut [u64],
    counts: &mut [usize],
) {
    kernel!(V, cpu, {
        for (i, ((line, &limit), count)) in lines.iter().zip(limits).zip(counts).enumerate() {
            let (marks, keys) = (&mut marks[marks::of_line(i, &line)], &keys[line]);
            let limits = V::splat(cpu, limit);
            *count = mark_unless::<V>(
                keys.len(),
                marks,
                #[inline(always)]
                |start, len, at| {
                    lanes::load::<V, 1>(cpu, &keys[start..][..len][at..], map)[0].greater(limits)
                },
                #[inline(always)]
                |at| map.rank(keys[at]) > limit,
            );
        }
    });
}

/// Marks each word but the last that differs from the next only in its low `index_bits`, and counts
/// them.
#[inline(always)]
pub fn mark_ties<V: Vector>(
    cpu: V::Cpu,
    words: &[V::Lane],
    index_bits: u32,
    marks: &mut [u64],
) -> usize {
    kernel!(V, cpu, {
        // With its sign flipped, a difference compares as if it had none.
        let limit = V::Lane::MIN ^ Lane::truncate(!(-1 << index_bits));
        let (sign, limits) = (V::splat(cpu, Lane::MIN), V::splat(cpu, limit));
        mark_unless::<V>(
            words.len() - 1,
            marks,
            #[inline(always)]
            |start, len, at| {
                let words = &words[start..][..len + 1][at..];
                V::load(cpu, words).xor(V::load(cpu, &words[1..])).xor(sign).greater(limits)
            },
            #[inline(always)]
            |at| words[at] ^ words[at + 1] ^ Lane::MIN > limit,
        )
    })
}

/// Marks and counts the places below `len` that fail a test. `vector(start, len, at)` tests the
/// vector at `at` in a window, which lets the window's bounds be checked once.
#[inline(always)]
fn mark_unless<V: Vector>(
    len: usize,
    marks: &mut [u64],
    vector: impl Fn(usize, usize, usize) -> u32 + Copy,
    scalar: impl Fn(usize) -> bool + Copy,
) -> usize {
    let mut count = 0;
    let (whole, ragged) = marks[..len.div_ceil(PER_WORD)].split_at_mut(len / PER_WORD);
    for (word, marks) in whole.iter_mut().enumerate() {
        let mut passed = 0;
        for v in 0..PER_WORD / V::LANES {
            passed |= u64::from(vector(word * PER_WORD, PER_WORD, v * V::LANES)) << (v * V::LANES);
        }
        *marks = !passed;
        count += marks.count_ones() as usize;
    }
    if let [marks] = ragged {
        let (start, left) = (len / PER_WORD * PER_WORD, len % PER_WORD);
        let mut passed = u64::MAX << left;
        if len < V::LANES {
            (0..len).for_each(|at| passed |= u64::from(scalar(at)) << at);
        } else {
            for v in 0..left.div_ceil(V::LANES) {
                let wanted = start + v * V::LANES;
                let at = wanted.min(len - V::LANES);
                passed |= u64::from(vector(at, V::LANES, 0)) >> (wanted - at) << (v * V::LANES);
            }
        }
        *marks = !passed;
        count += marks.count_ones() as usize;
    }
    count
}

//! Passes that find the few keys that need a closer look.

use crate::key::KeyMap;
use crate::lane::Lane;
use crate::lines::Lines;
use crate::marks::PER_WORD;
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
/// group. A few keys are left out.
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
            // Without it, keys that have a period would have their best in only a few groups.
            let skew = usize::from(keys.len() >= 20 * groups);
            for (v, minima) in minima.chunks_exact_mut(V::LANES).enumerate() {
                let (mut so_far, mut at) = (V::splat(cpu, Lane::MAX), v * V::LANES);
                while let Some(keys) = keys.get(at..at + 3 * groups + V::LANES) {
                    so_far = so_far.compare_exchange(least::<V, 4>(cpu, keys, groups, map)).0;
                    at += 4 * groups + skew;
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

/// Lists the places of the keys in each line whose rank is at most its limit, and counts them. Each
/// list has `room` for so many, and there is a word's worth of slack after the last.
#[inline(always)]
pub fn list_lines<V: Vector>(
    cpu: V::Cpu,
    keys: &[V::Lane],
    lines: Lines<'_>,
    map: KeyMap<V::Lane>,
    limits: &[V::Lane],
    lists: Lists<'_>,
) {
    let Lists { places, room, counts } = lists;
    kernel!(V, cpu, {
        for (i, ((line, &limit), count)) in lines.iter().zip(limits).zip(counts).enumerate() {
            let mut list = List::<V>::new(cpu, map, limit, &mut places[i * room..], room);
            list.add_from(&keys[line], 0);
            *count = list.count;
        }
    });
}

/// [`list_lines`] for one line, but of its whole blocks it reads only those whose `minima` reach the
/// limit. `blocks` is scratch for a number for each.
#[inline(always)]
pub fn list_blocks<V: Vector>(
    cpu: V::Cpu,
    keys: &[V::Lane],
    (minima, blocks): (&[V::Lane], &mut [u32]),
    map: KeyMap<V::Lane>,
    limit: V::Lane,
    lists: Lists<'_>,
) {
    kernel!(V, cpu, {
        let mut list = List::<V>::new(cpu, map, limit, lists.places, lists.room);
        let (block_len, mut hits) = (BLOCK_VECTORS * V::LANES, 0);
        for (block, minima) in minima.chunks_exact(V::LANES).enumerate() {
            blocks[hits] = block as u32;
            hits += usize::from(V::load(cpu, minima).greater(list.limits) != !(!0 << V::LANES));
        }
        for &block in &blocks[..hits] {
            let start = block as usize * block_len;
            list.add_words(&keys[start..][..block_len], start);
        }
        list.add_from(keys, minima.len() * BLOCK_VECTORS);
        lists.counts[0] = list.count;
    });
}

/// A list of places for each of some lines.
pub struct Lists<'a> {
    pub places: &'a mut [u32],
    /// The length of each list. A line that has more places loses the last ones.
    pub room: usize,
    /// How many each line has, with those that were lost.
    pub counts: &'a mut [usize],
}

struct List<'a, V: Vector> {
    map: KeyMap<V::Lane>,
    limits: V,
    /// If the keys within the limit are a range of bits: what moves its start to the least value, and
    /// where its end is then.
    range: Option<(V, V)>,
    places: &'a mut [u32],
    room: usize,
    count: usize,
}

impl<'a, V: Vector> List<'a, V> {
    #[inline(always)]
    fn new(
        cpu: V::Cpu,
        map: KeyMap<V::Lane>,
        limit: V::Lane,
        places: &'a mut [u32],
        room: usize,
    ) -> Self {
        let range = match map.bits_up_to(limit) {
            Some((first, last)) => {
                let shift = V::Lane::MIN.wrapping_sub(first);
                Some((V::splat(cpu, shift), V::splat(cpu, last.wrapping_add(shift))))
            }
            None => None,
        };
        Self {
            map,
            range,
            limits: V::splat(cpu, limit),
            places: &mut places[..room + PER_WORD],
            room,
            count: 0,
        }
    }

    /// Looks at `keys[start..]`.
    #[inline(always)]
    fn add_from(&mut self, keys: &[V::Lane], start: usize) {
        self.add_words(&keys[start..], start);
        let left = (keys.len() - start) % PER_WORD;
        if left > 0 {
            let marks = match keys.last_chunk::<PER_WORD>() {
                Some(last) => self.marks::<false>(last) >> (PER_WORD - left),
                None => self.marks::<true>(keys) >> (keys.len() - left) & !(u64::MAX << left),
            };
            self.add(marks, keys.len() - left);
        }
    }

    #[inline(always)]
    fn add_words(&mut self, keys: &[V::Lane], start: usize) {
        for (word, keys) in keys.as_chunks::<PER_WORD>().0.iter().enumerate() {
            self.add(self.marks::<false>(keys), start + word * PER_WORD);
        }
    }

    #[inline(always)]
    fn marks<const SHORT: bool>(&self, keys: &[V::Lane]) -> u64 {
        let (cpu, mut above) = (self.limits.cpu(), 0);
        for step in 0..if SHORT { keys.len() } else { PER_WORD }.div_ceil(4 * V::LANES) {
            let keys = &keys[step * 4 * V::LANES..];
            let mut vectors: [[V; 4]; 1] = [if SHORT {
                lanes::load_padded(cpu, keys, KeyMap::IDENTITY)
            } else {
                lanes::load(cpu, keys, KeyMap::IDENTITY)
            }];
            let limits = if let Some((shift, last)) = self.range {
                unroll!(4, |v| vectors[0][v] = vectors[0][v].add(shift));
                last
            } else {
                self.map.encode(&mut vectors);
                self.limits
            };
            unroll!(4, |v| above |=
                u64::from(vectors[0][v].greater(limits)) << ((4 * step + v) * V::LANES));
        }
        !above
    }

    #[inline(always)]
    fn add(&mut self, marks: u64, first: usize) {
        let to = self.places[self.count.min(self.room)..].first_chunk_mut().expect("slack");
        V::write_places(self.limits.cpu(), marks, first as u32, to);
        self.count += marks.count_ones() as usize;
    }
}

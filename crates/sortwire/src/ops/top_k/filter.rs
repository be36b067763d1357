//! Finds, in each line, a few more than `k` keys that include the first `k`.
//!
//! A line is dealt out into about `2k` groups. The `k` smallest of the groups' minima are `k` keys,
//! so no key above them can be among the first `k`. That limit lets about `1.4k` random keys
//! through.

use crate::engine::{Engine, Machine};
use crate::kernels::{BLOCK_VECTORS, Lists};
use crate::key::KeyMap;
use crate::lines::{LineSorter, Lines};
use crate::marks::PER_WORD;
use crate::ops::sort::select;
use crate::scratch::{Scratch, zeroed};

/// Lines of up to this many keys are sooner sorted whole than listed a second time.
const SHORT: usize = 200;

/// The places of each line's candidates. Those of keys that tie are in order.
pub struct Listed<'a, T> {
    /// A list of `room` for each line.
    pub places: &'a [u32],
    pub room: usize,
    pub counts: &'a [usize],
    /// About the least rank of a candidate, and a rank that none is above.
    pub ranks: (T, T),
}

pub struct Filter<T: Engine> {
    k: usize,
    map: KeyMap<T>,
    sorter: LineSorter<T>,
    block_minima: Scratch<T>,
    blocks: Scratch<u32>,
    group_minima: Scratch<T>,
    limits: Scratch<T>,
    counts: Scratch<usize>,
    places: Scratch<u32>,
}

impl<T: Engine> Filter<T> {
    pub fn new(k: usize, map: KeyMap<T>, machine: &Machine) -> Self {
        Self {
            k,
            map,
            sorter: LineSorter::new(machine),
            block_minima: Scratch::default(),
            blocks: Scratch::default(),
            group_minima: Scratch::default(),
            limits: Scratch::default(),
            counts: Scratch::default(),
            places: Scratch::default(),
        }
    }

    /// The places in a line must fit 32 bits. Returns `None` if the lines had better be sorted whole.
    pub fn run(&mut self, keys: &[T], lines: Lines<'_>) -> Option<Listed<'_, T>> {
        let (k, map, kernels) = (self.k, self.map, self.sorter.kernels);
        let (lanes, mean_len) = (kernels.limits().lanes, keys.len() / lines.count());
        // Twice what random keys need, and more where a second listing would cost more.
        let room = 3 * k + 16 + mean_len / 64;
        let places = self.places.take(lines.count() * room + PER_WORD);
        let (limits, counts) = (self.limits.take(lines.count()), self.counts.take(lines.count()));
        let block = BLOCK_VECTORS * lanes;
        // With enough blocks for each of the `k`, most have no candidate and are read only once.
        let blocks = |len: usize| if len / block >= k + 3 { len / block } else { 0 };
        let mut limiter = Limiter {
            k,
            map,
            sorter: &mut self.sorter,
            minima: &mut self.group_minima,
            least: T::MAX,
        };
        if block >= PER_WORD && blocks(mean_len) > 0 {
            for (i, line) in lines.iter().enumerate() {
                let (keys, blocks) = (&keys[line.clone()], blocks(line.len()));
                let minima = self.block_minima.take(blocks * lanes);
                kernels.block_minima(keys, map, minima);
                let (from, from_map) =
                    if blocks > 0 { (&*minima, KeyMap::IDENTITY) } else { (keys, map) };
                limiter.find(from, Lines::one(from.len()), from_map, &mut limits[i..=i]);
                let lists =
                    Lists { places: &mut places[i * room..], room, counts: &mut counts[i..] };
                kernels.list_blocks(
                    keys,
                    (minima, self.blocks.take(blocks)),
                    map,
                    limits[i],
                    lists,
                );
            }
        } else {
            limiter.find(keys, lines, map, limits);
            kernels.list_lines(keys, lines, map, limits, Lists { places, room, counts });
        }
        let ranks =
            (limiter.least, limits.iter().fold(T::MIN, |highest, &limit| highest.max(limit)));
        let overflows = counts.iter().filter(|&&count| count > room).count();
        if mean_len <= SHORT && 4 * overflows > lines.count() {
            return None;
        }
        for (i, count) in
            counts.iter_mut().enumerate().filter(|(_, count)| **count > room).take(overflows)
        {
            let (keys, list) = (&keys[lines.at(i)], &mut places[i * room..][..room]);
            *count = list_again(&self.sorter, keys, k, map, limits[i], list);
        }
        Some(Listed { places, room, counts, ranks })
    }
}

struct Limiter<'a, T: Engine> {
    k: usize,
    map: KeyMap<T>,
    sorter: &'a mut LineSorter<T>,
    minima: &'a mut Scratch<T>,
    /// About the least rank that it has seen.
    least: T,
}

impl<T: Engine> Limiter<'_, T> {
    /// For each line, the last rank that ties with the `k`th smallest of its groups' minima.
    fn find(&mut self, keys: &[T], lines: Lines<'_>, map: KeyMap<T>, limits: &mut [T]) {
        let (k, kernels) = (self.k, self.sorter.kernels);
        let groups = (2 * k).next_multiple_of(kernels.limits().lanes);
        let minima = self.minima.take(lines.count() * groups);
        kernels.group_minima(keys, lines, map, minima, groups);
        let rows = Lines::Rows { count: lines.count(), width: groups };
        select(self.sorter, minima, rows, &[k - 1], KeyMap::IDENTITY);
        self.least = self.least.min(minima[0]);
        for (limit, row) in limits.iter_mut().zip(minima.chunks_exact(groups)) {
            *limit = *self.map.ties_of(row[k - 1]).end();
        }
    }
}

/// For a line that has too many keys within `limit`: ties, or a pattern that puts its best keys into
/// few groups. Lists those that come before the last tie that is needed, then the first of the ties,
/// and returns how many.
#[cold]
fn list_again<T: Engine>(
    sorter: &LineSorter<T>,
    keys: &[T],
    k: usize,
    map: KeyMap<T>,
    limit: T,
    list: &mut [u32],
) -> usize {
    let (mut places, room) = (zeroed(list.len() + PER_WORD), list.len());
    let up_to = |keys: &[T], limit: T, places: &mut [u32]| {
        let counts = &mut [0];
        sorter.kernels.list_lines(
            keys,
            Lines::one(keys.len()),
            map,
            &[limit],
            Lists { places, room, counts },
        );
        counts[0]
    };
    let mut list_before = |limit: T| match *map.ties_of(limit).start() {
        first if first == T::MIN => 0,
        first => up_to(keys, first.wrapping_sub(T::truncate(1)), &mut places),
    };
    let (mut limit, mut before) = (limit, list_before(limit));
    if before > room {
        let mut copy = zeroed(keys.len());
        copy.copy_from_slice(keys);
        T::select(&mut copy, &[k - 1], map, &sorter.machine);
        limit = map.rank(copy[k - 1]);
        // Fewer than `k`, unless another thread is changing the keys.
        before = list_before(limit).min(room);
    }
    let (first, last) = map.ties_of(limit).into_inner();
    list[..before].copy_from_slice(&places[..before]);
    if before < k {
        // The first `k` of them are likely to lie near the start.
        let mut len = PER_WORD;
        while up_to(&keys[..len.min(keys.len())], last, &mut places) < k && len < keys.len() {
            len = len.saturating_mul(8);
        }
        let ties = places[..k].iter().filter(|&&place| map.rank(keys[place as usize]) >= first);
        list[before..k].iter_mut().zip(ties).for_each(|(to, &place)| *to = place);
    }
    before.max(k)
}

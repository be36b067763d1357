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
use crate::scratch::Scratch;

/// Candidates are fetched and padded so many at a time.
const FETCH: usize = 4;
const PAD: usize = 16;

/// A row of equal `width` for each line. Keys that tie are in the order of their places, and what
/// pads a row comes after its first `k`.
pub struct Candidates<'a, T> {
    pub keys: &'a [T],
    pub width: usize,
    /// Where the keys stand in their lines, in rows of `room`.
    pub places: &'a [u32],
    pub room: usize,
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
    keys: Scratch<T>,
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
            keys: Scratch::default(),
        }
    }

    /// The places in a line must fit 32 bits.
    pub fn run(&mut self, keys: &[T], lines: Lines<'_>) -> Candidates<'_, T> {
        let (k, map, kernels) = (self.k, self.map, self.sorter.kernels);
        let (lanes, mean_len) = (kernels.limits().lanes, keys.len() / lines.count());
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
        let least = limiter.least;
        let (mut width, mut fewest, mut highest) = (k, usize::MAX, T::MIN);
        for (i, (count, &limit)) in counts.iter_mut().zip(&*limits).enumerate() {
            if *count > room {
                let (keys, list) = (&keys[lines.at(i)], &mut places[i * room..][..room]);
                *count = list_again(&self.sorter, keys, k, map, limit, list);
            }
            (width, fewest, highest) = (width.max(*count), fewest.min(*count), highest.max(limit));
        }

        // Equal keys would pass for ties that an argsort has to settle.
        let step = (highest.into().abs_diff(least.into()) >> 14) as i64 + 1;
        let pads = (width - fewest).next_multiple_of(PAD);
        let (padding, candidates) =
            self.keys.take(2 * pads + lines.count() * width + FETCH).split_at_mut(pads);
        padding.iter_mut().fold(highest.into(), |rank: i64, key| {
            let rank = rank.saturating_add(step).min(T::MAX.into());
            *key = map.bits(T::truncate(rank));
            rank
        });
        // Loops of the same length for every line are predicted. The next row writes over the excess.
        for (i, (line, &count)) in lines.iter().zip(&*counts).enumerate() {
            let (keys, row) = (&keys[line], &mut candidates[i * width..]);
            fetch(keys, &places[i * room..], &mut row[..width.next_multiple_of(FETCH)]);
            let pieces = row[count..].as_chunks_mut::<PAD>().0.iter_mut();
            pieces
                .zip(padding.as_chunks().0)
                .for_each(|(to, piece)| *to = *core::hint::black_box(piece));
        }
        Candidates { keys: &candidates[..lines.count() * width], width, places, room }
    }
}

/// Places past the end of a list hold anything.
#[inline(always)]
fn fetch<T: Copy>(keys: &[T], places: &[u32], to: &mut [T]) {
    let last = keys.len().checked_sub(1).expect("at least k keys");
    for (to, places) in to.as_chunks_mut::<FETCH>().0.iter_mut().zip(places.as_chunks().0) {
        *to = places.map(|place| keys[(place as usize).min(last)]);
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
        select(self.sorter, minima, rows, Some(&[k - 1]), KeyMap::IDENTITY);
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
    let (mut places, room) = (vec![0; list.len() + PER_WORD], list.len());
    let up_to = |limit: T, places: &mut [u32]| {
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
    let (first, last) = map.ties_of(limit).into_inner();
    let before =
        if first == T::MIN { 0 } else { up_to(first.wrapping_sub(T::truncate(1)), &mut places) };
    if before > room {
        let mut copy = keys.to_vec();
        T::select(&mut copy, &[k - 1], map, &sorter.machine);
        return list_again(sorter, keys, k, map, map.rank(copy[k - 1]), list);
    }
    list[..before].copy_from_slice(&places[..before]);
    if before < k {
        up_to(last, &mut places);
        let ties = places[..k].iter().filter(|&&place| map.rank(keys[place as usize]) >= first);
        list[before..k].iter_mut().zip(ties).for_each(|(to, &place)| *to = place);
    }
    before.max(k)
}

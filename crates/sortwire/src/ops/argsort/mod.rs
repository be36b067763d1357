//! Stable argsort, by sorting [`words`].
//!
//! Short lines have few ties even in words of 32 bits, which sort more than twice as fast as words
//! of 64. So those are tried first.

mod buckets;
mod long;
mod places;
mod select;
mod words;

use long::Line;
use places::Places;
use words::{Packing, Span};

use crate::batch::{Batch, BatchMut, ChunkSize, Straightener, for_each_chunk};
use crate::engine::{Engine, Machine};
use crate::key::KeyMap;
use crate::lines::{LineSorter, Lines};
use crate::marks::{self, PER_WORD};
use crate::scratch::Scratch;

const MIN_NARROW_LINE: usize = 256;

/// Ties are settled one by one only while at most one word in so many is tied.
const KEYS_PER_TIE: usize = 12;

/// A step that one chunk has shown to be useless, and the next leave out. Data tends to go on as it
/// began, and if it does not, only time is lost.
#[derive(Clone, Copy, PartialEq)]
enum Habit {
    /// Pack without looking at the span of the ranks, which is about that of their type.
    Blind,
    /// Do not try narrow words.
    Wide,
}

const HABIT_CHUNKS: u32 = 16;

/// With rising `places`, it need only get those of each line right.
pub fn argsort<T: Engine>(
    keys: Batch<'_, T>,
    indices: BatchMut<'_, i64>,
    places: Option<&[usize]>,
    map: KeyMap<T>,
    machine: &Machine,
) {
    for_each_chunk(
        (keys, indices),
        ChunkSize::SMALL,
        machine.threads,
        || (Argsorter::new(map, machine), Straightener::new(machine), Straightener::new(machine)),
        |(argsorter, input, output), (keys, mut indices)| {
            output.write(&mut indices, |indices| match places {
                Some(places) => argsorter.select(input.read(&keys), keys.lines, places, indices),
                None => argsorter.run(input.read(&keys), keys.lines, indices),
            });
        },
    );
}

/// [`argsort`] for one line, with the least delay.
pub fn argsort_line<T: Engine>(keys: &[T], indices: &mut [i64], map: KeyMap<T>, machine: &Machine) {
    if suits_narrow_words(keys.len()) {
        Argsorter::new(map, machine).run(keys, Lines::one(keys.len()), indices);
    } else {
        without_scratch(keys, map, machine, indices);
    }
}

/// Whether a line by itself repays the scratch for narrow words, and has few enough ties in them.
fn suits_narrow_words(len: usize) -> bool {
    (MIN_NARROW_LINE..=places::MAX_LEN).contains(&len)
}

fn without_scratch<T: Engine>(keys: &[T], map: KeyMap<T>, machine: &Machine, indices: &mut [i64]) {
    let kernels = T::kernels(machine);
    if keys.len() <= kernels.limits().counted {
        kernels.argsort_by_counting(keys, map, indices);
    } else if keys.len() <= places::MAX_LEN || !buckets::argsort(keys, map, machine, indices) {
        Line { keys, map, machine }.argsort(indices);
    }
}

pub struct Argsorter<T> {
    map: KeyMap<T>,
    narrow: Words<i32>,
    wide: Words<i64>,
    places: Places,
    /// With the number of chunks that it still holds for.
    habit: (Habit, u32),
}

impl<T: Engine> Argsorter<T> {
    pub fn new(map: KeyMap<T>, machine: &Machine) -> Self {
        let (narrow, wide) = (Words::new(machine), Words::new(machine));
        Self { map, narrow, wide, places: Places::default(), habit: (Habit::Blind, 0) }
    }

    pub fn run(&mut self, keys: &[T], lines: Lines<'_>, indices: &mut [i64]) {
        let (map, machine, longest) = (self.map, self.wide.sorter.machine, lines.longest());
        if lines.count() == 1 && !suits_narrow_words(keys.len()) {
            without_scratch(keys, map, &machine, indices);
        } else if longest < 2 {
            indices.fill(0);
        } else if longest <= places::MAX_LEN {
            self.run_short(keys, lines, longest, indices);
        } else {
            for (lines, range, _) in lines.around_longer(places::MAX_LEN) {
                self.run(&keys[range.clone()], lines, &mut indices[range]);
            }
        }
    }

    fn select(&mut self, keys: &[T], lines: Lines<'_>, places: &[usize], indices: &mut [i64]) {
        let (map, machine) = (self.map, self.wide.sorter.machine);
        for (lines, range, is_long) in lines.around_longer(places::MAX_LEN) {
            let (keys, indices) = (&keys[range.clone()], &mut indices[range]);
            if is_long {
                Line { keys, map, machine: &machine }.select(places, indices);
            } else {
                self.run(keys, lines, indices);
            }
        }
    }

    /// [`run`](Self::run), but the indices count from the start of `keys`. It also sorts the keys
    /// where that is nearly free, and returns whether it has.
    pub fn permutation(&mut self, keys: &mut [T], lines: Lines<'_>, indices: &mut [i64]) -> bool {
        let (machine, is_long) = (self.wide.sorter.machine, lines.longest() > places::MAX_LEN);
        if is_long && lines.count() == 1 && Line::sort(keys, self.map, &machine, indices) {
            return true;
        }
        self.run(keys, lines, indices);
        if is_long {
            for line in lines.iter().skip(1) {
                indices[line.clone()].iter_mut().for_each(|index| *index += line.start as i64);
            }
        } else if lines.count() > 1 {
            add_starts(indices, self.places.of(lines), &machine);
        }
        false
    }

    fn run_short(&mut self, keys: &[T], lines: Lines<'_>, longest: usize, indices: &mut [i64]) {
        let chunk = Chunk { keys, map: self.map, lines, places: self.places.of(lines) };
        let (any, max_ties) = (Span::of_type::<T>(), keys.len() / KEYS_PER_TIE + 1);
        let (habit, chunks_left) = self.habit;
        let habit = (chunks_left > 0).then_some(habit);
        self.habit.1 = chunks_left.saturating_sub(1);

        let blind = Packing::new(any, longest);
        if (blind.is_exact || habit == Some(Habit::Blind))
            && self.narrow.argsort(&chunk, blind, max_ties, indices)
        {
            return;
        }
        let span = Span::of_keys(keys, self.map, &self.wide.sorter.machine);
        let narrow = Packing::new(span, longest);
        if narrow.is_exact || habit != Some(Habit::Wide) {
            if self.narrow.argsort(&chunk, narrow, max_ties, indices) {
                let is_no_better = !narrow.is_exact && narrow.dropped + 2 >= blind.dropped;
                self.habit = (Habit::Blind, if is_no_better { HABIT_CHUNKS } else { 0 });
                return;
            }
            self.habit = (Habit::Wide, HABIT_CHUNKS);
        }
        let wide = Packing::new(span, longest);
        if !self.wide.argsort(&chunk, wide, max_ties, indices) {
            self.wide.refine(&chunk, wide, indices);
        }
    }
}

struct Chunk<'a, T> {
    keys: &'a [T],
    map: KeyMap<T>,
    lines: Lines<'a>,
    places: &'a [u16],
}

struct Words<W: Engine> {
    sorter: LineSorter<W>,
    words: Scratch<W>,
    ties: Scratch<u64>,
}

impl<W: Engine> Words<W> {
    fn new(machine: &Machine) -> Self {
        Self {
            sorter: LineSorter::new(machine),
            words: Scratch::default(),
            ties: Scratch::default(),
        }
    }

    /// Returns whether it has set `indices`, which it does unless there are more than `max_ties`.
    fn argsort<T: Engine>(
        &mut self,
        chunk: &Chunk<'_, T>,
        packing: Packing<W>,
        max_ties: usize,
        indices: &mut [i64],
    ) -> bool {
        let (&Chunk { keys, map, lines, places }, machine) = (chunk, self.sorter.machine);
        let words = self.words.take(keys.len());
        packing.pack(keys, map, (W::ZERO, places), words, &machine);
        self.sorter.sort(words, lines, KeyMap::IDENTITY);
        let mut ties: &mut [u64] = &mut [];
        if !packing.is_exact {
            ties = self.ties.take((keys.len() - 1).div_ceil(PER_WORD));
            match self.sorter.kernels.mark_ties(words, packing.index_bits, ties) {
                0 => ties = &mut [],
                count if count > max_ties => return false,
                _ => {}
            }
        }
        unpack(packing, words, indices, &machine);
        // The last word of a line may look tied with the first of the next.
        for run in runs(marks::places(ties).filter(|&tie| places[tie + 1] != 0)) {
            let keys = &keys[run.start - usize::from(places[run.start])..];
            Line { keys, map, machine: &machine }.settle(&mut indices[run], packing.dropped);
        }
        true
    }
}

impl Words<i64> {
    /// Goes on where [`argsort`](Self::argsort) found too many ties. A second word holds the number of
    /// its run, then the bits that were dropped, then the index.
    #[inline(never)]
    fn refine<T: Engine>(
        &mut self,
        chunk: &Chunk<'_, T>,
        packing: Packing<i64>,
        indices: &mut [i64],
    ) {
        let &Chunk { keys, map, lines, places } = chunk;
        let Packing { dropped, index_bits, .. } = packing;
        let (words, seconds) = (self.words.take(keys.len()), &mut *indices);
        let is_sorted = self.sorter.machine.vectorize(
            keys.len(),
            #[inline(always)]
            || {
                for ((second, &key), &place) in seconds.iter_mut().zip(keys).zip(places) {
                    *second = (map.tied_rank(key).into() & !(-1 << dropped)) << index_bits
                        | i64::from(place);
                }
                let (mut run, mut before, step) = (0, 0, 1 << (dropped + index_bits));
                for (at, (word, &place)) in words.iter_mut().zip(places).enumerate() {
                    run += step & -i64::from((place == 0) | !packing.tied(*word, before));
                    before = *word;
                    *word = run | seconds[at - usize::from(place) + packing.index(*word) as usize];
                }
                words.iter().zip(&words[1..]).fold(true, |is_sorted, (a, b)| is_sorted & (a < b))
            },
        );
        if !is_sorted {
            self.sorter.sort(words, lines, KeyMap::IDENTITY);
        }
        unpack(packing, words, indices, &self.sorter.machine);
    }
}

#[inline(never)]
fn unpack<W: Engine>(packing: Packing<W>, words: &[W], indices: &mut [i64], machine: &Machine) {
    machine.vectorize(
        words.len(),
        #[inline(always)]
        move || {
            indices.iter_mut().zip(words).for_each(|(index, &word)| *index = packing.index(word))
        },
    );
}

#[inline(never)]
fn add_starts(indices: &mut [i64], places: &[u16], machine: &Machine) {
    machine.vectorize(
        indices.len(),
        #[inline(always)]
        move || {
            for ((index, &place), at) in indices.iter_mut().zip(places).zip(0..) {
                *index += at - i64::from(place);
            }
        },
    );
}

/// The runs of tied words, from the places of those that are tied with the next.
fn runs(ties: impl Iterator<Item = usize>) -> impl Iterator<Item = core::ops::Range<usize>> {
    let mut ties = ties.peekable();
    core::iter::from_fn(move || {
        let start = ties.next()?;
        let mut last = start + 1;
        while ties.next_if_eq(&last).is_some() {
            last += 1;
        }
        Some(start..last + 1)
    })
}

//! `--device gpu`: any keys and lines, on a GPU that sorts rows of 32-bit keys.
//!
//! Keys that are not such rows stay where they are. The GPU sorts their *places*, their indices
//! among all the keys, by their ranks. The places are listed line after line, which turns columns
//! into rows.

use anyhow::{Context, Result, ensure};
use bytemuck::cast_slice_mut;
use rayon::prelude::*;
use sortwire::{Order, TopK};

use sortwire_gpu::wgpu::DeviceType;
use sortwire_io::memory;

use super::lines::Lines;
use super::passes;
use super::rank::{Class, Ranked};

/// A word on its way through a sort is in an upload buffer, the GPU's buffer and its scratch, a
/// download buffer and a vector. The GPU's memory may be the host's, so all five count.
const BYTES_IN_FLIGHT: usize = 5 * size_of::<u32>();

const REFUSAL: &str = "cannot sort this with --device gpu";

#[derive(Debug)]
pub struct Gpu(sortwire_gpu::Gpu);

impl Gpu {
    pub fn open() -> Result<Self> {
        let gpu = sortwire_gpu::Gpu::new().context("cannot use --device gpu")?;
        let adapter = gpu.device().adapter_info();
        if adapter.device_type == DeviceType::Cpu {
            crate::tell(format_args!("the GPU is {}, which runs on the CPU", adapter.name));
        }
        Ok(Self(gpu))
    }

    pub fn sort<K: Ranked>(&self, keys: &mut [K], lines: &Lines, order: Order) -> Result<()> {
        if let (32, Lines::Even([_, width, 1])) = (K::BITS, *lines)
            && !keys.is_empty()
        {
            return self.sort_rows(keys, width, order).context(REFUSAL);
        }
        let places = self.arrange(keys, lines, None, |key| key.rank(order)).context(REFUSAL)?;
        let sorted = values(keys, &places);
        keys.copy_from_slice(&sorted);
        Ok(())
    }

    pub fn argsort<K: Ranked>(
        &self,
        keys: &[K],
        lines: &Lines,
        order: Order,
    ) -> Result<Vec<usize>> {
        let places = self.arrange(keys, lines, None, |key| key.tied_rank(order));
        Ok(indices(lines, &places.context(REFUSAL)?))
    }

    pub fn top_k<K: Ranked>(
        &self,
        keys: &[K],
        lines: &Lines,
        order: Order,
        k: usize,
    ) -> Result<TopK<K>> {
        let places = self.arrange(keys, lines, Some(k), |key| key.tied_rank(order));
        let places = places.context(REFUSAL)?;
        Ok(TopK { values: values(keys, &places), indices: indices(lines, &places) })
    }

    /// Sorts rows of 32-bit keys as they are.
    fn sort_rows<K: Ranked>(&self, keys: &mut [K], width: usize, order: Order) -> Result<()> {
        self.ensure_room(keys.len(), BYTES_IN_FLIGHT)?;
        let rows = self.0.rows(width);
        let rows = if order == Order::Descending { rows.descending() } else { rows };
        Ok(match K::CLASS {
            Class::Unsigned => rows.sort::<u32>(cast_slice_mut(keys)),
            Class::Signed => rows.sort::<i32>(cast_slice_mut(keys)),
            Class::Float { .. } => rows.sort::<f32>(cast_slice_mut(keys)),
        }?)
    }

    /// The place of each key of the result, which is laid out as `lines` cut to the `limit`.
    fn arrange<K: Ranked>(
        &self,
        keys: &[K],
        lines: &Lines,
        limit: Option<usize>,
        rank: impl Fn(K) -> u64 + Sync,
    ) -> Result<Vec<u32>> {
        if keys.is_empty() {
            return Ok(Vec::new());
        }
        // A rank and a place for each key. The result is smaller, and is made once they are freed.
        self.ensure_room(keys.len(), 2 * (size_of::<u32>() + BYTES_IN_FLIGHT))?;
        let mut places = Vec::with_capacity(keys.len());
        places.extend(places_of(*lines).map(|place| place as u32));
        let (rank, result) = (|place: usize| rank(keys[place]), lines.cut_to(limit));
        if let (Some(k), ..=32, Lines::Even([_, width, _])) = (limit, K::BITS, *lines) {
            let ranks: Vec<u32> = places.par_iter().map(|&it| rank(it as usize) as u32).collect();
            let best = self.0.rows(width).ascending().top_k(&ranks, k)?.indices;
            let place = |(at, &index): (usize, &u32)| places[at / k * width + index as usize];
            return Ok(lay_out(result, best.iter().enumerate().map(place)));
        }
        self.sort_places(&mut places, lines, K::BITS, rank)?;
        let mut rest = &places[..];
        let wanted = (0..lines.count()).flat_map(|line| {
            let all;
            (all, rest) = rest.split_at(lines.len(line));
            &all[..result.len(line)]
        });
        Ok(lay_out(result, wanted.copied()))
    }

    /// Sorts the places of each line by their ranks, which have so many `bits`.
    fn sort_places(
        &self,
        places: &mut [u32],
        lines: &Lines,
        bits: u32,
        rank: impl Fn(usize) -> u64 + Sync,
    ) -> Result<()> {
        let gpu = match *lines {
            Lines::Even([_, width, _]) => &self.0.rows(width),
            Lines::Ragged(_) => &self.0,
        };
        let sort_pairs = |keys: &mut [u32], values: &mut [u32]| Ok(gpu.sort_pairs(keys, values)?);
        passes::sort_by_rank(places, bits, rank, sort_pairs)?;
        if let Lines::Ragged(offsets) = *lines {
            // They were sorted as one, and a stable sort by line parts them again.
            let line = |place| line_of(offsets, place) as u64;
            passes::sort_by_rank(places, u32::BITS, line, sort_pairs)?;
        }
        Ok(())
    }

    /// Checks that the GPU takes `len` keys, and that the host has `size` bytes for each.
    fn ensure_room(&self, len: usize, size: usize) -> Result<()> {
        let most = self.0.max_keys();
        ensure!(
            len <= most,
            "there are {len} keys, and {} takes at most {most}",
            self.0.device().adapter_info().name
        );
        Ok(memory::ensure(len as u64, size)?)
    }
}

/// The places of all the keys, line after line.
fn places_of(lines: Lines) -> impl Iterator<Item = usize> {
    (0..lines.count())
        .flat_map(move |line| (lines.start(line)..).step_by(lines.stride()).take(lines.len(line)))
}

/// Moves words that come line after line to where `lines` has them.
fn lay_out(lines: Lines, words: impl Iterator<Item = u32>) -> Vec<u32> {
    let mut result = vec![0; (0..lines.count()).map(|line| lines.len(line)).sum()];
    places_of(lines).zip(words).for_each(|(place, word)| result[place] = word);
    result
}

fn line_of(offsets: &[usize], place: usize) -> usize {
    offsets.partition_point(|&start| start <= place) - 1
}

fn values<K: Ranked>(keys: &[K], places: &[u32]) -> Vec<K> {
    places.par_iter().map(|&place| keys[place as usize]).collect()
}

/// Where each place stands in its line.
fn indices(lines: &Lines, places: &[u32]) -> Vec<usize> {
    let index = |place: usize| match *lines {
        Lines::Even([_, len, inner]) => place / inner % len,
        Lines::Ragged(offsets) => place - offsets[line_of(offsets, place)],
    };
    places.par_iter().map(|&place| index(place as usize)).collect()
}

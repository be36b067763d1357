//! Times contenders side by side at one length.

use std::any::type_name;
use std::hint::black_box;
use std::time::Instant;

use fastrand::Rng;

use crate::Result;
use crate::contender::Contender;
use crate::jobs::{Job, Spec};
use crate::lengths::Size;
use crate::peers::VQSORT;

/// Short arrays are timed in batches of this size: it fits in L2, yet dwarfs reading the clock.
pub const BATCH_BYTES: usize = 256 << 10;
/// How many turns each contender gets, unless the case says otherwise.
pub const ROUNDS: usize = 5;
pub const CACHE_LINE: usize = 64;
/// A turn is this many batches, so that the median passes over the first, which runs on cold code.
const BATCHES_PER_TURN: usize = 4;
/// A peer that is this many times slower than the best one sits out the remaining rounds.
const HOPELESS: f64 = 3.0;

/// A contender's median time.
pub struct Timing {
    pub name: &'static str,
    pub ns_per_key: f64,
}

/// The outcome at one length.
pub struct Cell {
    pub size: Size,
    pub ours: Timing,
    pub peers: Vec<Timing>,
}

impl Cell {
    pub fn best_peer(&self) -> &Timing {
        let best = self.peers.iter().min_by(|a, b| a.ns_per_key.total_cmp(&b.ns_per_key));
        best.expect("every lineup has a peer")
    }

    /// How many times faster than `peer` we are.
    pub fn ratio(&self, peer: &Timing) -> f64 {
        peer.ns_per_key / self.ours.ns_per_key
    }
}

/// Races `contenders`, of which the first is ours. Every round draws new batches and each contender
/// meets each batch once, so a branch predictor has nothing to learn.
pub fn cell<J: Job>(
    mut contenders: Vec<Contender<J>>,
    spec: Spec,
    rounds: usize,
    rng: &mut Rng,
) -> Result<Cell> {
    let batches = (BATCHES_PER_TURN * BATCH_BYTES).div_ceil(spec.keys() * size_of::<J::Key>());
    let mut output = J::Output::default();
    let mut samples = vec![Vec::new(); contenders.len()];
    let mut running = Vec::from_iter(0..contenders.len());

    for _ in 0..rounds {
        let jobs = Vec::from_iter((0..batches).map(|_| J::draw(spec, rng)));
        for &who in &running {
            let contender = &mut contenders[who];
            for job in &jobs {
                samples[who].push(time(contender, job, &mut output));
                if contender.check.as_ref().is_some_and(|check| !check(job, &output)) {
                    let (name, size, key) = (contender.name, spec.size, type_name::<J::Key>());
                    let error = format!("{name} gave a wrong result for {size} keys of type {key}");
                    return Err(format!("{error} ({})", spec.pattern.name()).into());
                }
            }
        }
        let best_peer = samples[1..].iter().map(|s| median(s)).fold(f64::INFINITY, f64::min);
        running.retain(|&who| {
            let is_reported = who == 0 || contenders[who].name == VQSORT;
            is_reported || median(&samples[who]) < HOPELESS * best_peer
        });
        // Whoever runs first finds the input in the cache, so all take that place in turn.
        running.rotate_left(1);
    }

    let timing =
        |who: usize| Timing { name: contenders[who].name, ns_per_key: median(&samples[who]) };
    Ok(Cell {
        size: spec.size,
        ours: timing(0),
        peers: (1..contenders.len()).map(timing).collect(),
    })
}

/// The ns per key that `contender` takes for `job`.
fn time<J: Job>(contender: &mut Contender<J>, job: &J, output: &mut J::Output) -> f64 {
    // Keys that are only read start as near the core as those that `prepare` copies.
    let bytes: &[u8] = bytemuck::cast_slice(job.keys());
    black_box(bytes.iter().step_by(CACHE_LINE).fold(0, |all, byte| all ^ byte));
    job.prepare(output);

    let start = Instant::now();
    (contender.run)(job, output);
    start.elapsed().as_nanos() as f64 / job.keys().len() as f64
}

/// The middle sample. Of two it is the lower, because noise only ever adds time.
pub fn median(samples: &[f64]) -> f64 {
    let mut samples = samples.to_vec();
    samples.sort_by(f64::total_cmp);
    samples[(samples.len() - 1) / 2]
}

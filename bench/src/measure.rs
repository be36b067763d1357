//! Times contenders side by side at one length.

use std::time::Instant;

use fastrand::Rng;

use crate::Result;
use crate::contender::Contender;
use crate::keys::Ordinal;
use crate::patterns::Pattern;
use crate::peers::VQSORT;

/// Short arrays are timed in batches of this size: it fits in L2, yet dwarfs reading the clock.
pub const BATCH_BYTES: usize = 256 << 10;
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
    pub len: usize,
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

/// Races `contenders`, of which the first is ours. Every round draws new arrays and each contender
/// meets each array once, so a branch predictor has nothing to learn.
pub fn cell<K: Ordinal>(
    contenders: &[Contender<K>],
    pattern: Pattern,
    len: usize,
    batch_bytes: usize,
    rounds: usize,
    rng: &mut Rng,
) -> Result<Cell> {
    let batch_len = len * (batch_bytes / size_of::<K>() / len).max(1);
    let turn_len = BATCHES_PER_TURN * BATCH_BYTES / size_of::<K>();
    let mut input = vec![K::zeroed(); turn_len.div_ceil(batch_len) * batch_len];
    let mut batch = vec![K::zeroed(); batch_len];
    let mut samples = vec![Vec::new(); contenders.len()];
    let mut running = Vec::from_iter(0..contenders.len());

    for _ in 0..rounds {
        input.chunks_exact_mut(len).for_each(|keys| pattern.fill(keys, rng.u64(..)));
        for &who in &running {
            for fresh in input.chunks_exact(batch_len) {
                samples[who].push(time(&contenders[who], fresh, &mut batch, len)?);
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
    Ok(Cell { len, ours: timing(0), peers: (1..contenders.len()).map(timing).collect() })
}

/// Runs `contender` on a copy of `fresh` in `batch`, checks it, and returns the ns per key.
fn time<K: Ordinal>(
    contender: &Contender<K>,
    fresh: &[K],
    batch: &mut [K],
    len: usize,
) -> Result<f64> {
    batch.copy_from_slice(fresh);
    let start = Instant::now();
    (contender.run)(batch, len);
    let elapsed = start.elapsed();

    let mut arrays = fresh.chunks_exact(len).zip(batch.chunks_exact(len));
    if !arrays.all(|(before, after)| (contender.check)(before, after)) {
        let (name, key) = (contender.name, std::any::type_name::<K>());
        return Err(format!("{name} gave a wrong result for {len} keys of type {key}").into());
    }
    Ok(elapsed.as_nanos() as f64 / batch.len() as f64)
}

/// The middle sample. Of two it is the lower, because noise only ever adds time.
pub fn median(samples: &[f64]) -> f64 {
    let mut samples = samples.to_vec();
    samples.sort_by(f64::total_cmp);
    samples[(samples.len() - 1) / 2]
}

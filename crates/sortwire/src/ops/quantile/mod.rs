//! Quantiles: each lies between two neighbours of the sorted line.

mod brackets;
mod interpolate;
mod method;

pub use brackets::{Bracketer, Found};
pub use interpolate::Interpolate;
pub use method::Method;

use crate::batch::{Batch, BatchMut, ChunkSize, for_each_chunk};
use crate::engine::{Engine, Machine};
use crate::key::{Key, KeyMap, Order};

#[derive(Clone, Copy, Debug)]
pub struct Rules {
    pub method: Method,
    pub skip_nan: bool,
    /// For integers.
    pub max_is_nan: bool,
    /// Places are found in `f32` arithmetic.
    pub in_f32: bool,
}

/// `results` has a row for each quantile and a column for each line.
pub fn quantiles<K: Key, R: Send>(
    keys: Batch<'_, K::Lane>,
    (quantiles, rules): (&[f64], Rules),
    results: BatchMut<'_, R>,
    between: impl Fn(K, K, f64) -> R + Sync,
    machine: &Machine,
) {
    let (map, between) = (KeyMap::new(K::KIND, Order::Ascending), &between);
    for_each_chunk(
        (keys, results),
        ChunkSize::STRIP,
        machine.threads,
        || Bracketer::new(quantiles, rules, map, machine),
        |bracketer, (keys, mut results)| {
            K::Lane::bracket_chunk(bracketer, &keys, &mut |found| {
                let results = &mut results.grid.row_mut(found.quantile)[found.first_line..];
                let (lows, highs) =
                    (bytemuck::cast_slice(found.lows), bytemuck::cast_slice(found.highs));
                let brackets = results.iter_mut().zip(lows.iter().zip(highs));
                machine.vectorize(
                    lows.len(),
                    #[inline(always)]
                    move || match found.weights {
                        Some(weights) => {
                            for ((result, (&low, &high)), &weight) in brackets.zip(weights) {
                                *result = between(low, high, weight);
                            }
                        }
                        None => {
                            for (result, (&low, &high)) in brackets {
                                *result = between(low, high, 0.5);
                            }
                        }
                    },
                );
            });
        },
    );
}

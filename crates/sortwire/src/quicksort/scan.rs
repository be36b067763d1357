//! Single passes that settle a slice without sorting it.

use crate::key::KeyMap;
use crate::network::lanes;
use crate::unroll::unroll;
use crate::vector::{Vector, kernel};

/// The vectors looked at between two decisions to go on.
const STRIDE: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Trend {
    /// All keys are equal.
    Flat,
    Rising,
    Falling,
    Mixed,
}

/// The trend of more than [`STRIDE`] vectors of keys. It stops as soon as it has seen both a rise
/// and a fall, which on unsorted keys is at once.
#[inline(always)]
pub fn trend<V: Vector>(cpu: V::Cpu, keys: &[V::Lane], map: KeyMap<V::Lane>) -> Trend {
    kernel!(V, cpu, {
        let step = STRIDE * V::LANES;
        let last = keys.len().checked_sub(step + 1).expect("a stride of keys");
        let (mut rises, mut falls) = (0, 0);
        for at in (0..last + step).step_by(step) {
            let keys = &keys[at.min(last)..][..=step];
            let these: [V; STRIDE] = lanes::load(cpu, keys, map);
            let next: [V; STRIDE] = lanes::load(cpu, &keys[1..], map);
            unroll!(STRIDE, |i| {
                rises |= next[i].greater(these[i]);
                falls |= these[i].greater(next[i]);
            });
            if rises != 0 && falls != 0 {
                return Trend::Mixed;
            }
        }
        match (rises, falls) {
            (0, 0) => Trend::Flat,
            (_, 0) => Trend::Rising,
            _ => Trend::Falling,
        }
    })
}

#[inline(always)]
pub fn reverse<V: Vector>(cpu: V::Cpu, keys: &mut [V::Lane]) {
    kernel!(V, cpu, keys.reverse());
}

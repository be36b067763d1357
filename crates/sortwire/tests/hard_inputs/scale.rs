//! Faults that show only on long slices.

use std::time::{Duration, Instant};

use sortwire::{Isa, Sorter};

use crate::common::patterns::Pattern;
use crate::common::{Reference, test_each_key};

#[test]
#[cfg(target_pointer_width = "64")]
#[ignore = "needs 2 GiB of memory"]
fn counts_go_past_31_bits() {
    let mut keys = vec![1_u8; (1 << 31) + 3];
    *keys.last_mut().unwrap() = 0;
    sortwire::sort(&mut keys);
    assert_eq!(keys[0], 0);
    assert!(keys[1..].iter().all(|&key| key == 1));
}

/// The shortest of many brief runs, so that a busy machine does not show.
fn time<K: Reference>(sorter: Sorter, pattern: Pattern) -> Duration {
    let mut keys = vec![K::zeroed(); 20_000];
    let runs = (0..25).map(|seed| {
        pattern.fill(&mut keys, seed);
        let start = Instant::now();
        sorter.sort(&mut keys);
        start.elapsed()
    });
    runs.min().unwrap()
}

/// Pivots that split off only a few keys would cost a factor of ten or more.
fn no_pattern_is_much_slower_than_random<K: Reference>() {
    for isa in Isa::available() {
        let sorter = Sorter::new().isa(isa);
        for pattern in Pattern::ALL.into_iter().filter(|&pattern| pattern != Pattern::Uniform) {
            let ratio =
                || time::<K>(sorter, pattern).div_duration_f64(time::<K>(sorter, Pattern::Uniform));
            assert!((0..5).any(|_| ratio() < 3.0), "{pattern:?}, {isa}: {:.1} times", ratio());
        }
    }
}
test_each_key!(no_pattern_is_much_slower_than_random: i16 f32 u64);

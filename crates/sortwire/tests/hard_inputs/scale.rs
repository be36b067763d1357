//! Faults that show only on long slices.

use std::hint::black_box;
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
    assert_eq!(Sorter::new().ascending().top_k(&keys, 2).unwrap().indices, [keys.len() - 1, 0]);
    sortwire::sort(&mut keys);
    assert_eq!(keys[0], 0);
    assert!(keys[1..].iter().all(|&key| key == 1));
}

/// The shortest of many brief runs, so that a busy machine does not show.
fn time<K: Reference>(operation: &dyn Fn(&mut [K]), pattern: Pattern) -> Duration {
    let mut keys = vec![K::zeroed(); 20_000];
    let runs = (0..25).map(|seed| {
        pattern.fill(&mut keys, seed);
        let start = Instant::now();
        operation(&mut keys);
        start.elapsed()
    });
    runs.min().unwrap()
}

/// Pivots that split off only a few keys would cost a factor of ten or more.
fn no_pattern_is_much_slower_than_random<K: Reference>() {
    for isa in Isa::available() {
        let sorter = Sorter::new().isa(isa);
        let sort = |keys: &mut [K]| sorter.sort(keys);
        let select = |keys: &mut [K]| sorter.select_nth(keys, keys.len() / 2).unwrap();
        let argsort = |keys: &mut [K]| drop(black_box(sorter.argsort(keys)));
        let top_k = |keys: &mut [K]| drop(black_box(sorter.top_k(keys, 16)));
        let check = |name: &str, operation: &dyn Fn(&mut [K]), yardstick: &dyn Fn(&mut [K])| {
            for pattern in Pattern::ALL.into_iter().filter(|&pattern| pattern != Pattern::Uniform) {
                let ratio =
                    || time(operation, pattern).div_duration_f64(time(yardstick, Pattern::Uniform));
                let fast = (0..5).any(|_| ratio() < 3.0);
                assert!(fast, "{name}, {pattern:?}, {isa}: {:.1} times", ratio());
            }
        };
        check("sort", &sort, &sort);
        // Random keys are the best case of a selection, so its yardstick is the sort it saves.
        check("select_nth", &select, &sort);
        check("top_k", &top_k, &argsort);
    }
}
test_each_key!(no_pattern_is_much_slower_than_random: i16 f32 u64);

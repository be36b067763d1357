//! The zero-one principle: a network that sorts every input of zeros and ones sorts every input.

use sortwire_network::{Network, Schedule::*, is_bitonic};

/// Whether every input comes out sorted. Bit `i` of an input is the key on wire `i`.
fn sorts(network: &Network, mut inputs: impl Iterator<Item = u64>) -> bool {
    inputs.all(|input| {
        let output = network.comparators().fold(input, |bits, c| {
            let swap = (bits >> c.min) & !(bits >> c.max) & 1;
            bits ^ (swap << c.min) ^ (swap << c.max)
        });
        output
            == ones(input.count_ones() as usize) << (network.wires() - input.count_ones() as usize)
    })
}

fn ones(count: usize) -> u64 {
    (1 << count) - 1
}

/// The bitonic inputs: one run of ones or one run of zeros.
fn bitonic_inputs(n: usize) -> impl Iterator<Item = u64> {
    let runs = (0..=n).flat_map(move |len| (0..=n - len).map(move |at| ones(len) << at));
    runs.flat_map(move |run| [run, run ^ ones(n)])
}

fn unpack(bits: u64, n: usize) -> Vec<u64> {
    (0..n).map(|wire| bits >> wire & 1).collect()
}

#[test]
fn every_family_sorts() {
    for n in 0..=18 {
        let classic = usize::is_power_of_two(n).then_some(BitonicClassic(n));
        for schedule in [Bitonic(n), OddEven(n), Transposition(n)].into_iter().chain(classic) {
            assert!(sorts(&Network::new(schedule).unwrap(), 0..1 << n), "{schedule:?}");
        }
    }
}

#[test]
fn odd_even_mergesort_needs_every_comparator() {
    let whole = Network::new(OddEven(8)).unwrap();
    for missing in 0..whole.size() {
        let rest = whole.comparators().enumerate().filter(|&(i, _)| i != missing);
        let broken = Network::from_comparators(8, rest.map(|(_, c)| c)).unwrap();
        assert!(!sorts(&broken, 0..1 << 8), "comparator {missing}");
    }
}

#[test]
fn larger_sorters_sort_a_scrambled_input() {
    for n in (19..300).chain([1000, 1025]) {
        for schedule in [Bitonic(n), OddEven(n), Transposition(n)] {
            // 7919 is prime, so this is a permutation.
            let mut keys: Vec<usize> = (0..n).map(|i| (i * 7919 + 5) % n).collect();
            Network::new(schedule).unwrap().apply(&mut keys).unwrap();
            assert!(keys.into_iter().eq(0..n), "{schedule:?}");
        }
    }
}

#[test]
fn bitonic_merge_sorts_every_bitonic_input() {
    for n in 0..=63 {
        assert!(sorts(&Network::new(BitonicMerge(n)).unwrap(), bitonic_inputs(n)), "{n} wires");
    }
}

#[test]
fn odd_even_merge_merges_any_two_runs() {
    for a in 0..=24 {
        for b in 0..=24 {
            let runs = |len| (0..=len).map(move |high| ones(high) << (len - high));
            let inputs = runs(a).flat_map(|low| runs(b).map(move |high| low | high << a));
            assert!(sorts(&Network::new(OddEvenMerge(a, b)).unwrap(), inputs), "{a} + {b}");
        }
    }
}

#[test]
fn a_half_cleaner_leaves_a_low_and_a_high_bitonic_half() {
    for n in (2..=32).step_by(2) {
        let cleaner = Network::new(HalfCleaner(n)).unwrap();
        for input in bitonic_inputs(n) {
            let mut keys = unpack(input, n);
            cleaner.apply(&mut keys).unwrap();
            let (low, high) = keys.split_at(n / 2);
            assert!(is_bitonic(low) && is_bitonic(high));
            assert!(low.iter().max() <= high.iter().min());
        }
    }
}

#[test]
fn is_bitonic_accepts_exactly_the_bitonic_inputs() {
    for n in 0..=10 {
        for input in 0..1 << n {
            assert_eq!(is_bitonic(&unpack(input, n)), bitonic_inputs(n).any(|b| b == input));
        }
    }
}

//! The sizes, depths and worked examples that textbooks give.

use sortwire_network::{Comparator, Error, Network, Schedule, Schedule::*, is_bitonic};

fn network(schedule: Schedule) -> Network {
    Network::new(schedule).unwrap()
}

fn depth_and_size(schedule: Schedule) -> (usize, usize) {
    let network = network(schedule);
    (network.depth(), network.size())
}

fn run<const N: usize>(network: &Network, mut keys: [i32; N]) -> [i32; N] {
    network.apply(&mut keys).unwrap();
    keys
}

fn first_layers(network: &Network, count: usize) -> Network {
    let comparators = network.layers().take(count).flatten().copied();
    Network::from_comparators(network.wires(), comparators).unwrap()
}

#[test]
fn bitonic_sort_has_a_triangular_number_of_full_layers() {
    for family in [Bitonic, BitonicClassic] {
        for k in 0..=12 {
            let network = network(family(1 << k));
            assert_eq!(network.depth(), k * (k + 1) / 2);
            assert!(network.layers().all(|layer| layer.len() == (1 << k) / 2));
        }
        assert_eq!(depth_and_size(family(8)), (6, 24));
        assert_eq!(depth_and_size(family(1024)), (55, 28_160));
    }
}

#[test]
fn bitonic_sort_of_four_million_keys_has_253_full_layers() {
    assert_eq!(Bitonic(1 << 22).write(&mut []), 253 << 21);
}

#[test]
fn the_classic_form_is_the_i_xor_j_loop() {
    let n = 32;
    let mut expected = Vec::new();
    for k in (1..=5).map(|bit| 1 << bit) {
        for j in (0..5).rev().map(|bit| 1 << bit).filter(|&j| j < k) {
            for i in (0..n).filter(|&i| i ^ j > i) {
                let (min, max) = if i & k == 0 { (i, i ^ j) } else { (i ^ j, i) };
                expected.push(Comparator::new(min, max));
            }
        }
    }
    assert_eq!(network(BitonicClassic(n)).comparators().collect::<Vec<_>>(), expected);
}

#[test]
fn the_other_families_point_one_way() {
    for n in 0..70 {
        for schedule in [Bitonic(n), OddEven(n), Transposition(n), BitonicMerge(n)] {
            assert!(network(schedule).comparators().all(|c| c.min < c.max), "{schedule:?}");
        }
    }
}

#[test]
fn odd_even_mergesort_is_as_deep_as_bitonic_sort_and_smaller() {
    for k in 0..=12 {
        assert_eq!(network(OddEven(1 << k)).depth(), k * (k + 1) / 2);
    }
    assert_eq!(depth_and_size(OddEven(8)), (6, 19));
    assert_eq!(depth_and_size(OddEven(16)), (10, 63));
}

#[test]
fn transposition_sort_needs_n_rounds() {
    for n in 3..40 {
        assert_eq!(depth_and_size(Transposition(n)), (n, n * (n - 1) / 2));
    }
    let whole = network(Transposition(4));
    assert_eq!(run(&whole, [1, 1, 0, 0]), [0, 0, 1, 1]);
    assert_eq!(run(&first_layers(&whole, 3), [1, 1, 0, 0]), [0, 1, 0, 1]);
}

#[test]
fn half_cleaner_examples() {
    let cleaner = network(HalfCleaner(8));
    assert_eq!(run(&cleaner, [3, 5, 8, 9, 7, 4, 2, 1]), [3, 4, 2, 1, 7, 5, 8, 9]);
    assert_eq!(run(&cleaner, [1, 4, 7, 8, 6, 5, 3, 2]), [1, 4, 3, 2, 6, 5, 7, 8]);
    assert_eq!(run(&cleaner, [2, 6, 7, 5, 4, 3, 1, 0]), [2, 3, 1, 0, 4, 6, 7, 5]);
}

#[test]
fn odd_even_merge_example() {
    let merge = network(OddEvenMerge(4, 4));
    let runs = [3, 5, 7, 9, 2, 4, 6, 8];
    // Before the last layer, 2 3 6 7 and 4 5 8 9 lie on alternate wires.
    assert_eq!(run(&first_layers(&merge, 2), runs), [2, 4, 3, 5, 6, 8, 7, 9]);
    assert_eq!(run(&merge, runs), [2, 3, 4, 5, 6, 7, 8, 9]);
    assert_eq!(network(OddEvenMerge(2, 2)).size(), 3);
}

#[test]
fn bitonic_sequences_may_have_ties_and_be_rotated() {
    let yes: [&[i32]; 6] =
        [&[2, 5, 8, 6, 1], &[7, 4, 1, 3, 6], &[], &[1], &[4, 4, 4], &[2, 2, 3, 3, 1, 2]];
    assert!(yes.iter().all(|keys| is_bitonic(keys)));
    assert!(!is_bitonic(&[1, 3, 2, 4]));
    assert!(!is_bitonic(&[0, 1, 1, 0, 0, 1]));
}

#[test]
fn a_network_applies_to_any_ordered_type() {
    let mut words = ["pear", "fig", "apple"].map(String::from);
    let sorter = network(OddEven(3));
    sorter.apply(&mut words).unwrap();
    assert_eq!(words, ["apple", "fig", "pear"]);
    sorter.apply_by(&mut words, |a, b| a.len().cmp(&b.len())).unwrap();
    assert_eq!(words, ["fig", "pear", "apple"]);
}

#[test]
fn bad_arguments_are_named() {
    let message = |schedule| Network::new(schedule).unwrap_err().to_string();
    assert!(message(BitonicClassic(6)).contains("power of two"));
    assert!(message(HalfCleaner(5)).contains("even"));
    for schedule in [Bitonic(usize::MAX), Transposition(5000), OddEvenMerge(usize::MAX, 2)] {
        assert_eq!(Network::new(schedule), Err(Error::TooLarge));
    }
    assert!(Bitonic(Network::MAX_WIRES).write(&mut []) <= Network::MAX_SIZE);
    for comparator in [Comparator::new(1, 1), Comparator::new(3, 0)] {
        let error = Error::BadComparator { comparator, wires: 3 };
        assert_eq!(Network::from_comparators(3, [comparator]), Err(error));
    }
    let mut keys = [2, 1];
    let error = network(OddEven(3)).apply(&mut keys).unwrap_err();
    assert_eq!(error.to_string(), "a network of 3 wires cannot take 2 keys");
    assert_eq!(keys, [2, 1]);
}

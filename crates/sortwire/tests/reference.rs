//! The sorts of a whole slice against a plain reference, on every instruction set that this CPU has.

mod common;

use common::patterns::Pattern;
use common::*;
use fastrand::Rng;
use sortwire::{Order, Sorter};

fn every_length<K: Reference>() {
    for len in 0..=1100 {
        for (order, seed) in ORDERS.into_iter().zip(2 * len as u64..) {
            let keys = any_keys::<K>(len, 10, &mut Rng::with_seed(seed));
            check(&keys, order, Method::SERIAL, seed);
            check_argsort(&keys, order, seed);
        }
    }
}
test_each_key!(every_length);

fn both_sides_of_each_cut_off<K: Reference>() {
    for (len, seed) in cut_offs(1 << 17).zip(0..) {
        let rng = &mut Rng::with_seed(seed);
        check(&any_keys::<K>(len, 2, rng), ORDERS[rng.usize(..2)], Method::SERIAL, seed);
    }
}
test_each_key!(both_sides_of_each_cut_off);

fn patterns<K: Reference>() {
    for (pattern, seed) in Pattern::ALL.into_iter().cycle().zip(0..220) {
        let rng = &mut Rng::with_seed(seed);
        let mut keys = vec![K::zeroed(); any_length(17, rng)];
        pattern.fill(&mut keys, seed);
        let order = ORDERS[rng.usize(..2)];
        check(&keys, order, Method::SERIAL, seed);
        check_argsort(&keys, order, seed);
    }
}
test_each_key!(patterns);

/// The extreme ranks meet the padding and the bounds on a piece's keys.
fn mostly_awkward_values<K: Reference>() {
    for seed in 0..200 {
        let rng = &mut Rng::with_seed(seed);
        let mut keys = any_keys::<K>(any_length(16, rng), [50, 99, 100][rng.usize(..3)], rng);
        let (common, percent) = (keys[0], [0, 60, 99][rng.usize(..3)]);
        keys.iter_mut().filter(|_| rng.u8(..100) < percent).for_each(|key| *key = common);
        let order = ORDERS[rng.usize(..2)];
        check(&keys, order, Method::SERIAL, seed);
        check_argsort(&keys, order, seed);
    }
}
test_each_key!(mostly_awkward_values);

/// The scans for sorted, reversed and equal keys must notice one exception, wherever it is.
fn one_key_out_of_place<K: Reference>() {
    for pattern in [Pattern::Sorted, Pattern::Reversed, Pattern::AllEqual] {
        for len in [70, 401, 803, 7001] {
            let mut clean = vec![K::zeroed(); len];
            pattern.fill(&mut clean, len as u64);
            for at in (0..len).filter(|&at| len < 500 || at < 70 || at >= len - 140) {
                let mut keys = clean.clone();
                keys[at] = K::spread(if at % 2 == 0 { i64::MIN } else { i64::MAX });
                check(&keys, Order::Ascending, &[Method::Sort], at as u64);
            }
        }
    }
}
test_each_key!(one_key_out_of_place: u16 i32 f64);

/// With a period of a few keys the lanes hold unlike keys, which defeats the leaf's shortcut.
fn periodic_keys<K: Reference>() {
    for (period, seed) in [2, 4, 8, 16, 32, 48].into_iter().cycle().zip(0..240) {
        let rng = &mut Rng::with_seed(seed);
        let levels: Vec<i64> = (0..period).map(|_| rng.i64(..)).collect();
        // From noise that blurs the levels to noise that leaves them apart.
        let (len, shift) = (rng.usize(200..6000), rng.u32(0..8));
        let key = |i: usize| K::spread(levels[i % period] / 2 + (rng.i64(..) >> (shift + 1)));
        check(
            &(0..len).map(key).collect::<Vec<K>>(),
            ORDERS[seed as usize / 6 % 2],
            &[Method::Sort],
            seed,
        );
    }
}
test_each_key!(periodic_keys: i32 f32 u64 f64);

fn in_parallel<K: Reference>() {
    for (threads, seed) in [1, 2, 3, 8].into_iter().cycle().zip(0..11) {
        let rng = &mut Rng::with_seed(seed);
        let mut keys = vec![K::zeroed(); rng.usize(100_000..700_000)];
        Pattern::ALL[seed as usize].fill(&mut keys, seed);
        let order = ORDERS[rng.usize(..2)];
        pool(threads).install(|| {
            check(&keys, order, Method::PARALLEL, seed);
            let indices = Sorter::new().order(order).parallel().argsort(&keys);
            assert!(indices == argsorted(&keys, order), "seed {seed}");
        });
    }
}
test_each_key!(in_parallel: u8 f16 i32 f32 u64);

#[test]
fn every_16_bit_float() {
    let mut bits: Vec<u16> = (0..=u16::MAX).collect();
    Rng::with_seed(0).shuffle(&mut bits);
    for order in ORDERS {
        check::<half::f16>(bytemuck::cast_slice(&bits), order, Method::SERIAL, 0);
        check::<half::bf16>(bytemuck::cast_slice(&bits), order, Method::SERIAL, 0);
        check_argsort::<half::f16>(bytemuck::cast_slice(&bits), order, 0);
        check_argsort::<half::bf16>(bytemuck::cast_slice(&bits), order, 0);
    }
}

/// Argsort packs only a key's top bits beside its index, so these need its second round.
#[test]
fn argsort_of_keys_that_differ_only_in_their_low_bits() {
    for seed in 0..100 {
        let rng = &mut Rng::with_seed(seed);
        let clusters: Vec<u64> = (0..rng.usize(2..200)).map(|_| rng.u64(..)).collect();
        let key = |rng: &mut Rng| clusters[rng.usize(..clusters.len())] ^ rng.u64(..16);
        let keys: Vec<u64> = (0..any_length(15, rng)).map(|_| key(rng)).collect();
        check_argsort(&keys, ORDERS[rng.usize(..2)], seed);
    }
}

fn arrays<K: Reference>() {
    fn array<K: Reference, const N: usize>() {
        for seed in 0..200 {
            let keys = any_keys::<K>(N, 30, &mut Rng::with_seed(seed));
            let mut array: [K; N] = keys.clone().try_into().unwrap();
            sortwire::sort_array::<N>(&mut array);
            assert!(same_bits(&array, &sorted(&keys, Order::Ascending)), "{keys:?}");
        }
    }
    macro_rules! lengths {
        ($($len:literal)*) => { $(array::<K, $len>();)* };
    }
    lengths!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 24 31 32 33 1000);
}
test_each_key!(arrays: u8 f16 i32 f32 u64 f64);

/// By the zero-one principle, this proves the shortest kernels.
fn every_zero_one_input<K: Reference>() {
    let (zero, one) = (K::nearest(0), K::nearest(1));
    for isa in sortwire::Isa::available() {
        for len in 0..=17 {
            for bits in 0..1_u32 << len {
                let keys = &mut [zero; 17][..len];
                (0..len).filter(|i| bits >> i & 1 == 1).for_each(|i| keys[i] = one);
                Method::Oblivious.run(keys, Order::Ascending, isa);
                let (zeros, ones) = keys.split_at(len - bits.count_ones() as usize);
                assert!(
                    zeros.iter().all(|&key| key == zero) && ones.iter().all(|&key| key == one),
                    "{bits:b}, {isa}"
                );
            }
        }
    }
}
test_each_key!(every_zero_one_input: i8 i16 i32 i64);

//! Every operation on every shape, in the model of CUDA. All languages share their kernels, so this
//! is also the check that none goes out of bounds or lacks a barrier.

use sortwire_gpu::Operation::{self, Argsort, Pairs, Sort, TopK, UnstablePairs};
use sortwire_gpu::Shape::Whole;
use sortwire_gpu::{KeyType, Limits, Plan, Role};

use crate::common::{Case, Pattern, cases, rows};
use crate::model::Model;

const OPERATIONS: [Operation; 5] = [Sort, Pairs, UnstablePairs, Argsort, TopK(3)];

/// Checks every trial. A job without a counter also gets lower counts, from the launcher.
fn check_all(limits: Limits, cases: &[Case]) {
    for &case in cases {
        let (model, all) = (Model::new(case, limits), case.capacity());
        let counts = [1, all / 2 + 1].into_iter().filter(|_| !case.counted);
        let fewer = counts.map(|count| case.trial(Pattern::Edges, count));
        case.trials().chain(fewer).for_each(|trial| model.check(&trial));
    }
}

/// Checks one trial for each count, where all would take too long.
fn check_counts(limits: Limits, cases: &[Case], counts: &[usize]) {
    for &case in cases {
        let model = Model::new(case, limits);
        counts.iter().for_each(|&count| model.check(&case.trial(Pattern::Mixed, count)));
    }
}

/// Checks every pattern at one count.
fn check_patterns(limits: Limits, cases: &[Case], count: usize) {
    for &case in cases {
        let model = Model::new(case, limits);
        Pattern::ALL.iter().for_each(|&pattern| model.check(&case.trial(pattern, count)));
    }
}

fn assert_begin_with(kernel: &str, cases: &[Case]) {
    for job in cases.iter().map(|case| case.job()) {
        assert_eq!(Plan::new(job, Limits::CUDA).unwrap().dispatches()[0].kernel, kernel, "{job}");
    }
}

#[test]
#[ignore = "needs g++"]
fn every_key_type_in_either_direction() {
    for key_type in [KeyType::U32, KeyType::I32, KeyType::F32] {
        for descending in [false, true] {
            let (operation, shape) = (Pairs, Whole(300));
            let case = Case { operation, key_type, shape, descending, counted: false };
            check_all(Limits::CUDA, &[case]);
        }
    }
}

#[test]
#[ignore = "needs g++"]
fn short_rows() {
    check_all(Limits::CUDA, &cases(&OPERATIONS, &[rows(300, 3), rows(40, 33), rows(5, 256)], 0));
}

#[test]
#[ignore = "needs g++"]
fn lines_of_one_key_or_none() {
    check_all(Limits::CUDA, &cases(&[Pairs, TopK(1)], &[rows(5, 1), Whole(1)], 0));
    check_all(Limits::CUDA, &cases(&[Argsort, TopK(0)], &[rows(5, 0), rows(0, 5)], 0));
}

#[test]
#[ignore = "needs g++"]
fn rows_of_1025() {
    check_all(Limits::CUDA, &cases(&OPERATIONS, &[rows(2, 1025)], 1));
}

#[test]
#[ignore = "needs g++"]
fn rows_of_8193() {
    check_counts(Limits::CUDA, &cases(&OPERATIONS, &[rows(3, 8193)], 2), &[1, 3]);
}

#[test]
#[ignore = "needs g++"]
fn rows_of_128_256() {
    check_counts(Limits::CUDA, &cases(&[Argsort, TopK(50)], &[rows(2, 128_256)], 0), &[2]);
}

#[test]
#[ignore = "needs g++"]
fn whole_arrays_with_merges() {
    check_all(Limits::CUDA, &cases(&OPERATIONS, &[Whole(8200)], 3));
}

#[test]
#[ignore = "needs g++"]
fn more_rows_than_a_portable_dispatch_has_workgroups() {
    for case in cases(&[Sort, Argsort], &[rows(65_537, 2)], 0) {
        let mut trial = case.trial(Pattern::Edges, 65_537);
        let model = Model::new(case, Limits::CUDA);
        model.check(&trial);
        trial.before.insert(Role::Keys, [1, 0].repeat(65_537));
        model.check(&trial);
    }
}

#[test]
#[ignore = "needs g++"]
fn top_k_by_filter() {
    let mut all = cases(&[1, 2, 32, 33].map(TopK), &[rows(2, 4000)], 0);
    all.extend(cases(&[TopK(8)], &[Whole(20_001)], 0));
    assert_begin_with("filter_runs", &all);
    check_all(Limits::CUDA, &all);
}

#[test]
#[ignore = "needs g++"]
fn top_k_by_filter_in_large_jobs() {
    let all = cases(&[TopK(1), TopK(128)], &[rows(200, 8191)], 0);
    assert_begin_with("filter_runs", &all);
    check_patterns(Limits::CUDA, &all, 3);
}

#[test]
#[ignore = "needs g++"]
fn top_k_by_tile() {
    let short = cases(&[1, 10, 19, 20].map(TopK), &[rows(9000, 20)], 0);
    let long = cases(&[700, 1500, 4100].map(TopK), &[Whole(4100)], 0);
    assert_begin_with("sort_tiles", &[&short[..], &long].concat());
    check_patterns(Limits::CUDA, &short, 90);
    check_all(Limits::CUDA, &long);
}

/// A large job holds more keys in each thread, whatever its count is.
#[test]
#[ignore = "needs g++"]
fn large_jobs_of_short_rows() {
    let shapes = [rows(1 << 16, 16), rows(10_500, 100)];
    check_counts(Limits::CUDA, &cases(&OPERATIONS, &shapes, 0), &[1, 300]);
}

#[test]
#[ignore = "needs g++"]
fn large_jobs_of_long_rows() {
    let mut all = cases(&OPERATIONS[..4], &[rows(257, 4095)], 0);
    all.extend(cases(&[Sort], &[rows(128, 8192)], 0));
    check_counts(Limits::CUDA, &all, &[3]);
}

#[test]
#[ignore = "needs g++"]
fn large_whole_arrays() {
    check_counts(Limits::CUDA, &cases(&OPERATIONS, &[Whole((1 << 20) + 1)], 0), &[1, 33_000]);
}

#[test]
#[ignore = "needs g++"]
fn portable_limits() {
    check_counts(Limits::PORTABLE, &cases(&OPERATIONS, &[rows(600, 2047)], 1), &[3]);
    check_counts(Limits::PORTABLE, &cases(&[Sort, Pairs], &[Whole(9000)], 0), &[1025, 9000]);
}

#[test]
#[ignore = "needs g++"]
fn least_limits() {
    check_all(Limits::LEAST, &cases(&OPERATIONS, &[rows(2, 1300)], 2));
}

#[test]
#[ignore = "needs g++"]
fn workgroups_take_several_turns() {
    let limits = Limits { workgroups: 2, ..Limits::CUDA };
    check_counts(limits, &cases(&OPERATIONS, &[rows(500, 12), rows(7, 2000)], 0), &[5, 500]);
    // With no barrier between turns, one warp of a filter runs ahead of another.
    let filtered = cases(&[TopK(40)], &[rows(200, 8191)], 0);
    assert_begin_with("filter_runs", &filtered);
    check_patterns(limits, &filtered, 5);
}

//! Every operation on every shape, within wgpu's default limits and without subgroups.

use sortwire_gpu::Operation::{self, Argsort, Pairs, Sort, TopK, UnstablePairs};
use sortwire_gpu::Shape::Whole;
use sortwire_gpu::{Sorter, wgpu};

use crate::common::{Case, Pattern, cases, rows};
use crate::device::{PLAIN, check, check_all, open};

const SORTS: [Operation; 4] = [Sort, Pairs, UnstablePairs, Argsort];

#[test]
#[ignore = "needs a GPU or lavapipe"]
fn short_rows() {
    let shapes = [1, 2, 3, 8, 9, 31, 64, 100].map(|width| rows(2500 / width, width));
    check_all(&PLAIN, &cases(&SORTS, &shapes, 0));
}

#[test]
#[ignore = "needs a GPU or lavapipe"]
fn whole_arrays() {
    check_all(&PLAIN, &cases(&SORTS, &[Whole(5), Whole(300), Whole(70_001)], 0));
}

#[test]
#[ignore = "needs a GPU or lavapipe"]
fn long_rows() {
    check_all(&PLAIN, &cases(&[Sort, Pairs], &[rows(3, 2048), rows(5, 2049)], 1));
}

#[test]
#[ignore = "needs a GPU or lavapipe"]
fn top_k() {
    check_all(&PLAIN, &cases(&[TopK(1), TopK(8)], &[rows(99, 8), rows(50, 60), Whole(40)], 0));
    let long = [rows(9, 1000), rows(4, 2049), rows(2, 32_768), Whole(128_256)];
    check_all(&PLAIN, &cases(&[TopK(1), TopK(7), TopK(32), TopK(50), TopK(128)], &long, 0));
    check_all(&PLAIN, &cases(&[TopK(129), TopK(20_001)], &[Whole(40_000)], 0));
}

/// From 2^20 keys, each thread holds more of them.
#[test]
#[ignore = "needs a GPU or lavapipe"]
fn large_jobs() {
    let short = cases(&[Sort, Argsort], &[rows(1 << 18, 5), rows(1 << 14, 64)], 0);
    for case in short.into_iter().chain(cases(&[Pairs], &[Whole((1 << 20) + 1)], 0)) {
        let sorter = Sorter::new(PLAIN.device(), case.job()).unwrap();
        check(&PLAIN, &sorter, &case.trial(Pattern::Mixed, case.capacity()));
    }
}

/// In a long merge, a thread begins each search where its last one ended.
#[test]
#[ignore = "needs a GPU or lavapipe"]
fn long_merges() {
    check_all(&PLAIN, &cases(&[Pairs], &[Whole(450_001)], 0));
}

#[test]
#[ignore = "needs a GPU or lavapipe"]
fn a_device_with_low_limits() {
    let gpu = open(wgpu::Limits {
        max_compute_workgroup_storage_size: 4096,
        max_compute_invocations_per_workgroup: 64,
        max_compute_workgroups_per_dimension: 3,
        ..Default::default()
    });
    check_all(&gpu, &cases(&[Sort, Pairs, TopK(5)], &[rows(300, 17), rows(7, 3000)], 0));
}

#[test]
#[ignore = "needs a GPU or lavapipe"]
fn jobs_with_nothing_to_do() {
    let empty = cases(&[Sort, Pairs, Argsort, TopK(0)], &[Whole(0), rows(0, 4), rows(4, 0)], 0);
    let all: Vec<Case> = empty.into_iter().chain(cases(&[TopK(0)], &[rows(3, 5)], 0)).collect();
    check_all(&PLAIN, &all);
}

//! The kernels with subgroups and all of the adapter's shared memory. The test command runs these
//! at each subgroup size that lavapipe has.

use sortwire_gpu::Operation::{Argsort, Pairs, Sort, TopK, UnstablePairs};
use sortwire_gpu::Shape::Whole;
use sortwire_gpu::{Limits, Plan, Sorter};

use crate::common::{Case, cases, rows};
use crate::device::{BEST, check, check_all};

fn check_with_subgroups(cases: &[Case]) {
    let limits = Limits::of(BEST.device());
    if let Ok(bits) = std::env::var("LP_NATIVE_VECTOR_WIDTH") {
        assert_eq!(limits.lanes, bits.parse::<u32>().unwrap() / 32);
    }
    for case in cases {
        assert!(Plan::new(case.job(), limits).unwrap().wgsl().contains("subgroupShuffleXor"));
    }
    check_all(&BEST, cases);
}

#[test]
#[ignore = "needs a GPU or lavapipe"]
fn rows_of_every_operation() {
    let operations = [Sort, Pairs, UnstablePairs, Argsort];
    check_with_subgroups(&cases(&operations, &[rows(90, 32), rows(21, 100)], 0));
    check_with_subgroups(&cases(&[TopK(150)], &[rows(9, 200)], 0));
}

#[test]
#[ignore = "needs a GPU or lavapipe"]
fn they_can_be_left_out() {
    let case = cases(&[Pairs], &[rows(90, 32)], 0)[0];
    let sorter = Sorter::without_subgroups(BEST.device(), case.job()).unwrap();
    assert!(!sorter.plan().wgsl().contains("subgroup"));
    case.trials().for_each(|trial| check(&BEST, &sorter, &trial));
}

#[test]
#[ignore = "needs a GPU or lavapipe"]
fn whole_arrays() {
    check_with_subgroups(&cases(&[Sort, Pairs], &[Whole(20_000)], 0));
}

//! The model notices each kind of fault that it is trusted to rule out.

use std::panic::{AssertUnwindSafe, catch_unwind};

use sortwire_gpu::Operation::{self, Pairs, Sort, TopK};
use sortwire_gpu::{KeyType, Limits, Shape};

use crate::common::{Case, Pattern, Trial, rows};
use crate::model::{Model, Order};

/// A job in whose header the last `old` has become `new`.
fn broken(operation: Operation, shape: Shape, old: &str, new: &str) -> (Model, Trial) {
    let case = Case { operation, key_type: KeyType::U32, shape, descending: false, counted: false };
    let model = Model::edited(case, Limits::CUDA, |header| {
        let (front, back) = header.rsplit_once(old).expect("the header has the text to replace");
        [front, new, back].concat()
    });
    (model, case.trial(Pattern::Random, case.capacity()))
}

fn assert_wrong((model, trial): (Model, Trial)) {
    let is_wrong = |order| {
        let after = model.run(&trial, order).unwrap();
        catch_unwind(AssertUnwindSafe(|| trial.check(&after))).is_err()
    };
    assert!(Order::BOTH.into_iter().any(is_wrong));
}

fn assert_reported((model, trial): (Model, Trial), report: &str) {
    let reports = Order::BOTH.map(|order| model.run(&trial, order).err().unwrap_or_default());
    assert!(reports.iter().any(|it| it.contains(report)), "{reports:#?}");
}

#[test]
#[ignore = "needs g++"]
fn a_missing_barrier() {
    assert_wrong(broken(Sort, Shape::Whole(1000), "sync_shared();", ""));
    assert_wrong(broken(Pairs, Shape::Whole(1000), "sync_buffers();", ""));
}

#[test]
#[ignore = "needs g++"]
fn a_barrier_that_only_some_threads_reach() {
    let split = "if (thread < 32u) { sync_shared(); } else { sync_shared(); }";
    for new in ["if (thread < 32u) { sync_shared(); }", split] {
        let job = broken(Sort, Shape::Whole(1000), "sync_shared();", new);
        assert_reported(job, "do not reach the same barrier");
    }
}

#[test]
#[ignore = "needs g++"]
fn a_shuffle_that_only_some_lanes_reach() {
    let job = broken(Sort, Shape::Whole(1000), "= shuffle(", "= thread == 7u ? 0u : shuffle(");
    assert_reported(job, "do not reach the same shuffle");
}

#[test]
#[ignore = "needs g++"]
fn shared_memory_that_is_not_cleared() {
    let job = broken(TopK(3), rows(1, 2000), "clear(&tally);", "");
    assert_reported(job, "out of bounds");
}

#[test]
#[ignore = "needs g++"]
fn an_access_just_past_a_buffer() {
    let overruns = ["keys[count] = 0u;", "scratch0[count] = 0u;"];
    for overrun in overruns {
        let job = broken(
            Pairs,
            Shape::Whole(8192),
            "sync_shared();",
            &format!("sync_shared(); {overrun}"),
        );
        assert_reported(job, "heap-buffer-overflow");
    }
}

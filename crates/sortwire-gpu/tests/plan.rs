//! What plans promise: few dispatches, little scratch memory, and staying within the limits.

use sortwire_gpu::Operation::{self, Argsort, Pairs, Sort, TopK, UnstablePairs};
use sortwire_gpu::Shape::{self, Rows, Whole};
use sortwire_gpu::{Error, Job, KeyType, Limits, Plan, Role};

const OPERATIONS: [Operation; 5] = [Sort, Pairs, UnstablePairs, Argsort, TopK(1)];

fn job(operation: Operation, shape: Shape) -> Job {
    Job::new(operation, KeyType::F32, shape)
}

fn dispatches(job: Job, limits: Limits) -> usize {
    Plan::new(job, limits).unwrap().dispatches().len()
}

#[test]
fn what_fits_a_tile_takes_one_dispatch() {
    for (limits, keys, pairs) in [(Limits::PORTABLE, 2048, 2048), (Limits::CUDA, 8192, 4096)] {
        for operation in OPERATIONS.into_iter().chain([TopK(64), TopK(500)]) {
            let least = if let TopK(k) = operation { k } else { 1 };
            for width in least..=if operation == Sort { keys } else { pairs } {
                for shape in [Whole(width), Rows { rows: 100_000, width }] {
                    let job = job(operation, shape);
                    assert_eq!(
                        [job, job.counted()].map(|it| dispatches(it, limits)),
                        [1, 1],
                        "{job}"
                    );
                }
            }
        }
    }
}

#[test]
fn whole_arrays_take_few_dispatches() {
    for limits in [Limits::PORTABLE, Limits::CUDA] {
        for operation in OPERATIONS {
            for (len, most) in [(1 << 16, 3), (500_000, 5), (1 << 20, 6)] {
                let job = job(operation, Whole(len));
                assert!(dispatches(job, limits) <= most, "{job}");
                assert_eq!(dispatches(job.counted(), limits), dispatches(job, limits), "{job}");
            }
        }
    }
}

#[test]
fn one_key_past_a_power_of_two_is_not_padded_to_the_next() {
    for bits in 16..28 {
        let [even, odd] = [0, 1].map(|extra| {
            Plan::new(job(Pairs, Whole((1 << bits) + extra)), Limits::CUDA).unwrap().dispatches()
        });
        assert!(odd.len() <= even.len() + 1, "2^{bits}");
        let most =
            |all: &[sortwire_gpu::Dispatch]| all.iter().map(|it| it.workgroups).max().unwrap();
        assert!(2 * most(&odd) < 3 * most(&even), "2^{bits}");
    }
}

#[test]
fn a_counted_job_starts_no_more_for_a_larger_capacity() {
    let plan = Plan::new(job(Pairs, Whole(Job::MAX_KEYS)).counted(), Limits::PORTABLE).unwrap();
    assert!(plan.dispatches().iter().all(|it| it.workgroups * it.threads == 1 << 18));
}

#[test]
fn scratch_memory() {
    let words_a_key = |operation, len| {
        let bindings = Plan::new(job(operation, Whole(len)), Limits::PORTABLE).unwrap().bindings();
        let scratch = bindings.into_iter().filter(|it| matches!(it.role, Role::Scratch(_)));
        scratch.map(|it| it.bytes).sum::<u64>() as f64 / (4 * len) as f64
    };
    assert_eq!(OPERATIONS.map(|it| words_a_key(it, 2048)), [0.0; 5]);
    assert_eq!([Sort, Pairs, Argsort].map(|it| words_a_key(it, 1 << 20)), [1.0, 2.0, 3.0]);
    assert!(words_a_key(TopK(32), 1 << 20) < 0.1);
}

/// WebGPU rounds each variable up to 16 bytes.
fn shared_bytes(plan: &Plan) -> u32 {
    let bytes = |line: &str| match line.split_once("array<u32, ") {
        Some((_, len)) => {
            (4 * len.trim_end_matches(">;").parse::<u32>().unwrap()).next_multiple_of(16)
        }
        None => 16,
    };
    plan.wgsl().lines().filter(|it| it.starts_with("var<workgroup>")).map(bytes).sum()
}

#[test]
fn a_filter_fits_a_limit_that_it_nearly_reaches() {
    let job = job(TopK(32), Rows { rows: 10_000, width: 2048 });
    let most = shared_bytes(&Plan::new(job, Limits::PORTABLE).unwrap());
    for limit in most - 32..=most {
        let plan = Plan::new(job, Limits { shared_bytes: limit, ..Limits::PORTABLE }).unwrap();
        assert!(shared_bytes(&plan) <= limit, "{limit}");
    }
}

#[test]
fn random_jobs_stay_within_random_limits() {
    let mut rng = fastrand::Rng::with_seed(5);
    for _ in 0..1000 {
        let mut up_to = |most: usize| {
            let bits = rng.u32(..=most.ilog2());
            rng.usize(1 << bits..=most.min(2 << bits))
        };
        let limits = Limits {
            shared_bytes: 4095 + up_to(1 << 16) as u32,
            threads: 63 + up_to(1024) as u32,
            workgroups: up_to(1 << 31) as u32,
            lanes: up_to(128) as u32,
        };
        let width = up_to(Job::MAX_KEYS);
        let shapes = [Whole(width), Rows { rows: up_to(Job::MAX_KEYS / width), width }];
        let operations = [Sort, Pairs, UnstablePairs, Argsort, TopK(up_to(width))];
        let job = job(operations[rng.usize(..5)], shapes[rng.usize(..2)]).counted();

        let plan = Plan::new(job, limits).unwrap();
        assert!(plan.bindings().len() <= 8, "{job}");
        for dispatch in plan.dispatches() {
            assert!(dispatch.threads <= limits.threads, "{job}, {limits}");
            assert!((1..=limits.workgroups).contains(&dispatch.workgroups), "{job}, {limits}");
        }
        assert!((1..=limits.shared_bytes).contains(&shared_bytes(&plan)), "{job}, {limits}");
    }
}

#[test]
fn refusals() {
    let refusal = |job, limits| Plan::new(job, limits).unwrap_err();
    let huge = usize::MAX;
    for shape in
        [Whole(Job::MAX_KEYS + 1), Rows { rows: huge, width: huge }, Rows { rows: 0, width: huge }]
    {
        assert_eq!(refusal(job(Sort, shape), Limits::CUDA), Error::TooManyKeys(shape));
    }
    assert_eq!(refusal(job(TopK(5), Whole(4)), Limits::CUDA), Error::TopK { k: 5, len: 4 });
    let low = Limits { threads: 32, ..Limits::PORTABLE };
    assert_eq!(refusal(job(Sort, Whole(4)), low), Error::Limits(low));

    let plan = Plan::new(job(Sort, Whole(4)), Limits::CUDA).unwrap();
    for name in ["", "2d", "a b", "a{}", "é", "int"] {
        assert_eq!(plan.cuda(name), Err(Error::Name(name.into())));
    }
}

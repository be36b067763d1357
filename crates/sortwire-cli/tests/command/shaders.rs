//! `sortwire shader`. The kernels themselves are run by the tests of `sortwire-gpu`.

use std::fs;
use std::process::Command;

use serde_json::{Value, json};
use sortwire_gpu::KeyType::{F32, I32, U32};
use sortwire_gpu::Operation::{Argsort, Pairs, Sort, TopK, UnstablePairs};
use sortwire_gpu::Shape::{Rows, Whole};
use sortwire_gpu::{Job, Limits, Plan};

use crate::run::{BINARY, Outcome, feed};

fn command(options: &str) -> Command {
    let mut command = Command::new(BINARY);
    command.arg("shader").args(options.split_whitespace());
    command
}

fn shader(options: &str) -> Outcome {
    feed(&mut command(options), "")
}

fn plan(job: Job, limits: Limits) -> Plan {
    Plan::new(job, limits).unwrap()
}

#[test]
fn the_options_choose_the_job_in_every_language() {
    let (usual, rows) = (Whole(65_536), Rows { rows: 30, width: 200 });
    for (options, job) in [
        ("", Job::new(Sort, U32, usual)),
        ("--type i32 --descending --keys 9", Job::new(Sort, I32, Whole(9)).descending()),
        ("--type f32 --pairs --counted", Job::new(Pairs, F32, usual).counted()),
        ("--unstable-pairs", Job::new(UnstablePairs, U32, usual)),
        ("--argsort --rows 30 --width 200", Job::new(Argsort, U32, rows)),
        ("--top 8 --argsort", Job::new(TopK(8), U32, usual)),
        ("--bottom 5 --rows 30 --width 200", Job::new(TopK(5), U32, rows).ascending()),
    ] {
        let (portable, cuda) = (plan(job, Limits::PORTABLE), plan(job, Limits::CUDA));
        shader(&format!("wgsl {options}")).quietly_gives(&portable.wgsl());
        shader(&format!("opencl {options}")).quietly_gives(&portable.opencl());
        shader(&format!("cuda {options}")).quietly_gives(&cuda.cuda("sortwire").unwrap());
    }
}

#[test]
fn each_limit_changes_the_kernels() {
    let (job, usual) = (Job::new(Sort, U32, Rows { rows: 500, width: 8192 }), Limits::PORTABLE);
    for (option, limits) in [
        ("--max-shared-bytes 4096", Limits { shared_bytes: 4096, ..usual }),
        ("--max-threads 64", Limits { threads: 64, ..usual }),
        ("--max-workgroups 7", Limits { workgroups: 7, ..usual }),
        ("--subgroup-size 32", Limits { lanes: 32, ..usual }),
    ] {
        let expected = plan(job, limits).wgsl();
        assert!(expected != plan(job, usual).wgsl(), "{option} does not matter to this job");
        shader(&format!("wgsl --rows 500 --width 8192 {option}")).quietly_gives(&expected);
    }
}

#[test]
fn a_cuda_header_takes_as_many_rows_as_a_job_may_have() {
    for width in [1, 100, 4097, 1 << 30] {
        let job = Job::new(Argsort, U32, Rows { rows: Job::MAX_KEYS / width, width });
        let header = plan(job, Limits::CUDA).cuda("rows").unwrap();
        shader(&format!("cuda --argsort --width {width} --namespace rows")).quietly_gives(&header);
    }
}

#[test]
fn json_lists_the_buffers_and_the_dispatches() {
    let outcome = shader("wgsl --pairs --keys 50000 --counted --json");
    let found: Value = serde_json::from_str(outcome.text()).unwrap();
    assert_eq!(found["job"], "stable pair sort of up to 50000 keys, u32, smallest first");
    let expected = [
        json!({ "binding": 0, "name": "keys", "bytes": 200_000, "written": true }),
        json!({ "binding": 1, "name": "values", "bytes": 200_000, "written": true }),
        json!({ "binding": 2, "name": "counter", "bytes": 4, "written": false }),
    ];
    assert_eq!(found["buffers"].as_array().unwrap()[..3], expected);
    assert_eq!(found["buffers"][3]["name"], "scratch0");
    let plan = plan(Job::new(Pairs, U32, Whole(50_000)).counted(), Limits::PORTABLE);
    let dispatches = plan.dispatches().into_iter().map(
        |it| json!({ "kernel": it.kernel, "workgroups": it.workgroups, "threads": it.threads }),
    );
    assert_eq!(found["dispatches"], dispatches.collect::<Value>());
}

#[test]
fn a_file_is_replaced_only_by_a_whole_result() {
    let folder = tempfile::tempdir().unwrap();
    let run = |options| feed(command(options).current_dir(&folder), "");
    let contents = || fs::read_to_string(folder.path().join("a.cuh")).unwrap();
    run("cuda -o a.cuh").quietly_gives("");
    run("cuda -o a.cuh --namespace 1st").refuses(&["1st"]);
    run("cuda -o -").quietly_gives(&contents());
    run("cuda -o missing/a.cuh").refuses(&["cannot write missing/a.cuh"]);
}

#[test]
fn bad_options_are_refused() {
    for (options, parts) in [
        ("", &["<LANGUAGE>"][..]),
        ("hlsl", &["wgsl, cuda, opencl"]),
        ("wgsl --type f64", &["u32, i32, f32"]),
        ("wgsl --pairs --argsort", &["--pairs", "--argsort"]),
        ("wgsl --pairs --unstable-pairs", &["--pairs", "--unstable-pairs"]),
        ("wgsl --unstable-pairs --top 1", &["--unstable-pairs", "--top"]),
        ("wgsl --top 1 --bottom 1", &["--top", "--bottom"]),
        ("wgsl --bottom 1 --descending", &["--bottom", "--descending"]),
        ("wgsl --top 9 --keys 8", &["9", "only 8 keys"]),
        ("wgsl --keys 8 --rows 2 --width 4", &["--keys", "--rows"]),
        ("wgsl --keys 8 --rows 2", &["--keys", "--rows"]),
        ("wgsl --rows 2", &["--width"]),
        ("opencl --width 2", &["--width needs --rows"]),
        ("cuda --width 0", &["--width", "from 1"]),
        ("wgsl --keys -1", &["--keys", "from 1"]),
        ("wgsl --rows 65536 --width 65536", &["too many"]),
        ("wgsl --namespace a", &["--namespace", "cuda"]),
        ("cuda --namespace a --json", &["--namespace", "--json"]),
        ("opencl --subgroup-size 8", &["--subgroup-size", "opencl"]),
        ("wgsl --subgroup-size 24", &["--subgroup-size", "power of two"]),
        ("cuda --subgroup-size 64", &["--subgroup-size 64", "32"]),
        ("cuda --max-shared-bytes 65536", &["--max-shared-bytes 65536", "49152"]),
        ("wgsl --max-threads 32", &["--max-threads 32", "64"]),
    ] {
        shader(options).refuses(parts);
    }
}

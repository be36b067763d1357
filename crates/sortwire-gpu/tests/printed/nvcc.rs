//! NVIDIA's compiler takes the headers without a warning, and keeps every key in a register.

use std::fmt::Write;
use std::path::PathBuf;
use std::process::Command;
use std::sync::LazyLock;

use sortwire_gpu::Operation::{Argsort, Pairs, Sort, TopK, UnstablePairs};
use sortwire_gpu::Shape::Whole;
use sortwire_gpu::{Limits, Plan};

use crate::common::{Case, cases, rows};
use crate::folder::{Folder, succeed};

static ROOT: LazyLock<PathBuf> = LazyLock::new(|| {
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/../../scripts/cuda-env");
    let output = succeed(&mut Command::new(script));
    output.lines().next().unwrap().into()
});

fn nvcc(folder: &Folder) -> Command {
    let mut command = folder.command(ROOT.join("bin/nvcc"));
    command.args(["-arch=sm_90", "-Werror=all-warnings", "-Xcompiler=-Wall,-Wextra,-Werror"]);
    command
}

/// Compiles all the cases as one translation unit.
fn check_all(cases: &[Case]) {
    let (folder, mut source, mut kernels) = (Folder::new(), String::new(), Vec::new());
    for (number, case) in cases.iter().enumerate() {
        let (plan, name) = (Plan::new(case.job(), Limits::CUDA).unwrap(), format!("job{number}_"));
        folder.write(&format!("{name}.cuh"), plan.cuda(&name).unwrap());
        writeln!(source, "#include \"{name}.cuh\"\nauto* {name}launch = {name}::launch;").unwrap();
        for kernel in plan.dispatches().into_iter().map(|it| it.kernel) {
            kernels.push((case.job(), format!("{name}{}{kernel}E", kernel.len())));
        }
    }
    folder.write("jobs.cu", source);
    let report = succeed(nvcc(&folder).args(["-Xptxas=-v", "-c", "jobs.cu"]));

    for (job, mangled) in kernels {
        let is_heading = |line: &str| line.contains("properties for") && line.contains(&mangled);
        let properties = report.lines().skip_while(|line| !is_heading(line)).nth(1);
        assert_eq!(
            properties.map(str::trim),
            Some("0 bytes stack frame, 0 bytes spill stores, 0 bytes spill loads"),
            "{job}: {mangled}"
        );
    }
}

#[test]
#[ignore = "needs nvcc"]
fn short_rows() {
    let shapes = [2, 32, 100, 256].map(|width| rows(1 << 20, width));
    check_all(&cases(&[Sort, Pairs, Argsort], &shapes, 0));
}

#[test]
#[ignore = "needs nvcc"]
fn rows_that_fill_a_tile() {
    let mut all = cases(&[Sort, Pairs, Argsort], &[rows(4096, 1000), rows(4096, 4096)], 0);
    all.extend(cases(&[Sort], &[rows(4096, 8192)], 0));
    all.extend(cases(&[UnstablePairs], &[rows(4096, 4096)], 0));
    check_all(&all);
}

#[test]
#[ignore = "needs nvcc"]
fn top_k() {
    let mut all = cases(&[TopK(1), TopK(32)], &[rows(4096, 1024), rows(64, 128_256)], 0);
    all.extend(cases(&[TopK(8), TopK(200)], &[rows(8192, 256)], 0));
    check_all(&all);
}

#[test]
#[ignore = "needs nvcc"]
fn whole_arrays() {
    check_all(&cases(&[Sort, Pairs], &[Whole(0), Whole(65_537), Whole(1 << 20)], 0));
}

#[test]
#[ignore = "needs nvcc"]
fn a_header_links_from_two_translation_units_and_need_not_be_used() {
    let (folder, case) = (Folder::new(), cases(&[Sort], &[rows(9, 9)], 1)[0]);
    folder.write("job.cuh", Plan::new(case.job(), Limits::CUDA).unwrap().cuda("job").unwrap());
    folder.write("idle.cu", "#include \"job.cuh\"\n");
    folder
        .write("main.cu", "#include \"job.cuh\"\nint main() { return job::launch({}, 1, {}); }\n");
    succeed(nvcc(&folder).arg("-L").arg(ROOT.join("lib")).args(["idle.cu", "main.cu"]));
}

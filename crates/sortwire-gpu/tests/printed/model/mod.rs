//! A printed CUDA header, compiled for the host and run under AddressSanitizer and UBSan.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use bytemuck::{cast_slice, pod_read_unaligned};
use sortwire_gpu::{Limits, Operation, Plan, Role, Shape};

use crate::common::{Case, Memory, Trial};
use crate::folder::{Folder, run, succeed};

const SOURCES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/printed/model");

/// Without optimisation, kernels compile fast and each of their barriers stays one call.
pub const SANITIZED: [&str; 4] =
    ["-O0", "-fsanitize=address,undefined", "-fno-sanitize-recover=all", "--param=asan-stack=0"];

pub static RUNTIME: LazyLock<PathBuf> =
    LazyLock::new(|| object("runtime", &["-O2", "-fcf-protection=none"]));
static DRIVER: LazyLock<PathBuf> = LazyLock::new(|| object("driver", &SANITIZED));

/// A compiler that finds the model's `cuda_runtime.h`, and the headers in `folder`.
pub fn compiler(folder: &Folder) -> Command {
    let mut command = folder.command("g++");
    command.args(["-std=c++17", "-Wall", "-Wextra", "-Werror", "-I.", "-I", SOURCES]);
    // Every kernel takes every buffer, and names some values that it may not need.
    command.args(["-Wno-unused-parameter", "-Wno-unused-variable"]);
    command
}

fn object(name: &str, flags: &[&str]) -> PathBuf {
    let (folder, source) = (Folder::new(), format!("{SOURCES}/{name}.cpp"));
    succeed(compiler(&folder).args(flags).args(["-c", &source, "-o", "object"]));
    // Another run of the tests may be linking it, and must not find it half written.
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("cuda-model-{name}.o"));
    fs::rename(folder.path("object"), &path).unwrap();
    path
}

/// The order in which blocks, warps and lanes run.
#[derive(Clone, Copy, Debug)]
pub enum Order {
    Forward,
    Backward,
}

impl Order {
    pub const BOTH: [Self; 2] = [Self::Forward, Self::Backward];
}

/// The program for one case.
pub struct Model {
    case: Case,
    plan: Plan,
    folder: Folder,
}

impl Model {
    pub fn new(case: Case, limits: Limits) -> Self {
        Self::edited(case, limits, |header| header)
    }

    pub fn edited(case: Case, limits: Limits, edit: impl FnOnce(String) -> String) -> Self {
        let (plan, folder) = (Plan::new(case.job(), limits).unwrap(), Folder::new());
        folder.write("job.cuh", edit(plan.cuda("job").unwrap()));
        let callers = plan.bindings().into_iter().filter(|it| !matches!(it.role, Role::Scratch(_)));
        let buffers = Vec::from_iter((0..callers.count()).map(|i| format!("buffers[{i}]")));
        succeed(
            compiler(&folder)
                .args(SANITIZED)
                .arg(format!("-DBUFFERS={}", buffers.join(",")))
                .arg(format!("{SOURCES}/job.cpp"))
                .args([&*DRIVER, &*RUNTIME])
                .args(["-o", "job"]),
        );
        Self { case, plan, folder }
    }

    /// Asserts that the trial gives the CPU's answer in either order.
    pub fn check(&self, trial: &Trial) {
        for order in Order::BOTH {
            let after = self.run(trial, order);
            trial.check(&after.unwrap_or_else(|error| panic!("{}: {error}", self.case.job())));
        }
    }

    /// The buffers after the trial, or what the model or a sanitizer reported. The kernels get only
    /// the words that are in use.
    pub fn run(&self, trial: &Trial, order: Order) -> Result<Memory, String> {
        let mut command = self.folder.command(self.folder.path("job"));
        let most = if self.case.counted { self.case.capacity() } else { trial.count };
        command.args([format!("{order:?}").to_lowercase(), most.to_string()]);
        for (&role, words) in &trial.before {
            let name = role.to_string();
            self.folder.write(&name, cast_slice(&words[..self.words_in_use(role, trial.count)]));
            command.arg(name);
        }
        // One run checks how the launcher divides the scratch, and the other each part's bounds.
        if let Order::Backward = order {
            let bindings = self.plan.bindings();
            let parts = bindings.iter().filter(|it| matches!(it.role, Role::Scratch(_)));
            command.arg("--apart").args(parts.map(|it| it.bytes.to_string()));
        }
        run(&mut command)?;

        let mut after = trial.before.clone();
        for (role, words) in &mut after {
            let bytes = fs::read(self.folder.path(&role.to_string())).unwrap();
            for (word, bytes) in words.iter_mut().zip(bytes.chunks(4)) {
                *word = pod_read_unaligned(bytes);
            }
        }
        Ok(after)
    }

    fn words_in_use(&self, role: Role, count: usize) -> usize {
        let (rows, width) = match self.case.shape {
            Shape::Whole(_) => (1, count),
            Shape::Rows { width, .. } => (count, width),
        };
        match (role, self.case.operation) {
            (Role::Counter, _) => 1,
            (Role::Top | Role::Indices, Operation::TopK(k)) => rows * k.min(width),
            _ => rows * width,
        }
    }
}

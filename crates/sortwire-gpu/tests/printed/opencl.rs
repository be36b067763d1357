//! The OpenCL programs, run on PoCL.

#![allow(unsafe_code, reason = "OpenCL's calls are unsafe")]

use std::ptr::{null, null_mut};
use std::sync::LazyLock;

use opencl3::command_queue::CommandQueue;
use opencl3::context::Context;
use opencl3::device::{CL_DEVICE_TYPE_CPU, Device};
use opencl3::kernel::Kernel;
use opencl3::memory::{Buffer, CL_MEM_READ_WRITE};
use opencl3::platform::get_platforms;
use opencl3::program::Program;
use opencl3::types::CL_BLOCKING;
use sortwire_gpu::Operation::{Argsort, Pairs, Sort, TopK, UnstablePairs};
use sortwire_gpu::Shape::Whole;
use sortwire_gpu::{Binding, Limits, Plan};

use crate::common::{Case, Memory, Pattern, Trial, UNTOUCHED, cases, rows};

static CONTEXT: LazyLock<Context> = LazyLock::new(|| {
    let mut platforms = get_platforms().expect("an OpenCL loader with a platform").into_iter();
    let pocl = platforms.find(|it| it.name().unwrap() == "Portable Computing Language");
    let devices = pocl.expect("PoCL").get_devices(CL_DEVICE_TYPE_CPU).unwrap();
    Context::from_device(&Device::new(devices[0])).unwrap()
});

fn upload(queue: &CommandQueue, words: &[u32]) -> Buffer<u32> {
    // SAFETY: No host pointer is given, and the write has the buffer's length and blocks.
    unsafe {
        let mut buffer =
            Buffer::create(&CONTEXT, CL_MEM_READ_WRITE, words.len(), null_mut()).unwrap();
        queue.enqueue_write_buffer(&mut buffer, CL_BLOCKING, 0, words, &[]).unwrap();
        buffer
    }
}

/// Does what the comment at the top of the program says, and returns the caller's buffers.
fn run(plan: &Plan, program: &Program, trial: &Trial, most: u32) -> Memory {
    let queue = CommandQueue::create_default(&CONTEXT, 0).unwrap();
    let buffer = |binding: &Binding| match trial.before.get(&binding.role) {
        Some(words) => upload(&queue, words),
        None => upload(&queue, &vec![UNTOUCHED; binding.bytes as usize / 4]),
    };
    let bindings = plan.bindings();
    let buffers = Vec::from_iter(bindings.iter().map(buffer));

    for dispatch in plan.dispatches() {
        let kernel = Kernel::create(program, &dispatch.kernel).unwrap();
        let threads = dispatch.threads as usize;
        let all = threads * dispatch.workgroups as usize;
        // SAFETY: A kernel takes these buffers, at the plan's sizes, and then a `uint`. The model of
        // CUDA checks that it stays within them. The range has one dimension, and one size of each.
        unsafe {
            for (number, buffer) in (0..).zip(&buffers) {
                kernel.set_arg(number, buffer).unwrap();
            }
            kernel.set_arg(buffers.len() as u32, &most).unwrap();
            queue.enqueue_nd_range_kernel(kernel.get(), 1, null(), &all, &threads, &[]).unwrap();
        }
    }

    let mut after = trial.before.clone();
    for (binding, buffer) in bindings.iter().zip(&buffers) {
        if let Some(words) = after.get_mut(&binding.role) {
            // SAFETY: The buffer was made from as many words, and the read blocks.
            unsafe { queue.enqueue_read_buffer(buffer, CL_BLOCKING, 0, words, &[]) }.unwrap();
        }
    }
    after
}

fn check_all(limits: Limits, cases: &[Case]) {
    for case in cases {
        let (plan, all) = (Plan::new(case.job(), limits).unwrap(), case.capacity());
        let options = "-cl-std=CL1.2 -Werror";
        let program = Program::create_and_build_from_source(&CONTEXT, &plan.opencl(), options)
            .unwrap_or_else(|log| panic!("{}: {log}", case.job()));
        for trial in case.trials().chain([case.trial(Pattern::Edges, all / 2 + 1)]) {
            let most = if case.counted { all } else { trial.count };
            trial.check(&run(&plan, &program, &trial, most as u32));
        }
    }
}

#[test]
#[ignore = "needs PoCL"]
fn short_rows() {
    check_all(Limits::PORTABLE, &cases(&[Sort, Pairs, UnstablePairs, TopK(3)], &[rows(70, 20)], 1));
}

#[test]
#[ignore = "needs PoCL"]
fn merges() {
    check_all(Limits::LEAST, &cases(&[Pairs, Argsort], &[Whole(3000)], 0));
}

/// OpenCL C 1.2 has no subgroups, so the printer must ignore the lanes.
#[test]
#[ignore = "needs PoCL"]
fn limits_with_lanes() {
    check_all(Limits::CUDA, &cases(&[Sort], &[rows(9, 100)], 0));
}

#[test]
#[ignore = "needs PoCL"]
fn top_k_by_filter() {
    let case = cases(&[TopK(10)], &[rows(5, 20_001)], 0)[0];
    let plan = Plan::new(case.job(), Limits::PORTABLE).unwrap();
    assert_eq!(plan.dispatches()[0].kernel, "filter_runs");
    check_all(Limits::PORTABLE, &[case]);
}

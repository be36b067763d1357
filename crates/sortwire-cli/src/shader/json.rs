//! What a program must know to run the kernels, as JSON.

use serde_json::{Value, json};
use sortwire_gpu::{Binding, Dispatch, Job, Plan};

pub fn describe(job: Job, plan: &Plan) -> String {
    let buffer = |(number, it): (usize, &Binding)| {
        let name = it.role.to_string();
        json!({ "binding": number, "name": name, "bytes": it.bytes, "written": it.is_written })
    };
    let dispatch = |it: &Dispatch| {
        let Dispatch { kernel, workgroups, threads, .. } = it;
        json!({ "kernel": kernel, "workgroups": workgroups, "threads": threads })
    };
    let description = json!({
        "version": env!("CARGO_PKG_VERSION"),
        "job": job.to_string(),
        "buffers": plan.bindings().iter().enumerate().map(buffer).collect::<Value>(),
        "dispatches": plan.dispatches().iter().map(dispatch).collect::<Value>(),
    });
    format!("{description:#}\n")
}

//! `sortwire shader`

mod args;
mod json;

use std::io::Write;

use anyhow::{Context, Result};
use sortwire_gpu::Plan;
use sortwire_io::Output;

pub use args::Args;
use args::Language;

pub fn run(args: &Args) -> Result<()> {
    args.check()?;
    let job = args.job()?;
    let plan = Plan::new(job, args.limits())?;
    let text = match args.language {
        _ if args.json => json::describe(job, &plan),
        Language::Wgsl => plan.wgsl(),
        Language::Cuda => plan.cuda(args.namespace())?,
        Language::Opencl => plan.opencl(),
    };
    let written = Output::create(args.output()).and_then(|mut output| {
        output.write_all(text.as_bytes())?;
        output.commit()
    });
    written.with_context(|| match args.output() {
        Some(path) => format!("cannot write {}", path.display()),
        None => "cannot write standard output".into(),
    })
}

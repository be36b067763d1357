//! The printers, which wrap the kernels in the declarations of a language.

mod c;
mod cuda;
mod opencl;
mod wgsl;

use crate::kernel::emit;
use crate::{Job, Plan};

fn what_is_counted(job: Job) -> &'static str {
    if job.is_whole() { "keys" } else { "rows" }
}

/// A comment that says what the kernels do and which buffers they take.
fn heading(plan: &Plan) -> String {
    let mut text = String::new();
    emit!(text, "// Printed by sortwire {}: {}.\n//", env!("CARGO_PKG_VERSION"), plan.job);
    emit!(text, "// Buffers, in order:");
    for (number, binding) in plan.bindings().iter().enumerate() {
        let access = if binding.is_written { "read and written" } else { "read" };
        emit!(text, "// - {number}: {}, {} bytes, {access}", binding.role, binding.bytes);
    }
    if plan.job.counted {
        let what = what_is_counted(plan.job);
        emit!(text, "// The counter holds the number of {what} in use.");
    }
    emit!(text, "//\n// Dispatches, in order, each after the one before has finished:");
    for it in plan.dispatches() {
        emit!(text, "// - {}: {} workgroups of {} threads", it.kernel, it.workgroups, it.threads);
    }
    text
}

/// Indents each line by the braces that are open before it.
fn indent(source: &str) -> String {
    let (mut text, mut depth) = (String::new(), 0);
    for line in source.lines().map(str::trim) {
        let own = if line.is_empty() { 0 } else { depth - usize::from(line.starts_with('}')) };
        emit!(text, "{}{line}", "    ".repeat(own));
        depth = depth + line.matches('{').count() - line.matches('}').count();
    }
    text
}

//! How kernels find their runs, and leave them for the next.

use super::{count_units, emit};
use crate::plan::Stream;
use crate::{Job, Plan};

/// Opens the first kernel's loop over its turns. In each it has up to `rows` runs, one from each of
/// some lines, with `len` keys. The keys begin at `source`, at index `start` of their line, and the
/// sorted entries at `sink`.
pub fn open_turns(code: &mut String, plan: &Plan) {
    let (job, stage) = (plan.job, plan.stages[0]);
    let (runs, (per_line, per_turn)) = (stage.result(job), stage.units(job, plan.limits));
    let (span, width, entries, kept) = (runs.span, job.width(), runs.entries(), runs.len());
    let line_len = if job.is_whole() { "count".into() } else { format!("{width}u") };
    emit!(code, "{}", count_units(plan, stage));
    emit!(
        code,
        "for (var first = group * {per_turn}u; first < units; first += groups * {per_turn}u) {{
             let row = first / {per_line}u;
             let start = first % {per_line}u * {span}u;
             let len = min({line_len} - start, {span}u);
             let source = row * {width}u + start;
             let sink = row * {entries}u + first % {per_line}u * {kept}u;"
    );
    if per_turn > 1 {
        emit!(code, "let rows = units - first;");
    }
}

/// The fewest keys in any run, if a full one has `span`.
pub fn shortest(job: Job, span: u32) -> u32 {
    if job.is_whole() { 0 } else { (job.width() - 1) % span + 1 }
}

/// The statements that write an entry at `at`.
pub fn store(to: Stream, at: &str, rank: &str, payload: &str) -> String {
    let key = if to.is_last { format!("key_of({rank})") } else { rank.into() };
    let keys = to.keys.map(|buffer| format!("{buffer}[{at}] = {key};"));
    let payload = to.payload.map(|buffer| format!("{buffer}[{at}] = {payload};"));
    keys.into_iter().chain(payload).collect::<Vec<_>>().join(" ")
}

//! The kernel of a [`Merge`].

use super::{Body, emit, ranks, runs};
use crate::Plan;
use crate::plan::merge::Merge;
use crate::plan::{Stage, Stream};

pub fn body(plan: &Plan, merge: Merge, from: Stream, to: Stream) -> Body {
    let (len, ways, group, block) = (merge.from.len(), merge.ways, merge.group(), merge.block());
    let (span, entries, seats) = (merge.from.span, merge.from.entries(), merge.seats());
    let threads = Stage::Merge(merge).threads(plan.limits);
    let ranks = from.keys.expect("only the last kernel drops the keys");
    let mut code = String::new();

    if plan.job.is_whole() {
        emit!(
            code,
            "let entries = count / {span}u * {len}u + min(count % {span}u, {len}u);
             let rest = entries % {group}u;
             let blocks = (min(rest, {len}u) + {}u) / {block}u;
             let seats = entries - rest + blocks * {}u;",
            block - 1,
            block * ways
        );
    } else {
        emit!(code, "let entries = {entries}u;\nlet seats = count * {seats}u;");
    }
    emit!(
        code,
        "for (var seat = group * {threads}u + thread; seat < seats; seat += groups * {threads}u) {{
             // Each block of {block} threads takes the next of the {ways} runs that it joins.
             let row = seat / {seats}u;
             let joined = seat % {seats}u / {group}u;
             let block = seat % {seats}u % {group}u / {block}u;
             let own = block % {ways}u;
             let first = joined * {group}u;
             var place = block / {ways}u * {block}u + seat % {block}u;
             let entry = first + own * {len}u + place;
             if (entry >= entries) {{ continue; }}
             let source = row * {entries}u;
             let rank = {ranks}[source + entry];"
    );
    let (lowest, highest) = match ranks::has_ties(plan.job) {
        true => ("first_tie(rank)", "last_tie(rank)"),
        false => ("rank", "rank"),
    };
    emit!(
        code,
        "let lowest = {lowest};
         let highest = {highest};
         // Ties come before this entry in earlier runs, and after it in later ones. A search keeps
         // the last entry that it knows to come before, and begins just ahead of its run."
    );
    for way in 1..ways {
        emit!(
            code,
            "let run{way} = (own + {way}u) % {ways}u;
             let limit{way} = select(lowest - 1u, highest, run{way} < own);
             let len{way} = select({len}u, 0u, (run{way} > own) & (lowest == 0u));
             let end{way} = source + min(first + run{way} * {len}u + len{way}, entries) - 1u;
             var at{way} = source + min(first + run{way} * {len}u, entries) - 1u;
             place -= at{way};"
        );
    }
    // The searches take their steps together, so that their loads overlap.
    emit!(code, "for (var stride = {}u; stride > 0u; stride >>= 1u) {{", 1u32 << len.ilog2());
    for way in 1..ways {
        emit!(
            code,
            "let next{way} = min(at{way} + stride, end{way});
             at{way} = select(at{way}, next{way}, {ranks}[next{way}] <= limit{way});"
        );
    }
    emit!(code, "}}");
    let found: Vec<String> = (1..ways).map(|way| format!("at{way}")).collect();
    let (kept, out) = (merge.to().len(), merge.to().entries());
    let payload = from.payload.map_or(String::new(), |buffer| format!("{buffer}[source + entry]"));
    emit!(
        code,
        "place += {};
         if (place < {kept}u) {{
             let sink = row * {out}u + joined * {kept}u + place;
             {}
         }}
         }}",
        found.join(" + "),
        runs::store(to, "sink", "rank", &payload)
    );
    Body { code, ..Body::default() }
}

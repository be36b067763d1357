//! The kernel of a [`Merge`].

use super::{Body, count_units, emit, ranks, runs};
use crate::plan::merge::{Merge, NEAR};
use crate::plan::{Stage, Stream};
use crate::{Job, Plan, Role};

pub fn body(plan: &Plan, merge: Merge, from: Stream, to: Stream) -> Body {
    let Merge { ways, team, each, .. } = merge;
    let (len, kept, out) = (merge.from.len(), merge.to().len(), merge.to().entries());
    let ranks = from.keys.expect("only the last kernel drops the keys");
    let mut code = String::new();
    open_seats(&mut code, plan, merge);

    emit!(code, "// In each other run, `at` is the last entry known to come before this thread's.");
    for way in 1..ways {
        emit!(
            code,
            "let run{way} = (own + {way}u) % {ways}u;
             let end{way} = source + min(first + (run{way} + 1u) * {len}u, entries) - 1u;
             var at{way} = source + min(first + run{way} * {len}u, entries) - 1u;"
        );
    }
    let sum = (1..ways).map(|way| format!("at{way}")).collect::<Vec<_>>().join(" + ");
    emit!(
        code,
        "let ahead = {sum};
         let own_start = source + first + own * {len}u;
         let own_end = min(source + entries, own_start + min(head + {}u, {len}u));
         for (var entry = own_start + head; entry < own_end; entry += {team}u) {{
             let rank = {ranks}[entry];",
        team * each
    );
    search(&mut code, plan.job, merge, ranks);
    let payload = from.payload.map_or(String::new(), |buffer| format!("{buffer}[entry]"));
    emit!(
        code,
        "let place = entry - own_start + {sum} - ahead;
         if (place >= {kept}u) {{ break; }}
         let sink = row * {out}u + joined * {kept}u + place;
         {}
         }}
         }}",
        runs::store(to, "sink", "rank", &payload)
    );
    Body { code, ..Body::default() }
}

/// Declares the `entries` of a whole array with `count` keys, and its [`Merge::seats`] as `units`.
pub fn count_seats(merge: Merge) -> String {
    let Merge { from, ways, team, each } = merge;
    let (span, len, group, strip) = (from.span, from.len(), merge.group(), team * each);
    format!(
        "let entries = count / {span}u * {len}u + min(count % {span}u, {len}u);
         let teams = (min(entries % {group}u, {len}u) + {strip}u - 1u) / {strip}u;
         let units = entries / {group}u * {}u + {ways}u * {team}u * teams;",
        merge.seats_for(len)
    )
}

/// Opens the loop over a thread's turns. In each, it begins at place `head` of run `own` in the
/// group that begins at entry `first` of its row.
fn open_seats(code: &mut String, plan: &Plan, merge: Merge) {
    let Merge { from, ways, team, each } = merge;
    let entries = from.entries();
    let (group, seats, strip) = (merge.group(), merge.seats(), team * each);
    let threads = Stage::Merge(merge).threads(plan.limits);
    emit!(code, "{}", count_units(plan, Stage::Merge(merge)));
    if !plan.job.is_whole() {
        emit!(code, "let entries = {entries}u;");
    }
    // All threads take the same turns, which lets a compiler keep what they share in one place.
    emit!(
        code,
        "for (var base = group * {threads}u; base < units; base += groups * {threads}u) {{
             let seat = base + thread;
             if (seat >= units) {{ continue; }}
             let row = seat / {seats}u;
             let source = row * {entries}u;
             let joined = seat % {seats}u / {per_group}u;
             let first = joined * {group}u;
             // Each team of {team} threads takes the next of the {ways} runs.
             let team = seat % {seats}u % {per_group}u / {team}u;
             let own = team % {ways}u;
             let head = team / {ways}u * {strip}u + seat % {team}u;",
        per_group = merge.seats_for(from.len())
    );
}

/// Moves each `at` on to the last entry before `rank`. The searches take their steps together, so
/// that their loads overlap.
fn search(code: &mut String, job: Job, merge: Merge, ranks: Role) {
    let (lowest, highest) = match ranks::has_ties(job) {
        true => ("first_tie(rank)", "last_tie(rank)"),
        false => ("rank", "rank"),
    };
    emit!(
        code,
        "// Ties come before this entry in earlier runs, and after it in later ones.
         let lowest = {lowest};
         let highest = {highest};"
    );
    for way in 1..merge.ways {
        emit!(
            code,
            "let limit{way} = select(lowest - 1u, highest, run{way} < own);
             let last{way} = select(end{way}, at{way}, (run{way} > own) & (lowest == 0u));"
        );
    }
    let longest = 1u32 << merge.from.len().ilog2();
    // A run that is alone in its group is only copied.
    emit!(code, "var stride = select(0u, {longest}u, entries - first > {}u);", merge.from.len());
    if merge.each > 1 {
        emit!(code, "if (entry != own_start + head) {{\nvar is_far = false;");
        for way in 1..merge.ways {
            emit!(
                code,
                "let far{way} = min(at{way} + {NEAR}u, last{way});
                 is_far = is_far | ((far{way} == at{way} + {NEAR}u) & ({ranks}[far{way}] <= limit{way}));"
            );
        }
        emit!(code, "stride = select(min(stride, {}u), stride, is_far);\n}}", NEAR / 2);
    }
    emit!(code, "for (; stride > 0u; stride >>= 1u) {{");
    for way in 1..merge.ways {
        emit!(
            code,
            "let next{way} = min(at{way} + stride, last{way});
             at{way} = select(at{way}, next{way}, {ranks}[next{way}] <= limit{way});"
        );
    }
    emit!(code, "}}");
}

//! The kernel of a [`Filter`].

use super::ranks::{PADDING, sorting_rank};
use super::{Body, Function, Type, emit, runs};
use crate::plan::Stream;
use crate::plan::filter::Filter;
use crate::{Job, Plan};

pub fn body(plan: &Plan, filter: Filter, to: Stream) -> Body {
    let mut code = String::new();
    runs::open_turns(&mut code, plan);
    load(&mut code, plan.job, filter);
    find_limit(&mut code, filter);
    collect(&mut code, plan.job, filter);
    store(&mut code, filter, to);
    emit!(code, "}}");
    let shared = ["bests", "passed"].into_iter().zip(filter.arrays()).collect();
    Body { code, functions: vec![column_of(filter)], shared, has_tally: true, ..Body::default() }
}

/// If each thread took every 64th key, a row with that period would put all its best keys in a few
/// threads, and half of it would pass. So each register permutes the threads in its own way.
fn column_of(Filter { threads, .. }: Filter) -> Function {
    Function {
        comment: "The column of the key that a thread holds in a register.",
        name: "column_of",
        parameters: vec![("thread", Type::Word), ("held", Type::Word)],
        returns: true,
        body: format!(
            "return held * {threads}u + (thread ^ ((held * 0x9e3779b9u) >> {}u));",
            32 - threads.ilog2()
        ),
    }
}

fn load(code: &mut String, job: Job, filter: Filter) {
    let shortest = runs::shortest(job, filter.run());
    for r in 0..filter.registers {
        let column = format!("column_of(thread, {r}u)");
        let load = format!("k{r} = keys[source + {column}];");
        if (r + 1) * filter.threads <= shortest {
            emit!(code, "var {load}");
        } else {
            emit!(code, "var k{r} = {PADDING}; if ({column} < len) {{ {load} }}");
        }
    }
    for r in 0..filter.registers {
        emit!(code, "k{r} = {};", sorting_rank(job, &format!("k{r}")));
    }
}

fn find_limit(code: &mut String, Filter { k, threads, registers }: Filter) {
    emit!(code, "// This thread's best key.\nvar best = k0;\nvar best_in = 0u;");
    for r in 1..registers {
        emit!(code, "best_in = select(best_in, {r}u, k{r} < best); best = min(best, k{r});");
    }
    let end = 2 * threads;
    emit!(
        code,
        "let best_column = column_of(thread, best_in);
         bests[2u * thread] = best;
         bests[2u * thread + 1u] = best_column;
         sync_shared();
         // The k-th best of those is the limit.
         var better = 0u;
         for (var i = 0u; i < {end}u; i += 2u) {{
             if (before(bests[i], bests[i + 1u], best, best_column)) {{ better += 1u; }}
         }}
         if (better == {k}u - 1u) {{
             bests[{end}u] = best;
             bests[{end}u + 1u] = best_column;
             clear(&tally);
         }}
         sync_shared();
         let limit = bests[{end}u];
         let limit_column = bests[{end}u + 1u];"
    );
}

/// A branch on each register would be taken by some lane half of the time. A loop over the marked
/// ones runs about three times, but has to read their keys again.
fn collect(code: &mut String, job: Job, filter: Filter) {
    // A key that ties with the limit cannot pass from a later register than the limit's own.
    emit!(code, "var marks = 0u;\nlet too_late = limit_column / {}u + 1u;", filter.threads);
    for r in 0..filter.registers {
        emit!(code, "if (before(k{r}, {r}u, limit, too_late)) {{ marks |= {:#x}u; }}", 1u32 << r);
    }
    emit!(
        code,
        "while (marks != 0u) {{
             let held = 31u - clz(marks);
             marks ^= 1u << held;
             let column = column_of(thread, held);
             if (column >= len) {{ continue; }}
             let rank = {};
             if (!before(limit, limit_column, rank, column)) {{
                 let i = 2u * bump(&tally);
                 passed[i] = rank;
                 passed[i + 1u] = column;
             }}
         }}
         sync_shared();",
        sorting_rank(job, "keys[source + column]")
    );
}

fn store(code: &mut String, Filter { k, threads, .. }: Filter, to: Stream) {
    // The key is read again, since its rank has lost which zero or NaN it was.
    let store = runs::store(to, "sink + place", "rank_of(keys[source + column])", "start + column");
    emit!(
        code,
        "// The place of each key that passed is the number of those before it.
         let end = 2u * peek(&tally);
         for (var own = 2u * thread; own < end; own += 2u * {threads}u) {{
             let rank = passed[own];
             let column = passed[own + 1u];
             var place = 0u;
             for (var i = 0u; i < end; i += 2u) {{
                 if (before(passed[i], passed[i + 1u], rank, column)) {{ place += 1u; }}
             }}
             if (place < {k}u) {{
                 {store}
             }}
         }}"
    );
}

//! The kernel of a [`Filter`].

use super::ranks::{PADDING, sorting_rank};
use super::{Body, emit, runs};
use crate::Plan;
use crate::plan::Stream;
use crate::plan::filter::Filter;

pub fn body(plan: &Plan, filter: Filter, to: Stream) -> Body {
    let Filter { k, threads, registers } = filter;
    let mut code = String::new();
    runs::open_turns(&mut code, plan);

    // If each thread took every 64th key, a row with that period would put all its best keys in a
    // few threads, and half of it would pass. So each register permutes the threads its own way.
    let index = |register: u32| {
        let scramble = register.wrapping_mul(0x9e37_79b9) >> (32 - threads.ilog2());
        format!("(thread ^ {}u)", register * threads + scramble)
    };
    let shortest = if plan.job.is_whole() { 0 } else { (plan.job.width() - 1) % filter.run() + 1 };
    for r in 0..registers {
        let at = index(r);
        if (r + 1) * threads <= shortest {
            emit!(code, "var k{r} = keys[source + {at}];");
        } else {
            emit!(code, "var k{r} = {PADDING}; if ({at} < len) {{ k{r} = keys[source + {at}]; }}");
        }
    }
    emit!(code, "// This thread's best key.\nvar best = 0xffffffffu;\nvar best_at = {};", index(0));
    for r in 0..registers {
        emit!(
            code,
            "k{r} = {}; best_at = select(best_at, {}, k{r} < best); best = min(best, k{r});",
            sorting_rank(plan.job, &format!("k{r}")),
            index(r)
        );
    }
    let (limit, limit_at) = (2 * threads, 2 * threads + 1);
    emit!(
        code,
        "bests[2u * thread] = best;
         bests[2u * thread + 1u] = best_at;
         sync_shared();
         // The k-th best of those is the limit.
         var better = 0u;
         for (var i = 0u; i < {limit}u; i += 2u) {{
             better += select(0u, 1u, before(bests[i], bests[i + 1u], best, best_at));
         }}
         if (better == {}u) {{
             bests[{limit}u] = best;
             bests[{limit_at}u] = best_at;
             clear(&tally);
         }}
         sync_shared();
         let limit = bests[{limit}u];
         let past_limit = bests[{limit_at}u] + 1u;",
        k - 1
    );
    for r in 0..registers {
        let at = index(r);
        emit!(
            code,
            "if (before(k{r}, {at}, limit, past_limit)) {{ \
                 let i = 2u * bump(&tally); passed[i] = k{r}; passed[i + 1u] = {at}; \
             }}"
        );
    }
    // The key is read again, since its rank has lost which zero or NaN it was.
    let store = runs::store(to, "sink + place", "rank_of(keys[source + at])", "start + at");
    emit!(
        code,
        "sync_shared();
         // The place of each key that passed is the number of those before it.
         let end = 2u * peek(&tally);
         for (var own = 2u * thread; own < end; own += {limit}u) {{
             let rank = passed[own];
             let at = passed[own + 1u];
             var place = 0u;
             for (var i = 0u; i < end; i += 2u) {{
                 place += select(0u, 1u, before(passed[i], passed[i + 1u], rank, at));
             }}
             if (place < min(len, {k}u)) {{
                 {store}
             }}
         }}
         }}"
    );
    let shared = vec![("bests", 2 * (threads + 1)), ("passed", 2 * filter.most_passed())];
    Body { code, shared, has_tally: true, ..Body::default() }
}

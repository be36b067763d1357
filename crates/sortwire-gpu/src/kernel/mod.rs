//! The kernels of a plan, written once in what WGSL and C have in common.
//!
//! Every number is a 32-bit unsigned word. Statements are WGSL's, and a printer for C only has to
//! replace `let` and `var`. `address` is a `let` for an index into a buffer. C makes it as wide as a
//! pointer, so that the constants added to it cannot wrap and go into the loads and stores for free.
//!
//! Each printer supplies these names:
//!
//! | Name | Is |
//! |---|---|
//! | `thread`, `group`, `groups` | The numbers of this thread and workgroup, and how many there are |
//! | `count` | The keys of a whole array, or the rows, that are in use |
//! | `min`, `max`, `select(no, yes, test)` | As in WGSL |
//! | `clz(word)` | The number of leading zeros |
//! | `before(a, i, b, j)` | Whether rank `a` with index `i` sorts before rank `b` with index `j` |
//! | `shuffle(word, mask)` | The word of the thread whose number differs by `mask` |
//! | `sync_shared()`, `sync_buffers()` | A barrier for the workgroup, and for that kind of memory |
//! | `tally`, `clear`, `bump` and `peek` | An atomic counter in shared memory, and what is done to it |

mod filter;
mod merge;
mod ranks;
mod runs;
mod tile;

use crate::plan::Stage;
use crate::{Dispatch, Plan};

/// Appends formatted lines to a `String`.
macro_rules! emit {
    ($code:expr, $($format:tt)*) => {{
        $code.push_str(&format!($($format)*));
        $code.push('\n');
    }};
}
pub(crate) use emit;

/// A type in the signature of a function.
#[derive(Clone, Copy)]
pub enum Type {
    Word,
    Bool,
    /// A pointer to a word in a register.
    Register,
}

/// A helper that touches no memory.
pub struct Function {
    pub comment: &'static str,
    pub name: &'static str,
    pub parameters: Vec<(&'static str, Type)>,
    /// Whether it returns a word.
    pub returns: bool,
    pub body: String,
}

/// What a kernel does, and what it needs for that.
#[derive(Default)]
pub struct Body {
    pub code: String,
    pub functions: Vec<Function>,
    /// The names and lengths of its arrays in shared memory.
    pub shared: Vec<(&'static str, u32)>,
    pub has_tally: bool,
    pub has_shuffles: bool,
    pub syncs_buffers: bool,
}

/// The helpers that all kernels use, and the kernels.
pub fn program(plan: &Plan) -> (Vec<Function>, Vec<(Dispatch, Body)>) {
    let body = |(number, stage): (usize, &Stage)| {
        let to = plan.stream(number);
        match *stage {
            Stage::Tile(tile) => tile::body(plan, tile, to),
            Stage::Filter(filter) => filter::body(plan, filter, to),
            Stage::Merge(merge) => merge::body(plan, merge, plan.stream(number - 1), to),
        }
    };
    let bodies = plan.stages.iter().enumerate().map(body);
    (ranks::functions(plan.job), plan.dispatches().into_iter().zip(bodies).collect())
}

/// Statements that declare `units`: the work that a stage has at this `count`.
fn count_units(plan: &Plan, stage: Stage) -> String {
    let job = plan.job;
    match stage {
        _ if !job.is_whole() => {
            format!("let units = count * {}u;", stage.units(job, plan.limits).0)
        }
        Stage::Merge(merge) => merge::count_seats(merge),
        _ => {
            format!("let units = (count + {span}u - 1u) / {span}u;", span = stage.result(job).span)
        }
    }
}

/// Statements that declare `workgroups`: those that a stage needs at this `count`, up to `most`.
pub fn count_workgroups(plan: &Plan, stage: Stage, most: u32) -> String {
    let per_turn = stage.units(plan.job, plan.limits).1;
    format!(
        "{}
         let workgroups = min((units + {per_turn}u - 1u) / {per_turn}u, {most}u);",
        count_units(plan, stage)
    )
}

/// `name` plus a constant.
fn plus(name: &str, offset: u32) -> String {
    if offset == 0 { name.into() } else { format!("{name} + {offset}u") }
}

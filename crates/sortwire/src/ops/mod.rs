//! The operations, on lanes and checked layouts. Each is written for straight lines, a chunk at a
//! time, and gets its shapes and its threads from [`batch`](crate::batch).

pub mod argsort;
pub mod merge;
pub mod pairs;
pub mod quantile;
pub mod sort;
mod ties;
pub mod top_k;

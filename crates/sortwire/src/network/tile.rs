//! The network on a *tile*: a line in each lane, and a vector for each place in the lines.
//!
//! ```text
//!              lane 0  1  2  3
//! vector 0   [     a0 b0 c0 d0 ]      No layer crosses lanes,
//! vector 1   [     a1 b1 c1 d1 ]      so every comparator is a minimum and a maximum.
//! vector 2   [     a2 b2 c2 d2 ]
//! ```
//!
//! A long tile is a [`block`] whose lanes are never merged. Whoever loads it sorts each of its rows.

use super::block::{self, ROW};

/// The longest lines that a tile takes.
pub const MAX_LEN: usize = block::MAX_TILE_ROWS * ROW;

//! Presents arrays of any layout to the library, which takes slices.
//!
//! An array is [seen](View) as slabs of lines, with its dimensions in the order in which they lie in
//! memory. If that is all there is to it, the library works on the array itself. Otherwise it is cut
//! into [`blocks`] of whole lines, which are copied through a small buffer.

pub mod blocks;
mod copy;
mod plan;
mod view;

pub use plan::Plan;
pub use view::{Buffer, Dim, Encoding, View};

//! The files that the `sortwire` command sorts: [`npy`], raw keys and [`text`].
//!
//! This crate turns files into keys and back, and does no sorting. Its messages are written for
//! the user of the command, so they name the option that fixes the problem.

mod error;
mod input;
mod key_type;
pub mod memory;
pub mod npy;
mod output;
mod same_file;
mod stream;
pub mod text;

pub use error::{Error, Result};
pub use input::Input;
pub use key_type::KeyType;
pub use output::Output;
pub use same_file::is_same_file;

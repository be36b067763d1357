//! Runs the `sortwire` binary as a user would.

mod binary;
mod files;
mod large;
mod lists;
mod reports;
mod run;
mod tables;

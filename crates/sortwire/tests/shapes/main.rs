//! Operation by shape by order, against a plain reference, on every instruction set of this CPU.

#[path = "../common/mod.rs"]
mod common;

mod data;
mod errors;
mod matrices;
mod merge;
mod payloads;
mod quantiles;
mod segments;
mod selection;
mod threads;
mod ties;

//! `sortwire bench`

mod baselines;
mod lengths;
mod scaling;

use std::io::{self, Write};

use anyhow::Result;
use sortwire::Isa;

use crate::threads;

#[derive(clap::Args)]
pub struct Args {
    /// Go up to this many threads [default: one per core]
    #[arg(long, value_name = "N", value_parser = threads::parser())]
    threads: Option<usize>,
}

pub fn run(args: &Args, isa: Isa) -> Result<()> {
    if cfg!(debug_assertions) {
        crate::tell("this is a debug build, so the times mean little; build with --release");
    }
    let mut out = io::stdout().lock();
    writeln!(out, "Instruction set: {isa}. Keys are random, and every result is checked.\n")?;
    lengths::report(&mut out)?;
    writeln!(out)?;
    scaling::report(&mut out, args.threads.unwrap_or_else(threads::available))
}

//! The `sortwire` command.

mod adapters;
mod bench;
mod info;
mod progress;
mod shader;
mod sort;
mod threads;

use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;
use sortwire::Isa;

/// The exit code for any error. It is also the one that clap gives for bad arguments.
const FAILURE: u8 = 2;

/// Fast sorting of numbers, built on Batcher's sorting networks.
#[derive(Parser)]
#[command(name = "sortwire", version)]
enum Command {
    /// Sort the numbers in a text, .npy or raw binary file
    Sort(sort::Args),
    /// Print GPU kernels that sort, as WGSL, a CUDA header or OpenCL C
    Shader(shader::Args),
    /// Show the instruction set, the number of threads and the GPUs
    Info,
    /// Measure how fast this machine sorts, in a few seconds
    Bench(bench::Args),
}

fn main() -> ExitCode {
    match run(Command::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            tell(format_args!("{error:#}"));
            ExitCode::from(FAILURE)
        }
    }
}

fn run(command: Command) -> Result<()> {
    // A sort would panic on a misspelt SORTWIRE_ISA.
    let isa = Isa::current()?;
    match command {
        Command::Sort(args) => sort::run(&args),
        Command::Shader(args) => shader::run(&args),
        Command::Info => info::run(isa),
        Command::Bench(args) => bench::run(&args, isa),
    }
}

/// Whether the reader, such as `head`, has had all that it wants.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|it| it.kind() == io::ErrorKind::BrokenPipe)
}

/// The file that an argument names, unless it is `-` for a standard stream.
fn unless_dash(path: Option<&Path>) -> Option<&Path> {
    path.filter(|&path| path != Path::new("-"))
}

/// Prints a message on standard error. Unlike `eprintln!`, it does not panic if that is closed.
fn tell(message: impl std::fmt::Display) {
    let _ = writeln!(io::stderr(), "sortwire: {message}");
}

//! Measures sortwire side by side with its peers. Start it with `bench/run`, which installs them.

mod avx2;
mod cases;
mod chart;
mod check;
mod contender;
mod ffi;
mod jobs;
mod keys;
mod lengths;
mod lineup;
mod measure;
mod options;
#[path = "../../crates/sortwire/tests/common/patterns.rs"]
mod patterns;
mod peers;
mod process;
mod race;
mod report;
mod text;
mod tiles;
mod widths;
mod words;

use std::process::ExitCode;

use clap::Parser;
use sortwire::Isa;

use crate::cases::{Case, THREADS};
use crate::options::Options;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

fn main() -> ExitCode {
    match run(&Options::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("bench: {error}");
            ExitCode::FAILURE
        }
    }
}

fn run(options: &Options) -> Result<()> {
    rayon::ThreadPoolBuilder::new().num_threads(THREADS).build_global()?;
    if avx2::is_capped() {
        ffi::vqsort_cap_to_avx2();
    }
    let (ours, vqsort, djbsort) = (Isa::current()?, ffi::vqsort_target(), ffi::djbsort_target());
    let targets = format!("sortwire on {ours}, vqsort on {vqsort}, djbsort on {djbsort}");

    if options.avx2_child {
        println!("  {targets}");
        return Case::Avx2.run(options);
    }
    println!("{targets}; seed {}", options.seed);
    for case in options.cases() {
        println!("\n{}", case.title());
        case.run(options)?;
    }
    Ok(())
}

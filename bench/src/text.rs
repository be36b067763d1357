//! The `sortwire` command against `sort -n`, from file to file.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use fastrand::Rng;

use crate::measure::{ROUNDS, median};
use crate::options::Options;
use crate::{Result, process};

const LINES: usize = 10_000_000;

pub fn run(options: &Options) -> Result<()> {
    let binary = build_command()?;
    let folder = tempfile::tempdir()?;
    let [input, our_output, peer_output] =
        ["input", "ours", "peer"].map(|name| folder.path().join(name));

    let rng = &mut Rng::with_seed(options.seed);
    let (mut ours, mut peer) = (Vec::new(), Vec::new());
    for _ in 0..options.rounds_or(ROUNDS) {
        write_integers(&input, rng)?;
        ours.push(time(Command::new(&binary).arg("sort").arg(&input), &our_output)?);
        let mut sort = Command::new("sort");
        peer.push(time(sort.env("LC_ALL", "C").arg("-n").arg(&input), &peer_output)?);
        if fs::read(&our_output)? != fs::read(&peer_output)? {
            return Err("the outputs of sortwire and sort -n differ".into());
        }
    }
    let (ours, peer) = (median(&ours), median(&peer));
    println!("  {:.2}x  sortwire {ours:.3} s, sort -n {peer:.3} s", peer / ours);
    Ok(())
}

/// Builds the `sortwire` binary and returns its path.
fn build_command() -> Result<PathBuf> {
    let root = process::bench_folder().join("..");
    let arguments = ["build", "--release", "--package", "sortwire-cli", "--target-dir", "target"];
    process::run(Command::new("cargo").args(arguments).current_dir(&root))?;
    Ok(root.join("target/release/sortwire"))
}

fn write_integers(path: &Path, rng: &mut Rng) -> Result<()> {
    let mut file = BufWriter::new(File::create(path)?);
    for _ in 0..LINES {
        writeln!(file, "{}", rng.i32(..))?;
    }
    Ok(file.flush()?)
}

/// The seconds that `command` takes to write its standard output to `output`.
fn time(command: &mut Command, output: &Path) -> Result<f64> {
    command.stdout(File::create(output)?);
    let start = Instant::now();
    process::run(command)?;
    Ok(start.elapsed().as_secs_f64())
}

//! Running other programs.

use std::path::Path;
use std::process::Command;

use crate::Result;

/// The benchmark's own folder.
pub fn bench_folder() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// One of the benchmark's scripts.
pub fn script(name: &str) -> Command {
    Command::new(bench_folder().join(name))
}

/// Runs `command` to its end, and names it if it fails.
pub fn run(command: &mut Command) -> Result<()> {
    match command.status() {
        Ok(status) if status.success() => Ok(()),
        Ok(status) => Err(format!("{command:?}: {status}").into()),
        Err(error) => Err(format!("{command:?}: {error}").into()),
    }
}

//! Runs the current test again in a process of its own, for what is decided once per process.

use std::process::Command;
use std::{env, thread};

const ARGUMENT: &str = "SORTWIRE_TEST_CHILD";

/// In a child, the argument that its parent gave to [`run`].
pub fn argument() -> Option<String> {
    env::var(ARGUMENT).ok()
}

/// This test program.
pub fn command() -> Command {
    Command::new(env::current_exe().unwrap())
}

/// Has `command`, which ends in this test program, run the calling test, and expects it to pass.
pub fn run(command: &mut Command, argument: &str) {
    // The test harness names each thread after its test.
    let test = thread::current().name().unwrap().to_owned();
    command.args([&test, "--exact", "--include-ignored", "--nocapture"]).env(ARGUMENT, argument);
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    let [stdout, stderr] = [&output.stdout, &output.stderr].map(|it| String::from_utf8_lossy(it));
    // A name that matches no test also exits with success.
    assert!(
        output.status.success() && stdout.contains(" 1 passed"),
        "{command:?}: {}\n{stdout}{stderr}",
        output.status
    );
}

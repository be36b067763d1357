//! Starts the command and collects what it says.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

pub const BINARY: &str = env!("CARGO_BIN_EXE_sortwire");

pub fn example(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples").join(name)
}

/// `sortwire sort` with some options, which are split at spaces.
pub fn sort_command(options: &str) -> Command {
    let mut command = Command::new(BINARY);
    command.arg("sort").args(options.split_whitespace());
    command
}

/// Runs a command with `input` in a pipe.
pub fn feed(command: &mut Command, input: impl AsRef<[u8]>) -> Outcome {
    let input = input.as_ref();
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    std::thread::scope(|scope| {
        // The command may refuse before it has read everything.
        scope.spawn(move || stdin.write_all(input));
        Outcome::from(child.wait_with_output().unwrap())
    })
}

pub fn sort(options: &str, input: impl AsRef<[u8]>) -> Outcome {
    feed(&mut sort_command(options), input)
}

/// Runs `sortwire sort` in a folder, with nothing on standard input.
pub fn sort_in(folder: impl AsRef<Path>, options: &str) -> Outcome {
    feed(sort_command(options).current_dir(folder), "")
}

pub struct Outcome {
    pub code: Option<i32>,
    pub stdout: Vec<u8>,
    pub stderr: String,
}

impl From<Output> for Outcome {
    fn from(Output { status, stdout, stderr }: Output) -> Self {
        Self { code: status.code(), stdout, stderr: String::from_utf8(stderr).unwrap() }
    }
}

impl Outcome {
    /// The output of a run that must have succeeded.
    #[track_caller]
    pub fn bytes(&self) -> &[u8] {
        assert_eq!(self.code, Some(0), "{}", self.stderr);
        &self.stdout
    }

    #[track_caller]
    pub fn text(&self) -> &str {
        str::from_utf8(self.bytes()).unwrap()
    }

    /// Asserts success with this output, and nothing on standard error.
    #[track_caller]
    pub fn quietly_gives(&self, expected: &str) {
        assert_eq!((self.text(), &*self.stderr), (expected, ""));
    }

    /// Asserts success with this output, and `note` on standard error.
    #[track_caller]
    pub fn gives_and_notes(&self, expected: &str, note: &str) {
        assert_eq!(self.text(), expected);
        assert!(self.stderr.contains(note), "{note:?} is not in {:?}", self.stderr);
    }

    /// Asserts failure, with no output and a message that has all these parts.
    #[track_caller]
    pub fn refuses(&self, parts: &[&str]) {
        let stdout = String::from_utf8_lossy(&self.stdout);
        assert_eq!((self.code, &*stdout), (Some(2), ""), "{}", self.stderr);
        for part in parts {
            assert!(self.stderr.contains(part), "{part:?} is not in {:?}", self.stderr);
        }
    }
}

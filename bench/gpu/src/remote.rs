//! A [worker](crate::worker), seen from the race.
//!
//! The peers' workgroups wait for each other, which can hang a GPU or lose the device. In a process
//! of its own, such a contender takes no other with it.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;
use std::{env, fmt, io, thread};

use crate::tables::Scale;

/// What is amiss with a contender.
#[derive(Clone)]
pub enum Fault {
    Wrong(String),
    /// It has said why on the standard error.
    Failed,
    TimedOut,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Wrong(how) => write!(f, "WRONG: {how}"),
            Self::Failed => f.write_str("FAILED"),
            Self::TimedOut => f.write_str("TIMED OUT"),
        }
    }
}

pub struct Remote {
    child: Child,
    answers: Receiver<String>,
}

impl Remote {
    pub fn start(scale: Scale, table: usize, column: usize) -> io::Result<Self> {
        let mut child = Command::new(env::current_exe()?)
            .args(scale.pick(None, Some("--quick")))
            .args(["worker", &table.to_string(), &column.to_string()])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()?;
        let lines = BufReader::new(child.stdout.take().expect("it is piped")).lines();
        let (sender, answers) = mpsc::channel();
        thread::spawn(move || lines.map_while(Result::ok).try_for_each(|line| sender.send(line)));
        Ok(Self { child, answers })
    }

    pub fn send(&mut self, request: &str) -> Result<(), Fault> {
        let pipe = self.child.stdin.as_mut().expect("it is piped");
        writeln!(pipe, "{request}").map_err(|_| Fault::Failed)
    }

    pub fn receive(&self, patience: Duration) -> Result<String, Fault> {
        self.answers.recv_timeout(patience).map_err(|error| match error {
            RecvTimeoutError::Timeout => Fault::TimedOut,
            RecvTimeoutError::Disconnected => Fault::Failed,
        })
    }
}

impl Drop for Remote {
    fn drop(&mut self) {
        // Either fails only if the process is gone already.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

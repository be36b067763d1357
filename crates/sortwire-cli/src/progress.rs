//! A line on the terminal that says what is taking so long.

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

/// Work that ends sooner than this shows nothing.
const PATIENCE: Duration = Duration::from_millis(500);
const TICK: Duration = Duration::from_millis(100);

/// Shows the current stage on standard error, if that is a terminal, until dropped.
pub struct Progress {
    bar: ProgressBar,
    /// The thread that draws, which stops when the sender is dropped.
    ticker: Option<(Sender<()>, JoinHandle<()>)>,
}

impl Progress {
    pub fn start(stage: &'static str) -> Self {
        let bar = ProgressBar::hidden().with_style(style("{spinner} {msg} ({elapsed})"));
        bar.set_message(stage);
        let ticker = io::stderr().is_terminal().then(|| {
            let (stop, stopped) = mpsc::channel();
            let bar = bar.clone();
            let draw = move || {
                let outlasts = |wait| stopped.recv_timeout(wait) == Err(RecvTimeoutError::Timeout);
                if outlasts(PATIENCE) {
                    bar.set_draw_target(ProgressDrawTarget::stderr());
                    while outlasts(TICK) {
                        bar.tick();
                    }
                }
            };
            (stop, thread::spawn(draw))
        });
        Self { bar, ticker }
    }

    pub fn stage(&self, stage: &'static str) {
        self.bar.set_message(stage);
    }

    /// Prints a message that stays, above the progress line.
    pub fn tell(&self, message: impl std::fmt::Display) {
        self.bar.suspend(|| crate::tell(message));
    }

    /// Starts the last stage, which is to write about `len` bytes through the returned writer.
    pub fn writing<W: io::Write>(&self, len: usize, writer: W) -> impl io::Write + use<W> {
        self.bar.set_length(len as u64);
        self.bar.set_style(style("{spinner} writing {bar:30} {percent}% ({elapsed})"));
        self.bar.wrap_write(writer)
    }

    /// Removes the line for good.
    pub fn clear(&mut self) {
        if let Some((stop, thread)) = self.ticker.take() {
            drop(stop);
            let _ = thread.join();
        }
        self.bar.finish_and_clear();
        self.bar.set_draw_target(ProgressDrawTarget::hidden());
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.clear();
    }
}

fn style(template: &str) -> ProgressStyle {
    ProgressStyle::with_template(template).expect("the template is valid")
}

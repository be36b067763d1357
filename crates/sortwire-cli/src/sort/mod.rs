//! `sortwire sort`

mod args;
mod binary;
mod engine;
mod format;
#[cfg_attr(not(feature = "gpu"), path = "no_gpu.rs")]
mod gpu;
mod lines;
mod passes;
mod rank;
mod text;
mod transpose;

use std::io::{self, IsTerminal, Write};

use anyhow::{Context, Result, ensure};
use sortwire_io::{Input, Output};

use crate::progress::Progress;
use crate::threads;
pub use args::Args;
use args::Device;
use engine::Engine;
use format::Format;
use gpu::Gpu;

pub fn run(args: &Args) -> Result<()> {
    args.check()?;
    // The output and the GPU come first, so that trouble is reported before a long read, not after.
    let output = Output::create(args.output()).with_context(|| cannot_write(args))?;
    let gpu = (args.device == Device::Gpu).then(Gpu::open).transpose()?;
    let mut progress = Progress::start("reading");
    if args.input().is_none() && io::stdin().is_terminal() {
        progress.clear();
        crate::tell("reading numbers from the terminal, until Ctrl-D");
    }
    let input = Input::open(args.input());
    let input = input.with_context(|| format!("cannot read {}", args.input_name()))?;
    let format = Format::of(&input, args).with_context(|| args.input_name())?;
    ensure!(
        format == Format::Text || !output.is_terminal(),
        "the result is binary, and will not be written to a terminal; use -o OUT"
    );

    let job = Job { args, gpu: gpu.as_ref(), input, output, progress };
    threads::pool(args.threads.unwrap_or_else(threads::available))?.install(|| match format {
        Format::Text => text::sort(job),
        Format::Npy => binary::sort_npy(job),
        Format::Raw(key_type) => binary::sort_raw(job, key_type),
    })
}

/// One run of the command.
struct Job<'a> {
    args: &'a Args,
    gpu: Option<&'a Gpu>,
    input: Input,
    output: Output,
    progress: Progress,
}

impl<'a> Job<'a> {
    fn engine(&self) -> Engine<'a> {
        self.args.engine(self.gpu)
    }

    /// Has `write` produce the result, of about `len` bytes, and puts it in place.
    fn finish(
        mut self,
        len: usize,
        write: impl FnOnce(&mut (dyn Write + Send)) -> io::Result<()>,
    ) -> Result<()> {
        // What goes into a pipe may well come out on the same terminal.
        if !self.output.is_file() {
            self.progress.clear();
        }
        let written = write(&mut self.progress.writing(len, &mut self.output));
        written.and_then(|()| self.output.commit()).with_context(|| cannot_write(self.args))
    }
}

fn cannot_write(args: &Args) -> String {
    format!("cannot write {}", args.output_name())
}

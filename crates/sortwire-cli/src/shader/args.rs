//! The options of `sortwire shader`.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use clap::ValueEnum;
use sortwire_gpu::{Job, KeyType, Limits, Operation, Shape};

use crate::unless_dash;

const EXAMPLES: &str = "\
Examples:
  sortwire shader wgsl
  sortwire shader wgsl --type f32 --pairs --descending --keys 500000 --counted -o depth.wgsl
  sortwire shader wgsl --type f32 --pairs --descending --keys 500000 --counted --json
  sortwire shader cuda --type f32 --top 8 --width 4096 --namespace top8 -o top8.cuh
  sortwire shader opencl --argsort --rows 1000 --width 256";

/// More than a tile, so that the kernels printed without options include a merge.
const DEFAULT_KEYS: usize = 1 << 16;

/// The largest subgroup that WebGPU and Vulkan allow.
const MOST_LANES: u32 = 128;

const LIMITS: &str = "Limits of the device";

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Language {
    Wgsl,
    Cuda,
    Opencl,
}

#[derive(Clone, Copy, ValueEnum)]
enum Type {
    U32,
    I32,
    F32,
}

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// What to print: a WGSL module, a CUDA header with a launcher, or an OpenCL C 1.2 program
    pub language: Language,

    /// Write to this file, which is replaced in one step
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Print the buffers and the dispatches as JSON, and not the code
    #[arg(long)]
    pub json: bool,

    /// The type of the keys
    #[arg(long = "type", value_name = "T", value_enum, default_value_t = Type::U32)]
    key_type: Type,

    /// Put the largest first; NaN still goes last
    #[arg(long)]
    descending: bool,

    /// Move a u32 value with each key; ties keep their order
    #[arg(long, conflicts_with_all = ["argsort", "top", "bottom"])]
    pairs: bool,

    /// As --pairs with less work, where ties may fall in any order
    #[arg(long, conflicts_with_all = ["pairs", "argsort", "top", "bottom"])]
    unstable_pairs: bool,

    /// Write the indices that sort the keys, and leave the keys as they are
    #[arg(long)]
    argsort: bool,

    /// Write the K largest keys and their indices, largest first
    #[arg(long, value_name = "K", allow_negative_numbers = true, value_parser = size)]
    top: Option<usize>,

    /// Write the K smallest keys and their indices, smallest first
    #[arg(long, value_name = "K", allow_negative_numbers = true, value_parser = size)]
    #[arg(conflicts_with_all = ["top", "descending"])]
    bottom: Option<usize>,

    /// Sort one array of this many keys
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = size)]
    #[arg(default_value_t = DEFAULT_KEYS, conflicts_with_all = ["rows", "width"])]
    keys: usize,

    /// Sort rows of this many keys, each on its own
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = size)]
    width: Option<usize>,

    /// The number of rows [default for cuda: as many as a job may have]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = size)]
    #[arg(requires = "width")]
    rows: Option<usize>,

    /// Read from a buffer on the GPU how many of the keys or rows are in use
    #[arg(long)]
    counted: bool,

    /// The namespace of a CUDA header [default: sortwire]
    #[arg(long, value_name = "NAME", conflicts_with = "json")]
    namespace: Option<String>,

    /// Bytes of memory that a workgroup shares [default: 16384, or 49152 for cuda]
    #[arg(long, value_name = "N", help_heading = LIMITS)]
    max_shared_bytes: Option<u32>,

    /// Threads in a workgroup [default: 256, or 1024 for cuda]
    #[arg(long, value_name = "N", help_heading = LIMITS)]
    max_threads: Option<u32>,

    /// Workgroups in a dispatch [default: 65535, or 2147483647 for cuda]
    #[arg(long, value_name = "N", help_heading = LIMITS)]
    max_workgroups: Option<u32>,

    /// The smallest size of a subgroup, or 1 to use none [default: 1, or 32 for cuda]
    #[arg(long, value_name = "N", help_heading = LIMITS, value_parser = lanes)]
    subgroup_size: Option<u32>,
}

impl Args {
    /// Refuses options that the language has no use for, and limits that it cannot have.
    pub fn check(&self) -> Result<()> {
        let (limits, least, cuda) = (self.limits(), Limits::LEAST, Limits::CUDA);
        for (option, given, least) in [
            ("--max-shared-bytes", limits.shared_bytes, least.shared_bytes),
            ("--max-threads", limits.threads, least.threads),
            ("--max-workgroups", limits.workgroups, least.workgroups),
        ] {
            ensure!(given >= least, "{option} {given} is too low: the kernels need {least}");
        }
        if self.language == Language::Cuda {
            for (option, given, most) in [
                ("--max-shared-bytes", limits.shared_bytes, cuda.shared_bytes),
                ("--max-threads", limits.threads, cuda.threads),
                ("--max-workgroups", limits.workgroups, cuda.workgroups),
                ("--subgroup-size", limits.lanes, cuda.lanes),
            ] {
                ensure!(given <= most, "{option} {given} is too high: CUDA allows {most}");
            }
        } else {
            ensure!(self.namespace.is_none(), "--namespace is only for cuda");
        }
        ensure!(
            self.language != Language::Opencl || limits.lanes == 1,
            "--subgroup-size is not for opencl: OpenCL C 1.2 has no subgroups"
        );
        Ok(())
    }

    pub fn job(&self) -> Result<Job> {
        let key_type = match self.key_type {
            Type::U32 => KeyType::U32,
            Type::I32 => KeyType::I32,
            Type::F32 => KeyType::F32,
        };
        let job = Job::new(self.operation(), key_type, self.shape()?);
        let descending = self.descending || self.top.is_some();
        let job = if descending { job.descending() } else { job.ascending() };
        Ok(if self.counted { job.counted() } else { job })
    }

    fn operation(&self) -> Operation {
        match self.top.or(self.bottom) {
            Some(k) => Operation::TopK(k),
            None if self.argsort => Operation::Argsort,
            None if self.pairs => Operation::Pairs,
            None if self.unstable_pairs => Operation::UnstablePairs,
            None => Operation::Sort,
        }
    }

    fn shape(&self) -> Result<Shape> {
        let Some(width) = self.width else { return Ok(Shape::Whole(self.keys)) };
        let rows = match self.rows {
            Some(rows) => rows,
            // The launcher is told the real number, and sizes its grids and scratch by that.
            None if self.language == Language::Cuda => Job::MAX_KEYS / width,
            None => bail!("--width needs --rows, on which the buffers and the dispatches depend"),
        };
        Ok(Shape::Rows { rows, width })
    }

    pub fn limits(&self) -> Limits {
        let usual = if self.language == Language::Cuda { Limits::CUDA } else { Limits::PORTABLE };
        Limits {
            shared_bytes: self.max_shared_bytes.unwrap_or(usual.shared_bytes),
            threads: self.max_threads.unwrap_or(usual.threads),
            workgroups: self.max_workgroups.unwrap_or(usual.workgroups),
            lanes: self.subgroup_size.unwrap_or(usual.lanes),
        }
    }

    pub fn namespace(&self) -> &str {
        self.namespace.as_deref().unwrap_or("sortwire")
    }

    /// The file to write, unless it is standard output.
    pub fn output(&self) -> Option<&Path> {
        unless_dash(self.output.as_deref())
    }
}

fn size(text: &str) -> Result<usize, String> {
    let size = text.parse().ok().filter(|it| (1..=Job::MAX_KEYS).contains(it));
    size.ok_or_else(|| format!("expected a number from 1 to {}", Job::MAX_KEYS))
}

fn lanes(text: &str) -> Result<u32, String> {
    let lanes = text.parse().ok().filter(|&it: &u32| it.is_power_of_two() && it <= MOST_LANES);
    lanes.ok_or_else(|| format!("expected a power of two from 1 to {MOST_LANES}"))
}

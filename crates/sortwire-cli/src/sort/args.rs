//! The options of `sortwire sort`.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use sortwire::Order;
use sortwire_io::KeyType;
use sortwire_io::text::{DecimalMark, Selection};

use super::engine::Engine;
use super::gpu::Gpu;
use crate::{threads, unless_dash};

const EXAMPLES: &str = "\
Examples:
  sortwire sort numbers.txt
  sortwire sort planets.csv --by mass --descending
  sortwire sort planets.csv --by radius_km --top 3
  sortwire sort scores.csv --axis 1
  sortwire sort logits.npy --axis -1 --top 8 --argsort -o best.npy
  sortwire sort samples.npy -o samples.npy
  sortwire sort keys.bin --type u64 -o sorted.bin
  sortwire sort depths.npy --argsort --device gpu -o order.npy";

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Device {
    Cpu,
    Gpu,
}

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The file to sort [default: standard input]
    file: Option<PathBuf>,

    /// Write to this file, which is replaced in one step and may be FILE if no value is lost
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,

    /// Read raw little-endian binary keys of this type
    #[arg(long = "type", value_name = "T", value_parser = key_types())]
    pub key_type: Option<KeyType>,

    /// Put the largest first; NaN and empty cells still go last
    #[arg(long)]
    descending: bool,

    /// Sort the records of a table by this column: a name, or an index from 0
    #[arg(long, value_name = "COLUMN", conflicts_with_all = ["flat", "key_type"])]
    pub by: Option<String>,

    /// Sort along this axis: 0 for each column of a matrix, 1 or -1 for each row
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    #[arg(conflicts_with_all = ["by", "flat"])]
    pub axis: Option<i64>,

    /// Sort all the numbers of a table or an N-dimensional array as one list
    #[arg(long)]
    pub flat: bool,

    /// Write the indices, from 0, that the values had, and not the values
    #[arg(long)]
    pub argsort: bool,

    /// Keep only the K largest, largest first
    #[arg(long, value_name = "K", allow_negative_numbers = true, value_parser = count)]
    top: Option<usize>,

    /// Keep only the K smallest, smallest first
    #[arg(long, value_name = "K", allow_negative_numbers = true, value_parser = count)]
    #[arg(conflicts_with = "top")]
    bottom: Option<usize>,

    /// Read 1,5 as one and a half
    #[arg(long, conflicts_with = "key_type")]
    pub decimal_comma: bool,

    /// Sort with the pure network, whose steps do not depend on the keys
    #[arg(long)]
    oblivious: bool,

    /// Use this many threads [default: one per core]
    #[arg(long, value_name = "N", value_parser = threads::parser())]
    pub threads: Option<usize>,

    /// Where to sort; the result is the same, and `sortwire info` lists the GPUs
    #[arg(long, value_enum, default_value_t = Device::Cpu)]
    pub device: Device,
}

impl Args {
    /// Refuses options that contradict each other or would destroy the input.
    pub fn check(&self) -> Result<()> {
        ensure!(
            self.bottom.is_none() || !self.descending,
            "--bottom puts the smallest first, and --descending the largest; use --top K for the \
             K largest"
        );
        ensure!(
            !self.oblivious || self.device == Device::Cpu,
            "--oblivious cannot be used with --device gpu, whose merges depend on the keys"
        );
        let lossy = self.argsort.then_some("--argsort").or(self.limit().map(|(option, _)| option));
        if let Some(option) = lossy.or(self.axis.map(|_| "--axis")) {
            ensure!(
                !self.oblivious,
                "--oblivious sorts the values of one whole list, and cannot be used with {option}"
            );
        }
        if let (Some(option), Some(output)) = (lossy, self.output()) {
            ensure!(
                !sortwire_io::is_same_file(self.input(), output),
                "{} is the input, and replacing it with the result of {option} would lose its \
                 values; write to another file",
                self.output_name()
            );
        }
        Ok(())
    }

    /// The option that limits each line of the result, and to how many values.
    pub fn limit(&self) -> Option<(&'static str, usize)> {
        self.top.map(|k| ("--top", k)).or(self.bottom.map(|k| ("--bottom", k)))
    }

    /// How many values of each line are wanted, if not all.
    pub fn wanted(&self) -> Option<usize> {
        self.top.or(self.bottom)
    }

    /// Refuses to take more than the `len` values of the line that `name` describes.
    pub fn check_limit(&self, len: usize, name: impl FnOnce() -> String) -> Result<()> {
        if let Some((option, k)) = self.limit() {
            ensure!(k <= len, "{option} {k} asks for too many values: {} has {len}", name());
        }
        Ok(())
    }

    /// The file to read, unless it is standard input.
    pub fn input(&self) -> Option<&Path> {
        unless_dash(self.file.as_deref())
    }

    /// The file to write, unless it is standard output.
    pub fn output(&self) -> Option<&Path> {
        unless_dash(self.output.as_deref())
    }

    pub fn input_name(&self) -> String {
        self.input().map_or("standard input".into(), |path| path.display().to_string())
    }

    pub fn output_name(&self) -> String {
        self.output().map_or("standard output".into(), |path| path.display().to_string())
    }

    pub fn engine<'a>(&self, gpu: Option<&'a Gpu>) -> Engine<'a> {
        let descending = self.descending || self.top.is_some();
        Engine {
            order: if descending { Order::Descending } else { Order::Ascending },
            oblivious: self.oblivious,
            gpu,
            limit: self.wanted(),
            argsort: self.argsort,
        }
    }

    pub fn selection(&self) -> Selection {
        match &self.by {
            Some(column) => Selection::Column(column.clone()),
            None if self.flat => Selection::Flat,
            None if self.axis.is_some() => Selection::Matrix,
            None => Selection::List,
        }
    }

    pub fn decimal_mark(&self) -> DecimalMark {
        if self.decimal_comma { DecimalMark::Comma } else { DecimalMark::Point }
    }
}

fn count(text: &str) -> Result<usize, &'static str> {
    text.parse().map_err(|_| "expected a number of values, from 0 to as many as there are")
}

fn key_types() -> impl TypedValueParser<Value = KeyType> {
    PossibleValuesParser::new(KeyType::ALL.map(KeyType::name)).try_map(|name| {
        KeyType::ALL.into_iter().find(|it| it.name() == name).ok_or("not a key type")
    })
}

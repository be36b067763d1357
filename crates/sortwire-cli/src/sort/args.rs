//! The options of `sortwire sort`.

use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use sortwire::Order;
use sortwire_io::KeyType;
use sortwire_io::text::{DecimalMark, Selection};

use super::engine::Engine;
use crate::threads;

const EXAMPLES: &str = "\
Examples:
  sortwire sort numbers.txt
  sortwire sort planets.csv --by mass --descending
  sortwire sort samples.npy -o samples.npy
  sortwire sort keys.bin --type u64 -o sorted.bin";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The file to sort [default: standard input]
    file: Option<PathBuf>,

    /// Write to this file, which is replaced in one step and may be FILE itself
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

    /// Sort all the numbers of a table or an N-dimensional array as one list
    #[arg(long)]
    pub flat: bool,

    /// Read 1,5 as one and a half
    #[arg(long, conflicts_with = "key_type")]
    pub decimal_comma: bool,

    /// Sort with the pure network, whose steps do not depend on the keys
    #[arg(long)]
    oblivious: bool,

    /// Use this many threads [default: one per core]
    #[arg(long, value_name = "N", value_parser = threads::parser())]
    pub threads: Option<usize>,
}

impl Args {
    /// The file to read, unless it is standard input.
    pub fn input(&self) -> Option<&Path> {
        self.file.as_deref().filter(|&path| path != Path::new("-"))
    }

    /// The file to write, unless it is standard output.
    pub fn output(&self) -> Option<&Path> {
        self.output.as_deref().filter(|&path| path != Path::new("-"))
    }

    pub fn input_name(&self) -> String {
        self.input().map_or("standard input".into(), |path| path.display().to_string())
    }

    pub fn output_name(&self) -> String {
        self.output().map_or("standard output".into(), |path| path.display().to_string())
    }

    pub fn engine(&self) -> Engine {
        let order = if self.descending { Order::Descending } else { Order::Ascending };
        Engine { order, oblivious: self.oblivious }
    }

    pub fn selection(&self) -> Selection {
        match &self.by {
            Some(column) => Selection::Column(column.clone()),
            None if self.flat => Selection::Flat,
            None => Selection::List,
        }
    }

    pub fn decimal_mark(&self) -> DecimalMark {
        if self.decimal_comma { DecimalMark::Comma } else { DecimalMark::Point }
    }
}

fn key_types() -> impl TypedValueParser<Value = KeyType> {
    PossibleValuesParser::new(KeyType::ALL.map(KeyType::name)).try_map(|name| {
        KeyType::ALL.into_iter().find(|it| it.name() == name).ok_or("not a key type")
    })
}

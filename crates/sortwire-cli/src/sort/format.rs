//! Which kind of file the input is.

use std::path::Path;

use anyhow::{Result, ensure};
use sortwire_io::{Input, KeyType, npy, text};

use super::Args;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Text,
    Npy,
    Raw(KeyType),
}

impl Format {
    /// Tells the format, and refuses options and names that suggest the user expects another.
    pub fn of(input: &Input, args: &Args) -> Result<Self> {
        let is_npy = input.head().starts_with(npy::MAGIC) || has_extension(args.input(), &["npy"]);
        let format = if is_npy { Self::Npy } else { args.key_type.map_or(Self::Text, Self::Raw) };
        match format {
            Self::Text => {}
            Self::Npy => ensure!(
                args.by.is_none() && !args.decimal_comma,
                "--by and --decimal-comma are for text, and this is a .npy file"
            ),
            Self::Raw(_) => ensure!(
                has_extension(args.input(), &["bin", "raw"])
                    || !text::is_probably_text(input.head()),
                "this looks like text, and --type is for raw binary; leave --type out, or, if \
                 these really are raw keys, give them in a file named *.bin"
            ),
        }
        let other_formats: &[&str] = match format {
            Self::Text => &["npy"],
            Self::Npy => &["txt", "csv", "tsv"],
            Self::Raw(_) => &["npy", "txt", "csv", "tsv"],
        };
        ensure!(
            !has_extension(args.output(), other_formats) || args.output() == args.input(),
            "the result keeps the format of the input, which does not suit the name {}",
            args.output_name()
        );
        Ok(format)
    }
}

fn has_extension(path: Option<&Path>, extensions: &[&str]) -> bool {
    let extension = path.and_then(Path::extension).unwrap_or_default();
    extensions.iter().any(|it| extension.eq_ignore_ascii_case(it))
}

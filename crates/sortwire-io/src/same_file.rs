//! Whether writing the result would replace the input.

use std::fs;
use std::io;
use std::path::Path;

/// Whether `output` is a regular file that is also `input`, or standard input if that is `None`,
/// under whatever name.
pub fn is_same_file(input: Option<&Path>, output: &Path) -> bool {
    output.is_file() && compare(input, output).unwrap_or(false)
}

#[cfg(unix)]
fn compare(input: Option<&Path>, output: &Path) -> io::Result<bool> {
    use std::os::unix::fs::MetadataExt;

    let standard_input = || crate::stream::as_file(io::stdin())?.metadata();
    let (input, output) = (input.map_or_else(standard_input, fs::metadata)?, output.metadata()?);
    Ok((input.dev(), input.ino()) == (output.dev(), output.ino()))
}

/// The standard library gives a file no identity here, so the paths must do.
#[cfg(not(unix))]
fn compare(input: Option<&Path>, output: &Path) -> io::Result<bool> {
    Ok(input.map(fs::canonicalize).transpose()? == Some(fs::canonicalize(output)?))
}

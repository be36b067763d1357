use std::fs::{self, File};
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

use crate::stream;

/// Where a result goes. A regular file keeps its old contents until [`commit`](Self::commit).
#[derive(Debug)]
pub struct Output(Target);

#[derive(Debug)]
enum Target {
    Replaced(AtomicWriteFile),
    /// Standard output, a device or a pipe, which can only be written to.
    Direct(File),
}

impl Output {
    /// Prepares to write to a file, or to standard output if there is no path.
    ///
    /// A file that exists keeps its permissions, and a symbolic link keeps pointing at it.
    pub fn create(path: Option<&Path>) -> io::Result<Self> {
        let Some(path) = path else {
            return Ok(Self(Target::Direct(stream::as_file(io::stdout())?)));
        };
        if path.to_string_lossy().ends_with(std::path::is_separator) {
            return Err(io::ErrorKind::IsADirectory.into());
        }
        // Opening the target also refuses a read-only one, which a rename would overrule.
        let existing = match File::options().append(true).open(path) {
            Ok(file) => Some(file),
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            Err(error) => return Err(error),
        };
        let target = follow_links(path);
        Ok(Self(match existing {
            Some(file) if is_descriptor(&target) || !file.metadata()?.is_file() => {
                Target::Direct(file)
            }
            _ => Target::Replaced(AtomicWriteFile::open(target)?),
        }))
    }

    /// Whether this is a terminal.
    pub fn is_terminal(&self) -> bool {
        self.file().is_terminal()
    }

    /// Whether this is a regular file, so that nobody is watching the bytes arrive.
    pub fn is_file(&self) -> bool {
        self.file().metadata().is_ok_and(|metadata| metadata.is_file())
    }

    /// Flushes the new contents to disk and puts them in place of the old, in one step.
    pub fn commit(self) -> io::Result<()> {
        match self.0 {
            Target::Replaced(file) => file.commit(),
            Target::Direct(_) => Ok(()),
        }
    }

    fn file(&self) -> &File {
        match &self.0 {
            Target::Replaced(file) => file.as_file(),
            Target::Direct(file) => file,
        }
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file().flush()
    }
}

/// The end of a chain of symbolic links. Unlike with `fs::canonicalize`, it need not exist.
fn follow_links(path: &Path) -> PathBuf {
    /// As many as Linux follows.
    const MOST_LINKS: usize = 40;
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        match fs::read_link(&path) {
            Ok(next) if !is_descriptor(&path) => path = path.with_file_name(next),
            _ => break,
        }
    }
    path
}

/// Whether the path stands for an open descriptor, as `/dev/stdout` does once followed. The file
/// behind one belongs to the shell that opened it, and must not be swapped for another.
fn is_descriptor(path: &Path) -> bool {
    (path.starts_with("/dev") || path.starts_with("/proc"))
        && path.parent().is_some_and(|folder| folder.ends_with("fd"))
}

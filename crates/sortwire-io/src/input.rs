use std::fs::File;
use std::io::{self, Chain, Cursor, Read, Seek};
use std::path::Path;

use crate::memory::Buffer;
use crate::{Result, stream};

/// How much is read ahead to tell the formats apart.
const HEAD: u64 = 4096;

/// The first buffer for a stream of unknown length. Pages that stay untouched cost nothing, and
/// growing means copying, so it is roomy unless memory is tight.
const ROOMY_BUFFER: u64 = 256 << 20;
const TIGHT_BUFFER: u64 = 1 << 20;

/// A file or standard input, whose first bytes can be inspected before it is read.
#[derive(Debug)]
pub struct Input {
    reader: Chain<Cursor<Vec<u8>>, io::Take<File>>,
    remaining: Option<u64>,
}

impl Input {
    /// Opens a file, or standard input if there is no path.
    pub fn open(path: Option<&Path>) -> io::Result<Self> {
        let mut file = path.map_or_else(|| stream::as_file(io::stdin()), File::open)?;
        let metadata = file.metadata()?;
        let mut head = Vec::new();
        (&file).take(HEAD).read_to_end(&mut head)?;
        let head_len = head.len() as u64;
        // A terminal reports the end only once, and would wait if asked again.
        let ended = head_len < HEAD;
        let remaining = if ended {
            Some(head_len)
        } else if metadata.is_file() {
            metadata.len().checked_sub(file.stream_position()?).map(|rest| head_len + rest)
        } else {
            None
        };
        let rest = file.take(if ended { 0 } else { u64::MAX });
        Ok(Self { reader: Cursor::new(head).chain(rest), remaining })
    }

    /// The first few kilobytes.
    pub fn head(&self) -> &[u8] {
        self.reader.get_ref().0.get_ref()
    }

    /// The number of bytes not yet read, unless the input is a stream that has yet to end.
    pub fn remaining(&self) -> Option<u64> {
        self.remaining
    }

    /// Reads all that remains.
    pub fn read_all(&mut self) -> Result<Buffer<u8>> {
        let mut bytes = match self.remaining {
            // The spare byte lets the end show itself without the buffer having to grow.
            Some(len) => Buffer::zeroed(len + 1)?,
            None => Buffer::zeroed(ROOMY_BUFFER).or_else(|_| Buffer::zeroed(TIGHT_BUFFER))?,
        };
        let mut len = self.fill(&mut bytes)?;
        while len == bytes.len() {
            let mut larger = Buffer::zeroed(2 * len as u64)?;
            larger[..len].copy_from_slice(&bytes);
            bytes = larger;
            len += self.fill(&mut bytes[len..])?;
        }
        bytes.truncate(len);
        Ok(bytes)
    }

    /// Reads until `bytes` is full or the input ends, and returns the number read.
    pub(crate) fn fill(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        let mut len = 0;
        #[cfg(unix)]
        if let Some(remaining) = self.remaining {
            let known = bytes.len().min(usize::try_from(remaining).unwrap_or(usize::MAX));
            self.read_in_parallel(&mut bytes[..known])?;
            len = known;
        }
        while len < bytes.len() {
            match self.read(&mut bytes[len..]) {
                Ok(0) => break,
                Ok(count) => len += count,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        Ok(len)
    }

    /// Fills `bytes` from an input of known length. Threads share the main cost, the page faults.
    #[cfg(unix)]
    fn read_in_parallel(&mut self, bytes: &mut [u8]) -> io::Result<()> {
        use rayon::prelude::*;
        use std::os::unix::fs::FileExt;
        const PART: usize = 1 << 20;

        self.remaining = self.remaining.map(|len| len - bytes.len() as u64);
        let (head, rest) = self.reader.get_mut();
        let mut file = rest.get_ref();
        let from_head = head.read(bytes)?;
        let bytes = &mut bytes[from_head..];
        if bytes.is_empty() {
            return Ok(());
        }
        let start = file.stream_position()?;
        let read_part = |(index, part)| file.read_exact_at(part, start + (index * PART) as u64);
        bytes.par_chunks_mut(PART).enumerate().try_for_each(read_part)?;
        file.seek(io::SeekFrom::Start(start + bytes.len() as u64)).map(drop)
    }
}

impl Read for Input {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        let count = self.reader.read(bytes)?;
        self.remaining = self.remaining.map(|len| len.saturating_sub(count as u64));
        Ok(count)
    }
}

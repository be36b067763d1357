//! NumPy's `.npy` format, versions 1 to 3, for arrays of plain numbers.
//!
//! ```text
//! \x93NUMPY  major minor  length  {'descr': '<f4', 'fortran_order': False, 'shape': (3,)}  data
//! ```
//!
//! Nothing is allocated on the word of a header before it has been checked against the file. The
//! `.npy` crates do not promise that, and each brings a parser generator to read these three keys.

use std::io::{self, Read, Write};

use crate::memory::Buffer;
use crate::{Input, KeyType, Result};

/// The bytes that every `.npy` file starts with.
pub const MAGIC: &[u8] = b"\x93NUMPY";

/// NumPy's own limit on the length of a header.
const LONGEST_HEADER: usize = 10_000;

/// The data starts at a multiple of this.
const ALIGNMENT: usize = 64;

/// What is wrong with a `.npy` file.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it")]
pub enum Error {
    #[error("not a valid .npy file: {0}")]
    Header(&'static str),
    #[error(".npy version {0}.{1} is not supported, only 1.0 to 3.0")]
    Version(u8, u8),
    #[error("cannot sort {0}, only integers and floats of up to 64 bits")]
    Dtype(String),
    #[error("truncated: the .npy header promises {promised} bytes of data, and {found} follow")]
    Truncated { promised: u64, found: u64 },
    #[error("the .npy header promises {promised} bytes of data, and more than that follow")]
    Overlong { promised: u64 },
}

/// What a `.npy` file says about its array.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Header {
    /// The type of the elements.
    pub key_type: KeyType,
    /// Whether an element's most significant byte comes first.
    pub big_endian: bool,
    /// Whether the first index varies fastest.
    pub fortran_order: bool,
    /// The length of each axis.
    pub shape: Vec<u64>,
}

impl Header {
    /// Reads a header, and leaves `input` at the first byte of data.
    pub fn read(input: &mut impl Read) -> Result<Self> {
        let mut read = |bytes: &mut [u8]| {
            input.read_exact(bytes).map_err(|error| match error.kind() {
                io::ErrorKind::UnexpectedEof => Error::Header("its header is truncated").into(),
                _ => crate::Error::Io(error),
            })
        };
        let mut start = [0; 8];
        read(&mut start)?;
        if !start.starts_with(MAGIC) {
            return Err(Error::Header("it does not start with \\x93NUMPY").into());
        }
        let mut len = [0; 4];
        match (start[6], start[7]) {
            (1, 0) => read(&mut len[..2])?,
            (2 | 3, 0) => read(&mut len)?,
            (major, minor) => return Err(Error::Version(major, minor).into()),
        }
        let len = u32::from_le_bytes(len) as usize;
        if len > LONGEST_HEADER {
            return Err(Error::Header("its header claims to be over 10,000 bytes long").into());
        }
        let mut text = vec![0; len];
        read(&mut text)?;
        Ok(Self::parse(&String::from_utf8_lossy(&text))?)
    }

    fn parse(text: &str) -> std::result::Result<Self, Error> {
        let text = text.replace('"', "'");
        if !(text.trim().starts_with('{') && text.trim().ends_with('}')) {
            return Err(Error::Header("its header is not a dictionary"));
        }
        // The value of a key, and whatever follows it.
        let value = |key: &str| {
            let (_, rest) = text.split_once(&format!("'{key}'"))?;
            Some(rest.trim_start().strip_prefix(':')?.trim_start())
        };
        let between = |key, open, close| Some(value(key)?.strip_prefix(open)?.split_once(close)?.0);

        if between("descr", '[', ']').is_some() {
            return Err(Error::Dtype("a structured array".into()));
        }
        let descr = between("descr", '\'', '\'');
        let descr = descr.ok_or(Error::Header("its header has no valid 'descr'"))?;
        let fortran_order = match value("fortran_order") {
            Some(flag) if flag.starts_with("True") => true,
            Some(flag) if flag.starts_with("False") => false,
            _ => return Err(Error::Header("its header has no valid 'fortran_order'")),
        };
        let shape = between("shape", '(', ')').and_then(|axes| {
            // Python 2 wrote `3L`.
            let length = |axis: &str| axis.trim().trim_end_matches('L').parse().ok();
            axes.trim().split_terminator(',').map(length).collect()
        });
        let shape = shape.ok_or(Error::Header("its header has no valid 'shape'"))?;

        let code = descr.strip_prefix(['<', '>', '=', '|']).unwrap_or(descr);
        let key_type = KeyType::ALL.into_iter().find(|&it| type_code(it) == Some(code));
        let key_type = key_type.ok_or_else(|| Error::Dtype(format!("dtype {descr:?}")))?;
        let big_endian =
            descr.starts_with('>') || (cfg!(target_endian = "big") && !descr.starts_with('<'));
        Ok(Self { key_type, big_endian, fortran_order, shape })
    }

    /// Reads the data that follows the header, which must be all that is left of `input`.
    pub fn read_data(&self, input: &mut Input) -> Result<Buffer<u8>> {
        let size = self.key_type.size() as u64;
        let promised = self.shape.iter().try_fold(size, |bytes, &axis| bytes.checked_mul(axis));
        let promised = promised.ok_or(Error::Header("its shape is larger than any file"))?;
        let check = |found: u64| match found.cmp(&promised) {
            std::cmp::Ordering::Less => Err(Error::Truncated { promised, found }),
            std::cmp::Ordering::Equal => Ok(()),
            std::cmp::Ordering::Greater => Err(Error::Overlong { promised }),
        };
        input.remaining().map_or(Ok(()), check)?;
        // A stream has no length to check beforehand. The spare byte shows one that runs over.
        let mut data = Buffer::zeroed(promised.saturating_add(1))?;
        let found = input.fill(&mut data)?;
        check(found as u64)?;
        data.truncate(found);
        Ok(data)
    }

    /// Writes the header as version 1.0, which every NumPy reads.
    pub fn write(&self, output: &mut impl Write) -> io::Result<()> {
        let code = type_code(self.key_type)
            .ok_or_else(|| io::Error::other(format!("NumPy has no {}", self.key_type)))?;
        let byte_order = match (self.key_type.size(), self.big_endian) {
            (1, _) => '|',
            (_, true) => '>',
            (_, false) => '<',
        };
        let fortran_order = if self.fortran_order { "True" } else { "False" };
        let axes: Vec<String> = self.shape.iter().map(u64::to_string).collect();
        let shape = format!("({}{})", axes.join(", "), if axes.len() == 1 { "," } else { "" });
        let text = format!(
            "{{'descr': '{byte_order}{code}', 'fortran_order': {fortran_order}, \
             'shape': {shape}, }}"
        );
        let before = MAGIC.len() + 4;
        let len = (before + text.len() + 1).next_multiple_of(ALIGNMENT) - before;
        let padded = format!("{text:0$}\n", len - 1);
        let len = u16::try_from(len).map_err(io::Error::other)?.to_le_bytes();
        output.write_all(&[MAGIC, &[1, 0], &len, padded.as_bytes()].concat())
    }
}

/// NumPy's code for a type, without the byte order.
fn type_code(key_type: KeyType) -> Option<&'static str> {
    Some(match key_type {
        KeyType::I8 => "i1",
        KeyType::I16 => "i2",
        KeyType::I32 => "i4",
        KeyType::I64 => "i8",
        KeyType::U8 => "u1",
        KeyType::U16 => "u2",
        KeyType::U32 => "u4",
        KeyType::U64 => "u8",
        KeyType::F16 => "f2",
        KeyType::F32 => "f4",
        KeyType::F64 => "f8",
        KeyType::Bf16 => return None,
    })
}

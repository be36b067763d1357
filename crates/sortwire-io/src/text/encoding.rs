//! From the bytes of a file to text that the rest of the module can scan.

use encoding_rs::{Encoding, UTF_8};

use super::Error;
use crate::memory::{self, Buffer};
use crate::{Input, Result};

/// The text of a file, without its byte-order mark.
///
/// UTF-16 is converted to UTF-8. Other bytes are left alone: numbers and delimiters are ASCII, so
/// names in a legacy code page pass through unharmed.
#[derive(Debug)]
pub struct Text(Storage);

#[derive(Debug)]
enum Storage {
    Original { bytes: Buffer<u8>, mark_len: usize },
    Converted(String),
}

impl Text {
    /// Reads all of `input`.
    pub fn read(input: &mut Input) -> Result<Self> {
        let (encoding, mark_len) = Encoding::for_bom(input.head()).unwrap_or((UTF_8, 0));
        if encoding == UTF_8 && input.head().iter().any(|&byte| is_control(byte)) {
            return Err(Error::Binary.into());
        }
        let bytes = input.read_all()?;
        if encoding == UTF_8 {
            return Ok(Self(Storage::Original { bytes, mark_len }));
        }
        memory::ensure(bytes.len() as u64, 2)?;
        let text = encoding.decode_without_bom_handling_and_without_replacement(&bytes[mark_len..]);
        Ok(Self(Storage::Converted(text.ok_or(Error::Utf16)?.into_owned())))
    }

    /// The text itself.
    pub fn as_bytes(&self) -> &[u8] {
        match &self.0 {
            Storage::Original { bytes, mark_len } => &bytes[*mark_len..],
            Storage::Converted(text) => text.as_bytes(),
        }
    }

    /// The byte-order mark of UTF-8 if the file had a mark of any kind, and otherwise nothing.
    pub fn byte_order_mark(&self) -> &'static [u8] {
        match self.0 {
            Storage::Original { mark_len: 0, .. } => b"",
            _ => "\u{feff}".as_bytes(),
        }
    }
}

/// Whether a file that starts with `head` is far more likely to be typed numbers than raw keys.
pub fn is_probably_text(head: &[u8]) -> bool {
    let (text, _, _) = UTF_8.decode(head);
    // The end of `head` may have cut a character in two.
    let text = text.strip_suffix(char::REPLACEMENT_CHARACTER).unwrap_or(&text);
    !text.contains(char::REPLACEMENT_CHARACTER)
        && !text.bytes().any(is_control)
        && text.contains(|c: char| c.is_ascii_digit())
        && text.contains(['\n', '\r', '\t', ' ', ',', ';'])
}

/// Whether the byte is a control character that has no place in text.
fn is_control(byte: u8) -> bool {
    const ESCAPE: u8 = 0x1b;
    byte < b' ' && !byte.is_ascii_whitespace() && byte != ESCAPE
}

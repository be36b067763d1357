//! Numbers as text: lists and tables, as people and spreadsheets write them.
//!
//! A [`Document`] finds the header and the delimiter from the first lines, and cuts the rest into
//! pieces that threads can read on their own. There are then two ways to read it:
//!
//! - [`Document::integers`] succeeds if every value is an integer that prints back exactly as it
//!   was typed. The keys alone are then enough to write the result.
//! - [`Document::items`] always applies. It pairs a rounded key with the place of each item (a
//!   record, or one number of a list), and [`Document::exact`] tells apart those that round alike.

mod cells;
mod commas;
mod encoding;
mod error;
mod exact;
mod integers;
mod items;
mod layout;
mod number;
mod pieces;
mod print;
mod sniff;

pub use encoding::{Text, is_probably_text};
pub use error::{Error, Position};
pub use exact::Exact;
pub use integers::Integers;
pub use items::{Items, Span};
pub use layout::Note;
pub use number::DecimalMark;

use crate::Result;
use layout::Layout;
use pieces::Piece;

/// What to sort in a text.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Selection {
    /// A single column or a single line. A table is refused.
    #[default]
    List,
    /// Whole records, by the column with this name or index.
    Column(String),
    /// Every number, wherever it stands.
    Flat,
}

/// A text whose layout is known.
#[derive(Debug)]
pub struct Document<'a> {
    text: &'a [u8],
    mark: DecimalMark,
    layout: Layout,
    pieces: Vec<Piece>,
}

impl<'a> Document<'a> {
    /// Works out the layout of `text`, which is in UTF-8 or another extension of ASCII.
    pub fn new(text: &'a [u8], selection: &Selection, mark: DecimalMark) -> Result<Self> {
        let layout = Layout::of(text, selection, mark)?;
        let pieces = pieces::cut(text, &layout)?;
        Ok(Self { text, mark, layout, pieces })
    }

    /// What was assumed about the text, for the user to check.
    pub fn notes(&self) -> &[Note] {
        &self.layout.notes
    }
}

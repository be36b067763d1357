//! Numbers as text: lists, tables and matrices, as people and spreadsheets write them.
//!
//! A [`Document`] finds the header and the delimiter from the first lines, and cuts the rest into
//! pieces that threads can read on their own. There are then two ways to read it:
//!
//! - [`Document::integers`] succeeds if every value is an integer that prints back exactly as it
//!   was typed. The keys alone are then enough to write the result.
//! - [`Document::items`] always applies. It pairs a rounded key with the place of each item (a
//!   record, or one cell), and [`Document::exact`] tells apart those that round alike.

mod cells;
mod commas;
mod encoding;
mod error;
mod exact;
mod integers;
mod items;
mod layout;
mod matrix;
mod number;
mod pieces;
mod print;
mod rows;
mod sniff;

pub use encoding::{Text, is_probably_text};
pub use error::{Error, Position};
pub use exact::Exact;
pub use integers::Integers;
pub use items::{Items, Span};
pub use layout::Note;
pub use number::DecimalMark;
pub use print::Breaks;
pub use rows::Rows;

use crate::Result;
use layout::{Layout, Unit};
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
    /// Every cell, empty or not, and the [`Rows`] that they stand in.
    Matrix,
}

/// A text whose layout is known.
#[derive(Debug)]
pub struct Document<'a> {
    text: &'a [u8],
    mark: DecimalMark,
    layout: Layout,
    pieces: Vec<Piece>,
    keeps_header: bool,
}

impl<'a> Document<'a> {
    /// Works out the layout of `text`, which is in UTF-8 or another extension of ASCII.
    pub fn new(text: &'a [u8], selection: &Selection, mark: DecimalMark) -> Result<Self> {
        let layout = Layout::of(text, selection, mark)?;
        let pieces = pieces::cut(text, &layout)?;
        Ok(Self { text, mark, layout, pieces, keeps_header: true })
    }

    /// Whether empty cells are passed over, as they are in a line of numbers or a flattened table.
    pub fn skips_empty_cells(&self) -> bool {
        self.layout.unit == Unit::Cell
    }

    /// Has empty cells read as items, so that an item's index is its place in the text.
    pub fn count_empty_cells(&mut self) -> Result<()> {
        if self.skips_empty_cells() {
            self.layout.unit = Unit::Matrix;
            self.pieces = pieces::cut(self.text, &self.layout)?;
        }
        Ok(())
    }

    /// Has the result written without the header.
    pub fn omit_header(&mut self) {
        self.keeps_header = false;
        for note in &mut self.layout.notes {
            if let Note::Header { kept, .. } = note {
                *kept = false;
            }
        }
    }

    /// What was assumed about the text, for the user to check.
    pub fn notes(&self) -> &[Note] {
        &self.layout.notes
    }
}

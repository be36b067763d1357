//! What counts as a number.

/// The character between the whole part of a number and its fraction.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum DecimalMark {
    /// `1.5`
    #[default]
    Point,
    /// `1,5`
    Comma,
}

/// The minus sign, and the dash that word processors put in its place.
const MINUS_SIGNS: [&str; 2] = ["\u{2212}", "\u{2013}"];

const NO_BREAK_SPACE: &str = "\u{a0}";

/// Reads numbers from cells.
#[derive(Debug)]
pub(super) struct Parser {
    mark: DecimalMark,
    /// The last cell that needed respelling. It is kept so that no cell needs an allocation.
    spelling: Vec<u8>,
}

impl Parser {
    pub fn new(mark: DecimalMark) -> Self {
        Self { mark, spelling: Vec::new() }
    }

    /// The `f64` nearest to the number in `cell`.
    #[inline]
    pub fn parse(&mut self, cell: &[u8]) -> Option<f64> {
        if self.mark == DecimalMark::Point
            && let Ok(value) = fast_float2::parse(cell)
        {
            return Some(value);
        }
        fast_float2::parse(self.respell(cell)?).ok()
    }

    /// The cell as a program would print it: bare, with an ASCII minus and a decimal point.
    pub fn respell(&mut self, cell: &[u8]) -> Option<&[u8]> {
        let cell = unwrap(cell);
        self.spelling.clear();
        match MINUS_SIGNS.iter().find_map(|minus| cell.strip_prefix(minus.as_bytes())) {
            Some(magnitude) => self.spelling.extend(b"-".iter().chain(magnitude)),
            None => self.spelling.extend_from_slice(cell),
        }
        if self.mark == DecimalMark::Comma {
            for byte in &mut self.spelling {
                match byte {
                    // Where the comma is decimal, a point groups thousands.
                    b'.' => return None,
                    b',' => *byte = b'.',
                    _ => {}
                }
            }
        }
        Some(&self.spelling)
    }
}

/// Whether another number, different from the one in `cell`, could also have parsed to `value`
/// without being reported here. If no cell of a text is, equal keys mean equal numbers.
#[inline]
pub(super) fn may_be_rounded(cell: &[u8], value: f64) -> bool {
    // Decimals of up to 15 digits have an `f64` each, unless an exponent takes them out of range.
    cell.len() > f64::DIGITS as usize
        || (!value.is_normal() && cell.iter().any(|byte| byte.eq_ignore_ascii_case(&b'e')))
}

/// The cell without the quotes and spaces around its contents.
pub(super) fn unwrap(cell: &[u8]) -> &[u8] {
    match trim(cell) {
        [b'"', inner @ .., b'"'] | [b'\'', inner @ .., b'\''] => trim(inner),
        bare => bare,
    }
}

fn trim(cell: &[u8]) -> &[u8] {
    let cell = cell.trim_ascii();
    let cell = cell.strip_prefix(NO_BREAK_SPACE.as_bytes()).unwrap_or(cell);
    cell.strip_suffix(NO_BREAK_SPACE.as_bytes()).unwrap_or(cell)
}

/// Whether the cell is a number by the customs of some country, such as `1,5` or `1.234.567`.
pub(super) fn is_number_somewhere(cell: &[u8]) -> bool {
    Parser::new(DecimalMark::Point).parse(cell).is_some()
        || (has_comma_between_digits(cell) && Parser::new(DecimalMark::Comma).parse(cell).is_some())
        || is_grouped(cell, b',', b'.')
        || is_grouped(cell, b'.', b',')
}

/// Whether the cell could be one number with a comma inside it.
pub(super) fn has_ambiguous_comma(cell: &[u8]) -> bool {
    has_comma_between_digits(cell) && is_number_somewhere(cell)
}

pub(super) fn has_comma_between_digits(text: &[u8]) -> bool {
    text.windows(3).any(|bytes| matches!(bytes, [b'0'..=b'9', b',', b'0'..=b'9']))
}

/// Whether the text has the shape of `12 345 678,9` or `12 345 678.9`.
pub(super) fn is_grouped_by_spaces(text: &[u8]) -> bool {
    is_grouped(text, b' ', b',') || is_grouped(text, b' ', b'.')
}

/// Whether the cell has the shape of `-12,345,678.9`.
fn is_grouped(cell: &[u8], thousands: u8, decimal: u8) -> bool {
    let is_digits = |bytes: &[u8]| !bytes.is_empty() && bytes.iter().all(u8::is_ascii_digit);
    let ([b'-' | b'+', magnitude @ ..] | magnitude) = unwrap(cell);
    let mut halves = magnitude.splitn(2, |&byte| byte == decimal);
    let mut groups = halves.next().unwrap_or_default().split(|&byte| byte == thousands);
    groups.next().is_some_and(|first| (1..=3).contains(&first.len()) && is_digits(first))
        && groups.all(|group| group.len() == 3 && is_digits(group))
        && halves.all(is_digits)
}

/// Whether the cell is what programs write where they have no number, such as `NA` or `#DIV/0!`.
pub(super) fn is_placeholder(cell: &[u8]) -> bool {
    const WORDS: [&str; 7] = ["na", "n/a", "#n/a", "null", "none", "-", "?"];
    WORDS.iter().any(|word| cell.eq_ignore_ascii_case(word.as_bytes()))
        || matches!(cell, [b'#', b'A'..=b'Z', .., b'!' | b'?'])
}

/// Whether the cell is a number, or a slip for one such as `1O`, `1.2.3` or `$5`. Such a cell is
/// never taken for a header. One with a word in it, such as `2024 sales`, may be.
pub(super) fn resembles_number(cell: &[u8]) -> bool {
    const SHORTEST_WORD: usize = 3;
    let text = String::from_utf8_lossy(unwrap(cell));
    let starts_with_digit =
        text.chars().find(|&c| c.is_alphanumeric() || c == '#').is_some_and(char::is_numeric);
    let mut words = text.split(|c: char| !c.is_alphabetic());
    is_number_somewhere(cell)
        || (starts_with_digit && words.all(|word| word.chars().count() < SHORTEST_WORD))
}

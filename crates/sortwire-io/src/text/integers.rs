//! The fast path: a list or a matrix of plain integers, read as bare keys.
//!
//! A plain integer has no plus sign, leading zero, quotes or padding, and is not `-0`. Printing its
//! value gives back what was typed, so nothing else has to be carried through the sort.

use bytemuck::Pod;
use rayon::prelude::*;

use super::cells::{Delimiter, is_line_end};
use super::layout::Unit;
use super::pieces::Piece;
use super::rows::{RowEnds, Rows};
use super::{Document, pieces};
use crate::Result;
use crate::memory::Buffer;

/// The values of a text, in the first of these types that holds them all.
#[derive(Debug)]
#[expect(missing_docs, reason = "each is named for its type")]
pub enum Integers {
    I32(Buffer<i32>),
    U32(Buffer<u32>),
    I64(Buffer<i64>),
    U64(Buffer<u64>),
}

/// Why a text could not be read as integers of some type.
enum Misfit {
    NotPlain,
    OutOfRange,
}

impl Document<'_> {
    /// Reads the values, if the items are all plain integers of up to 64 bits.
    pub fn integers(&self) -> Result<Option<(Integers, Rows)>> {
        if matches!(self.layout.unit, Unit::Record { column: 1.., .. }) {
            return Ok(None);
        }
        // A type that is too narrow nearly always fails within the first few values.
        let attempts: [&dyn Fn() -> Result<_>; 4] = [
            &|| self.integers_as(Integers::I32),
            &|| self.integers_as(Integers::U32),
            &|| self.integers_as(Integers::I64),
            &|| self.integers_as(Integers::U64),
        ];
        for attempt in attempts {
            match attempt()? {
                Ok(integers) => return Ok(Some(integers)),
                Err(Misfit::NotPlain) => break,
                Err(Misfit::OutOfRange) => {}
            }
        }
        Ok(None)
    }

    fn integers_as<K: Pod + Send + TryFrom<i128>>(
        &self,
        wrap: fn(Buffer<K>) -> Integers,
    ) -> Result<std::result::Result<(Integers, Rows), Misfit>> {
        pieces::ensure_room(&self.pieces, size_of::<K>())?;
        let mut keys = Buffer::zeroed(pieces::capacity(&self.pieces))?;
        let roles = roles(self.layout.item_delimiter());
        let read = |(piece, keys): (&Piece, &mut [K])| {
            let (text, mut ends) = (&self.text[piece.range.clone()], RowEnds::default());
            if self.layout.unit != Unit::Matrix {
                return Ok((read_piece(text, &roles, keys, drop)?, ends));
            }
            let count = read_piece(text, &roles, keys, |count| ends.push(count))?;
            // A slot left over may be that of an empty cell, which no integer can stand for.
            if count < piece.capacity { Err(Misfit::NotPlain) } else { Ok((count, ends)) }
        };
        let shares = pieces::shares(&self.pieces, &mut keys);
        let tallies: std::result::Result<Vec<_>, Misfit> =
            self.pieces.par_iter().zip(shares).map(read).collect();
        Ok(tallies.map(|tallies| {
            let counts = tallies.iter().map(|&(count, _)| count);
            let len = pieces::close_gaps(&self.pieces, &mut keys, counts);
            keys.truncate(len);
            (wrap(keys), Rows::join(tallies.iter().map(|(_, ends)| ends)))
        }))
    }
}

/// What a byte may do between two integers.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Nothing,
    /// It ends an integer.
    Stop,
    /// It may follow a stop, as the space does in `1, 2`.
    Filler,
}

fn roles(delimiter: Delimiter) -> [Role; 256] {
    let mut roles = [Role::Nothing; 256];
    // Where a whole line is the item, its indentation has to be written back.
    if delimiter != Delimiter::None {
        roles[usize::from(b' ')] = Role::Filler;
    }
    for stop in delimiter.stops() {
        roles[usize::from(stop)] = Role::Stop;
    }
    roles
}

/// Fills `keys` from the front, and returns how many there were. `end_line` is told the count so
/// far at the end of each line.
fn read_piece<K: TryFrom<i128>>(
    text: &[u8],
    roles: &[Role; 256],
    keys: &mut [K],
    mut end_line: impl FnMut(usize),
) -> std::result::Result<usize, Misfit> {
    let (mut at, mut count) = (0, 0);
    while let Some(&first) = text.get(at) {
        if roles[usize::from(first)] != Role::Nothing {
            if is_line_end(first) {
                end_line(count);
            }
            at += 1;
            continue;
        }
        // Signs are often random, so they are handled without a branch.
        let negative = first == b'-';
        let digits = &text[at + usize::from(negative)..];
        let (magnitude, len) = leading_digits(digits).ok_or(Misfit::NotPlain)?;
        let is_stopped = digits.get(len).is_none_or(|&it| roles[usize::from(it)] == Role::Stop);
        if len == 0 || !is_stopped || (digits[0] == b'0' && (len > 1 || negative)) {
            return Err(Misfit::NotPlain);
        }
        let sign = -i128::from(negative);
        let value = (i128::from(magnitude) ^ sign) - sign;
        keys[count] = K::try_from(value).map_err(|_| Misfit::OutOfRange)?;
        count += 1;
        if digits.get(len).copied().is_some_and(is_line_end) {
            end_line(count);
        }
        at += usize::from(negative) + len + 1;
    }
    end_line(count);
    Ok(count)
}

/// The value and the number of the digits that `text` starts with, unless the value overflows.
#[inline]
fn leading_digits(text: &[u8]) -> Option<(u64, usize)> {
    let (mut value, mut len) = (0, 0);
    if let Some(&window) = text.first_chunk() {
        (value, len) = sixteen_digits(window);
        if len < window.len() {
            return Some((value, len));
        }
    }
    while let Some(digit @ b'0'..=b'9') = text.get(len) {
        value = value.checked_mul(10)?.checked_add(u64::from(digit - b'0'))?;
        len += 1;
    }
    Some((value, len))
}

/// Reads the leading digits of a window all at once, so that their number costs no branch.
///
/// ```text
/// window        4 0 7 \n 1 2 ...       the first byte that is no digit gives the length
/// shifted       ... 0 0 0 4 0 7        what followed it falls off the end
/// ```
#[inline]
fn sixteen_digits(window: [u8; 16]) -> (u64, usize) {
    let each = |byte| u128::from_le_bytes([byte; 16]);
    let digits = u128::from_le_bytes(window) ^ each(b'0');
    // A byte's top bit ends up set if it is over 9. Carries only reach bytes after such a one.
    let others = (digits.wrapping_add(each(0x7f - 9)) | digits) & each(0x80);
    let len = others.trailing_zeros() / 8;
    let shifted = digits.unbounded_shl(8 * (16 - len));
    let value = eight_digits(shifted as u64) * 100_000_000 + eight_digits((shifted >> 64) as u64);
    (value, len as usize)
}

/// Joins eight digits, the first in the lowest byte, into pairs, fours and then one number.
#[inline]
fn eight_digits(digits: u64) -> u64 {
    let pairs = (digits.wrapping_mul(1 + (10 << 8)) >> 8) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs.wrapping_mul(1 + (100 << 16)) >> 16) & 0x0000_ffff_0000_ffff;
    fours.wrapping_mul(1 + (10_000 << 32)) >> 32
}

#[cfg(test)]
mod tests {
    use super::leading_digits;

    #[test]
    fn digits_of_every_length_stop_at_every_other_byte() {
        let mut random = fastrand::Rng::with_seed(1);
        for len in 1..=22 {
            for stop in (0..=u8::MAX).filter(|byte| !byte.is_ascii_digit()) {
                let digits: String = (0..len).map(|_| random.digit(10)).collect();
                let tail: Vec<u8> = (0..random.usize(..20)).map(|_| random.u8(..)).collect();
                let text = [digits.as_bytes(), &[stop], &tail].concat();
                let expected = digits.parse().ok().map(|value| (value, len));
                assert_eq!(leading_digits(&text), expected, "{text:?}");
            }
        }
    }
}

//! Each key's place in its line, as a table, so that one loop can pack lines of any length.

use crate::lines::Lines;
use crate::scratch::Scratch;

/// The longest line that has a table.
pub const MAX_LEN: usize = 1 << 12;

pub static ONE_LINE: [u16; MAX_LEN] = {
    let (mut places, mut place) = ([0; MAX_LEN], 0);
    while place < MAX_LEN {
        places[place] = place as u16;
        place += 1;
    }
    places
};

/// Lines are written in pieces of a fixed size, and each writes over the excess of the one before.
const PIECE: usize = 32;

#[derive(Default)]
pub struct Places {
    table: Scratch<u16>,
    /// The count and the width of the rows that the table holds.
    rows: (usize, usize),
}

impl Places {
    #[inline]
    pub fn of(&mut self, lines: Lines<'_>) -> &[u16] {
        if lines.count() == 1 { &ONE_LINE } else { self.of_many(lines) }
    }

    fn of_many(&mut self, lines: Lines<'_>) -> &[u16] {
        let table = self.table.take(lines.keys() + PIECE);
        if let Lines::Rows { count, width } = lines {
            if width != self.rows.1 || count > self.rows.0 {
                self.rows = (count, width);
                table[..width].copy_from_slice(&ONE_LINE[..width]);
                for done in (0..count.next_power_of_two().ilog2()).map(|round| width << round) {
                    table.copy_within(..done.min(count * width - done), done);
                }
            }
            return table;
        }
        self.rows = (0, 0);
        for line in lines.iter() {
            for at in (0..line.len().max(1)).step_by(PIECE) {
                table[line.start + at..][..PIECE].copy_from_slice(&ONE_LINE[at..][..PIECE]);
            }
        }
        table
    }
}

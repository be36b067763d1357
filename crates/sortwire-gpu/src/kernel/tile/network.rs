//! The steps of a tile's network. Register `r` is the rank `k{r}` and, for two words, `v{r}`.

use sortwire_network::Comparator;

use crate::kernel::{emit, plus};
use crate::plan::layout::{Layout, slot, slot_of};
use crate::plan::tile::{Step, Tile};

/// The thread's part of a place.
pub fn thread_part(layout: &Layout) -> String {
    let piece = |(mask, shift): (u32, i32)| match shift {
        0 => format!("(thread & {mask}u)"),
        1.. => format!("((thread & {mask}u) << {shift}u)"),
        _ => format!("((thread & {mask}u) >> {}u)", -shift),
    };
    layout.thread_pieces().into_iter().map(piece).collect::<Vec<_>>().join(" | ")
}

/// Writes steps, and follows the layout of the registers.
pub struct Writer {
    pub code: String,
    pub layout: Layout,
    tile: Tile,
    /// The names of a register's words.
    words: &'static [char],
    /// How many of those fit in shared memory at a time.
    planes: usize,
    /// The layout in which shared memory is read last. Each thread may then write the slots that
    /// it has in this layout without waiting for the others.
    last_read: Layout,
}

impl Writer {
    pub fn new(tile: Tile, words: u32, shared_words: u32) -> Self {
        let planes = words.min(shared_words / slot(1 << tile.bits)) as usize;
        let words = &['k', 'v'][..words as usize];
        // The turn before this one ended by reading in the striped layout.
        let (layout, last_read) = (tile.striped(), tile.striped());
        Self { code: String::new(), layout, tile, words, planes, last_read }
    }

    pub fn shared_words(&self) -> u32 {
        self.planes as u32 * slot(1 << self.tile.bits)
    }

    pub fn step(&mut self, step: Step) {
        match step {
            Step::Compare(comparators) => self.compare(&comparators),
            Step::Shuffle { bit, mirrored } => self.shuffle(bit, mirrored),
            Step::Move(layout) => self.change(layout, self.words),
        }
    }

    /// Each word of a register, as `each` writes it, in a list.
    fn list(&self, register: usize, each: impl Fn(String) -> String) -> String {
        let words = self.words.iter().map(|word| each(format!("{word}{register}")));
        words.collect::<Vec<_>>().join(", ")
    }

    fn pointers(&self, register: usize) -> String {
        self.list(register, |word| format!("&{word}"))
    }

    /// Packs short statements a few to the line.
    fn lines(&mut self, statements: &[String]) {
        for line in statements.chunks(4) {
            emit!(self.code, "{}", line.join(" "));
        }
    }

    fn compare(&mut self, comparators: &[Comparator]) {
        let call = |it: &Comparator| {
            format!("order({}, {});", self.pointers(it.min), self.pointers(it.max))
        };
        self.lines(&comparators.iter().map(call).collect::<Vec<_>>());
    }

    fn shuffle(&mut self, bit: u32, mirrored: bool) {
        let registers = self.tile.registers() as usize;
        let (kind, mask) = if mirrored {
            ("A mirrored layer", (2 << bit) - 1)
        } else {
            ("Half-cleaners", 1 << bit)
        };
        emit!(
            self.code,
            "// {kind} between lanes.\n{{\nlet is_low = (thread & {}u) == 0u;",
            1 << bit
        );
        let fetch =
            |r| self.words.iter().map(move |w| format!("let o{w}{r} = shuffle({w}{r}, {mask}u);"));
        self.lines(&(0..registers).flat_map(fetch).collect::<Vec<_>>());
        let meet = |r| {
            let other = if mirrored { registers - 1 - r } else { r };
            format!(
                "meet({}, {}, is_low);",
                self.pointers(r),
                self.list(other, |it| format!("o{it}"))
            )
        };
        self.lines(&(0..registers).map(meet).collect::<Vec<_>>());
        emit!(self.code, "}}");
    }

    /// Moves these words of every register to another layout.
    pub fn change(&mut self, to: Layout, words: &[char]) {
        let (low, high) = (to.window.start, to.window.end - 1);
        emit!(self.code, "// The registers take bits {low} to {high} of the place.\n{{");
        let from = std::mem::replace(&mut self.layout, to.clone());
        let (old, new) = (self.slots("old", &from), self.slots("next", &to));
        for words in words.chunks(self.planes) {
            let copies = |slots: &[(String, u32)], copy: fn(String, String) -> String| {
                let planes = (0..).step_by(slot(1 << self.tile.bits) as usize).zip(words);
                let plane = |(start, word): (u32, &char)| {
                    let register = move |(r, (base, offset)): (usize, &(String, u32))| {
                        copy(format!("{word}{r}"), format!("tile[{}]", plus(base, start + offset)))
                    };
                    slots.iter().enumerate().map(register).collect::<Vec<_>>()
                };
                planes.flat_map(plane).collect::<Vec<_>>()
            };
            let writes = copies(&old, |word, slot| format!("{slot} = {word};"));
            let reads = copies(&new, |word, slot| format!("{word} = {slot};"));
            if std::mem::replace(&mut self.last_read, to.clone()) != from {
                emit!(self.code, "sync_shared();");
            }
            self.lines(&writes);
            emit!(self.code, "sync_shared();");
            self.lines(&reads);
        }
        emit!(self.code, "}}");
    }

    /// Declares the thread's part of its slots, and returns each register's as that name and a
    /// constant.
    fn slots(&mut self, name: &str, layout: &Layout) -> Vec<(String, u32)> {
        emit!(self.code, "let {name} = {};", thread_part(layout));
        emit!(self.code, "let {name}_slot = {};", slot_of(name));
        if layout.mirrored {
            let flipped = format!("({name} ^ {}u)", layout.flip(self.tile.registers() - 1));
            emit!(self.code, "let {name}_mirror = {};", slot_of(&flipped));
        }
        let of = |register| {
            let base = if layout.flip(register) == 0 { "slot" } else { "mirror" };
            (format!("{name}_{base}"), slot(layout.register_part(register)))
        };
        (0..self.tile.registers()).map(of).collect()
    }
}

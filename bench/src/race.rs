//! A case that times library calls: a row for each pattern and key type, a cell for each size.

use std::iter;

use clap::ValueEnum;
use fastrand::Rng;
use half::f16;

use crate::jobs::Spec;
use crate::keys::KeyType;
use crate::lengths::{Lengths, Size};
use crate::lineup::Lineup;
use crate::measure::Cell;
use crate::options::Options;
use crate::patterns::Pattern;
use crate::peers::Peers;
use crate::{Result, report};

pub struct Race {
    pub lineup: Lineup,
    pub types: &'static [KeyType],
    /// Whether the options may name a type that is not in `types`.
    pub takes_any_type: bool,
    pub patterns: &'static [Pattern],
    pub lengths: Lengths,
    /// How many lengths to draw.
    pub draws: usize,
    pub batch: Batch,
    pub rounds: usize,
}

/// How much is done between two readings of the clock.
#[derive(Clone, Copy)]
pub enum Batch {
    /// As many lines as fit, and at least one.
    Bytes(usize),
    Lines(usize),
}

/// What the cells of a row have in common.
#[derive(Clone, Copy)]
pub struct Row {
    pub pattern: Pattern,
    pub key: KeyType,
}

impl Race {
    /// Prints the rows that `options` leave in.
    pub fn run(&self, options: &Options) -> Result<()> {
        let range = options.range.unwrap_or(self.lengths);
        let sizes = self.draw_sizes(range, options);
        println!("  {range}, {} drawn", sizes.len());

        for row in self.rows(options) {
            let rng = &mut Rng::with_seed(options.seed);
            let mut cells = Vec::new();
            for &size in &sizes {
                let cell = self.cell(row, size, options.rounds_or(self.rounds), options, rng)?;
                if options.verbose {
                    println!("{}", report::cell(&cell));
                }
                cells.push(cell);
            }
            println!("{}", report::row(row, &report::summary(&cells)));
        }
        Ok(())
    }

    /// The sizes depend on no filter, so a row can be repeated by itself.
    fn draw_sizes(&self, range: Lengths, options: &Options) -> Vec<Size> {
        let rng = &mut Rng::with_seed(options.seed);
        let draws = options.draws.map_or(self.draws, usize::from);
        let lengths = range.draw(draws, rng);
        if self.lineup != Lineup::TopK {
            return lengths.into_iter().map(|len| Size { len, k: None }).collect();
        }
        let mut ks = options.k.draw(draws, rng);
        // Draws come in ascending order, which would give the short rows all the small k.
        rng.shuffle(&mut ks);
        // A fixed value is drawn only once.
        let sizes = iter::zip(lengths.iter().cycle(), ks.iter().cycle());
        let count = lengths.len().max(ks.len());
        sizes.take(count).map(|(&len, &k)| Size { len, k: Some(k.min(len)) }).collect()
    }

    pub fn rows(&self, options: &Options) -> Vec<Row> {
        let offered = if self.takes_any_type { KeyType::value_variants() } else { self.types };
        let wanted = options.types.as_deref().unwrap_or(self.types);
        let keys = offered.iter().filter(|key| wanted.contains(key));
        let patterns = options.patterns.as_deref().unwrap_or(self.patterns).iter();
        patterns.flat_map(|&pattern| keys.clone().map(move |&key| Row { pattern, key })).collect()
    }

    pub fn cell(
        &self,
        row: Row,
        size: Size,
        rounds: usize,
        options: &Options,
        rng: &mut Rng,
    ) -> Result<Cell> {
        let cell = match row.key {
            KeyType::I32 => Self::cell_of::<i32>,
            KeyType::F32 => Self::cell_of::<f32>,
            KeyType::U64 => Self::cell_of::<u64>,
            KeyType::F64 => Self::cell_of::<f64>,
            KeyType::I16 => Self::cell_of::<i16>,
            KeyType::U16 => Self::cell_of::<u16>,
            KeyType::F16 => Self::cell_of::<f16>,
            KeyType::I8 => Self::cell_of::<i8>,
            KeyType::U8 => Self::cell_of::<u8>,
        };
        cell(self, row.pattern, size, rounds, options, rng)
    }

    fn cell_of<K: Peers>(
        &self,
        pattern: Pattern,
        size: Size,
        rounds: usize,
        options: &Options,
        rng: &mut Rng,
    ) -> Result<Cell> {
        let bytes = options.batch_kib.map(|kib| Batch::Bytes(kib << 10));
        let lines = options.lines.map(|lines| Batch::Lines(lines.get()));
        let lines = match bytes.or(lines).unwrap_or(self.batch) {
            Batch::Bytes(bytes) => (bytes / size_of::<K>() / size.len).max(1),
            Batch::Lines(lines) => lines,
        };
        self.lineup.measure::<K>(Spec { pattern, size, lines }, rounds, rng)
    }
}

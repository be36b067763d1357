//! A case that times library calls: a row for each pattern and key type, a cell for each length.

use fastrand::Rng;
use half::f16;

use crate::keys::KeyType;
use crate::lengths::Lengths;
use crate::lineup::Lineup;
use crate::options::Options;
use crate::patterns::Pattern;
use crate::peers::Peers;
use crate::{Result, measure, report};

pub struct Race {
    pub lineup: Lineup,
    pub types: &'static [KeyType],
    pub patterns: &'static [Pattern],
    pub lengths: Lengths,
    /// How many lengths to draw.
    pub draws: usize,
    /// How many bytes of arrays are sorted back to back between two readings of the clock.
    pub batch_bytes: usize,
}

impl Race {
    /// Prints the rows that `options` leave in.
    pub fn run(&self, options: &Options) -> Result<()> {
        let range = options.range.unwrap_or(self.lengths);
        let draws = options.draws.map_or(self.draws, usize::from);
        // The lengths depend on no filter, so a row can be repeated by itself.
        let lengths = range.draw(draws, &mut Rng::with_seed(options.seed));
        println!("  {range}, {} drawn", lengths.len());

        for &pattern in options.patterns.as_deref().unwrap_or(self.patterns) {
            for key in self.types.iter().filter(|&&key| options.wants(key)) {
                let row = match key {
                    KeyType::I32 => Self::row::<i32>,
                    KeyType::F32 => Self::row::<f32>,
                    KeyType::U64 => Self::row::<u64>,
                    KeyType::F64 => Self::row::<f64>,
                    KeyType::I16 => Self::row::<i16>,
                    KeyType::U16 => Self::row::<u16>,
                    KeyType::F16 => Self::row::<f16>,
                    KeyType::I8 => Self::row::<i8>,
                    KeyType::U8 => Self::row::<u8>,
                };
                let summary = row(self, pattern, &lengths, options)
                    .map_err(|error| format!("{error} ({})", pattern.name()))?;
                println!("  {:<13} {key:<3} {summary}", pattern.name());
            }
        }
        Ok(())
    }

    fn row<K: Peers>(
        &self,
        pattern: Pattern,
        lengths: &[usize],
        options: &Options,
    ) -> Result<String> {
        let contenders = self.lineup.contenders::<K>();
        let rng = &mut Rng::with_seed(options.seed);
        let mut cells = Vec::new();
        for &len in lengths {
            let batch_bytes = options.batch_kib.map_or(self.batch_bytes, |kib| kib << 10);
            let cell =
                measure::cell(&contenders, pattern, len, batch_bytes, options.rounds.get(), rng)?;
            if options.verbose {
                println!("{}", report::cell(&cell));
            }
            cells.push(cell);
        }
        Ok(report::summary(&cells))
    }
}

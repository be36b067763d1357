//! Time per key at every width, to find the cliffs that a mean hides.

use std::ops::RangeInclusive;

use clap::ValueEnum;
use fastrand::Rng;

use crate::chart::{self, Panel};
use crate::lengths::Size;
use crate::lineup::Lineup;
use crate::options::Options;
use crate::race::{Race, Row};
use crate::{Result, report};

/// How many steps are printed.
const STEPS: usize = 8;

/// What is timed at every width.
#[derive(Clone, Copy, ValueEnum)]
pub enum Subject {
    Rows,
    Columns,
    Argsort,
    Pairs,
}

impl Subject {
    pub fn lineup(self) -> Lineup {
        match self {
            Self::Rows => Lineup::Rows,
            Self::Columns => Lineup::Columns,
            Self::Argsort => Lineup::ArgsortRows,
            Self::Pairs => Lineup::Pairs,
        }
    }

    fn title(self) -> &'static str {
        match self {
            Self::Rows => "Sorting rows",
            Self::Columns => "Sorting columns",
            Self::Argsort => "Argsort of rows",
            Self::Pairs => "Sorting rows of pairs",
        }
    }
}

/// The ns per key at one width.
pub struct Point {
    pub width: usize,
    pub ours: f64,
    pub best_peer: f64,
}

pub fn run(race: &Race, options: &Options) -> Result<()> {
    let range = options.range.unwrap_or(race.lengths);
    if range.min == range.max {
        return Err("widths needs a range of lengths, such as 2..300".into());
    }
    println!("  {} of {range}", options.of.title());
    let mut panels = Vec::new();
    for row in race.rows(options) {
        let points = sweep(race, row, range.min..=range.max, options)?;
        if options.verbose {
            points.iter().for_each(print_point);
        }
        println!("{}", report::row(row, "largest steps, in ns per key:"));
        print_steps(&points);
        let title = format!("{}: {} {}", options.of.title(), row.pattern.name(), row.key);
        panels.push(Panel { title, points });
    }
    options.chart.as_ref().map_or(Ok(()), |path| chart::write(path, &panels))
}

/// Each round visits all widths, and a width's best round counts. Otherwise a busy spell of the
/// machine would look like a cliff.
fn sweep(
    race: &Race,
    row: Row,
    widths: RangeInclusive<usize>,
    options: &Options,
) -> Result<Vec<Point>> {
    let rng = &mut Rng::with_seed(options.seed);
    let unmeasured = |width| Point { width, ours: f64::INFINITY, best_peer: f64::INFINITY };
    let mut points = Vec::from_iter(widths.map(unmeasured));
    for _ in 0..options.rounds_or(race.rounds) {
        for point in &mut points {
            let cell = race.cell(row, Size { len: point.width, k: None }, 1, options, rng)?;
            point.ours = point.ours.min(cell.ours.ns_per_key);
            point.best_peer = point.best_peer.min(cell.best_peer().ns_per_key);
        }
    }
    Ok(points)
}

fn print_point(&Point { width, ours, best_peer }: &Point) {
    let ratio = best_peer / ours;
    println!("{width:>12} {ratio:6.2}x  sortwire {ours:6.3}  best peer {best_peer:6.3}");
}

fn print_steps(points: &[Point]) {
    let factor = |step: &[Point]| step[1].ours / step[0].ours;
    let mut steps = Vec::from_iter(points.windows(2));
    steps.sort_by(|a, b| factor(b).ln().abs().total_cmp(&factor(a).ln().abs()));
    for step in steps.into_iter().take(STEPS) {
        let (from, to, percent) = (&step[0], &step[1], 100.0 * (factor(step) - 1.0));
        let widths = format!("{} to {}", from.width, to.width);
        println!("{widths:>14} {percent:+5.0}%  {:6.3} to {:6.3}", from.ours, to.ours);
    }
}

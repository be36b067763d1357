//! Lines of output. A ratio above 1 means that sortwire is faster.

use std::cmp::Reverse;
use std::iter;

use crate::measure::{Cell, Timing};
use crate::peers::VQSORT;
use crate::race::Row;

pub fn row(row: Row, text: &str) -> String {
    format!("  {:<13} {:<3} {text}", row.pattern.name(), row.key)
}

/// Every contender's ns per key, and the ratio to the best peer.
pub fn cell(cell: &Cell) -> String {
    let column = |timing: &Timing| format!("  {} {:6.3}", timing.name, timing.ns_per_key);
    let columns: String = iter::once(&cell.ours).chain(&cell.peers).map(column).collect();
    format!("{:>12} {:6.2}x{columns}", cell.size, cell.ratio(cell.best_peer()))
}

/// The mean and the worst ratio to the best peer, and how often each peer was that one.
pub fn summary(cells: &[Cell]) -> String {
    let ratio = |cell: &Cell| cell.ratio(cell.best_peer());
    let mean = geometric_mean(&Vec::from_iter(cells.iter().map(ratio)));
    let worst = cells.iter().min_by(|a, b| ratio(a).total_cmp(&ratio(b))).expect("a row has cells");
    format!(
        "{mean:6.2}x  worst {:5.2}x at {:<12}{}  best peer: {}",
        ratio(worst),
        worst.size,
        against_vqsort(cells).map_or(String::new(), |mean| format!("  {mean:5.2}x {VQSORT}")),
        winners(cells),
    )
}

fn against_vqsort(cells: &[Cell]) -> Option<f64> {
    let ratio = |cell: &Cell| Some(cell.ratio(cell.peers.iter().find(|peer| peer.name == VQSORT)?));
    Some(geometric_mean(&cells.iter().map(ratio).collect::<Option<Vec<_>>>()?))
}

fn winners(cells: &[Cell]) -> String {
    let mut names = Vec::from_iter(cells.iter().map(|cell| cell.best_peer().name));
    names.sort_unstable();
    let mut wins = Vec::from_iter(names.chunk_by(|a, b| a == b));
    wins.sort_by_key(|wins| Reverse(wins.len()));
    let describe = |wins: &[&str]| format!("{} {}/{}", wins[0], wins.len(), cells.len());
    Vec::from_iter(wins.into_iter().map(describe)).join(", ")
}

fn geometric_mean(ratios: &[f64]) -> f64 {
    (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp()
}

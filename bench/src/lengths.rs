//! Ranges of array lengths, and fair draws from them.

use std::fmt;
use std::str::FromStr;

use fastrand::Rng;

/// The lengths from `min` to `max`, both included.
#[derive(Clone, Copy)]
pub struct Lengths {
    pub min: usize,
    pub max: usize,
}

impl Lengths {
    /// Draws log-uniformly, so that powers of two get no favour. There is one draw from each of
    /// `count` equal strips of the logarithmic scale, so that even a few cover the range.
    pub fn draw(self, count: usize, rng: &mut Rng) -> Vec<usize> {
        if self.min == self.max {
            return vec![self.min];
        }
        let span = (self.max as f64 + 1.0) / self.min as f64;
        let from_strip = |strip| {
            let position = (strip as f64 + rng.f64()) / count as f64;
            (self.min as f64 * span.powf(position)) as usize
        };
        (0..count).map(from_strip).collect()
    }
}

/// The size of one problem.
#[derive(Clone, Copy)]
pub struct Size {
    /// The length of an array, row or column, or the mean length of a segment.
    pub len: usize,
    /// How many of its keys top-k keeps.
    pub k: Option<usize>,
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kept = self.k.map_or(String::new(), |k| format!("{k} of "));
        f.pad(&format!("{kept}{}", self.len))
    }
}

impl FromStr for Lengths {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (min, max) = text.split_once("..").unwrap_or((text, text));
        match (parse_length(min), parse_length(max)) {
            (Some(min), Some(max)) if (1..=max).contains(&min) => Ok(Self { min, max }),
            _ => Err("expected a length or an ascending range, such as 1000 or 513..2^14"),
        }
    }
}

fn parse_length(text: &str) -> Option<usize> {
    match text.strip_prefix("2^") {
        Some(exponent) => 2_usize.checked_pow(exponent.parse().ok()?),
        None => text.parse().ok(),
    }
}

impl fmt::Display for Lengths {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.min < self.max {
            write!(f, "{} to ", self.min)?;
        }
        write!(f, "{} keys", self.max)
    }
}

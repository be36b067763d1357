//! The classic experiment: 2^22 integers, on more and more threads.

use std::io::Write;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use super::baselines;
use crate::threads;

const LOG_LENGTH: u32 = 22;

/// A sort is repeated until it has taken this long, and its best time is reported.
const BUDGET: Duration = Duration::from_millis(100);

struct Contender {
    name: &'static str,
    is_parallel: bool,
    sort: fn(&mut Vec<i32>),
}

/// The first is the yardstick for absolute speed-up.
const CONTENDERS: [Contender; 5] = [
    Contender { name: "std sort_unstable", is_parallel: false, sort: |keys| keys.sort_unstable() },
    Contender { name: "heapsort", is_parallel: false, sort: baselines::heapsort },
    Contender { name: "textbook i ^ j loop", is_parallel: true, sort: baselines::textbook_bitonic },
    Contender {
        name: "sortwire pure network",
        is_parallel: true,
        sort: |keys| sortwire::oblivious::par_sort(keys),
    },
    Contender { name: "sortwire sort", is_parallel: true, sort: |keys| sortwire::par_sort(keys) },
];

pub fn report(out: &mut impl Write, most_threads: usize) -> Result<()> {
    let input: Vec<i32> = (0..1 << LOG_LENGTH).map(|_| fastrand::i32(..)).collect();
    let mut expected = input.clone();
    expected.sort_unstable();

    writeln!(out, "2^{LOG_LENGTH} 32-bit integers: time and speed-up")?;
    writeln!(
        out,
        "{:<22}{:>8}{:>10}{:>11}{:>11}",
        "", "threads", "seconds", "relative", "absolute"
    )?;
    let mut yardstick = None;
    for contender in &CONTENDERS {
        let mut on_one_thread = None;
        for threads in thread_counts(if contender.is_parallel { most_threads } else { 1 }) {
            let seconds = threads::pool(threads)?.install(|| contender.time(&input, &expected))?;
            let relative = *on_one_thread.get_or_insert(seconds) / seconds;
            let absolute = *yardstick.get_or_insert(seconds) / seconds;
            let name = contender.name;
            writeln!(
                out,
                "{name:<22}{threads:>8}{seconds:>10.4}{relative:>10.2}x{absolute:>10.2}x"
            )?;
        }
    }
    writeln!(out, "\nRelative speed-up is over the same sort on one thread.")?;
    Ok(writeln!(out, "Absolute speed-up is over {}.", CONTENDERS[0].name)?)
}

/// Every count up to 8, and from there the powers of two and `most` itself.
fn thread_counts(most: usize) -> impl Iterator<Item = usize> {
    (1..=most).filter(move |&count| count <= 8 || count.is_power_of_two() || count == most)
}

impl Contender {
    fn time(&self, input: &[i32], expected: &[i32]) -> Result<f64> {
        let (mut best, mut total) = (Duration::MAX, Duration::ZERO);
        while total < BUDGET {
            let mut keys = input.to_vec();
            let start = Instant::now();
            (self.sort)(&mut keys);
            let elapsed = start.elapsed();
            ensure!(keys == expected, "{} gave a wrong result", self.name);
            best = best.min(elapsed);
            total += elapsed;
        }
        Ok(best.as_secs_f64())
    }
}

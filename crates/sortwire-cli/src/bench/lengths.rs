//! One thread against the standard library, from short arrays to long ones.

use std::cmp::Ordering;
use std::io::Write;
use std::time::Instant;

use anyhow::{Result, ensure};
use fastrand::Rng;
use sortwire::Key;

const LENGTHS: [usize; 4] = [20, 1000, 50_000, 1_000_000];

/// Each time covers this many keys, in separate arrays, so that no branch pattern is learnt.
const KEYS: usize = 1_000_000;

/// The best of this many times is reported.
const ROUNDS: usize = 2;

pub fn report(out: &mut impl Write) -> Result<()> {
    writeln!(out, "One thread: nanoseconds per key, and speed-up over std sort_unstable")?;
    write!(out, "{:<6}", "length")?;
    for length in LENGTHS {
        write!(out, "{length:>16}")?;
    }
    writeln!(out)?;
    row(out, |random| random.i32(..), i32::cmp)?;
    row(out, |random| random.f32() - 0.5, f32::total_cmp)?;
    row(out, |random| random.u64(..), u64::cmp)?;
    row(out, |random| random.f64() - 0.5, f64::total_cmp)
}

fn row<K: Key + PartialEq>(
    out: &mut impl Write,
    draw: impl Fn(&mut Rng) -> K,
    compare: impl Fn(&K, &K) -> Ordering + Copy,
) -> Result<()> {
    let name = std::any::type_name::<K>();
    let mut random = Rng::new();
    write!(out, "{name:<6}")?;
    for length in LENGTHS {
        let (mut ours, mut standard) = (f64::INFINITY, f64::INFINITY);
        for _ in 0..ROUNDS {
            let mut keys: Vec<K> = (0..KEYS).map(|_| draw(&mut random)).collect();
            let mut expected = keys.clone();
            ours = ours.min(time(&mut keys, length, sortwire::sort));
            standard = standard.min(time(&mut expected, length, |it| it.sort_unstable_by(compare)));
            ensure!(keys == expected, "sortwire::sort gave a wrong result on {length} {name} keys");
        }
        write!(out, "{:>8.2} {:>6.1}x", ours * 1e9 / KEYS as f64, standard / ours)?;
    }
    Ok(writeln!(out)?)
}

/// The seconds that it takes to sort each run of `length` keys.
fn time<K>(keys: &mut [K], length: usize, sort: impl Fn(&mut [K])) -> f64 {
    let start = Instant::now();
    keys.chunks_mut(length).for_each(sort);
    start.elapsed().as_secs_f64()
}

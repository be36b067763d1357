//! Keys to sort, and the check of a result against a sort by the standard library.

use fastrand::Rng;
use sortwire_gpu::{KeyType, Operation};

use crate::case::Case;
use crate::entry::Output;

const SIGN: u32 = 1 << 31;

/// With and without the sign: zero, a subnormal, infinity, two NaNs and the integers' extremes.
const EDGES: [u32; 6] = [0, 1, 0x7f80_0000, 0x7f80_0001, 0x7fc0_0000, 0x7fff_ffff];

/// Uniform keys, to be timed.
pub fn random_keys(key_type: KeyType, len: usize, rng: &mut Rng) -> Vec<u32> {
    let draw = |_| if key_type == KeyType::F32 { (rng.f32() - 0.5).to_bits() } else { rng.u32(..) };
    (0..len).map(draw).collect()
}

/// Keys with many ties and edge values, to be checked.
fn hard_keys(len: usize, rng: &mut Rng) -> Vec<u32> {
    let draw = |_| match rng.u8(..8) {
        0 => EDGES[rng.usize(..EDGES.len())] | rng.u32(..) & SIGN,
        1 | 2 => rng.u32(..) & 0xc100_0101,
        _ => rng.u32(..),
    };
    (0..len).map(draw).collect()
}

/// A number that sorts upward as the key should. The order is that of docs/library.md.
fn order(case: Case, bits: u32) -> i64 {
    const NANS: i64 = 1 << 40;
    let has_ties = !matches!(case.operation, Operation::Sort | Operation::UnstablePairs);
    let magnitude = i64::from(bits & !SIGN);
    let is_nan = case.key_type == KeyType::F32 && f32::from_bits(bits).is_nan();
    let number = match case.key_type {
        KeyType::U32 => i64::from(bits),
        KeyType::I32 => i64::from(bits.cast_signed()),
        KeyType::F32 if has_ties && (is_nan || magnitude == 0) => 0,
        KeyType::F32 if bits & SIGN == 0 => magnitude,
        KeyType::F32 if is_nan => (1 << 32) - magnitude,
        KeyType::F32 => -1 - magnitude,
    };
    i64::from(is_nan) * NANS + if case.descending { -number } else { number }
}

/// What is wrong with a sort of keys and values, if anything. It sorts twice, since the second time
/// finds what the first has left in the scratch memory.
pub fn examine(
    case: Case,
    mut sort: impl FnMut(&[u32], &[u32]) -> crate::Result<Output>,
) -> crate::Result<Option<String>> {
    let (len, rng) = (case.capacity(), &mut Rng::with_seed(0));
    let values = Vec::from_iter((0..len as u32).map(|at| 3 * at + 1));
    for keys in [hard_keys(len, rng), random_keys(case.key_type, len, rng)] {
        if let Err(fault) = check(case, &keys, &values, sort(&keys, &values)?) {
            return Ok(Some(fault));
        }
    }
    Ok(None)
}

/// Says where `output` first differs from the right one. The `values` must ascend.
fn check(case: Case, keys: &[u32], values: &[u32], mut output: Output) -> Result<(), String> {
    let width = case.width();
    let mut places = Vec::from_iter((0..case.used()).map(|at| (order(case, keys[at]), at)));
    places.chunks_mut(width).for_each(<[_]>::sort_unstable);
    let sources = || places.chunks(width).flat_map(|line| &line[..case.wanted()]).map(|it| it.1);

    if case.operation != Operation::Argsort {
        compare("key", &output.keys, sources().map(|at| keys[at]))?;
    }
    if case.operation == Operation::UnstablePairs {
        let mut start = 0;
        for ties in places.chunks(width).flat_map(|line| line.chunk_by(|a, b| a.0 == b.0)) {
            output.payload[start..][..ties.len()].sort_unstable();
            start += ties.len();
        }
    }
    match case.operation {
        Operation::Sort => Ok(()),
        Operation::Pairs | Operation::UnstablePairs => {
            compare("value", &output.payload, sources().map(|at| values[at]))
        }
        Operation::Argsort | Operation::TopK(_) => {
            compare("index", &output.payload, sources().map(|at| (at % width) as u32))
        }
    }
}

fn compare(what: &str, found: &[u32], right: impl Iterator<Item = u32>) -> Result<(), String> {
    match right.enumerate().find(|&(at, word)| found[at] != word) {
        Some((at, word)) => Err(format!("{what} {at} is {:#x}, not {word:#x}", found[at])),
        None => Ok(()),
    }
}

//! `sort` for 8-bit keys, which have so few values that counting them wins.

use crate::engine::{Engine, Machine};
use crate::key::KeyMap;
use crate::threads::Threads;

/// Up to here, widening the keys for the 16-bit network costs less than visiting 256 counters.
const MAX_WIDENED: usize = 2048;

/// The most keys that one task counts. It also keeps the counters within 32 bits.
const TASK: usize = 1 << 18;

/// How often each byte occurs.
type Counts = [usize; 256];

/// Sorts more than `MAX_SCALARS` keys.
pub fn sort(keys: &mut [i8], map: KeyMap<i8>, machine: &Machine) {
    match keys.len() {
        ..=128 => sort_widened::<128>(keys, map, machine),
        len if len <= MAX_WIDENED => sort_widened::<MAX_WIDENED>(keys, map, machine),
        _ => {
            let mut counts = [0; 256];
            count(keys, &mut counts, machine.threads);
            let mut rest = keys;
            for bits in (i8::MIN..=i8::MAX).map(|rank| map.bits(rank)) {
                let (run, after) = rest.split_at_mut(counts[usize::from(bits as u8)]);
                run.fill(bits);
                rest = after;
            }
        }
    }
}

fn sort_widened<const CAPACITY: usize>(keys: &mut [i8], map: KeyMap<i8>, machine: &Machine) {
    let wide = &mut [0; CAPACITY][..keys.len()];
    wide.iter_mut().zip(&*keys).for_each(|(wide, &key)| *wide = i16::from(map.rank(key)));
    i16::quicksort(wide, KeyMap::IDENTITY, machine);
    keys.iter_mut().zip(&*wide).for_each(|(key, &wide)| *key = map.bits(wide as i8));
}

/// Adds to `counts`. The tables stay out of this recursion, whose frames would fill the stack.
fn count(keys: &[i8], counts: &mut Counts, threads: &Threads) {
    if keys.len() <= TASK {
        return count_task(keys, counts);
    }
    let (front, back) = keys.split_at(keys.len() / 2);
    let mut in_back = [0; 256];
    threads.join(|| count(front, counts, threads), || count(back, &mut in_back, threads));
    counts.iter_mut().zip(&in_back).for_each(|(count, more)| *count += more);
}

#[inline(never)]
fn count_task(keys: &[i8], counts: &mut Counts) {
    // With several tables, equal neighbours do not wait for each other's increments.
    let mut tables = [[0_u32; 256]; 4];
    let (chunks, rest) = keys.as_chunks::<8>();
    for chunk in chunks {
        for (i, &key) in chunk.iter().enumerate() {
            tables[i % 4][usize::from(key as u8)] += 1;
        }
    }
    for &key in rest {
        tables[0][usize::from(key as u8)] += 1;
    }
    for (value, count) in counts.iter_mut().enumerate() {
        *count += tables.iter().map(|table| table[value] as usize).sum::<usize>();
    }
}

//! Finds the neighbours among sorted words that may be in the wrong order.

use crate::lane::Lane;
use crate::marks::PER_WORD;
use crate::unroll::closure;
use crate::vector::{Vector, kernel};

/// Marks each word but the last that differs from the next only in its low `index_bits`, and counts
/// them.
#[inline(always)]
pub fn mark<V: Vector>(
    cpu: V::Cpu,
    words: &[V::Lane],
    index_bits: u32,
    marks: &mut [u64],
) -> usize {
    kernel!(V, cpu, {
        // With its sign flipped, a difference compares as if it had none.
        let limit = V::Lane::MIN ^ Lane::truncate(!(-1 << index_bits));
        let (sign, limits) = (V::splat(cpu, Lane::MIN), V::splat(cpu, limit));
        let (len, mut count) = (words.len() - 1, 0);
        let (whole, ragged) = marks[..len.div_ceil(PER_WORD)].split_at_mut(len / PER_WORD);
        let mut apart = closure(
            #[inline(always)]
            |at: usize| {
                let words = &words[at..][..=V::LANES];
                let difference = V::load(cpu, words).xor(V::load(cpu, &words[1..]));
                u64::from(difference.xor(sign).greater(limits))
            },
        );
        for (word, marks) in whole.iter_mut().enumerate() {
            let mut passed = 0;
            assert!((word + 1) * PER_WORD < words.len());
            for v in 0..PER_WORD / V::LANES {
                passed |= apart(word * PER_WORD + v * V::LANES) << (v * V::LANES);
            }
            *marks = !passed;
            count += marks.count_ones() as usize;
        }
        if let [marks] = ragged {
            let (start, left) = (len / PER_WORD * PER_WORD, len % PER_WORD);
            let mut passed = u64::MAX << left;
            if len < V::LANES {
                for at in 0..len {
                    passed |= u64::from(words[at] ^ words[at + 1] ^ Lane::MIN > limit) << at;
                }
            } else {
                for v in 0..left.div_ceil(V::LANES) {
                    let wanted = start + v * V::LANES;
                    let at = wanted.min(len - V::LANES);
                    passed |= apart(at) >> (wanted - at) << (v * V::LANES);
                }
            }
            *marks = !passed;
            count += marks.count_ones() as usize;
        }
        count
    })
}

//! The network in place on a slice of any length, as a chain of blocks.
//!
//! The order of the blocks gives the top bits of a key's index, and each block stays lane-major
//! until its last merge. The recursion is that of the mirrored bitonic sort, depth first, so that
//! each part is finished while it is in cache.

mod kernels;

use bytemuck::cast_slice_mut;

use self::kernels::{Kernels, MAX_JOINED};
use super::block::ROW;
use super::lanes::Input;
use crate::key::KeyMap;
use crate::lane::Lane;
use crate::threads::Threads;
use crate::vector::{Vector, kernel};

/// The fewest blocks that are worth handing to another thread.
const BLOCKS_PER_TASK: usize = 8;

/// A merge of this many bytes is unlikely to find them in the L2 cache.
const FAR_BYTES: usize = 512 << 10;

/// Sorts more than one block of keys.
#[inline(always)]
pub fn sort<V: Vector>(cpu: V::Cpu, keys: &mut [V::Lane], map: KeyMap<V::Lane>, threads: &Threads) {
    if const { V::REACH.rows >= 10 } {
        // The smallest blocks of which a power of two hold the keys. That leaves the least padding,
        // and no last merge for the sake of a few blocks.
        let rows = keys.len().div_ceil(ROW * V::LANES);
        match rows.div_ceil(rows.div_ceil(10).next_power_of_two()) {
            ..=6 => sort_in_blocks::<V, 6>(cpu, keys, map, threads),
            7 | 8 => sort_in_blocks::<V, 8>(cpu, keys, map, threads),
            _ => sort_in_blocks::<V, 10>(cpu, keys, map, threads),
        }
    } else if const { V::REACH.rows >= 8 } {
        sort_in_blocks::<V, 8>(cpu, keys, map, threads);
    } else {
        sort_in_blocks::<V, 4>(cpu, keys, map, threads);
    }
}

#[inline(never)]
fn sort_in_blocks<V: Vector, const ROWS: usize>(
    cpu: V::Cpu,
    keys: &mut [V::Lane],
    map: KeyMap<V::Lane>,
    threads: &Threads,
) {
    let mut spare = kernel!(V, cpu, [[[V::splat(cpu, map.bits(Lane::MAX)); ROW]; ROWS]; 2]);
    let spare: &mut [u8] =
        cast_slice_mut(V::lanes_mut(spare.as_flattened_mut().as_flattened_mut()));
    let head = size_of_val(V::aligned(cpu, keys).0);
    let kernels = &kernels::On::<V, ROWS> { cpu, map };
    Chain { kernels, block_len: spare.len() / 2, threads }.sort_slice(
        cast_slice_mut(keys),
        head,
        spare,
    );
}

/// Consecutive blocks: some in the slice, then some in the padded copy of its ragged ends. Any
/// beyond those count as holding the largest rank, so their comparators do nothing.
struct Blocks<'a> {
    body: &'a mut [u8],
    spare: &'a mut [u8],
}

impl<'a> Blocks<'a> {
    fn len(&self) -> usize {
        self.body.len() + self.spare.len()
    }

    fn reborrow(&mut self) -> Blocks<'_> {
        Blocks { body: self.body, spare: self.spare }
    }

    /// Splits after `len` bytes, or as many as there are.
    fn split_at(self, len: usize) -> (Self, Self) {
        let body = self.body.split_at_mut(len.min(self.body.len()));
        let spare = self.spare.split_at_mut((len - body.0.len()).min(self.spare.len()));
        (Self { body: body.0, spare: spare.0 }, Self { body: body.1, spare: spare.1 })
    }

    /// The block of `len` bytes that starts at byte `at`.
    fn block(&mut self, at: usize, len: usize) -> Option<&mut [u8]> {
        match at.checked_sub(self.body.len()) {
            None => self.body.get_mut(at..at + len),
            Some(at) => self.spare.get_mut(at..at + len),
        }
    }

    fn only(self) -> &'a mut [u8] {
        if self.body.is_empty() { self.spare } else { self.body }
    }
}

#[derive(Clone, Copy)]
enum Stage {
    Earlier,
    /// The merge of the whole slice, after which blocks are transposed and decoded.
    ///
    /// Each block in the slice also has to move down by `head` bytes. It is rotated while it is in
    /// cache, which leaves only its first `head` bytes to move at the end.
    Last {
        head: usize,
    },
}

struct Chain<'a> {
    kernels: &'a dyn Kernels,
    block_len: usize,
    threads: &'a Threads,
}

impl Chain<'_> {
    /// The `head` bytes before the first aligned block, and those after the last, move to `spare`,
    /// which holds two blocks of padding.
    ///
    /// ```text
    /// before   | head | block | block | tail |          | padding             |
    /// during   |      | block | block |      |          | head tail | padding |
    /// after    | block | block | the largest |
    /// ```
    #[inline(never)]
    fn sort_slice(&self, keys: &mut [u8], head: usize, spare: &mut [u8]) {
        let body_len = (keys.len() - head) / self.block_len * self.block_len;
        let (front, rest) = keys.split_at_mut(head);
        let (body, tail) = rest.split_at_mut(body_len);
        let spare = &mut spare[..(head + tail.len()).next_multiple_of(self.block_len)];
        spare[..head].copy_from_slice(front);
        spare[head..][..tail.len()].copy_from_slice(tail);

        let blocks = Blocks { body, spare };
        self.threads_for(blocks.len()).enter(|| self.sort(blocks, Stage::Last { head }));

        for at in (0..body_len).step_by(self.block_len) {
            keys.copy_within(at + self.block_len..at + self.block_len + head, at);
        }
        let largest = &mut keys[body_len..];
        largest.copy_from_slice(&spare[..largest.len()]);
    }

    #[inline(never)]
    fn sort(&self, mut blocks: Blocks<'_>, stage: Stage) {
        if blocks.len() == self.block_len {
            return self.kernels.sort(blocks.only());
        }
        self.both(blocks.len(), self.halves(blocks.reborrow()), |half| {
            self.sort(half, Stage::Earlier)
        });
        self.merge(blocks, Input::TwoRuns, stage);
    }

    #[inline(never)]
    fn merge(&self, mut blocks: Blocks<'_>, input: Input, stage: Stage) {
        let span = self.span(&blocks);
        if span == self.block_len || span == 2 * self.block_len && input == Input::Bitonic {
            return self.merge_in_blocks(blocks, stage);
        }
        let count = (span / (2 * self.block_len)).clamp(2, MAX_JOINED);
        let (mut parts, mut rest) = (Self::no_parts(), blocks.reborrow());
        for part in &mut parts[..count] {
            (*part, rest) = rest.split_at(span / count);
        }
        self.exchange(&mut parts[..count], span / count, input, span >= FAR_BYTES);
        self.merge_parts(blocks, span / count, stage);
    }

    /// Sorts one block, or two, that are bitonic.
    fn merge_in_blocks(&self, blocks: Blocks<'_>, stage: Stage) {
        let (mut low, mut high) = blocks.split_at(self.block_len);
        self.kernels.merge_columns(low.reborrow().only(), high.block(0, self.block_len));
        for block in [low, high].into_iter().filter(|block| block.len() > 0) {
            match stage {
                Stage::Earlier => self.kernels.finish(block.only()),
                Stage::Last { .. } if block.body.is_empty() => {
                    self.kernels.finish_last(block.spare, 0)
                }
                Stage::Last { head } => self.kernels.finish_last(block.body, head),
            }
        }
    }

    /// Sorts each bitonic run of `width` bytes.
    #[inline(never)]
    fn merge_parts(&self, blocks: Blocks<'_>, width: usize, stage: Stage) {
        if blocks.len() <= width {
            return self.merge(blocks, Input::Bitonic, stage);
        }
        self.both(blocks.len(), self.halves(blocks), |half| self.merge_parts(half, width, stage));
    }

    /// The first layers of a merge: those between `parts` of `width` bytes.
    #[inline(never)]
    fn exchange(&self, parts: &mut [Blocks<'_>], width: usize, input: Input, far: bool) {
        let count = parts.len();
        let backward = |part: usize| input == Input::TwoRuns && part >= count / 2;
        if width > self.block_len && self.threads.count() > 1 {
            let (mut first, mut second) = (Self::no_parts(), Self::no_parts());
            for (i, part) in parts.iter_mut().enumerate() {
                let (front, back) = part.reborrow().split_at(width / 2);
                (first[i], second[i]) = if backward(i) { (back, front) } else { (front, back) };
            }
            let halves = (&mut first[..count], &mut second[..count]);
            return self
                .both(count * width, halves, |parts| self.exchange(parts, width / 2, input, far));
        }
        for at in (0..width).step_by(self.block_len) {
            let mut blocks = [const { None }; MAX_JOINED];
            for (i, part) in parts.iter_mut().enumerate() {
                let at = if backward(i) { width - self.block_len - at } else { at };
                blocks[i] = part.block(at, self.block_len);
            }
            self.kernels.exchange(&mut blocks[..count], input, far);
        }
    }

    /// The bytes in the next power of two of blocks, for which the network is laid out.
    fn span(&self, blocks: &Blocks<'_>) -> usize {
        self.block_len * (blocks.len() / self.block_len).next_power_of_two()
    }

    fn halves<'a>(&self, blocks: Blocks<'a>) -> (Blocks<'a>, Blocks<'a>) {
        let half = self.span(&blocks) / 2;
        blocks.split_at(half)
    }

    fn no_parts<'a>() -> [Blocks<'a>; MAX_JOINED] {
        core::array::from_fn(|_| Blocks { body: &mut [], spare: &mut [] })
    }

    /// Runs `work` on both halves of a job on `len` bytes.
    fn both<A: Send>(&self, len: usize, (low, high): (A, A), work: impl Fn(A) + Sync) {
        if self.threads_for(len).count() > 1 {
            self.threads.join(|| work(low), || work(high));
        } else {
            work(low);
            work(high);
        }
    }

    fn threads_for(&self, len: usize) -> &Threads {
        if len > BLOCKS_PER_TASK * self.block_len { self.threads } else { Threads::ONE }
    }
}

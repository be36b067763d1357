//! The bitonic network on the keys that one workgroup holds.

use sortwire_network::{Comparator, Network, Schedule};

use super::Limits;
use super::layout::{Layout, slot};
use crate::Job;

/// A job with so many keys keeps any GPU busy, even with many keys in each thread.
const PLENTY: u32 = 1 << 20;
/// The register bits of a smaller job, which is done soonest with few keys in each thread.
const FEW_REGISTER_BITS: u32 = 3;
/// A workgroup of 2^7 threads is the smallest that occupies the four schedulers of a core.
const THREAD_BITS: u32 = 7;
/// The largest subgroups have 2^6 threads, and a workgroup should not leave one half empty.
const LEAST_THREAD_BITS: u32 = 6;
/// A layer between lanes moves each key once, and both ends do the whole comparison. From three
/// layers on, it is less work to move the keys through shared memory and back.
const MOST_LANE_BITS: u32 = 2;
/// Memory is read in sectors of 2^3 words.
const SECTOR_BITS: u32 = 3;

/// One step of a tile's network, which all threads take together.
#[derive(Clone, Debug)]
pub enum Step {
    /// Comparators between the registers of each thread.
    Compare(Vec<Comparator>),
    /// A layer between the threads whose numbers differ in `bit`. A mirrored one inverts the lower
    /// bits as well, and the number of the register.
    Shuffle { bit: u32, mirrored: bool },
    /// A change of layout, through shared memory.
    Move(Layout),
}

/// A workgroup sorts 2^`bits` places, as separate runs of 2^`run_bits`. Places with no key hold the
/// highest rank.
#[derive(Clone, Copy, Debug)]
pub struct Tile {
    pub bits: u32,
    pub run_bits: u32,
    pub register_bits: u32,
    lane_bits: u32,
}

impl Tile {
    /// The bits of the largest tile that fits the registers and the shared memory.
    pub fn most_bits(job: Job, limits: Limits) -> u32 {
        let in_registers = limits.thread_bits() + Self::most_register_bits(job);
        (0..=in_registers).rfind(|&bits| slot(1 << bits) <= limits.shared_words()).unwrap_or(0)
    }

    /// A thread holds up to 32 words.
    fn most_register_bits(job: Job) -> u32 {
        (32 / job.operation.words()).ilog2()
    }

    pub fn new(job: Job, limits: Limits, run_bits: u32) -> Self {
        let is_large = job.rows() * job.width() >= PLENTY;
        let held = if is_large { Self::most_register_bits(job) } else { FEW_REGISTER_BITS };
        // Short rows share a tile. A piece of a long row has one to itself.
        let shares = job.width() <= 1 << run_bits;
        let roomy =
            (held + THREAD_BITS.min(limits.thread_bits())).min(Self::most_bits(job, limits));
        let bits = if shares { run_bits.max(roomy) } else { run_bits };
        let register_bits =
            held.clamp(bits.saturating_sub(limits.thread_bits()), bits - LEAST_THREAD_BITS);
        let lane_bits = limits.lanes.trailing_zeros().min(MOST_LANE_BITS);
        Self { bits, run_bits, register_bits, lane_bits }
    }

    pub fn threads(self) -> u32 {
        1 << (self.bits - self.register_bits)
    }

    pub fn registers(self) -> u32 {
        1 << self.register_bits
    }

    /// The layout in which the network begins and ends.
    pub fn home(self) -> Layout {
        Layout::new(0..self.register_bits, self.bits)
    }

    /// The layout in which neighbouring threads hold neighbouring keys, as memory likes it.
    pub fn striped(self) -> Layout {
        Layout::new(self.bits - self.register_bits..self.bits, self.bits)
    }

    /// A layout that reads whole sectors, and gives each thread keys of the same run as at home. It
    /// can pass for home where the order of the unsorted keys does not matter.
    pub fn striped_by_run(self) -> Option<Layout> {
        let low = self.run_bits.checked_sub(self.register_bits)?;
        (low >= SECTOR_BITS).then(|| Layout::new(low..self.run_bits, self.bits))
    }

    /// Sorts runs of up to `len` keys: each thread its own, and then merges of doubling length.
    pub fn steps(self, len: u32) -> Vec<Step> {
        let own_bits = self.run_bits.min(self.register_bits);
        let own = Schedule::OddEven(len.min(1 << own_bits) as usize);
        let mut steps = vec![Step::Compare(self.in_blocks(own, own_bits))];
        for bits in own_bits + 1..=self.run_bits {
            self.merge(bits, &mut steps);
        }
        steps
    }

    /// Merges sorted halves into runs of 2^`bits`: a mirrored layer on the top bit, and then a
    /// half-cleaner on each lower one.
    fn merge(self, bits: u32, steps: &mut Vec<Step>) {
        let held = self.register_bits;
        // The bits below this one have not had their layer yet.
        let mut top = bits;
        while top > held + self.lane_bits {
            let mirrored = top == bits;
            steps.push(Step::Move(Layout::across_banks(top - held..top, self.bits, mirrored)));
            steps.push(Step::Compare(if mirrored { self.mirror() } else { self.clean(held) }));
            top -= held;
        }
        if top < bits {
            steps.push(Step::Move(self.home()));
        }
        for bit in (held..top).rev() {
            steps.push(Step::Shuffle { bit: bit - held, mirrored: bit + 1 == bits });
        }
        steps.push(Step::Compare(self.clean(top.min(held))));
    }

    /// A mirrored layer across all registers, and half-cleaners within their halves.
    fn mirror(self) -> Vec<Comparator> {
        let last = self.registers() as usize - 1;
        let layer = (0..=last / 2).map(|low| Comparator::new(low, last - low));
        layer.chain(self.clean(self.register_bits - 1)).collect()
    }

    /// Half-cleaners on the lowest `bits` of the registers.
    fn clean(self, bits: u32) -> Vec<Comparator> {
        self.in_blocks(Schedule::BitonicMerge(1 << bits), bits)
    }

    /// `schedule` on each block of 2^`bits` registers.
    fn in_blocks(self, schedule: Schedule, bits: u32) -> Vec<Comparator> {
        let network = Network::new(schedule).expect("these schedules exist at every size");
        let starts = (0..self.registers() as usize).step_by(1 << bits);
        let from = |start| {
            network.comparators().map(move |it| Comparator::new(start + it.min, start + it.max))
        };
        starts.flat_map(from).collect()
    }

    /// Roughly the instructions for each place: a comparator takes 2 on bare keys, and up to 7 with
    /// a second word.
    pub fn cost(self, job: Job) -> u64 {
        let layers = self.run_bits * (self.run_bits + 1) / 2;
        u64::from(layers * if job.operation.words() == 1 { 3 } else { 8 } / 2)
    }
}

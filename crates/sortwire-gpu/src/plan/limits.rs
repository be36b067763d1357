use std::fmt;

/// What the kernels may count on in a device.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Limits {
    /// Bytes of memory that a workgroup shares.
    pub shared_bytes: u32,
    /// Threads in a workgroup.
    pub threads: u32,
    /// Workgroups in a dispatch. Each takes several turns if there is more work.
    pub workgroups: u32,
    /// The size of the smallest subgroup, or 1 to use no subgroup operations.
    pub lanes: u32,
}

impl Limits {
    /// WebGPU's defaults, without subgroups.
    pub const PORTABLE: Self =
        Self { shared_bytes: 16 << 10, threads: 256, workgroups: 65_535, lanes: 1 };

    /// What every CUDA device has.
    pub const CUDA: Self =
        Self { shared_bytes: 48 << 10, threads: 1024, workgroups: i32::MAX as u32, lanes: 32 };

    /// The lowest that a plan can be made for.
    pub const LEAST: Self = Self { shared_bytes: 4 << 10, threads: 64, workgroups: 1, lanes: 1 };

    /// The most threads that a kernel is given. Larger workgroups wait longer at barriers, and
    /// leave each thread too few registers.
    const USEFUL_THREADS: u32 = 256;

    pub(crate) fn suffice(self) -> bool {
        let least = Self::LEAST;
        self.shared_bytes >= least.shared_bytes
            && self.threads >= least.threads
            && self.workgroups >= least.workgroups
            && self.lanes >= least.lanes
    }

    /// The bits that number the threads of the largest workgroup.
    pub(crate) fn thread_bits(self) -> u32 {
        self.threads.min(Self::USEFUL_THREADS).ilog2()
    }

    pub(crate) fn shared_words(self) -> u32 {
        self.shared_bytes / 4
    }
}

impl fmt::Display for Limits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { shared_bytes, threads, workgroups, lanes } = self;
        write!(
            f,
            "shared bytes {shared_bytes}, threads {threads}, workgroups {workgroups}, lanes {lanes}"
        )
    }
}

use super::c::{self, Dialect};
use super::{heading, indent, what_is_counted};
use crate::{Limits, Plan};

const OPENCL: Dialect = Dialect {
    function: "static inline",
    kernel: |threads| format!("kernel __attribute__((reqd_work_group_size({threads}, 1, 1))) void"),
    buffer: ("global ", "restrict "),
    shared: "local",
    ids: ["get_local_id(0)", "get_group_id(0)", "get_num_groups(0)"],
    wide: "ulong",
    prelude: "
        // The built-in takes no bool, and may be a macro.
        #undef select
        #define select(no, yes, test) ((test) ? (yes) : (no))
        #define sync_shared() barrier(CLK_LOCAL_MEM_FENCE)
        #define sync_buffers() barrier(CLK_GLOBAL_MEM_FENCE)
        #define clear(tally) (*(tally) = 0u)
        #define bump(tally) atomic_inc(tally)
        #define peek(tally) (*(tally))",
};

impl Plan {
    /// The kernels as an OpenCL C 1.2 program, which has no subgroups. The arguments of each are
    /// the [`bindings`](Self::bindings), and then a `uint` with the number of keys or rows.
    pub fn opencl(&self) -> String {
        let limits = Limits { lanes: 1, ..self.limits };
        // The lanes decide how a tile is sorted, and nothing about dispatches or buffers.
        let plan = Self::new(self.job, limits).expect("the job and the limits were checked");
        let what = what_is_counted(plan.job);
        indent(&format!(
            "{}//
             // Each kernel takes the buffers, and then a uint: the number of {what}, up to {}.
             {}",
            heading(&plan),
            plan.job.capacity(),
            c::program(&plan, &OPENCL)
        ))
    }
}

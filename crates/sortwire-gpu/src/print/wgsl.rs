use super::{heading, indent};
use crate::kernel::{self, Body, Function, Type, emit};
use crate::{Dispatch, Plan};

const BEFORE: &str = "
    fn before(a: u32, i: u32, b: u32, j: u32) -> bool {
        return (a < b) | ((a == b) & (i < j));
    }
";

/// The words that kernels use for WGSL's own.
const BUILT_IN: [(&str, &str); 8] = [
    ("address ", "let "),
    ("clz(", "countLeadingZeros("),
    ("shuffle(", "subgroupShuffleXor("),
    ("sync_shared()", "workgroupBarrier()"),
    ("sync_buffers()", "storageBarrier()"),
    ("clear(&tally)", "atomicStore(&tally, 0u)"),
    ("bump(&tally)", "atomicAdd(&tally, 1u)"),
    ("peek(&tally)", "atomicLoad(&tally)"),
];

impl Plan {
    /// The kernels as one WGSL module. The [`bindings`](Self::bindings) are storage buffers in
    /// group 0.
    pub fn wgsl(&self) -> String {
        let (functions, kernels) = kernel::program(self);
        let mut text = heading(self);
        if self.job.counted {
            emit!(
                text,
                "//\n// The count is the last word of the range that is bound as the counter."
            );
        }
        if kernels.iter().any(|(_, body)| body.has_shuffles) {
            emit!(
                text,
                "//
                 // Subgroups must have at least {} lanes. In a browser, put the directives
                 // `enable subgroups; requires subgroup_id;` first, which naga does not accept.",
                self.limits.lanes
            );
        }
        text.push('\n');
        for (number, binding) in self.bindings().iter().enumerate() {
            let (access, name) =
                (if binding.is_written { "read_write" } else { "read" }, binding.role);
            emit!(text, "@group(0) @binding({number}) var<storage, {access}> {name}: array<u32>;");
        }
        text += BEFORE;
        for function in functions.iter().chain(kernels.iter().flat_map(|it| &it.1.functions)) {
            print_function(&mut text, function);
        }
        for (dispatch, body) in &kernels {
            self.print_entry_point(&mut text, dispatch, body);
        }
        indent(&text)
    }

    /// A module whose kernel `size_dispatches` reads the counter, at binding 0, and writes the
    /// arguments of an indirect dispatch for each stage, at binding 1.
    #[cfg(feature = "wgpu")]
    pub(crate) fn sizing_wgsl(&self) -> String {
        let mut text = format!(
            "@group(0) @binding(0) var<storage, read> counter: array<u32>;
             @group(0) @binding(1) var<storage, read_write> sizes: array<array<u32, 3>>;

             @compute @workgroup_size(1)
             fn size_dispatches() {{
                 let count = {};",
            self.count_in_wgsl()
        );
        for (number, (&stage, dispatch)) in self.stages.iter().zip(self.dispatches()).enumerate() {
            let size = kernel::count_workgroups(self, stage, dispatch.workgroups);
            emit!(text, "{{\n{size}\nsizes[{number}] = array(workgroups, 1u, 1u);\n}}");
        }
        text + "}"
    }

    fn count_in_wgsl(&self) -> String {
        let capacity = self.job.capacity();
        match self.job.counted {
            true => format!("min(counter[arrayLength(&counter) - 1u], {capacity}u)"),
            false => format!("{capacity}u"),
        }
    }

    fn print_entry_point(&self, text: &mut String, dispatch: &Dispatch, body: &Body) {
        text.push('\n');
        for (name, len) in &body.shared {
            emit!(text, "var<workgroup> {name}: array<u32, {len}>;");
        }
        if body.has_tally {
            emit!(text, "var<workgroup> tally: atomic<u32>;");
        }
        // Nothing says that the lanes of a subgroup have neighbouring invocation indices. This takes
        // only that subgroups are filled in order, and stays in range even if they are not.
        let Dispatch { kernel, threads, workgroups } = dispatch;
        let (ids, thread) = if body.has_shuffles {
            (
                "@builtin(subgroup_id) subgroup: u32, @builtin(subgroup_size) lanes: u32, \
                 @builtin(subgroup_invocation_id) lane: u32",
                format!("(subgroup * lanes + lane) % {threads}u"),
            )
        } else {
            ("@builtin(local_invocation_index) invocation: u32", "invocation".into())
        };
        let count = self.count_in_wgsl();
        let code =
            BUILT_IN.iter().fold(body.code.clone(), |code, (ours, its)| code.replace(ours, its));
        // Direct3D has no built-in for the number of workgroups.
        emit!(
            text,
            "@compute @workgroup_size({threads})
             fn {kernel}(@builtin(workgroup_id) workgroup: vec3<u32>, {ids}) {{
                 let thread = {thread};
                 let group = workgroup.x;
                 let groups = {workgroups}u;
                 let count = {count};
                 {code}}}"
        );
    }
}

fn print_function(text: &mut String, function: &Function) {
    let Function { comment, name, parameters, returns, body } = function;
    let parameter = |&(name, kind): &(&str, Type)| match kind {
        Type::Word => format!("{name}: u32"),
        Type::Bool => format!("{name}: bool"),
        Type::Register => format!("{name}: ptr<function, u32>"),
    };
    let parameters = parameters.iter().map(parameter).collect::<Vec<_>>().join(", ");
    let result = if *returns { " -> u32" } else { "" };
    emit!(text, "\n// {comment}\nfn {name}({parameters}){result} {{\n{body}\n}}");
}

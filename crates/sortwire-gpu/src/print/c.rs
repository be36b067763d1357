//! What OpenCL C and CUDA have in common.

use crate::kernel::{self, Body, Function, Type, emit};

use crate::{Binding, Dispatch, Plan, Role};

/// The words that one of the two uses where the other has its own.
pub struct Dialect {
    /// Qualifies a helper.
    pub function: &'static str,
    /// All that comes before the name of a kernel with so many threads.
    pub kernel: fn(u32) -> String,
    /// Qualifies the words of a buffer, and the pointer to them.
    pub buffer: (&'static str, &'static str),
    /// Qualifies a variable in shared memory.
    pub shared: &'static str,
    /// The values of `thread`, `group` and `groups`.
    pub ids: [&'static str; 3],
    /// The type of two words, and the definitions of the other names that kernels use.
    pub wide: &'static str,
    pub prelude: &'static str,
}

/// The helpers and the kernels. Each kernel takes the plan's buffers, and then the most that the
/// count may be.
pub fn program(plan: &Plan, dialect: &Dialect) -> String {
    let Dialect { function: inline, wide, prelude, shared, ids: [thread, group, groups], .. } =
        dialect;
    let (functions, kernels) = kernel::program(plan);
    let mut text = String::new();
    emit!(
        text,
        "{prelude}

         {inline} bool before(uint a, uint i, uint b, uint j) {{
             return ((({wide})a << 32) | i) < ((({wide})b << 32) | j);
         }}"
    );
    for function in functions.iter().chain(kernels.iter().flat_map(|it| &it.1.functions)) {
        print_function(&mut text, dialect, function);
    }

    let most = format!("min(most, {}u)", plan.job.capacity());
    let count = if plan.job.counted { format!("min(*{}, {most})", Role::Counter) } else { most };
    for (Dispatch { kernel, threads, .. }, body) in &kernels {
        let parameters = buffers(plan, dialect, body);
        emit!(text, "\n{}\n{kernel}({parameters}uint most) {{", (dialect.kernel)(*threads));
        for (name, len) in &body.shared {
            emit!(text, "{shared} uint {name}[{len}] __attribute__((aligned(16)));");
        }
        if body.has_tally {
            emit!(text, "{shared} uint tally;");
        }
        emit!(
            text,
            "const uint thread = {thread}, group = {group}, groups = {groups};
             const uint count = {count};
             {}}}",
            statements(&body.code)
        );
    }
    text
}

/// The parameters for the buffers, each with a comma after it.
fn buffers(plan: &Plan, dialect: &Dialect, body: &Body) -> String {
    let (space, restrict) = dialect.buffer;
    // A compiler may move an access through a restricted pointer across a barrier.
    let restrict = if body.syncs_buffers { "" } else { restrict };
    let parameter = |binding: &Binding| {
        let constant = if binding.is_written { "" } else { "const " };
        format!("{space}{constant}uint* {restrict}{}, ", binding.role)
    };
    plan.bindings().iter().map(parameter).collect()
}

fn print_function(text: &mut String, dialect: &Dialect, function: &Function) {
    let Function { comment, name, parameters, returns, body } = function;
    let parameter = |&(name, kind): &(&str, Type)| match kind {
        Type::Word => format!("uint {name}"),
        Type::Bool => format!("bool {name}"),
        Type::Register => format!("uint* {name}"),
    };
    let parameters = parameters.iter().map(parameter).collect::<Vec<_>>().join(", ");
    let (inline, result) = (dialect.function, if *returns { "uint" } else { "void" });
    emit!(
        text,
        "\n// {comment}\n{inline} {result} {name}({parameters}) {{\n{}\n}}",
        statements(body)
    );
}

pub fn statements(code: &str) -> String {
    code.replace("let ", "const uint ")
        .replace("var ", "uint ")
        .replace("address ", "const size_t ")
}

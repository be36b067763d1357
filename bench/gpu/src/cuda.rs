//! What is raced on CUDA: the printed headers, a C interface to them, and their list.

use std::fmt::Write;
use std::fs;
use std::path::Path;

use sortwire_gpu::Operation::{Argsort, Pairs, Sort, TopK, UnstablePairs};
use sortwire_gpu::{KeyType, Limits, Plan, Role};

use crate::Result;
use crate::case::Case;

/// The keys in a job of rows: ten times what the cache of an H100 holds.
const KEYS: usize = 1 << 27;

fn cases() -> Vec<Case> {
    let mut all = Vec::new();
    all.extend([8, 16, 32, 64, 100, 128, 256, 1024, 4096].map(|it| Case::rows(Sort, KEYS, it)));
    all.extend([8, 32, 128, 256].map(|width| Case::rows(Pairs, KEYS, width)));
    all.extend([32, 256].map(|width| Case::rows(Argsort, KEYS, width)));
    for width in [1 << 10, 1 << 12, 1 << 15] {
        all.extend([1, 8, 32].map(|k| Case::top(k, KEYS, width)));
    }
    for k in [16, 18, 20, 22] {
        all.extend([0, 1].map(|more| Case::whole(Sort, (1 << k) + more)));
    }
    all.extend([1 << 16, 500_000].map(|len| Case::whole(Pairs, len)));
    all
}

/// Writes a header for each case, `kernels.cu` and `cases.csv`.
pub fn print(folder: &Path) -> Result<()> {
    fs::create_dir_all(folder)?;
    let mut source =
        String::from("#define EXPORT extern \"C\" __attribute__((visibility(\"default\")))\n");
    let mut list = String::from("name,operation,rows,width,wanted,dispatches,threads\n");
    for case in cases() {
        let operation = match case.operation {
            Sort => "sort",
            Pairs => "pairs",
            UnstablePairs => "unstable",
            Argsort => "argsort",
            TopK(_) => "top",
        };
        let (rows, width, wanted) = (case.capacity() / case.width(), case.width(), case.wanted());
        let name = format!("{operation}_{wanted}_of_{rows}x{width}");
        let plan = Plan::new(case.job(), Limits::CUDA)?;
        fs::write(folder.join(format!("{name}.h")), plan.cuda(&name)?)?;
        source += &interface(&name, case, &plan);

        let dispatches = plan.dispatches();
        let threads = u64::from(dispatches[0].workgroups) * u64::from(dispatches[0].threads);
        writeln!(
            list,
            "{name},{operation},{rows},{width},{wanted},{},{threads}",
            dispatches.len()
        )?;
    }
    fs::write(folder.join("kernels.cu"), source)?;
    Ok(fs::write(folder.join("cases.csv"), list)?)
}

/// C functions for a header's launcher. Each case takes the same four buffers, and uses some.
fn interface(name: &str, case: Case, plan: &Plan) -> String {
    let key = match case.key_type {
        KeyType::U32 => "uint32_t",
        KeyType::I32 => "int32_t",
        KeyType::F32 => "float",
    };
    let roles = plan.bindings().into_iter().map(|binding| binding.role);
    let roles = roles.filter(|role| !matches!(role, Role::Scratch(_)));
    let buffers: String = roles.map(|role| format!("{role}, ")).collect();
    format!(
        r#"
#include "{name}.h"
EXPORT size_t scratch_{name}(size_t count) {{ return {name}::scratch_bytes(count); }}
EXPORT int launch_{name}({key}* keys, uint32_t* values, {key}* top, uint32_t* indices, size_t count, void* scratch) {{
    return {name}::launch({buffers}count, scratch);
}}
"#
    )
}

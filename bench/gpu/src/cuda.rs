//! What is checked and raced on CUDA: the printed headers, a C interface to them, and their lists.

use std::fmt::Write as _;
use std::fs;
use std::io::{self, Read, Write as _};
use std::path::Path;

use bytemuck::{cast_slice, cast_slice_mut};
use sortwire_gpu::Operation::{Argsort, Pairs, Sort, TopK, UnstablePairs};
use sortwire_gpu::{KeyType, Limits, Plan, Role};

use crate::case::Case;
use crate::entry::Output;
use crate::remote::Fault;
use crate::{Result, oracle, tables};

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

fn checks() -> impl Iterator<Item = (String, Case)> {
    tables::unraced().into_iter().enumerate().map(|(at, case)| (format!("check_{at}"), case))
}

fn operation(case: Case) -> &'static str {
    match case.operation {
        Sort => "sort",
        Pairs => "pairs",
        UnstablePairs => "unstable",
        Argsort => "argsort",
        TopK(_) => "top",
    }
}

/// The rows that the buffers hold, and the keys and results of each.
fn sizes(case: Case) -> (usize, usize, usize) {
    let full = Case { count: None, ..case };
    (full.capacity() / full.width(), full.width(), full.wanted())
}

/// Writes a header for each case, `kernels.cu`, `cases.csv` and `checks.csv`.
pub fn print(folder: &Path) -> Result<()> {
    fs::create_dir_all(folder)?;
    let races = cases().into_iter().map(|case| {
        let (rows, width, wanted) = sizes(case);
        (format!("{}_{wanted}_of_{rows}x{width}", operation(case)), case)
    });
    let mut source =
        String::from("#define EXPORT extern \"C\" __attribute__((visibility(\"default\")))\n");
    for (file, cases) in [("cases.csv", Vec::from_iter(races)), ("checks.csv", checks().collect())]
    {
        let mut list =
            String::from("name,operation,job,rows,width,wanted,used,dispatches,threads\n");
        for (name, case) in cases {
            let plan = Plan::new(case.job(), Limits::CUDA)?;
            fs::write(folder.join(format!("{name}.h")), plan.cuda(&name)?)?;
            source += &interface(&name, case, &plan);

            let (dispatches, (rows, width, wanted)) = (plan.dispatches(), sizes(case));
            let threads = u64::from(dispatches[0].workgroups) * u64::from(dispatches[0].threads);
            write!(list, "{name},{},\"{case}\",{rows},{width},{wanted},", operation(case))?;
            writeln!(list, "{},{},{threads}", case.used(), dispatches.len())?;
        }
        fs::write(folder.join(file), list)?;
    }
    Ok(fs::write(folder.join("kernels.cu"), source)?)
}

/// Examines a sort that the parent process runs. For each trial it writes the keys and the values,
/// and reads the sorted keys and their payload, all as raw words. A wrong result is an error.
pub fn examine(name: &str) -> Result<()> {
    let (_, case) = checks().find(|it| it.0 == name).ok_or("there is no such check")?;
    let (rows, _, wanted) = sizes(case);
    let read = || {
        let mut words = vec![0; rows * wanted];
        io::stdin().read_exact(cast_slice_mut(&mut words)).map(|()| words)
    };
    let fault = oracle::examine(case, |keys, values| {
        io::stdout().write_all(cast_slice(&[keys, values].concat()))?;
        io::stdout().flush()?;
        Ok(Output { keys: read()?, payload: read()? })
    })?;
    fault.map_or(Ok(()), |how| Err(Fault::Wrong(how).to_string().into()))
}

/// C functions for a header's launcher. Each case takes the same five buffers, and uses some.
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
EXPORT int launch_{name}({key}* keys, uint32_t* values, {key}* top, uint32_t* indices, uint32_t* counter, size_t count, void* scratch) {{
    return {name}::launch({buffers}count, scratch);
}}
"#
    )
}

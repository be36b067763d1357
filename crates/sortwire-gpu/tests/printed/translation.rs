//! The WGSL translates to HLSL and MSL, with the options that the `naga` command has by default.

use naga::back::{hlsl, msl};
use naga::valid::{Capabilities, ModuleInfo, ShaderStages, SubgroupOperationSet};
use naga::valid::{ValidationFlags, Validator};
use sortwire_gpu::Operation::{Argsort, Pairs, Sort, TopK, UnstablePairs};
use sortwire_gpu::Shape::Whole;
use sortwire_gpu::{Limits, Plan};

use crate::common::{Case, cases, rows};

/// Each operation on rows and with merges, counted and not.
fn plans(lanes: u32) -> impl Iterator<Item = Plan> {
    let operations = [Sort, Pairs, UnstablePairs, Argsort, TopK(3)];
    let all = cases(&operations, &[rows(70, 100), Whole(100_000)], 0).into_iter();
    let all = all.flat_map(|case| [false, true].map(|counted| Case { counted, ..case }));
    all.map(move |case| Plan::new(case.job(), Limits { lanes, ..Limits::PORTABLE }).unwrap())
}

fn validate(plan: &Plan, capabilities: Capabilities) -> (naga::Module, ModuleInfo) {
    let wgsl = plan.wgsl();
    let module = naga::front::wgsl::parse_str(&wgsl)
        .unwrap_or_else(|error| panic!("{}", error.emit_to_string(&wgsl)));
    let info = Validator::new(ValidationFlags::all(), capabilities)
        .subgroup_stages(ShaderStages::all())
        .subgroup_operations(SubgroupOperationSet::all())
        .validate(&module)
        .unwrap_or_else(|error| panic!("{}", error.emit_to_string(&wgsl)));
    (module, info)
}

/// What naga calls a name of ours: it adds an underscore to a final digit.
fn translated(name: impl ToString) -> String {
    let name = name.to_string();
    if name.ends_with(|it: char| it.is_ascii_digit()) { name + "_" } else { name }
}

/// The plan's HLSL, which must have the names and registers that an engine is told to expect.
fn hlsl(plan: Plan) -> String {
    let (module, info) = validate(&plan, hlsl::supported_capabilities());
    let mut text = String::new();
    hlsl::Writer::new(&mut text, &Default::default(), &Default::default())
        .write(&module, &info, None)
        .unwrap();
    for (number, binding) in plan.bindings().into_iter().enumerate() {
        let (access, register) = if binding.is_written { ("RW", 'u') } else { ("", 't') };
        // `indices` is a keyword of HLSL.
        let name = translated(binding.role).replace("indices", "indices_");
        let line = format!("{access}ByteAddressBuffer {name} : register({register}{number});");
        assert!(text.lines().any(|it| it == line), "no {line}");
    }
    for dispatch in plan.dispatches() {
        let (threads, name) = (dispatch.threads, translated(dispatch.kernel));
        let entry = format!("[numthreads({threads}, 1, 1)]\nvoid {name}(");
        assert!(text.contains(&entry), "no {entry}");
    }
    text
}

fn msl(plan: Plan) -> String {
    let (module, info) = validate(&plan, msl::supported_capabilities());
    let (text, written) =
        msl::write_string(&module, &info, &Default::default(), &Default::default()).unwrap();
    // An entry point that cannot be translated is an error only here.
    let entries = Vec::from_iter(written.entry_point_names.into_iter().map(Result::unwrap));
    assert_eq!(entries, Vec::from_iter(plan.dispatches().iter().map(|it| translated(&it.kernel))));
    text
}

#[test]
fn hlsl_has_wave_operations_only_if_the_limits_have_lanes() {
    let with_waves = |lanes| plans(lanes).map(hlsl).filter(|it| it.contains("Wave")).count();
    assert_eq!(with_waves(1), 0);
    assert!(with_waves(32) > 0);
}

#[test]
fn msl_has_simd_operations_only_if_the_limits_have_lanes() {
    let with_simd = |lanes| plans(lanes).map(msl).filter(|it| it.contains("simd_shuffle")).count();
    assert_eq!(with_simd(1), 0);
    assert!(with_simd(32) > 0);
}

//! The GPUs that this build can use, in words.

#[cfg(not(feature = "gpu"))]
pub const NO_SUPPORT: &str = "this build has no GPU support; in sortwire's source folder, run \
                              `cargo install --path crates/sortwire-cli --features gpu`";

#[cfg(not(feature = "gpu"))]
pub fn describe() -> Vec<String> {
    vec![NO_SUPPORT.into()]
}

/// A line for each adapter, and one with the reason if `--device gpu` would use none of them.
#[cfg(feature = "gpu")]
pub fn describe() -> Vec<String> {
    use sortwire_gpu::Gpu;

    let adapters = Gpu::adapters();
    let mut lines: Vec<String> = adapters.iter().map(describe_one).collect();
    match Gpu::new().map(|gpu| gpu.device().adapter_info()) {
        Ok(used) => {
            if let Some(at) = adapters.iter().position(|it| it.get_info() == used) {
                lines[at] += "; used by --device gpu";
            }
        }
        Err(error) => lines.push(error.to_string()),
    }
    lines
}

#[cfg(feature = "gpu")]
fn describe_one(adapter: &sortwire_gpu::wgpu::Adapter) -> String {
    use sortwire_gpu::wgpu::{DeviceType, Features};

    let info = adapter.get_info();
    let kind = match info.device_type {
        DeviceType::DiscreteGpu => "discrete",
        DeviceType::IntegratedGpu => "integrated",
        DeviceType::VirtualGpu => "virtual",
        DeviceType::Cpu => "software",
        DeviceType::Other => "unknown kind",
    };
    let driver = format!("{} {}", info.driver, info.driver_info);
    let driver = if driver.trim().is_empty() { "unknown" } else { driver.trim() };
    let subgroups = match (info.subgroup_min_size, info.subgroup_max_size) {
        _ if !adapter.features().contains(Features::SUBGROUP) => "no subgroups".into(),
        (least, most) if least == most => format!("subgroups of {least}"),
        (least, most) => format!("subgroups of {least} to {most}"),
    };
    format!("{}; {}; {kind}; driver {driver}; {subgroups}", info.name, info.backend)
}

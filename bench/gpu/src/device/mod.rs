//! The device on wgpu 30, which sortwire and lampshade use.

pub mod lampshade;
#[path = "../rig.rs"]
mod rig;
pub mod sortwire;

use pollster::block_on;
use rig::Gpu;
use wgpu::{self as api, Features};

use crate::Result;

/// The fastest Vulkan adapter, or the one that `WGPU_ADAPTER_NAME` names.
pub fn adapter() -> Result<api::Adapter> {
    let instance = api::Instance::new(api::InstanceDescriptor {
        backends: api::Backends::VULKAN,
        // By default wgpu validates each of lampshade's indirect dispatches with one of its own.
        flags: api::InstanceFlags::empty(),
        ..api::InstanceDescriptor::new_without_display_handle()
    });
    let name = std::env::var("WGPU_ADAPTER_NAME").unwrap_or_default().to_lowercase();
    let mut adapters = block_on(instance.enumerate_adapters(api::Backends::VULKAN));
    adapters.retain(|adapter| adapter.get_info().name.to_lowercase().contains(&name));
    let best = adapters.into_iter().min_by_key(|adapter| match adapter.get_info().device_type {
        api::DeviceType::DiscreteGpu => 0,
        api::DeviceType::Cpu => 2,
        _ => 1,
    });
    best.ok_or_else(|| match name.is_empty() {
        true => "no Vulkan adapter: it takes a driver and the loader, libvulkan.so.1".into(),
        false => format!("no Vulkan adapter has \"{name}\" in its name").into(),
    })
}

/// Opens it with its own limits and with subgroups, which is all that either library asks for.
pub fn open() -> Result<Gpu> {
    let adapter = adapter()?;
    let timers = Features::TIMESTAMP_QUERY | Features::TIMESTAMP_QUERY_INSIDE_ENCODERS;
    let (device, queue) = block_on(adapter.request_device(&api::DeviceDescriptor {
        required_features: timers | adapter.features() & Features::SUBGROUP,
        required_limits: adapter.limits(),
        ..Default::default()
    }))?;
    Ok(Gpu { device, queue })
}

fn wait(device: &api::Device) -> Result<()> {
    device.poll(api::PollType::wait_indefinitely())?;
    Ok(())
}

fn read_mapped<T: bytemuck::Pod>(buffer: &api::Buffer) -> Result<Vec<T>> {
    Ok(bytemuck::cast_slice(&buffer.get_mapped_range(..)?).to_vec())
}

//! The same adapter on wgpu 0.19, which wgpu_sort uses.

#[allow(clippy::duplicate_mod, reason = "here it names the other wgpu")]
#[path = "../rig.rs"]
mod rig;
pub mod wgpu_sort;

use rig::Gpu;
use wgpu19 as api;

use crate::Result;

pub fn open(name: &str) -> Result<Gpu> {
    let backends = api::Backends::VULKAN;
    let instance = api::Instance::new(api::InstanceDescriptor { backends, ..Default::default() });
    let mut adapters = instance.enumerate_adapters(backends).into_iter();
    let adapter = adapters.find(|adapter| adapter.get_info().name == name);
    let adapter = adapter.ok_or("wgpu 0.19 does not find the adapter")?;
    let descriptor = api::DeviceDescriptor {
        label: None,
        required_features: api::Features::TIMESTAMP_QUERY,
        required_limits: adapter.limits(),
    };
    let (device, queue) = pollster::block_on(adapter.request_device(&descriptor, None))?;
    Ok(Gpu { device, queue })
}

fn wait(device: &api::Device) -> Result<()> {
    device.poll(api::Maintain::Wait);
    Ok(())
}

fn read_mapped<T: bytemuck::Pod>(buffer: &api::Buffer) -> Result<Vec<T>> {
    Ok(bytemuck::cast_slice(&buffer.slice(..).get_mapped_range()).to_vec())
}

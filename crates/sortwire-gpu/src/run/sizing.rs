//! Starting only the workgroups that a count needs, by indirect dispatches.

use wgpu::{BindGroup, BufferUsages, ComputePipeline, Device, DeviceType};

use super::buffers::Bound;
use super::device::create_buffer;
use super::module::Module;
use crate::{Binding, Plan, Role};

/// The arguments of one indirect dispatch.
pub const ARGUMENT_BYTES: u64 = 12;
/// Any device starts so many idle workgroups in less time than a dispatch takes.
const FEW_WORKGROUPS: u32 = 16;

/// A kernel that turns the count into the sizes of a plan's dispatches.
#[derive(Clone, Debug)]
pub struct Sizing {
    module: Module,
    binding: Binding,
    pub sizes: wgpu::Buffer,
}

impl Sizing {
    /// The sizing of a counted plan, if it pays. It takes a dispatch, and by default wgpu adds another
    /// to check each indirect one. A discrete GPU is done with a thousand idle workgroups sooner.
    pub fn new(device: &Device, plan: &Plan) -> Option<Self> {
        let counter = plan.bindings().into_iter().find(|it| it.role == Role::Counter)?;
        let dispatches = plan.dispatches();
        if device.adapter_info().device_type == DeviceType::DiscreteGpu
            || dispatches.iter().all(|it| it.workgroups <= FEW_WORKGROUPS)
        {
            return None;
        }
        let bytes = ARGUMENT_BYTES * dispatches.len() as u64;
        let binding = Binding { role: Role::Scratch(0), bytes, is_written: true };
        let sizes = create_buffer(device, bytes, BufferUsages::STORAGE | BufferUsages::INDIRECT);
        Some(Self { module: Module::sizing(device, plan, &[counter, binding]), binding, sizes })
    }

    /// Its kernel, bound to the counter among the plan's `buffers`.
    pub fn bind(&self, device: &Device, buffers: &[Bound<'_>]) -> (ComputePipeline, BindGroup) {
        let counter = buffers.iter().filter(|it| it.binding.role == Role::Counter).cloned();
        let sizes =
            Bound { binding: self.binding, buffer: &self.sizes, range: 0..self.binding.bytes };
        let buffers: Vec<_> = counter.chain([sizes]).collect();
        (self.module.pipelines[0].clone(), self.module.bind(device, &buffers))
    }
}

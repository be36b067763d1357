//! Compiling our WGSL, and binding buffers to it.

use std::num::NonZero;

use wgpu::{BindGroup, BindGroupLayout, ComputePipeline, Device};

use super::buffers::Bound;
use super::device::LABEL;
use crate::{Binding, Plan};

/// Compiled kernels that take the same buffers.
#[derive(Clone, Debug)]
pub struct Module {
    layout: BindGroupLayout,
    pub pipelines: Vec<ComputePipeline>,
}

impl Module {
    /// The kernels of a plan.
    #[allow(unsafe_code)]
    pub fn of(device: &Device, plan: &Plan) -> Self {
        // wgpu's checks would add two instructions to every access to shared memory.
        // SAFETY: Every divisor is a constant above zero, and every loop counts to a bound. The count
        // is clamped to the capacity, and the layout makes each buffer hold that. A thread's number
        // is below the size of its workgroup. Of the addresses that depend on keys, searches and
        // fetched columns are clamped to their runs, places are tested against them, and
        // `Filter::most_passed` bounds the tally. The tests run these kernels, printed as CUDA, under
        // AddressSanitizer.
        let shader = unsafe {
            device.create_shader_module_trusted(
                source(plan.wgsl()),
                wgpu::ShaderRuntimeChecks::unchecked(),
            )
        };
        let dispatches = plan.dispatches();
        Self::new(device, &shader, &plan.bindings(), dispatches.iter().map(|it| &*it.kernel))
    }

    /// The kernel that sizes the dispatches of a plan, with its two `bindings`.
    pub fn sizing(device: &Device, plan: &Plan, bindings: &[Binding]) -> Self {
        let shader = device.create_shader_module(source(plan.sizing_wgsl()));
        Self::new(device, &shader, bindings, ["size_dispatches"].into_iter())
    }

    fn new<'a>(
        device: &Device,
        shader: &wgpu::ShaderModule,
        bindings: &[Binding],
        kernels: impl Iterator<Item = &'a str>,
    ) -> Self {
        let layout = create_layout(device, bindings);
        let pipeline_layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label: LABEL,
            bind_group_layouts: &[Some(&layout)],
            immediate_size: 0,
        });
        let pipeline = |kernel| {
            device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
                label: Some(kernel),
                layout: Some(&pipeline_layout),
                module: shader,
                entry_point: Some(kernel),
                // No kernel reads shared memory before it writes it.
                compilation_options: wgpu::PipelineCompilationOptions {
                    zero_initialize_workgroup_memory: false,
                    ..Default::default()
                },
                cache: None,
            })
        };
        Self { pipelines: kernels.map(pipeline).collect(), layout }
    }

    pub fn bind(&self, device: &Device, buffers: &[Bound<'_>]) -> BindGroup {
        let entries = (0..).zip(buffers).map(|(binding, Bound { buffer, range, .. })| {
            let (offset, size) = (range.start, NonZero::new(range.end - range.start));
            let resource =
                wgpu::BindingResource::Buffer(wgpu::BufferBinding { buffer, offset, size });
            wgpu::BindGroupEntry { binding, resource }
        });
        let (layout, entries) = (&self.layout, &entries.collect::<Vec<_>>());
        device.create_bind_group(&wgpu::BindGroupDescriptor { label: LABEL, layout, entries })
    }
}

fn source(wgsl: String) -> wgpu::ShaderModuleDescriptor<'static> {
    wgpu::ShaderModuleDescriptor { label: LABEL, source: wgpu::ShaderSource::Wgsl(wgsl.into()) }
}

fn create_layout(device: &Device, bindings: &[Binding]) -> BindGroupLayout {
    let entry = |(number, binding): (u32, &Binding)| wgpu::BindGroupLayoutEntry {
        binding: number,
        visibility: wgpu::ShaderStages::COMPUTE,
        ty: wgpu::BindingType::Buffer {
            ty: wgpu::BufferBindingType::Storage { read_only: !binding.is_written },
            has_dynamic_offset: false,
            min_binding_size: NonZero::new(binding.bytes),
        },
        count: None,
    };
    let entries = &(0..).zip(bindings).map(entry).collect::<Vec<_>>();
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: LABEL, entries })
}

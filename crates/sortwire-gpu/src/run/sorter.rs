//! Sorting buffers that stay on the GPU.

use std::num::NonZero;

use wgpu::{BufferUsages, ComputePipeline, Device};

use super::Buffers;
use super::buffers::Bound;
use super::device::{create_buffer, watch};
use crate::{Binding, Error, Job, Limits, Plan, Role};

const LABEL: Option<&str> = Some("sortwire");

/// The compiled kernels of a job, and its scratch memory. Make one at start-up, [`bind`](Self::bind)
/// it to your buffers, and [`record`](Sort::record) the result in every frame.
#[derive(Clone, Debug)]
pub struct Sorter {
    device: Device,
    plan: Plan,
    layout: wgpu::BindGroupLayout,
    scratch: Vec<(Role, wgpu::Buffer)>,
    /// Each pipeline with its number of workgroups.
    dispatches: Vec<(ComputePipeline, u32)>,
}

/// A job on particular buffers.
#[derive(Clone, Debug)]
pub struct Sort {
    /// A job with nothing to do has none, since wgpu binds no empty range.
    bind_group: Option<wgpu::BindGroup>,
    dispatches: Vec<(ComputePipeline, u32)>,
}

impl Sorter {
    /// Compiles the job for all that the device was opened with: its limits and, if it has the
    /// feature, subgroups.
    ///
    /// # Errors
    ///
    /// As for [`Plan::new`], and if a buffer would be too large for the device, or the device is
    /// lost or out of memory.
    pub fn new(device: &Device, job: Job) -> Result<Self, Error> {
        let plan = Plan::new(job, Limits::of(device))?;
        let bindings = plan.bindings();
        let limits = device.limits();
        let limit = limits.max_storage_buffer_binding_size.min(limits.max_buffer_size);
        if let Some(large) = bindings.iter().find(|binding| binding.bytes > limit) {
            return Err(Error::BufferTooLarge { role: large.role, needs: large.bytes, limit });
        }
        watch(device, || {
            let layout = create_layout(device, &bindings);
            let scratch = bindings.iter().filter(|it| matches!(it.role, Role::Scratch(_)));
            let create =
                |it: &Binding| (it.role, create_buffer(device, it.bytes, BufferUsages::STORAGE));
            let (scratch, dispatches) =
                (scratch.map(create).collect(), compile(device, &plan, &layout));
            Self { device: device.clone(), plan, layout, scratch, dispatches }
        })
    }

    /// The plan that was compiled.
    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    /// Prepares the job for these buffers. One sorter can serve any number of sets.
    ///
    /// # Errors
    ///
    /// If a buffer is missing, unused, too small, misaligned, shared or not for storage, or if the
    /// device is lost.
    pub fn bind(&self, buffers: Buffers<'_>) -> Result<Sort, Error> {
        let buffers =
            self.scratch.iter().fold(buffers, |all, (role, it)| all.with(*role, it.slice(..)));
        let alignment = self.device.limits().min_storage_buffer_offset_alignment.into();
        let bound = buffers.fit(&self.plan.bindings(), alignment)?;
        let entries: Vec<_> = (0..).zip(&bound).map(|(number, it)| entry(number, it)).collect();
        let descriptor =
            wgpu::BindGroupDescriptor { label: LABEL, layout: &self.layout, entries: &entries };
        let has_work = !self.dispatches.is_empty();
        let bind_group =
            watch(&self.device, || has_work.then(|| self.device.create_bind_group(&descriptor)))?;
        Ok(Sort { bind_group, dispatches: self.dispatches.clone() })
    }
}

impl Sort {
    /// Records the job as one compute pass. It creates no resource and reads nothing back.
    pub fn record(&self, encoder: &mut wgpu::CommandEncoder) {
        let descriptor = wgpu::ComputePassDescriptor { label: LABEL, timestamp_writes: None };
        self.record_in(&mut encoder.begin_compute_pass(&descriptor));
    }

    /// Records the job into a pass of yours, and leaves its own pipeline and bind group 0 set.
    pub fn record_in(&self, pass: &mut wgpu::ComputePass<'_>) {
        let Some(bind_group) = &self.bind_group else { return };
        pass.set_bind_group(0, bind_group, &[]);
        for (pipeline, workgroups) in &self.dispatches {
            pass.set_pipeline(pipeline);
            pass.dispatch_workgroups(*workgroups, 1, 1);
        }
    }
}

fn create_layout(device: &Device, bindings: &[Binding]) -> wgpu::BindGroupLayout {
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
    let entries: Vec<_> = (0..).zip(bindings).map(entry).collect();
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
        label: LABEL,
        entries: &entries,
    })
}

fn entry<'a>(number: u32, bound: &Bound<'a>) -> wgpu::BindGroupEntry<'a> {
    let Bound { buffer, range, .. } = bound;
    let size = NonZero::new(range.end - range.start);
    let resource =
        wgpu::BindingResource::Buffer(wgpu::BufferBinding { buffer, offset: range.start, size });
    wgpu::BindGroupEntry { binding: number, resource }
}

#[allow(unsafe_code)]
fn compile(
    device: &Device,
    plan: &Plan,
    layout: &wgpu::BindGroupLayout,
) -> Vec<(ComputePipeline, u32)> {
    let source = wgpu::ShaderSource::Wgsl(plan.wgsl().into());
    // wgpu's checks would add two instructions to every access to shared memory.
    // SAFETY: Every divisor is a constant above zero, and every loop counts to a bound. The count
    // is clamped to the capacity, and the layout makes each buffer hold that. The only addresses
    // that depend on keys are a search, clamped to its run; a place, tested against its run; the
    // column of a sorted key, which is not padding's as long as its place is not; and the tally,
    // which `Filter::most_passed` bounds. The tests run these kernels under AddressSanitizer.
    let module = unsafe {
        device.create_shader_module_trusted(
            wgpu::ShaderModuleDescriptor { label: LABEL, source },
            wgpu::ShaderRuntimeChecks::unchecked(),
        )
    };
    let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
        label: LABEL,
        bind_group_layouts: &[Some(layout)],
        immediate_size: 0,
    });
    let pipeline = |kernel: &str| {
        device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: Some(kernel),
            layout: Some(&layout),
            module: &module,
            entry_point: Some(kernel),
            // No kernel reads shared memory before it writes it.
            compilation_options: wgpu::PipelineCompilationOptions {
                zero_initialize_workgroup_memory: false,
                ..Default::default()
            },
            cache: None,
        })
    };
    plan.dispatches().iter().map(|it| (pipeline(&it.kernel), it.workgroups)).collect()
}

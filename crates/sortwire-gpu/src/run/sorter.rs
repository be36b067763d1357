//! Sorting buffers that stay on the GPU.

use wgpu::{BindGroup, BufferUsages, ComputePipeline, Device};

use super::Buffers;
use super::buffers::Bound;
use super::device::{LABEL, create_buffer, most_bytes, watch};
use super::module::Module;
use super::sizing::{ARGUMENT_BYTES, Sizing};
use crate::{Binding, Error, Job, Limits, Plan, Role};

/// The compiled kernels of a job, and its scratch memory. Make one at start-up, [`bind`](Self::bind)
/// it to your buffers, and [`record`](Sort::record) the result in every frame.
#[derive(Clone, Debug)]
pub struct Sorter {
    device: Device,
    plan: Plan,
    module: Module,
    sizing: Option<Sizing>,
    scratch: Vec<(Role, wgpu::Buffer)>,
}

/// A job on particular buffers.
#[derive(Clone, Debug)]
pub struct Sort(Vec<(ComputePipeline, BindGroup, Size)>);

/// The workgroups of a dispatch.
#[derive(Clone, Debug)]
enum Size {
    Fixed(u32),
    /// Those that a buffer has at this offset.
    Indirect(wgpu::Buffer, u64),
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
        Self::compile(device, Plan::new(job, Limits::of(device))?)
    }

    /// [`new`](Self::new) for a driver whose subgroups are not to be trusted.
    pub fn without_subgroups(device: &Device, job: Job) -> Result<Self, Error> {
        Self::compile(device, Plan::new(job, Limits { lanes: 1, ..Limits::of(device) })?)
    }

    fn compile(device: &Device, plan: Plan) -> Result<Self, Error> {
        let bindings = plan.bindings();
        let limit = most_bytes(device);
        if let Some(large) = bindings.iter().find(|binding| binding.bytes > limit) {
            return Err(Error::BufferTooLarge { role: large.role, needs: large.bytes, limit });
        }
        watch(device, || {
            let (module, sizing) = (Module::of(device, &plan), Sizing::new(device, &plan));
            let scratch = bindings.iter().filter(|it| matches!(it.role, Role::Scratch(_)));
            let create =
                |it: &Binding| (it.role, create_buffer(device, it.bytes, BufferUsages::STORAGE));
            Self {
                device: device.clone(),
                plan,
                module,
                sizing,
                scratch: scratch.map(create).collect(),
            }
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
    ///
    /// # Panics
    ///
    /// wgpu may, if a buffer comes from another `wgpu::Instance`.
    pub fn bind(&self, buffers: Buffers<'_>) -> Result<Sort, Error> {
        let buffers =
            self.scratch.iter().fold(buffers, |all, (role, it)| all.with(*role, it.slice(..)));
        let alignment = self.device.limits().min_storage_buffer_offset_alignment.into();
        let bound = buffers.fit(&self.plan.bindings(), alignment)?;
        watch(&self.device, || self.on(&bound))
    }

    fn on(&self, buffers: &[Bound<'_>]) -> Sort {
        let mut steps = Vec::new();
        // A job with nothing to do may have empty buffers, which wgpu does not bind.
        if self.module.pipelines.is_empty() {
            return Sort(steps);
        }
        if let Some(sizing) = &self.sizing {
            let (pipeline, bind_group) = sizing.bind(&self.device, buffers);
            steps.push((pipeline, bind_group, Size::Fixed(1)));
        }
        let bind_group = self.module.bind(&self.device, buffers);
        for ((number, pipeline), dispatch) in
            (0..).zip(&self.module.pipelines).zip(self.plan.dispatches())
        {
            let size = match &self.sizing {
                Some(sizing) => Size::Indirect(sizing.sizes.clone(), number * ARGUMENT_BYTES),
                None => Size::Fixed(dispatch.workgroups),
            };
            steps.push((pipeline.clone(), bind_group.clone(), size));
        }
        Sort(steps)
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
        for (pipeline, bind_group, size) in &self.0 {
            pass.set_pipeline(pipeline);
            pass.set_bind_group(0, bind_group, &[]);
            match size {
                Size::Fixed(workgroups) => pass.dispatch_workgroups(*workgroups, 1, 1),
                Size::Indirect(sizes, offset) => pass.dispatch_workgroups_indirect(sizes, *offset),
            }
        }
    }

    /// How many dispatches it records: the plan's, and for a count on some devices one before them.
    pub fn dispatches(&self) -> usize {
        self.0.len()
    }
}

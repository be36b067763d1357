//! The particles, and the compute pass that moves them and lists those to draw.

use sortwire_gpu::wgpu::util::{BufferInitDescriptor, DeviceExt, DrawIndirectArgs};
use sortwire_gpu::wgpu::{self, Buffer, BufferUsages};

/// The most particles alive at once.
pub const CAPACITY: u32 = 300_000;
/// Where the instance count lies in the arguments of an indirect draw, in bytes.
pub const INSTANCE_COUNT: u64 = std::mem::offset_of!(DrawIndirectArgs, instance_count) as u64;

// These two follow the shaders.
const PARTICLE_BYTES: u64 = 32;
const WORKGROUP_SIZE: u32 = 64;

pub struct Smoke {
    /// A slot for each particle, dead or alive. The sort does not move these.
    pub particles: Buffer,
    /// The `f32` depth of each visible particle: the keys.
    pub depths: Buffer,
    /// The `u32` slot of each visible particle: the values.
    pub indices: Buffer,
    /// An indirect draw, with an instance for each visible particle.
    pub draw_args: Buffer,
    pipeline: wgpu::ComputePipeline,
    bind_group: wgpu::BindGroup,
}

impl Smoke {
    pub fn new(device: &wgpu::Device) -> Self {
        // Only the final check needs `COPY_SRC`.
        let usage = BufferUsages::STORAGE | BufferUsages::COPY_SRC;
        let array = |label, item_bytes: u64| {
            device.create_buffer(&wgpu::BufferDescriptor {
                label: Some(label),
                size: item_bytes * u64::from(CAPACITY),
                usage,
                mapped_at_creation: false,
            })
        };
        let particles = array("particles", PARTICLE_BYTES);
        let depths = array("depths", 4);
        let indices = array("indices", 4);
        let draw_args = device.create_buffer_init(&BufferInitDescriptor {
            label: Some("draw arguments"),
            contents: DrawIndirectArgs { vertex_count: 4, ..Default::default() }.as_bytes(),
            usage: usage | BufferUsages::INDIRECT | BufferUsages::COPY_DST,
        });

        let source = concat!(include_str!("scene.wgsl"), include_str!("smoke.wgsl"));
        let module = device.create_shader_module(wgpu::ShaderModuleDescriptor {
            label: Some("smoke"),
            source: wgpu::ShaderSource::Wgsl(source.into()),
        });
        let pipeline = device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: Some("smoke"),
            layout: None,
            module: &module,
            entry_point: None,
            compilation_options: Default::default(),
            cache: None,
        });
        let bind_group = device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: Some("smoke"),
            layout: &pipeline.get_bind_group_layout(0),
            entries: &[
                wgpu::BindGroupEntry { binding: 0, resource: particles.as_entire_binding() },
                wgpu::BindGroupEntry { binding: 1, resource: depths.as_entire_binding() },
                wgpu::BindGroupEntry { binding: 2, resource: indices.as_entire_binding() },
                wgpu::BindGroupEntry { binding: 3, resource: draw_args.as_entire_binding() },
            ],
        });
        Self { particles, depths, indices, draw_args, pipeline, bind_group }
    }

    /// Advances by a frame, and lists the visible particles in no particular order.
    pub fn step(&self, encoder: &mut wgpu::CommandEncoder) {
        encoder.clear_buffer(&self.draw_args, INSTANCE_COUNT, Some(4));
        let mut pass = encoder.begin_compute_pass(&Default::default());
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &self.bind_group, &[]);
        pass.dispatch_workgroups(CAPACITY.div_ceil(WORKGROUP_SIZE), 1, 1);
    }
}

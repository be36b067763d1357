//! The picture, and the render pass that blends the particles into it.

use std::path::Path;

use sortwire_gpu::wgpu;

use crate::smoke::Smoke;
use crate::{Result, readback};

const WIDTH: u32 = 1280;
const HEIGHT: u32 = 512;
const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8UnormSrgb;
const BACKGROUND: wgpu::Color = wgpu::Color { r: 0.005, g: 0.006, b: 0.012, a: 1.0 };

pub enum Side {
    Left,
    Right,
}

pub struct Canvas {
    target: wgpu::TextureView,
    pipeline: wgpu::RenderPipeline,
    bind_group: wgpu::BindGroup,
    draw_args: wgpu::Buffer,
}

impl Canvas {
    pub fn new(device: &wgpu::Device, smoke: &Smoke) -> Self {
        let texture = device.create_texture(&wgpu::TextureDescriptor {
            label: Some("canvas"),
            size: wgpu::Extent3d { width: WIDTH, height: HEIGHT, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: FORMAT,
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC,
            view_formats: &[],
        });
        let source = concat!(include_str!("scene.wgsl"), include_str!("canvas.wgsl"));
        let module = device.create_shader_module(wgpu::ShaderModuleDescriptor {
            label: Some("canvas"),
            source: wgpu::ShaderSource::Wgsl(source.into()),
        });
        let pipeline = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some("canvas"),
            layout: None,
            vertex: wgpu::VertexState {
                module: &module,
                entry_point: None,
                compilation_options: Default::default(),
                buffers: &[],
            },
            primitive: wgpu::PrimitiveState {
                topology: wgpu::PrimitiveTopology::TriangleStrip,
                ..Default::default()
            },
            // A depth test cannot order what is translucent, which is why there is a sort.
            depth_stencil: None,
            multisample: Default::default(),
            fragment: Some(wgpu::FragmentState {
                module: &module,
                entry_point: None,
                compilation_options: Default::default(),
                targets: &[Some(wgpu::ColorTargetState {
                    blend: Some(wgpu::BlendState::ALPHA_BLENDING),
                    ..FORMAT.into()
                })],
            }),
            multiview_mask: None,
            cache: None,
        });
        let bind_group = device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: Some("canvas"),
            layout: &pipeline.get_bind_group_layout(0),
            entries: &[
                wgpu::BindGroupEntry { binding: 0, resource: smoke.particles.as_entire_binding() },
                wgpu::BindGroupEntry { binding: 1, resource: smoke.indices.as_entire_binding() },
            ],
        });
        let target = texture.create_view(&Default::default());
        Self { target, pipeline, bind_group, draw_args: smoke.draw_args.clone() }
    }

    /// Draws the particles in the order of their indices. The left side begins a new picture.
    pub fn draw(&self, encoder: &mut wgpu::CommandEncoder, side: Side) {
        let half = WIDTH as f32 / 2.0;
        let (x, load) = match side {
            Side::Left => (0.0, wgpu::LoadOp::Clear(BACKGROUND)),
            Side::Right => (half, wgpu::LoadOp::Load),
        };
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &self.target,
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations { load, store: wgpu::StoreOp::Store },
            })],
            ..Default::default()
        });
        pass.set_viewport(x, 0.0, half, HEIGHT as f32, 0.0, 1.0);
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &self.bind_group, &[]);
        pass.draw_indirect(&self.draw_args, 0);
    }

    pub fn save(&self, device: &wgpu::Device, queue: &wgpu::Queue, path: &Path) -> Result<()> {
        let pixels = readback::texture(device, queue, self.target.texture())?;
        // The two lowest bits are mostly noise, and would take up much of the file.
        let rgb: Vec<u8> = pixels.iter().flat_map(|it| &it[..3]).map(|it| it & !3).collect();
        let mut file = Vec::new();
        let mut png = png::Encoder::new(&mut file, WIDTH, HEIGHT);
        png.set_color(png::ColorType::Rgb);
        png.write_header()?.write_image_data(&rgb)?;
        std::fs::write(path, file)
            .map_err(|error| format!("cannot write {}: {error}", path.display()).into())
    }
}

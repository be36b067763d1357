//! Copying results to the CPU. It waits for the GPU, so it has no place in a frame.

use bytemuck::Pod;
use sortwire_gpu::wgpu::{self, Buffer, BufferSlice, CommandEncoder, Device, Queue, Texture};

use crate::Result;

pub fn buffer<T: Pod>(device: &Device, queue: &Queue, slice: BufferSlice) -> Result<Vec<T>> {
    read(device, queue, slice.size(), |encoder, staging| {
        encoder.copy_buffer_to_buffer(slice.buffer(), slice.offset(), staging, 0, slice.size());
    })
}

/// The width must be a multiple of 64 pixels, since wgpu aligns rows to 256 bytes.
pub fn texture(device: &Device, queue: &Queue, texture: &Texture) -> Result<Vec<[u8; 4]>> {
    let row = 4 * texture.width();
    read(device, queue, (row * texture.height()).into(), |encoder, buffer| {
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(row), ..Default::default() };
        let staging = wgpu::TexelCopyBufferInfo { buffer, layout };
        encoder.copy_texture_to_buffer(texture.as_image_copy(), staging, texture.size());
    })
}

fn read<T: Pod>(
    device: &Device,
    queue: &Queue,
    size: u64,
    copy: impl FnOnce(&mut CommandEncoder, &Buffer),
) -> Result<Vec<T>> {
    let staging = device.create_buffer(&wgpu::BufferDescriptor {
        label: Some("staging"),
        size,
        usage: wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST,
        mapped_at_creation: false,
    });
    let mut encoder = device.create_command_encoder(&Default::default());
    copy(&mut encoder, &staging);
    // If the mapping fails, so does `get_mapped_range`.
    encoder.map_buffer_on_submit(&staging, wgpu::MapMode::Read, .., drop);
    queue.submit([encoder.finish()]);
    device.poll(wgpu::PollType::wait_indefinitely())?;
    Ok(bytemuck::cast_slice(&staging.get_mapped_range(..)?).to_vec())
}

//! Feeds a sort, times it and reads it back. Each version of wgpu compiles this file as its own, so
//! that all contenders are measured by the same code.

use std::time::{Duration, Instant};

use bytemuck::{Pod, cast_slice};

use super::api::{self, Buffer, BufferUsages, CommandEncoder, Device, Queue};
use super::{read_mapped, wait};
use crate::Result;
use crate::entry::{Entry, Output, STRIDE};

const WARM_UP: Duration = Duration::from_millis(100);

/// The buffers that a sort reads and writes.
pub struct Ports<'a> {
    pub keys: &'a Buffer,
    pub values: Option<&'a Buffer>,
    pub keys_out: &'a Buffer,
    pub payload_out: Option<&'a Buffer>,
}

/// One library's sort, with its buffers.
pub trait Recorder {
    fn ports(&self) -> Ports<'_>;
    fn record(&mut self, encoder: &mut CommandEncoder) -> Result<()>;
}

pub struct Gpu {
    pub device: Device,
    pub queue: Queue,
}

impl Gpu {
    fn buffer(&self, size: u64, usage: BufferUsages) -> Buffer {
        let descriptor =
            api::BufferDescriptor { label: None, size, usage, mapped_at_creation: false };
        self.device.create_buffer(&descriptor)
    }

    /// A buffer of so many words, for any use that a sort has.
    pub fn storage(&self, words: usize) -> Buffer {
        let copies = BufferUsages::COPY_SRC | BufferUsages::COPY_DST;
        self.buffer(4 * words as u64, BufferUsages::STORAGE | BufferUsages::INDIRECT | copies)
    }

    pub fn upload(&self, words: &[u32]) -> Buffer {
        let buffer = self.storage(words.len());
        self.queue.write_buffer(&buffer, 0, cast_slice(words));
        buffer
    }

    fn encoder(&self) -> CommandEncoder {
        self.device.create_command_encoder(&Default::default())
    }

    fn download<T: Pod>(&self, buffer: &Buffer) -> Result<Vec<T>> {
        let copy = self.buffer(buffer.size(), BufferUsages::MAP_READ | BufferUsages::COPY_DST);
        let mut encoder = self.encoder();
        encoder.copy_buffer_to_buffer(buffer, 0, &copy, 0, buffer.size());
        self.queue.submit([encoder.finish()]);
        copy.slice(..).map_async(api::MapMode::Read, drop);
        wait(&self.device)?;
        read_mapped(&copy)
    }

    pub fn entry<'a>(&'a self, recorder: impl Recorder + 'a) -> Box<dyn Entry + 'a> {
        Box::new(Rig { gpu: self, recorder })
    }
}

struct Rig<'a, R> {
    gpu: &'a Gpu,
    recorder: R,
}

impl<R: Recorder> Entry for Rig<'_, R> {
    fn sort(&mut self, keys: &[u32], values: &[u32]) -> Result<Output> {
        let (gpu, ports) = (self.gpu, self.recorder.ports());
        gpu.queue.write_buffer(ports.keys, 0, cast_slice(keys));
        if let Some(buffer) = ports.values {
            gpu.queue.write_buffer(buffer, 0, cast_slice(values));
        }
        let mut encoder = gpu.encoder();
        self.recorder.record(&mut encoder)?;
        gpu.queue.submit([encoder.finish()]);

        let ports = self.recorder.ports();
        let payload = ports.payload_out.map_or(Ok(Vec::new()), |it| gpu.download(it))?;
        Ok(Output { keys: gpu.download(ports.keys_out)?, payload })
    }

    fn warm_up(&self) -> Result<()> {
        // Large copies, since the device ends a small sort sooner than the host records the next.
        let gpu = self.gpu;
        let (source, target) = (gpu.storage(1 << 24), gpu.storage(1 << 24));
        let start = Instant::now();
        while start.elapsed() < WARM_UP {
            let mut encoder = gpu.encoder();
            for _ in 0..8 {
                encoder.copy_buffer_to_buffer(&source, 0, &target, 0, source.size());
            }
            gpu.queue.submit([encoder.finish()]);
            wait(&gpu.device)?;
        }
        Ok(())
    }

    fn time(&mut self, pool: &[u32], len: usize) -> Result<Vec<f64>> {
        let gpu = self.gpu;
        let sorts = ((pool.len() - len) / STRIDE + 1) as u32;
        let (pool, count) = (gpu.upload(pool), 2 * sorts);
        let descriptor =
            api::QuerySetDescriptor { label: None, ty: api::QueryType::Timestamp, count };
        let stamps = gpu.device.create_query_set(&descriptor);

        // On Vulkan, wgpu writes a timestamp when all the commands before it are complete.
        let mut encoder = gpu.encoder();
        for sort in 0..sorts {
            let (start, keys) = (4 * STRIDE as u64 * u64::from(sort), self.recorder.ports().keys);
            encoder.copy_buffer_to_buffer(&pool, start, keys, 0, 4 * len as u64);
            encoder.write_timestamp(&stamps, 2 * sort);
            self.recorder.record(&mut encoder)?;
            encoder.write_timestamp(&stamps, 2 * sort + 1);
        }
        let usage = BufferUsages::QUERY_RESOLVE | BufferUsages::COPY_SRC;
        let resolved = gpu.buffer(8 * u64::from(count), usage);
        encoder.resolve_query_set(&stamps, 0..count, &resolved, 0);
        gpu.queue.submit([encoder.finish()]);
        // A copy that follows at once can read zeros: https://github.com/gfx-rs/wgpu/issues/6406
        wait(&gpu.device)?;

        let micros_per_tick = f64::from(gpu.queue.get_timestamp_period()) / 1e3;
        let micros = |&[start, end]: &[u64; 2]| match end > start {
            true => Ok((end - start) as f64 * micros_per_tick),
            false => Err("the device's clock did not advance".into()),
        };
        gpu.download(&resolved)?.iter().map(micros).collect()
    }
}

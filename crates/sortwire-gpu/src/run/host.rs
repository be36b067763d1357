//! Sorting slices: upload, run, read back.

use std::panic::{AssertUnwindSafe, catch_unwind};

use bytemuck::{Pod, cast_slice, cast_slice_mut};
use wgpu::{BufferUsages, Device, Queue};

use super::device::{create_buffer, most_bytes, watch};
use super::{Buffers, Sorter};
use crate::{Error, Job, KeyType, Operation, Role, Shape};

/// A type that a GPU sorts: `u32`, `i32` or `f32`.
pub trait Key: Pod + Sealed {
    /// Its name in a [`Job`].
    const TYPE: KeyType;
}

pub trait Sealed {}

macro_rules! keys {
    ($($key:ty => $name:ident),*) => {$(
        impl Key for $key {
            const TYPE: KeyType = KeyType::$name;
        }

        impl Sealed for $key {}
    )*};
}

keys!(u32 => U32, i32 => I32, f32 => F32);

/// The best `k` keys of each line, best first.
#[derive(Clone, Debug, PartialEq)]
pub struct TopK<K> {
    /// The keys, bit for bit.
    pub values: Vec<K>,
    /// Where each stands in its line.
    pub indices: Vec<u32>,
}

/// Sorts a slice on the best GPU there is. To do it twice, keep a [`Gpu`].
///
/// # Errors
///
/// As for [`Gpu::new`] and [`Sorter::new`].
pub fn sort<K: Key>(keys: &mut [K]) -> Result<(), Error> {
    Gpu::new()?.sort(keys)
}

/// An open device, which sorts slices. Each call compiles its kernels, copies the keys over and
/// waits, so it is a convenience: a [`Sorter`] does none of that in a frame. A browser does not let
/// a call wait.
///
/// The calls fail as [`Sorter::new`] does, or if the slices do not fit the rows or each other. If the
/// driver loses the device during the wait, wgpu panics, and the call catches that where it can.
#[derive(Clone, Debug)]
pub struct Gpu {
    device: Device,
    queue: Queue,
    width: Option<usize>,
    /// Turns a job to the direction that was asked for.
    direct: fn(Job) -> Job,
}

impl Gpu {
    /// Opens the fastest adapter, with all that it offers. The environment variables `WGPU_BACKEND`
    /// and `WGPU_ADAPTER_NAME` narrow the choice.
    ///
    /// # Errors
    ///
    /// If there is none.
    pub fn new() -> Result<Self, Error> {
        let name = std::env::var("WGPU_ADAPTER_NAME").unwrap_or_default();
        let is_named =
            |it: &wgpu::Adapter| it.get_info().name.to_lowercase().contains(&name.to_lowercase());
        let adapter = Self::adapters().into_iter().find(is_named).ok_or_else(|| {
            let setting = |name| Some(format!(" with {name}={:?}", std::env::var_os(name)?));
            let settings: String =
                ["WGPU_BACKEND", "WGPU_ADAPTER_NAME"].into_iter().filter_map(setting).collect();
            Error::NoAdapter(format!(
                "wgpu has no adapter for compute shaders{settings}; is a driver installed?"
            ))
        })?;
        let request = adapter.request_device(&wgpu::DeviceDescriptor {
            required_features: adapter.features() & wgpu::Features::SUBGROUP,
            required_limits: adapter.limits(),
            ..Default::default()
        });
        let (device, queue) =
            pollster::block_on(request).map_err(|it| Error::Device(it.to_string()))?;
        Ok(Self::on(&device, &queue))
    }

    /// Uses a device of yours.
    pub fn on(device: &Device, queue: &Queue) -> Self {
        Self { device: device.clone(), queue: queue.clone(), width: None, direct: |job| job }
    }

    /// The adapters that run compute shaders, with the likely fastest first.
    pub fn adapters() -> Vec<wgpu::Adapter> {
        use wgpu::DeviceType::{Cpu, DiscreteGpu, IntegratedGpu, Other, VirtualGpu};
        let instance =
            wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
        let mut adapters = pollster::block_on(instance.enumerate_adapters(wgpu::Backends::all()));
        adapters.retain(|it| {
            it.get_downlevel_capabilities().flags.contains(wgpu::DownlevelFlags::COMPUTE_SHADERS)
        });
        adapters.sort_by_key(|adapter| {
            let info = adapter.get_info();
            let kinds = [DiscreteGpu, IntegratedGpu, VirtualGpu, Other, Cpu];
            (
                kinds.iter().position(|&kind| kind == info.device_type),
                info.backend == wgpu::Backend::Gl,
            )
        });
        adapters
    }

    /// The device in use.
    pub fn device(&self) -> &Device {
        &self.device
    }

    /// Its queue.
    pub fn queue(&self) -> &Queue {
        &self.queue
    }

    /// The most keys that one call takes.
    pub fn max_keys(&self) -> usize {
        (most_bytes(&self.device) / 4).min(Job::MAX_KEYS as u64) as usize
    }

    /// Treats each `width` keys as a line of their own.
    #[must_use]
    pub fn rows(&self, width: usize) -> Self {
        Self { width: Some(width), ..self.clone() }
    }

    /// Puts the smallest first, as all but top-k do by default.
    #[must_use]
    pub fn ascending(&self) -> Self {
        Self { direct: Job::ascending, ..self.clone() }
    }

    /// Puts the largest first. NaNs still go last.
    #[must_use]
    pub fn descending(&self) -> Self {
        Self { direct: Job::descending, ..self.clone() }
    }

    /// Sorts each line in place.
    pub fn sort<K: Key>(&self, keys: &mut [K]) -> Result<(), Error> {
        let [sorted] = self.run(Operation::Sort, keys, &[])?;
        cast_slice_mut(keys).copy_from_slice(&sorted);
        Ok(())
    }

    /// Sorts each line in place, with a value for each key. Ties keep their order.
    pub fn sort_pairs<K: Key>(&self, keys: &mut [K], values: &mut [u32]) -> Result<(), Error> {
        if keys.len() != values.len() {
            return Err(Error::Length { keys: keys.len(), values: values.len() });
        }
        let [sorted, moved] = self.run(Operation::Pairs, keys, values)?;
        cast_slice_mut(keys).copy_from_slice(&sorted);
        values.copy_from_slice(&moved);
        Ok(())
    }

    /// The indices that sort each line, counted from its start. Ties keep their order.
    pub fn argsort<K: Key>(&self, keys: &[K]) -> Result<Vec<u32>, Error> {
        self.run(Operation::Argsort, keys, &[]).map(|[indices]| indices)
    }

    /// The `k` largest keys of each line, or with [`ascending`](Self::ascending) the smallest.
    pub fn top_k<K: Key>(&self, keys: &[K], k: usize) -> Result<TopK<K>, Error> {
        let [top, indices] = self.run(Operation::TopK(k), keys, &[])?;
        Ok(TopK { values: cast_slice(&top).to_vec(), indices })
    }

    /// Returns the `N` buffers that the operation writes.
    fn run<K: Key, const N: usize>(
        &self,
        operation: Operation,
        keys: &[K],
        values: &[u32],
    ) -> Result<[Vec<u32>; N], Error> {
        let len = keys.len();
        let shape = match self.width {
            None => Shape::Whole(len),
            Some(width) if len.is_multiple_of(width) => {
                Shape::Rows { rows: len / width.max(1), width }
            }
            Some(width) => return Err(Error::Width { width, len }),
        };
        let sorter = Sorter::new(&self.device, (self.direct)(Job::new(operation, K::TYPE, shape)))?;
        if sorter.plan().stages.is_empty() {
            return Ok([const { Vec::new() }; N]);
        }
        let results = watch(&self.device, || self.submit(&sorter, cast_slice(keys), values))??;
        let words = results.iter().map(|it| self.read(it)).collect::<Result<Vec<_>, _>>()?;
        Ok(words.try_into().expect("each caller knows its operation's results"))
    }

    /// Starts the job, and returns buffers that will hold copies of its results.
    fn submit(
        &self,
        sorter: &Sorter,
        keys: &[u32],
        values: &[u32],
    ) -> Result<Vec<wgpu::Buffer>, Error> {
        let usage = BufferUsages::STORAGE | BufferUsages::COPY_SRC | BufferUsages::COPY_DST;
        let mut bindings = sorter.plan().bindings();
        bindings.retain(|it| !matches!(it.role, Role::Scratch(_)));
        let buffers: Vec<_> =
            bindings.iter().map(|it| (it, create_buffer(&self.device, it.bytes, usage))).collect();
        let mut all = Buffers::keys(buffers[0].1.slice(..));
        for (binding, buffer) in &buffers {
            match binding.role {
                Role::Keys => self.queue.write_buffer(buffer, 0, cast_slice(keys)),
                Role::Values => self.queue.write_buffer(buffer, 0, cast_slice(values)),
                _ => {}
            }
            all = all.with(binding.role, buffer.slice(..));
        }

        let mut encoder = self.device.create_command_encoder(&Default::default());
        sorter.bind(all)?.record(&mut encoder);
        let copy = |(binding, buffer): &(&crate::Binding, wgpu::Buffer)| {
            let usage = BufferUsages::MAP_READ | BufferUsages::COPY_DST;
            let copy = create_buffer(&self.device, binding.bytes, usage);
            encoder.copy_buffer_to_buffer(buffer, 0, &copy, 0, binding.bytes);
            encoder.map_buffer_on_submit(&copy, wgpu::MapMode::Read, .., drop);
            copy
        };
        let results = buffers.iter().filter(|it| it.0.is_written).map(copy).collect();
        self.queue.submit([encoder.finish()]);
        Ok(results)
    }

    fn read(&self, buffer: &wgpu::Buffer) -> Result<Vec<u32>, Error> {
        // wgpu panics if the driver loses the device during the wait.
        let wait = AssertUnwindSafe(|| self.device.poll(wgpu::PollType::wait_indefinitely()));
        catch_unwind(wait)
            .map_err(|_| Error::DeviceLost)?
            .map_err(|it| Error::Device(it.to_string()))?;
        let bytes = buffer.get_mapped_range(..).map_err(|_| Error::DeviceLost)?;
        Ok(cast_slice(&bytes).to_vec())
    }
}

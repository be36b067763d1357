//! Devices, and running a case on one.

use std::sync::LazyLock;

use bytemuck::cast_slice;
use sortwire_gpu::wgpu::util::DeviceExt;
use sortwire_gpu::wgpu::{self, Buffer, BufferUsages};
use sortwire_gpu::{Buffers, Gpu, Role, Sort, Sorter};

use crate::common::{Case, Trial};

/// A device with wgpu's default limits and no features.
pub static PLAIN: LazyLock<Gpu> = LazyLock::new(|| open(wgpu::Limits::default()));
/// A device with all that the adapter has.
pub static BEST: LazyLock<Gpu> = LazyLock::new(|| Gpu::new().unwrap());

pub fn open(limits: wgpu::Limits) -> Gpu {
    open_with(wgpu::Features::empty(), limits)
}

pub fn open_with(required_features: wgpu::Features, required_limits: wgpu::Limits) -> Gpu {
    static ADAPTERS: LazyLock<Vec<wgpu::Adapter>> = LazyLock::new(Gpu::adapters);
    let descriptor =
        wgpu::DeviceDescriptor { required_features, required_limits, ..Default::default() };
    let request = ADAPTERS.first().expect("an adapter").request_device(&descriptor);
    let (device, queue) = pollster::block_on(request).unwrap();
    Gpu::on(&device, &queue)
}

pub fn upload(gpu: &Gpu, words: &[u32]) -> Buffer {
    gpu.device().create_buffer_init(&wgpu::util::BufferInitDescriptor {
        label: None,
        contents: cast_slice(words),
        usage: BufferUsages::STORAGE | BufferUsages::COPY_SRC | BufferUsages::COPY_DST,
    })
}

pub fn download(gpu: &Gpu, buffer: &Buffer) -> Vec<u32> {
    if buffer.size() == 0 {
        return Vec::new();
    }
    let (sender, receiver) = std::sync::mpsc::channel();
    wgpu::util::DownloadBuffer::read_buffer(
        gpu.device(),
        gpu.queue(),
        &buffer.slice(..),
        move |it| {
            sender.send(cast_slice(&it.unwrap()).to_vec()).unwrap();
        },
    );
    gpu.device().poll(wgpu::PollType::wait_indefinitely()).unwrap();
    receiver.recv().unwrap()
}

pub fn submit(gpu: &Gpu, sort: &Sort) {
    let mut encoder = gpu.device().create_command_encoder(&Default::default());
    sort.record(&mut encoder);
    gpu.queue().submit([encoder.finish()]);
}

/// Compiles each case once, and checks all its trials.
pub fn check_all(gpu: &Gpu, cases: &[Case]) {
    for case in cases {
        let sorter = Sorter::new(gpu.device(), case.job()).unwrap();
        case.trials().for_each(|trial| check(gpu, &sorter, &trial));
    }
}

pub fn check(gpu: &Gpu, sorter: &Sorter, trial: &Trial) {
    let buffers =
        Vec::from_iter(trial.before.iter().map(|(&role, words)| (role, upload(gpu, words))));
    let mut all = Buffers::keys(buffers[0].1.slice(..));
    for (role, buffer) in &buffers[1..] {
        all = match role {
            Role::Values => all.values(buffer.slice(..)),
            Role::Top => all.top(buffer.slice(..)),
            Role::Indices => all.indices(buffer.slice(..)),
            _ => all.counter(buffer.slice(..)),
        };
    }
    submit(gpu, &sorter.bind(all).unwrap());
    trial.check(&buffers.iter().map(|(role, buffer)| (*role, download(gpu, buffer))).collect());
}

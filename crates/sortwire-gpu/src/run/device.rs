//! What a device offers, and what goes wrong on it.

use std::pin::pin;
use std::task::{Context, Poll, Waker};

use wgpu::{Backend, BufferUsages, Device, ErrorFilter, Features};

use crate::{Error, Limits};

pub const LABEL: Option<&str> = Some("sortwire");

impl Limits {
    /// The limits that the device was opened with. Subgroups count if it has `Features::SUBGROUP`.
    pub fn of(device: &Device) -> Self {
        let (limits, info) = (device.limits(), device.adapter_info());
        // A browser wants a directive for them that naga refuses.
        let has_subgroups = device.features().contains(Features::SUBGROUP)
            && info.backend != Backend::BrowserWebGpu;
        Self {
            shared_bytes: limits.max_compute_workgroup_storage_size,
            threads: limits
                .max_compute_invocations_per_workgroup
                .min(limits.max_compute_workgroup_size_x),
            workgroups: limits.max_compute_workgroups_per_dimension,
            lanes: if has_subgroups { info.subgroup_min_size } else { 1 },
        }
    }
}

/// Runs `work`, and returns what the device reports about it. By default wgpu would panic.
///
/// A browser reports later, to the device's own handler.
pub fn watch<T>(device: &Device, work: impl FnOnce() -> T) -> Result<T, Error> {
    check_alive(device)?;
    let filters = [ErrorFilter::Validation, ErrorFilter::Internal, ErrorFilter::OutOfMemory];
    let scopes = filters.map(|filter| device.push_error_scope(filter));
    let result = work();
    let mut errors = Vec::new();
    for scope in scopes.into_iter().rev() {
        if let Poll::Ready(error) = pin!(scope.pop()).poll(&mut Context::from_waker(Waker::noop()))
        {
            errors.extend(error);
        }
    }
    check_alive(device)?;
    errors.first().map_or(Ok(result), |error| Err(Error::Device(error.to_string())))
}

/// wgpu tells of a lost device only through a callback, which belongs to the device's owner, and
/// otherwise ignores what is asked of it. But it cannot map a new buffer.
pub fn check_alive(device: &Device) -> Result<(), Error> {
    let probe = device.create_buffer(&wgpu::BufferDescriptor {
        label: Some("sortwire probe"),
        size: 4,
        usage: BufferUsages::MAP_WRITE,
        mapped_at_creation: true,
    });
    probe.get_mapped_range_mut(..).map(drop).map_err(|_| Error::DeviceLost)
}

pub fn create_buffer(device: &Device, size: u64, usage: BufferUsages) -> wgpu::Buffer {
    device.create_buffer(&wgpu::BufferDescriptor {
        label: LABEL,
        size,
        usage,
        mapped_at_creation: false,
    })
}

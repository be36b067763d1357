//! What a device offers, and what goes wrong on it.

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

/// The size of the largest buffer that can be bound.
pub fn most_bytes(device: &Device) -> u64 {
    let limits = device.limits();
    limits.max_storage_buffer_binding_size.min(limits.max_buffer_size)
}

/// Runs `work`, and returns what the device reports about it. By default wgpu would panic.
pub fn watch<T>(device: &Device, work: impl FnOnce() -> T) -> Result<T, Error> {
    // A browser answers only later, so its errors are left to the device's own handlers.
    if device.adapter_info().backend == Backend::BrowserWebGpu {
        return Ok(work());
    }
    let filters = [ErrorFilter::OutOfMemory, ErrorFilter::Internal, ErrorFilter::Validation];
    let [memory, internal, validation] = filters.map(|filter| device.push_error_scope(filter));
    let result = is_alive(device).then(work).filter(|_| is_alive(device));
    let [validation, internal, memory] = [validation, internal, memory]
        .map(|scope| pollster::block_on(scope.pop()).map(|error| Error::Device(error.to_string())));
    // Each of these brings the later ones with it.
    memory.map_or(Ok(()), Err)?;
    let result = result.ok_or(Error::DeviceLost)?;
    internal.or(validation).map_or(Ok(result), Err)
}

/// wgpu tells of a lost device only through a callback, which belongs to the device's owner, and
/// otherwise ignores what is asked of it. But it cannot map a new buffer.
fn is_alive(device: &Device) -> bool {
    let probe = device.create_buffer(&wgpu::BufferDescriptor {
        label: Some("sortwire probe"),
        size: 4,
        usage: BufferUsages::MAP_WRITE,
        mapped_at_creation: true,
    });
    probe.get_mapped_range_mut(..).is_ok()
}

pub fn create_buffer(device: &Device, size: u64, usage: BufferUsages) -> wgpu::Buffer {
    device.create_buffer(&wgpu::BufferDescriptor {
        label: LABEL,
        size,
        usage,
        mapped_at_creation: false,
    })
}

//! wgpu_sort's entry.

use wgpu_sort::{GPUSorter, HISTO_BLOCK_KVS, SortBuffers};
use wgpu19::{Buffer, CommandEncoder, Queue};

use super::rig::{Gpu, Ports, Recorder};
use crate::Result;
use crate::case::Case;
use crate::entry::Entry;

struct WgpuSort<'a> {
    queue: &'a Queue,
    sorter: GPUSorter,
    buffers: SortBuffers,
    /// The workgroups of a counted sort.
    dispatch: Option<Buffer>,
}

/// Its kernels count on `lanes` threads running in step, and its own wgpu cannot say how many do.
pub fn enter(gpu: &Gpu, lanes: u32, case: Case) -> Result<Box<dyn Entry + '_>> {
    let sorter = GPUSorter::new(&gpu.device, lanes);
    let buffers = sorter.create_sort_buffers(&gpu.device, (case.capacity() as u32).try_into()?);
    let dispatch = case.count.map(|count| {
        let blocks = (count as u32).div_ceil(HISTO_BLOCK_KVS);
        // It pads the keys up to the second word of its state, which by default is the capacity.
        let state = [count as u32, blocks * HISTO_BLOCK_KVS];
        gpu.queue.write_buffer(buffers.state_buffer(), 0, bytemuck::cast_slice(&state));
        gpu.upload(&[blocks, 1, 1])
    });
    Ok(gpu.entry(WgpuSort { queue: &gpu.queue, sorter, buffers, dispatch }))
}

impl Recorder for WgpuSort<'_> {
    fn ports(&self) -> Ports<'_> {
        let (keys, values) = (self.buffers.keys(), Some(self.buffers.values()));
        Ports { keys, values, keys_out: keys, payload_out: values }
    }

    fn record(&mut self, encoder: &mut CommandEncoder) -> Result<()> {
        match &self.dispatch {
            Some(dispatch) => self.sorter.sort_indirect(encoder, &self.buffers, dispatch),
            None => self.sorter.sort(encoder, self.queue, &self.buffers, None),
        }
        Ok(())
    }
}

//! lampshade's entries. Both are made for the adapter, which turns on its kernels for NVIDIA.

use lampshade::{KeyValueSoaSorter, Sorter};
use sortwire_gpu::Operation;
use wgpu::{Buffer, CommandEncoder};

use super::rig::{Gpu, Ports, Recorder};
use crate::Result;
use crate::case::Case;
use crate::entry::Entry;

/// It sorts bare keys only from one buffer to another.
struct Keys {
    sorter: Sorter,
    keys: Buffer,
    sorted: Buffer,
    len: u32,
}

/// Its sort in place always takes the count from a buffer, its own or the caller's.
struct Pairs {
    sorter: KeyValueSoaSorter,
    keys: Buffer,
    values: Buffer,
    count: Buffer,
    capacity: u32,
}

pub fn enter(gpu: &Gpu, case: Case) -> Result<Box<dyn Entry + '_>> {
    let Gpu { device, queue } = gpu;
    let [keys, second] = [(); 2].map(|()| gpu.storage(case.capacity()));
    let capacity = case.capacity() as u32;
    if case.operation == Operation::Sort {
        let sorter = Sorter::new_for_adapter(device, queue, &device.adapter_info());
        return Ok(gpu.entry(Keys { sorter, keys, sorted: second, len: capacity }));
    }
    let count = gpu.upload(&[case.used() as u32]);
    let mut sorter = KeyValueSoaSorter::new(device, queue);
    sorter.prepare_counted_from_word(&keys, &second, &count, 0, capacity)?;
    Ok(gpu.entry(Pairs { sorter, keys, values: second, count, capacity }))
}

impl Recorder for Keys {
    fn ports(&self) -> Ports<'_> {
        Ports { keys: &self.keys, values: None, keys_out: &self.sorted, payload_out: None }
    }

    fn record(&mut self, encoder: &mut CommandEncoder) -> Result<()> {
        Ok(self.sorter.record_sort(encoder, &self.keys, &self.sorted, self.len)?)
    }
}

impl Recorder for Pairs {
    fn ports(&self) -> Ports<'_> {
        let (keys, values) = (&self.keys, Some(&self.values));
        Ports { keys, values, keys_out: keys, payload_out: values }
    }

    fn record(&mut self, encoder: &mut CommandEncoder) -> Result<()> {
        let Self { sorter, keys, values, count, capacity } = self;
        sorter
            .record_reserved_sort_counted_from_word(encoder, keys, values, count, 0, *capacity)?;
        Ok(())
    }
}

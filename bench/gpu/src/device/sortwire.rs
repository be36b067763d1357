//! sortwire's entry.

use sortwire_gpu::{Buffers, Operation, Sort, Sorter};
use wgpu::{Buffer, CommandEncoder};

use super::rig::{Gpu, Ports, Recorder};
use crate::Result;
use crate::case::Case;
use crate::entry::Entry;

struct Sortwire {
    sort: Sort,
    keys: Buffer,
    values: Option<Buffer>,
    top: Option<Buffer>,
    indices: Option<Buffer>,
}

pub fn enter(gpu: &Gpu, case: Case) -> Result<Box<dyn Entry + '_>> {
    use Operation::{Argsort, Pairs, TopK, UnstablePairs};
    let results = || gpu.storage(case.capacity() / case.width() * case.wanted());
    let keys = gpu.storage(case.capacity());
    let values =
        matches!(case.operation, Pairs | UnstablePairs).then(|| gpu.storage(case.capacity()));
    let top = matches!(case.operation, TopK(_)).then(results);
    let indices = matches!(case.operation, Argsort | TopK(_)).then(results);
    let counter = case.count.map(|count| gpu.upload(&[count as u32]));

    let mut buffers = Buffers::keys(keys.slice(..));
    buffers = values.iter().fold(buffers, |all, it| all.values(it.slice(..)));
    buffers = top.iter().fold(buffers, |all, it| all.top(it.slice(..)));
    buffers = indices.iter().fold(buffers, |all, it| all.indices(it.slice(..)));
    buffers = counter.iter().fold(buffers, |all, it| all.counter(it.slice(..)));
    let sort = Sorter::new(&gpu.device, case.job())?.bind(buffers)?;
    Ok(gpu.entry(Sortwire { sort, keys, values, top, indices }))
}

impl Recorder for Sortwire {
    fn ports(&self) -> Ports<'_> {
        Ports {
            keys: &self.keys,
            values: self.values.as_ref(),
            keys_out: self.top.as_ref().unwrap_or(&self.keys),
            payload_out: self.values.as_ref().or(self.indices.as_ref()),
        }
    }

    fn record(&mut self, encoder: &mut CommandEncoder) -> Result<()> {
        self.sort.record(encoder);
        Ok(())
    }
}

//! Sorts `.npy` and raw files, in the buffer that they were read into.

use anyhow::{Context, Result, ensure};
use bytemuck::cast_slice_mut;
use half::{bf16, f16};
use sortwire_io::memory::Buffer;
use sortwire_io::{KeyType, npy};

use super::Job;
use super::engine::Engine;

/// Large results are written in parts, so that progress shows.
const WRITE_BYTES: usize = 16 << 20;

pub fn sort_npy(mut job: Job) -> Result<()> {
    let (header, mut data) = read_npy(&mut job).with_context(|| job.args.input_name())?;
    job.progress.stage("sorting");
    sort_bytes(job.args.engine(), &mut data, header.key_type, header.big_endian);
    job.finish(data.len(), |mut output| {
        header.write(&mut output)?;
        data.chunks(WRITE_BYTES).try_for_each(|part| output.write_all(part))
    })
}

/// Returns the header that the result is to have, and the unsorted data.
fn read_npy(job: &mut Job) -> Result<(npy::Header, Buffer<u8>)> {
    let mut header = npy::Header::read(&mut job.input)?;
    let found = header.key_type;
    if let Some(given) = job.args.key_type {
        ensure!(
            given == found,
            "the array holds {found}, not {given}; a .npy file needs no --type"
        );
    }
    ensure!(
        header.shape.len() <= 1 || job.args.flat,
        "the array has shape {:?}; use --flat to sort all its elements into one dimension",
        header.shape
    );
    let data = header.read_data(&mut job.input)?;
    if job.args.flat {
        header.shape = vec![(data.len() / found.size()) as u64];
        header.fortran_order = false;
    }
    Ok((header, data))
}

pub fn sort_raw(mut job: Job, key_type: KeyType) -> Result<()> {
    let mut data = job.input.read_all().with_context(|| job.args.input_name())?;
    ensure!(
        data.len().is_multiple_of(key_type.size()),
        "{}: {} bytes is not a whole number of {key_type} keys, which take {} each",
        job.args.input_name(),
        data.len(),
        key_type.size()
    );
    job.progress.stage("sorting");
    sort_bytes(job.args.engine(), &mut data, key_type, false);
    job.finish(data.len(), |output| {
        data.chunks(WRITE_BYTES).try_for_each(|part| output.write_all(part))
    })
}

fn sort_bytes(engine: Engine, data: &mut Buffer<u8>, key_type: KeyType, big_endian: bool) {
    let is_foreign = big_endian != cfg!(target_endian = "big");
    if is_foreign {
        swap_bytes(data, key_type);
    }
    match key_type {
        KeyType::I8 => engine.sort::<i8>(cast_slice_mut(data)),
        KeyType::I16 => engine.sort::<i16>(cast_slice_mut(data)),
        KeyType::I32 => engine.sort::<i32>(cast_slice_mut(data)),
        KeyType::I64 => engine.sort::<i64>(cast_slice_mut(data)),
        KeyType::U8 => engine.sort::<u8>(data),
        KeyType::U16 => engine.sort::<u16>(cast_slice_mut(data)),
        KeyType::U32 => engine.sort::<u32>(cast_slice_mut(data)),
        KeyType::U64 => engine.sort::<u64>(cast_slice_mut(data)),
        KeyType::F16 => engine.sort::<f16>(cast_slice_mut(data)),
        KeyType::Bf16 => engine.sort::<bf16>(cast_slice_mut(data)),
        KeyType::F32 => engine.sort::<f32>(cast_slice_mut(data)),
        KeyType::F64 => engine.sort::<f64>(cast_slice_mut(data)),
    }
    if is_foreign {
        swap_bytes(data, key_type);
    }
}

fn swap_bytes(data: &mut [u8], key_type: KeyType) {
    fn swap_each<T: bytemuck::Pod>(data: &mut [u8], swap: impl Fn(T) -> T) {
        cast_slice_mut(data).iter_mut().for_each(|key| *key = swap(*key));
    }
    match key_type.size() {
        2 => swap_each(data, u16::swap_bytes),
        4 => swap_each(data, u32::swap_bytes),
        8 => swap_each(data, u64::swap_bytes),
        _ => {}
    }
}

//! Sorts `.npy` and raw files, in the buffer that they were read into.

use std::io::{self, Write};

use anyhow::{Context, Result, ensure};
use bytemuck::cast_slice_mut;
use half::{bf16, f16};
use sortwire_io::memory::Buffer;
use sortwire_io::{KeyType, npy};

use super::engine::{Engine, Sorted};
use super::lines::{self, Lines};
use super::transpose::transpose_bytes;
use super::{Args, Job};

/// Large results are written in parts, so that progress shows.
const WRITE_BYTES: usize = 16 << 20;

/// Indices are converted this many at a time, which stay in cache until they are written.
const WRITE_INDICES: usize = 32 << 10;

/// Keys, and how they are laid out. A raw file is an array of one dimension.
struct Array {
    header: npy::Header,
    data: Buffer<u8>,
}

pub fn sort_npy(mut job: Job) -> Result<()> {
    let array = read_npy(&mut job).with_context(|| job.args.input_name())?;
    sort(job, array, true)
}

pub fn sort_raw(mut job: Job, key_type: KeyType) -> Result<()> {
    let array = read_raw(&mut job, key_type).with_context(|| job.args.input_name())?;
    sort(job, array, false)
}

fn read_npy(job: &mut Job) -> Result<Array> {
    let header = npy::Header::read(&mut job.input)?;
    let found = header.key_type;
    if let Some(given) = job.args.key_type {
        ensure!(
            given == found,
            "the array holds {found}, not {given}; a .npy file needs no --type"
        );
    }
    // A mistaken option is reported before a long read and not after.
    chosen_axis(job.args, &header.shape)?;
    let data = header.read_data(&mut job.input)?;
    Ok(Array { header, data })
}

fn read_raw(job: &mut Job, key_type: KeyType) -> Result<Array> {
    let data = job.input.read_all()?;
    ensure!(
        data.len().is_multiple_of(key_type.size()),
        "{} bytes is not a whole number of {key_type} keys, which take {} each",
        data.len(),
        key_type.size()
    );
    let shape = vec![(data.len() / key_type.size()) as u64];
    let header = npy::Header { key_type, big_endian: false, fortran_order: false, shape };
    Ok(Array { header, data })
}

/// The axis to sort along, or none for all the elements as one list.
fn chosen_axis(args: &Args, shape: &[u64]) -> Result<Option<usize>> {
    if let Some(axis) = args.axis {
        let name = format!("an array of shape {shape:?}");
        let axis = lines::resolve_axis(axis, shape.len(), &name)?;
        args.check_limit(shape[axis] as usize, || format!("axis {axis} of {name}"))?;
        return Ok(Some(axis));
    }
    ensure!(
        shape.len() <= 1 || args.flat,
        "the array has shape {shape:?}; use --axis N to sort along one axis (NumPy's default is \
         --axis -1), or --flat to sort all its elements into one dimension"
    );
    let len = shape.iter().copied().fold(1, u64::saturating_mul);
    args.check_limit(len as usize, || "the array".into())?;
    Ok(None)
}

fn sort(job: Job, mut array: Array, has_header: bool) -> Result<()> {
    job.progress.stage("sorting");
    let sorted = array.sort(job.args, job.engine()).with_context(|| job.args.input_name())?;
    let Array { header, data } = array;
    let len = header.key_type.size()
        * match &sorted {
            Sorted::Keys(count) => *count,
            Sorted::Indices(indices) => indices.len(),
        };
    job.finish(len, |mut output| {
        if has_header {
            header.write(&mut output)?;
        }
        match &sorted {
            Sorted::Keys(_) => {
                data[..len].chunks(WRITE_BYTES).try_for_each(|it| output.write_all(it))
            }
            Sorted::Indices(indices) => write_indices(indices, output),
        }
    })
}

fn write_indices(indices: &[usize], output: &mut dyn Write) -> io::Result<()> {
    let mut words = Vec::new();
    indices.chunks(WRITE_INDICES).try_for_each(|part| {
        words.clear();
        words.extend(part.iter().map(|&index| (index as i64).to_le_bytes()));
        output.write_all(words.as_flattened())
    })
}

impl Array {
    /// Sorts the array as the options ask, and makes the header describe the result.
    fn sort(&mut self, args: &Args, engine: Engine) -> Result<Sorted> {
        let axis = chosen_axis(args, &self.header.shape)?;
        let is_plain = !engine.argsort && engine.limit.is_none();
        // A scalar stays one when it is sorted, and is a list of one for anything else.
        if args.flat || (axis.is_none() && !is_plain) {
            self.flatten(!is_plain)?;
        }
        let axis = axis.unwrap_or(0);
        let sorted = self.run(engine, &self.lines(axis))?;
        if let Some(k) = engine.limit {
            self.header.shape[axis] = k as u64;
        }
        if engine.argsort {
            (self.header.key_type, self.header.big_endian) = (KeyType::I64, false);
        }
        Ok(sorted)
    }

    /// Leaves one dimension. Where places matter, they are those of C order, as in NumPy's `ravel`.
    fn flatten(&mut self, places_matter: bool) -> Result<()> {
        let size = self.header.key_type.size();
        if self.header.fortran_order && places_matter {
            self.data = transpose_bytes(&self.data, size, &self.stored_dims())?;
        }
        self.header.shape = vec![(self.data.len() / size) as u64];
        self.header.fortran_order = false;
        Ok(())
    }

    /// The lengths of the axes, slowest first. Fortran order is C order with the axes reversed.
    fn stored_dims(&self) -> Vec<usize> {
        let dims = self.header.shape.iter().map(|&len| len as usize);
        if self.header.fortran_order { dims.rev().collect() } else { dims.collect() }
    }

    fn lines(&self, axis: usize) -> Lines<'static> {
        let dims = self.stored_dims();
        match dims.len() {
            0 => Lines::whole(1),
            rank if self.header.fortran_order => Lines::along(&dims, rank - 1 - axis),
            _ => Lines::along(&dims, axis),
        }
    }

    fn run(&mut self, engine: Engine, lines: &Lines) -> Result<Sorted> {
        let (data, key_type) = (&mut *self.data, self.header.key_type);
        let is_foreign = self.header.big_endian != cfg!(target_endian = "big");
        if is_foreign {
            swap_bytes(data, key_type);
        }
        let sorted = match key_type {
            KeyType::I8 => engine.run::<i8>(cast_slice_mut(data), lines),
            KeyType::I16 => engine.run::<i16>(cast_slice_mut(data), lines),
            KeyType::I32 => engine.run::<i32>(cast_slice_mut(data), lines),
            KeyType::I64 => engine.run::<i64>(cast_slice_mut(data), lines),
            KeyType::U8 => engine.run::<u8>(cast_slice_mut(data), lines),
            KeyType::U16 => engine.run::<u16>(cast_slice_mut(data), lines),
            KeyType::U32 => engine.run::<u32>(cast_slice_mut(data), lines),
            KeyType::U64 => engine.run::<u64>(cast_slice_mut(data), lines),
            KeyType::F16 => engine.run::<f16>(cast_slice_mut(data), lines),
            KeyType::Bf16 => engine.run::<bf16>(cast_slice_mut(data), lines),
            KeyType::F32 => engine.run::<f32>(cast_slice_mut(data), lines),
            KeyType::F64 => engine.run::<f64>(cast_slice_mut(data), lines),
        }?;
        if is_foreign && let Sorted::Keys(count) = sorted {
            swap_bytes(&mut data[..count * key_type.size()], key_type);
        }
        Ok(sorted)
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

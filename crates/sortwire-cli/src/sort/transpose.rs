//! Reverses the axes of an array, which turns Fortran order into C order and columns into rows.

use bytemuck::{Pod, cast_slice, cast_slice_mut};
use rayon::prelude::*;
use sortwire_io::Result;
use sortwire_io::memory::Buffer;

/// Rows of the result are filled this many at a time, so that each read uses its whole cache line.
const BAND: usize = 16;

/// A copy of `values`, which lie in C order with the lengths `dims`, with its axes reversed.
pub fn transpose<T: Pod + Send + Sync>(values: &[T], dims: &[usize]) -> Result<Buffer<T>> {
    let mut result = Buffer::zeroed(values.len() as u64)?;
    transpose_into(values, dims, &mut result);
    Ok(result)
}

/// As [`transpose`], for values of `size` bytes.
pub fn transpose_bytes(bytes: &[u8], size: usize, dims: &[usize]) -> Result<Buffer<u8>> {
    let mut result = Buffer::zeroed(bytes.len() as u64)?;
    match size {
        2 => transpose_into::<u16>(cast_slice(bytes), dims, cast_slice_mut(&mut result)),
        4 => transpose_into::<u32>(cast_slice(bytes), dims, cast_slice_mut(&mut result)),
        8 => transpose_into::<u64>(cast_slice(bytes), dims, cast_slice_mut(&mut result)),
        _ => transpose_into(bytes, dims, &mut result),
    }
    Ok(result)
}

/// As [`transpose`], into a slice of the same length.
pub fn transpose_into<T: Copy + Send + Sync>(values: &[T], dims: &[usize], result: &mut [T]) {
    let ([leading @ .., rows], [_, ..]) = (dims, values) else {
        return result.copy_from_slice(values);
    };
    let width = values.len() / rows;
    result.par_chunks_mut(BAND * width).enumerate().for_each(|(band, result)| {
        let height = result.len() / width;
        let mut walk = Walk::new(leading, values.len());
        for column in 0..width {
            let run = &values[walk.offset + band * BAND..][..height];
            for (row, &value) in run.iter().enumerate() {
                result[row * width + column] = value;
            }
            walk.advance();
        }
    });
}

/// Steps through the leading axes of an array in C order, the first of them fastest.
struct Walk {
    axes: Vec<Axis>,
    offset: usize,
}

struct Axis {
    index: usize,
    len: usize,
    stride: usize,
}

impl Walk {
    fn new(dims: &[usize], elements: usize) -> Self {
        let mut stride = elements;
        let axis = |&len: &usize| {
            stride /= len;
            Axis { index: 0, len, stride }
        };
        Self { axes: dims.iter().map(axis).collect(), offset: 0 }
    }

    #[inline]
    fn advance(&mut self) {
        for axis in &mut self.axes {
            axis.index += 1;
            self.offset += axis.stride;
            if axis.index < axis.len {
                return;
            }
            axis.index = 0;
            self.offset -= axis.len * axis.stride;
        }
    }
}

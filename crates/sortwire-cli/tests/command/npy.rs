//! Builds binary files.

use bytemuck::{Pod, cast_slice};

/// A file laid out as `numpy.save` does it.
pub fn npy_with(version: u8, dictionary: &str, data: &[u8]) -> Vec<u8> {
    let len_bytes = if version == 1 { 2 } else { 4 };
    let len = (8 + len_bytes + dictionary.len() + 1).next_multiple_of(64) - 8 - len_bytes;
    let header = format!("{dictionary:0$}\n", len - 1);
    [b"\x93NUMPY", &[version, 0][..], &len.to_le_bytes()[..len_bytes], header.as_bytes(), data]
        .concat()
}

pub fn npy(descr: &str, shape: &str, data: &[u8]) -> Vec<u8> {
    npy_with(
        1,
        &format!("{{'descr': '{descr}', 'fortran_order': False, 'shape': {shape}, }}"),
        data,
    )
}

pub fn bytes<K: Pod>(keys: &[K], big_endian: bool) -> Vec<u8> {
    let mut bytes = cast_slice(keys).to_vec();
    if big_endian != cfg!(target_endian = "big") {
        bytes.chunks_mut(size_of::<K>()).for_each(<[u8]>::reverse);
    }
    bytes
}

//! The calls on host slices.

use sortwire_gpu::{Error, Role, wgpu};

use crate::device::{PLAIN, open};

#[test]
#[ignore = "needs a GPU or lavapipe"]
fn one_call() {
    let mut keys = [3u32, 1, 2];
    sortwire_gpu::sort(&mut keys).unwrap();
    assert_eq!(keys, [1, 2, 3]);
}

#[test]
#[ignore = "needs a GPU or lavapipe"]
fn rows_and_directions() {
    let (keys, rows) = ([4, 9, 1, 7, 0, 7], PLAIN.rows(3));
    assert_eq!(rows.descending().argsort(&keys).unwrap(), [1, 0, 2, 0, 2, 1]);
    let least = rows.ascending().top_k(&keys, 2).unwrap();
    assert_eq!((least.values, least.indices), (vec![1, 4, 0, 7], vec![2, 0, 1, 0]));
}

#[test]
#[ignore = "needs a GPU or lavapipe"]
fn empty_slices() {
    assert_eq!(PLAIN.sort::<f32>(&mut []), Ok(()));
    assert_eq!(PLAIN.rows(0).argsort::<u32>(&[]), Ok(vec![]));
    assert_eq!(PLAIN.rows(4).top_k::<i32>(&[], 2).unwrap().indices, []);
}

#[test]
#[ignore = "needs a GPU or lavapipe"]
fn a_refusal_changes_nothing() {
    let (mut keys, mut values) = ([3, 2, 1], [0, 1]);
    assert_eq!(PLAIN.rows(2).sort(&mut keys), Err(Error::Width { width: 2, len: 3 }));
    assert_eq!(PLAIN.rows(0).sort(&mut keys), Err(Error::Width { width: 0, len: 3 }));
    assert_eq!(PLAIN.sort_pairs(&mut keys, &mut values), Err(Error::Length { keys: 3, values: 2 }));

    let small = open(wgpu::Limits { max_storage_buffer_binding_size: 8, ..Default::default() });
    let too_large = Error::BufferTooLarge { role: Role::Keys, needs: 12, limit: 8 };
    assert_eq!(small.sort(&mut keys), Err(too_large));

    let lost = open(wgpu::Limits::default());
    lost.device().destroy();
    assert_eq!(lost.sort(&mut keys), Err(Error::DeviceLost));
    assert_eq!((keys, values), ([3, 2, 1], [0, 1]));
}

#[test]
#[ignore = "needs a GPU or lavapipe"]
fn threads_share_a_device() {
    std::thread::scope(|scope| {
        for first in 0..4 {
            scope.spawn(move || {
                for _ in 0..20 {
                    let mut keys = [first + 2, first, first + 1];
                    PLAIN.sort(&mut keys).unwrap();
                    assert_eq!(keys, [first, first + 1, first + 2]);
                }
            });
        }
    });
}

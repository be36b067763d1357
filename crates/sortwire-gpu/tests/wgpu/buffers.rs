//! The caller's own buffers and encoder.

use sortwire_gpu::wgpu::{self, BufferUsages};
use sortwire_gpu::{Buffers, Error, Gpu, Job, KeyType, Operation, Role, Shape, Sorter};

use crate::device::{PLAIN, download, open, submit, upload};

fn job(operation: Operation) -> Job {
    Job::new(operation, KeyType::U32, Shape::Whole(4))
}

fn sorter(gpu: &Gpu, job: Job) -> Sorter {
    Sorter::new(gpu.device(), job).unwrap()
}

#[test]
#[ignore = "needs a GPU or lavapipe"]
fn frames_in_one_encoder_each_see_their_count() {
    let (fresh, counts) = (upload(&PLAIN, &[9, 7, 5, 3]), upload(&PLAIN, &[2, 4, 0, 3]));
    let (keys, draw, log) =
        (upload(&PLAIN, &[0; 4]), upload(&PLAIN, &[6; 70]), upload(&PLAIN, &[0; 16]));
    let buffers = Buffers::keys(keys.slice(..)).counter(draw.slice(260..));
    let sort = sorter(&PLAIN, job(Operation::Sort).counted()).bind(buffers).unwrap();

    let mut encoder = PLAIN.device().create_command_encoder(&Default::default());
    for frame in 0..4 {
        encoder.copy_buffer_to_buffer(&fresh, 0, &keys, 0, 16);
        encoder.copy_buffer_to_buffer(&counts, 4 * frame, &draw, 260, 4);
        sort.record_in(&mut encoder.begin_compute_pass(&Default::default()));
        encoder.copy_buffer_to_buffer(&keys, 0, &log, 16 * frame, 16);
    }
    PLAIN.queue().submit([encoder.finish()]);
    assert_eq!(
        download(&PLAIN, &log),
        [[7, 9, 5, 3], [3, 5, 7, 9], [9, 7, 5, 3], [5, 7, 9, 3]].concat()
    );
}

#[test]
#[ignore = "needs a GPU or lavapipe"]
fn keys_and_values_in_the_middle_of_one_buffer() {
    let mut words: Vec<u32> = (0..200).rev().collect();
    let both = upload(&PLAIN, &words);
    let buffers = Buffers::keys(both.slice(256..)).values(both.slice(512..));
    submit(&PLAIN, &sorter(&PLAIN, job(Operation::Pairs)).bind(buffers).unwrap());
    words[64..68].reverse();
    words[128..132].reverse();
    assert_eq!(download(&PLAIN, &both), words);
}

#[test]
#[ignore = "needs a GPU or lavapipe"]
fn wrong_buffers_are_named() {
    let (a, b) = (upload(&PLAIN, &[0; 100]), upload(&PLAIN, &[0; 100]));
    let vertices = PLAIN.device().create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size: 16,
        usage: BufferUsages::VERTEX,
        mapped_at_creation: false,
    });
    let keys = || Buffers::keys(a.slice(..));
    let pairs = sorter(&PLAIN, job(Operation::Pairs));
    let counted = sorter(&PLAIN, job(Operation::Sort).counted());
    let refusals = [
        (&pairs, keys(), "this job needs a `values` buffer"),
        (&counted, keys(), "this job needs a `counter` buffer"),
        (&pairs, keys().indices(b.slice(..)), "this job takes no `indices` buffer"),
        (
            &pairs,
            keys().values(vertices.slice(..)),
            "the `values` buffer lacks BufferUsages::STORAGE",
        ),
        (
            &pairs,
            keys().values(b.slice(..12)),
            "the `values` buffer has 12 bytes, and the job needs 16",
        ),
        (
            &pairs,
            keys().values(b.slice(4..)),
            "the offset into the `values` buffer is 4, not a multiple of 256",
        ),
        (
            &counted,
            keys().counter(b.slice(2..)),
            "the offset into the `counter` buffer is 2, not a multiple of 4",
        ),
        (&pairs, keys().values(a.slice(..)), "`keys` and `values` share a buffer"),
        (&counted, keys().counter(a.slice(256..)), "`keys` and `counter` share a buffer"),
    ];
    for (sorter, buffers, message) in refusals {
        let error = sorter.bind(buffers).unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }

    b.destroy();
    assert!(matches!(pairs.bind(keys().values(b.slice(..))), Err(Error::Device(_))));
}

#[test]
#[ignore = "needs a GPU or lavapipe"]
fn a_job_too_large_for_the_device() {
    let job = Job::new(Operation::Sort, KeyType::F32, Shape::Whole((1 << 25) + 1));
    let error =
        Error::BufferTooLarge { role: Role::Keys, needs: (128 << 20) + 4, limit: 128 << 20 };
    assert_eq!(Sorter::new(PLAIN.device(), job).unwrap_err(), error);
}

#[test]
#[ignore = "needs a GPU or lavapipe"]
fn a_lost_device() {
    let gpu = open(wgpu::Limits::default());
    let (sorter, keys) = (sorter(&gpu, job(Operation::Sort)), upload(&gpu, &[0; 4]));
    gpu.device().destroy();
    assert_eq!(sorter.bind(Buffers::keys(keys.slice(..))).unwrap_err(), Error::DeviceLost);
    assert_eq!(Sorter::new(gpu.device(), job(Operation::Sort)).unwrap_err(), Error::DeviceLost);
}

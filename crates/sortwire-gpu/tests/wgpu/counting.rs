//! The work of a counted job follows its count.

use sortwire_gpu::wgpu::{self, BufferUsages};
use sortwire_gpu::{Buffers, Gpu, Job, KeyType, Operation, Shape, Sort, Sorter};

use crate::device::{download, open_with, upload};

/// The threads that the device starts for a sort, by its own statistics.
fn threads(gpu: &Gpu, sort: &Sort) -> u32 {
    let ty = wgpu::QueryType::PipelineStatistics(
        wgpu::PipelineStatisticsTypes::COMPUTE_SHADER_INVOCATIONS,
    );
    let query =
        gpu.device().create_query_set(&wgpu::QuerySetDescriptor { label: None, ty, count: 1 });
    let result = gpu.device().create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size: 8,
        usage: BufferUsages::QUERY_RESOLVE | BufferUsages::COPY_SRC,
        mapped_at_creation: false,
    });
    let mut encoder = gpu.device().create_command_encoder(&Default::default());
    {
        let mut pass = encoder.begin_compute_pass(&Default::default());
        pass.begin_pipeline_statistics_query(&query, 0);
        sort.record_in(&mut pass);
        pass.end_pipeline_statistics_query();
    }
    encoder.resolve_query_set(&query, 0..1, &result, 0);
    gpu.queue().submit([encoder.finish()]);
    download(gpu, &result)[0]
}

#[test]
#[ignore = "needs lavapipe or an integrated GPU"]
fn a_small_count_starts_few_threads() {
    let gpu = open_with(wgpu::Features::PIPELINE_STATISTICS_QUERY, wgpu::Limits::default());
    let job = Job::new(Operation::Pairs, KeyType::F32, Shape::Whole(1 << 20)).counted();
    let sorter = Sorter::new(gpu.device(), job).unwrap();
    let [keys, values] = [(); 2].map(|()| upload(&gpu, &vec![0; 1 << 20]));
    let [few, all] = [1000, 1 << 20].map(|count| {
        let counter = upload(&gpu, &[count]);
        let buffers = Buffers::keys(keys.slice(..)).values(values.slice(..));
        let sort = sorter.bind(buffers.counter(counter.slice(..))).unwrap();
        assert_eq!(sort.dispatches(), 7);
        threads(&gpu, &sort)
    });
    assert!(0 < few && few < all / 100, "{few} threads of {all}");
}

#[test]
#[ignore = "needs a GPU or lavapipe"]
fn one_tile_takes_one_dispatch() {
    let gpu = &crate::device::PLAIN;
    let job = Job::new(Operation::Sort, KeyType::U32, Shape::Whole(200)).counted();
    let (keys, counter) = (upload(gpu, &[0; 200]), upload(gpu, &[0]));
    let buffers = Buffers::keys(keys.slice(..)).counter(counter.slice(..));
    assert_eq!(Sorter::new(gpu.device(), job).unwrap().bind(buffers).unwrap().dispatches(), 1);
}

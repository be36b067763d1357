//! Sorts translucent particles back to front, when only the GPU knows how many there are.
//!
//! ```text
//! cargo run --release -p sortwire-gpu --example particles [OUT.png]
//! ```
//!
//! The picture shows three linked rings of smoke: unsorted on the left, and sorted on the right.
//! All that concerns sorting is in this file. The other modules are plain wgpu.

mod canvas;
mod readback;
mod smoke;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use sortwire_gpu::{Buffers, Gpu, Job, KeyType, Operation, Shape, Sorter, wgpu};

use canvas::{Canvas, Side};
use smoke::{CAPACITY, INSTANCE_COUNT, Smoke};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const FRAMES: u32 = 60;

fn main() -> ExitCode {
    let path = PathBuf::from(std::env::args_os().nth(1).unwrap_or("particles.png".into()));
    if let Err(error) = run(&path) {
        eprintln!("particles: {error}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

fn run(path: &Path) -> Result<()> {
    // This only opens a device. A game would use the one it has.
    let gpu = Gpu::new()?;
    let (device, queue) = (gpu.device(), gpu.queue());
    let smoke = Smoke::new(device);
    let canvas = Canvas::new(device, &smoke);

    // Once: compile the sort for the most particles there can be, and bind it to the buffers.
    let job = Job::new(Operation::Pairs, KeyType::F32, Shape::Whole(CAPACITY as usize));
    let sorter = Sorter::new(device, job.descending().counted())?;
    let sort = sorter.bind(
        Buffers::keys(smoke.depths.slice(..))
            .values(smoke.indices.slice(..))
            .counter(smoke.draw_args.slice(INSTANCE_COUNT..)),
    )?;

    // Every frame: no buffer is made, and nothing is read back.
    for frame in 1..=FRAMES {
        // Without a window, nobody would see the earlier frames.
        let is_shown = frame == FRAMES;
        let mut encoder = device.create_command_encoder(&Default::default());
        smoke.step(&mut encoder);
        if is_shown {
            canvas.draw(&mut encoder, Side::Left);
        }
        sort.record(&mut encoder);
        if is_shown {
            canvas.draw(&mut encoder, Side::Right);
        }
        queue.submit([encoder.finish()]);
    }

    let count = check(device, queue, &smoke)?;
    canvas.save(device, queue, path)?;
    let dispatches = sort.dispatches();
    println!("sorted {count} particles of at most {CAPACITY} in {dispatches} dispatches");
    println!("wrote {}", path.display());
    Ok(())
}

/// Returns how many particles the last frame drew, if it drew them back to front.
fn check(device: &wgpu::Device, queue: &wgpu::Queue, smoke: &Smoke) -> Result<usize> {
    let count = readback::buffer::<u32>(device, queue, smoke.draw_args.slice(INSTANCE_COUNT..))?[0];
    let mut depths = readback::buffer::<f32>(device, queue, smoke.depths.slice(..))?;
    depths.truncate(count as usize);
    if depths.is_empty() {
        return Err("no particle is alive".into());
    }
    if !depths.is_sorted_by(|far, near| far >= near) {
        return Err("the depths are not in order".into());
    }
    Ok(depths.len())
}

//! The host side of a CUDA header. The assertions are in `launcher/main.cpp`.

use sortwire_gpu::Operation::{Pairs, Sort, TopK};
use sortwire_gpu::{Error, Job, KeyType, Limits, Plan, Shape};

use crate::common::rows;
use crate::folder::{Folder, succeed};
use crate::model::{RUNTIME, SANITIZED, compiler};

const SOURCES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/printed/launcher");

#[test]
#[ignore = "needs g++"]
fn an_application_with_two_headers_and_two_translation_units() {
    let plan = |job| Plan::new(job, Limits::CUDA).unwrap();
    let depths = plan(Job::new(Pairs, KeyType::F32, Shape::Whole(10_000)).counted());
    let best = plan(Job::new(TopK(1), KeyType::I32, rows(2, 3)));
    let dispatches = depths.dispatches().len();
    assert!(dispatches > 1);

    let folder = Folder::new();
    folder.write("depths.cuh", depths.cuda("depths").unwrap());
    folder.write("best.cuh", best.cuda("best").unwrap());
    succeed(
        compiler(&folder)
            .args(SANITIZED)
            .arg(format!("-DDISPATCHES={dispatches}"))
            .args(["main", "elsewhere"].map(|name| format!("{SOURCES}/{name}.cpp")))
            .arg(&*RUNTIME)
            .args(["-o", "application"]),
    );
    succeed(&mut folder.command(folder.path("application")));
}

#[test]
fn the_name_must_be_an_identifier() {
    let plan = Plan::new(Job::new(Sort, KeyType::U32, Shape::Whole(9)), Limits::CUDA).unwrap();
    for name in ["", "9lives", "_hidden", "a-b", "a::b", "größe", "int", "xor_eq", "char8_t"] {
        assert_eq!(plan.cuda(name), Err(Error::Name(name.into())));
    }
    assert!(plan.cuda("Sort_9").unwrap().contains("namespace Sort_9 {"));
}

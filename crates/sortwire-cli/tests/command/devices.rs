//! `--device` and the GPUs of `sortwire info`, where no adapter is needed.

use std::process::Command;

use crate::run::{BINARY, feed, sort};

#[test]
fn the_cpu_can_be_named() {
    sort("--device cpu --oblivious", "2 3 1\n").quietly_gives("1 2 3\n");
    sort("--device tpu", "1").refuses(&["tpu", "cpu, gpu"]);
}

#[test]
fn the_gpu_is_not_oblivious() {
    sort("--device gpu --oblivious", "1").refuses(&["--oblivious", "--device gpu", "merges"]);
}

#[test]
fn the_default_build_leaves_out_wgpu() {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["tree", "--locked", "--edges=no-dev", "--prefix=none", "--format={lib}"]);
    let tree = feed(cargo.current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../..")), "");
    let has = |name| tree.text().split_whitespace().any(|it| it == name);
    assert!(has("sortwire_gpu") && !has("wgpu"), "{}", tree.text());
}

#[test]
#[cfg(not(feature = "gpu"))]
fn a_build_without_the_feature_says_how_to_get_it() {
    let advice = "cargo install --path crates/sortwire-cli --features gpu";
    sort("--device gpu missing.txt", "").refuses(&["no GPU support", advice]);
    let info = feed(Command::new(BINARY).arg("info"), "");
    assert!(info.text().contains(advice), "{}", info.text());
}

#[test]
#[cfg(feature = "gpu")]
fn having_no_adapter_is_reported_before_the_input_is_opened() {
    // The back end `noop` is not compiled in.
    for (variable, value, cause) in
        [("WGPU_BACKEND", "noop", "WGPU_BACKEND"), ("WGPU_ADAPTER_NAME", "Abacus", "Abacus")]
    {
        let run = |args: &[&str]| feed(Command::new(BINARY).args(args).env(variable, value), "");
        run(&["sort", "--device", "gpu", "missing.txt"]).refuses(&["no GPU was found", cause]);
        let info = run(&["info"]);
        let info = info.text();
        assert!(info.contains("no GPU was found") && !info.contains("used by"), "{info}");
    }
}

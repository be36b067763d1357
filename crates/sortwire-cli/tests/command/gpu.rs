//! `--device gpu` against `--device cpu`. The inputs are few, since each run compiles its kernels.

use std::fs::{self, File};
use std::process::Command;

use fastrand::Rng;

use crate::npy::{npy, npy_with};
use crate::run::{BINARY, example, feed, sort, sort_in};

#[track_caller]
fn check(options: &str, input: impl AsRef<[u8]>) {
    let [cpu, gpu] = ["cpu", "gpu"].map(|it| sort(&format!("{options} --device {it}"), &input));
    assert!(cpu.bytes() == gpu.bytes(), "wrong with {options}");
}

/// Keys of `size` bytes with many ties, also in either half alone. As floats, they have both zeros
/// and NaNs of both signs.
fn keys(size: usize, count: usize) -> Vec<u8> {
    let mut random = Rng::with_seed(8);
    let key = |_| {
        let mut key = vec![random.choice([0, 0xff]).unwrap(); size];
        key[0] ^= random.u8(..3);
        key[size - 1] = random.choice([0, 0x3f, 0x7f, 0x80, 0xbf, 0xff]).unwrap();
        key
    };
    (0..count).flat_map(key).collect()
}

fn matrix(descr: &str) -> Vec<u8> {
    npy(descr, "(8, 15)", &keys(descr[2..].parse().unwrap(), 120))
}

#[test]
#[ignore = "needs a GPU or lavapipe"]
fn rows_of_every_kind_of_key() {
    for descr in ["|u1", "<i2", "<f2", "<u4", "<i4", "<f4", ">i8", "<f8"] {
        check("--axis 1", matrix(descr));
    }
    for descr in ["<f4", "<f8"] {
        check("--axis 1 --descending", matrix(descr));
        check("--axis 1 --argsort", matrix(descr));
    }
}

#[test]
#[ignore = "needs a GPU or lavapipe"]
fn a_middle_axis_and_fortran_order() {
    let cube = |descr, size| npy(descr, "(2, 15, 4)", &keys(size, 120));
    check("--axis 1", cube("<f4", 4));
    check("--axis 1 --argsort --descending", cube("<i2", 2));
    check("--axis 1 --top 3", cube("<f4", 4));
    check("--axis 1 --bottom 3 --argsort", cube("<f2", 2));
    check("--axis 1 --top 3 --argsort", cube("<f8", 8));
    let fortran = "{'descr': '<i8', 'fortran_order': True, 'shape': (8, 15), }";
    check("--axis 1 --bottom 2", npy_with(1, fortran, &keys(8, 120)));
}

#[test]
#[ignore = "needs a GPU or lavapipe"]
fn a_list_longer_than_a_tile() {
    check("--argsort", npy("<f8", "(20001,)", &keys(8, 20_001)));
}

#[test]
#[ignore = "needs a GPU or lavapipe"]
fn text() {
    check("", "3, -1, 2, -1\n");
    check("--descending", "1.0\n-0\nNaN\n9007199254740992.5\n+1\n9007199254740993\n0\n1\n");
    check("--by discovered", fs::read(example("planets.csv")).unwrap());
    check("--axis 0 --top 2", fs::read(example("scores.csv")).unwrap());
}

#[test]
#[ignore = "needs a GPU or lavapipe"]
fn rows_of_different_lengths() {
    check("--axis 1", "9 1 5\n4 -4\n7 7 0\n");
    check("--axis 1 --argsort --top 2", "9 1.5 5\n-4 4\n0 7 7.0\n");
}

#[test]
#[ignore = "needs a GPU or lavapipe"]
fn nothing_to_sort() {
    check("", "");
    check("", npy("<f4", "(0,)", &[]));
    check("--axis 1 --top 2", npy("<f4", "(0, 4000000000)", &[]));
    check("--axis 1 --top 0", matrix("<f4"));
}

/// The CPU would sort these, so this also shows that no operation is left to it.
#[test]
#[ignore = "needs a GPU or lavapipe"]
fn more_keys_than_a_gpu_takes_are_refused() {
    let folder = tempfile::tempdir().unwrap();
    File::create(folder.path().join("a.bin")).unwrap().set_len((1 << 30) + 1).unwrap();
    for options in ["", "--argsort", "--top 1"] {
        let outcome = sort_in(&folder, &format!("a.bin --type u8 --device gpu -o b.bin {options}"));
        outcome.refuses(&["--device gpu", "1073741825 keys", "at most"]);
        assert!(!folder.path().join("b.bin").exists());
    }
}

#[test]
#[ignore = "needs a GPU or lavapipe"]
fn info_lists_the_adapters_and_marks_the_one_in_use() {
    let info = feed(Command::new(BINARY).arg("info"), "");
    let lines: Vec<_> = info.text().lines().filter(|it| it.starts_with("gpu:")).collect();
    let adapters = sortwire_gpu::Gpu::adapters();
    assert_eq!(lines.len(), adapters.len());
    for (line, adapter) in lines.iter().zip(&adapters) {
        let it = adapter.get_info();
        for part in [&it.name, it.backend.to_str(), it.driver_info.trim(), "subgroups"] {
            assert!(line.contains(part), "{part:?} is not in {line:?}");
        }
    }
    let used: Vec<_> = lines.iter().filter(|it| it.ends_with("used by --device gpu")).collect();
    let [used] = used[..] else { panic!("{lines:?}") };
    let is_noted = sort("--device gpu", "").stderr.contains("runs on the CPU");
    assert_eq!(is_noted, used.contains("; software;"));
}

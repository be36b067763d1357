//! `.npy` and raw files.

use std::fs;

use bytemuck::Pod;
use half::{bf16, f16};

use crate::npy::{bytes, npy, npy_with};
use crate::run::{sort, sort_in};

/// Checks one key type in every format, given four keys in ascending order.
#[track_caller]
fn check<K: Pod>(name: &str, code: Option<&str>, [a, b, c, d]: [K; 4]) {
    let input = [c, a, d, b];
    let ascending = [a, b, c, d];
    let cases = [("", ascending), ("--oblivious", ascending), ("--descending", [d, c, b, a])];
    for (options, expected) in cases {
        let outcome = sort(&format!("--type {name} {options}"), bytes(&input, false));
        assert_eq!(outcome.bytes(), bytes(&expected, false), "{name} {options}");
        let Some(code) = code else { continue };
        for order in if size_of::<K>() == 1 { "|" } else { "<>" }.chars() {
            let file = |keys| npy(&format!("{order}{code}"), "(4,)", &bytes(keys, order == '>'));
            assert_eq!(sort(options, file(&input)).bytes(), file(&expected), "{order}{code}");
        }
    }
}

#[test]
fn every_key_type_in_both_byte_orders() {
    check("i8", Some("i1"), [i8::MIN, -1, 1, i8::MAX]);
    check("i16", Some("i2"), [i16::MIN, 1, 256, i16::MAX]);
    check("i32", Some("i4"), [i32::MIN, 1, 256, i32::MAX]);
    check("i64", Some("i8"), [i64::MIN, 1, 256, i64::MAX]);
    check("u8", Some("u1"), [0, 1, 128, u8::MAX]);
    check("u16", Some("u2"), [1, 2, 256, u16::MAX]);
    check("u32", Some("u4"), [1, 2, 256, u32::MAX]);
    check("u64", Some("u8"), [1, 2, 256, u64::MAX]);
    let floats = [-2.5, -0.0, 0.0, f32::INFINITY];
    check("f16", Some("f2"), floats.map(f16::from_f32));
    check("bf16", None, floats.map(bf16::from_f32));
    check("f32", Some("f4"), floats);
    check("f64", Some("f8"), floats.map(f64::from));
}

#[test]
fn nan_payloads_survive() {
    let outcome = sort("--type f32", bytes(&[0x7fc0_0001_u32, 0x3f80_0000, 0xffc0_0002], false));
    let mut bits: Vec<_> =
        outcome.bytes().as_chunks().0.iter().map(|&it| u32::from_le_bytes(it)).collect();
    bits[1..].sort_unstable();
    assert_eq!(bits, [0x3f80_0000, 0x7fc0_0001, 0xffc0_0002]);
}

#[test]
fn long_arrays_from_files_and_pipes() {
    let folder = tempfile::tempdir().unwrap();
    let mut random = fastrand::Rng::with_seed(4);
    let mut keys: Vec<u32> = (0..700_001).map(|_| random.u32(..)).collect();
    let raw = bytes(&keys, false);
    keys.sort_unstable();
    let sorted = bytes(&keys, false);
    let wrap = |data: &[u8]| npy("<u4", "(700001,)", data);
    for (input, expected) in [(wrap(&raw), wrap(&sorted)), (raw, sorted)] {
        fs::write(folder.path().join("keys"), &input).unwrap();
        assert!(sort_in(&folder, "keys --type u32").bytes() == expected);
        assert!(sort("--type u32", input).bytes() == expected);
    }
}

#[test]
fn headers_from_other_versions_and_writers() {
    let expected = npy("|u1", "(2,)", &[1, 2]);
    for version in 1..=3 {
        for dictionary in [
            "{'descr': '|u1', 'fortran_order': False, 'shape': (2L,), }",
            r#"{"shape":( 2 , ),"fortran_order":False,"descr":"<u1"}"#,
        ] {
            assert_eq!(sort("", npy_with(version, dictionary, &[2, 1])).bytes(), expected);
        }
    }
    sort("", npy_with(4, "{}", &[])).refuses(&["version 4.0"]);
}

#[test]
fn empty_arrays_and_scalars_are_sorted_already() {
    for file in [npy("<f8", "(0,)", &[]), npy("|i1", "()", &[7])] {
        assert_eq!(sort("", &file).bytes(), file);
    }
    assert_eq!(sort("--type f64", "").bytes(), b"");
}

#[test]
fn several_dimensions_need_an_option() {
    let dictionary = "{'descr': '|u1', 'fortran_order': True, 'shape': (2, 3), }";
    let file = npy_with(1, dictionary, &[6, 2, 4, 1, 5, 3]);
    sort("", &file).refuses(&["[2, 3]", "--axis -1", "--flat"]);
    assert_eq!(sort("--flat", &file).bytes(), npy("|u1", "(6,)", &[1, 2, 3, 4, 5, 6]));
}

#[test]
fn a_file_cut_anywhere_is_refused() {
    let file = npy("<i2", "(2,)", &[2, 0, 1, 0]);
    for len in 6..file.len() {
        sort("", &file[..len]).refuses(&["truncated"]);
    }
}

#[test]
fn lying_headers_are_refused() {
    let folder = tempfile::tempdir().unwrap();
    let data = [0; 8000];
    for (shape, from_file, from_pipe) in [
        ("(1001,)", "truncated", "truncated"),
        ("(999,)", "more than that", "more than that"),
        ("(100000000000000000,)", "truncated", "too large"),
        ("(4294967296, 4294967296)", "larger than any file", "larger than any file"),
        ("(-1,)", "'shape'", "'shape'"),
    ] {
        let file = npy("<f8", shape, &data);
        fs::write(folder.path().join("a.npy"), &file).unwrap();
        sort_in(&folder, "a.npy --flat").refuses(&["a.npy", from_file]);
        sort("--flat", file).refuses(&[from_pipe]);
    }
    sort("", b"\x93NUMPY\x02\x00\xff\xff\xff\xff{").refuses(&["header"]);
    fs::write(folder.path().join("a.npy"), "3\n1\n2\n5\n4\n").unwrap();
    sort_in(&folder, "a.npy").refuses(&["not a valid .npy"]);
}

#[test]
fn other_dtypes_are_refused() {
    for descr in ["|b1", "<c8", "|O", "<U3", "<M8[ns]", "<f16"] {
        sort("", npy(descr, "(0,)", &[])).refuses(&[descr]);
    }
    let records = "{'descr': [('shape', '<i4')], 'fortran_order': False, 'shape': (0,), }";
    sort("", npy_with(1, records, &[])).refuses(&["structured"]);
}

#[test]
fn options_must_suit_the_format() {
    let file = npy("<i2", "(1,)", &[1, 0]);
    sort("--type f32", &file).refuses(&["i16", "f32"]);
    sort("--by 0", &file).refuses(&["--by"]);
    sort("", [1, 0, 0, 0]).refuses(&["--type"]);
    sort("--type i32", [1, 0, 0, 0, 2]).refuses(&["5 bytes", "i32"]);
    sort("--type i33", "").refuses(&["i33", "bf16"]);
}

#[test]
fn text_is_taken_for_raw_keys_only_under_a_binary_name() {
    sort("--type i32", "3\n1\n").refuses(&["looks like text"]);
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.bin"), "3\n1\n").unwrap();
    sort_in(&folder, "a.bin --type u8").quietly_gives("\n\n13");
}

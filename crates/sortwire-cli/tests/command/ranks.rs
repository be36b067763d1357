//! `--argsort`, `--top` and `--bottom` on lists and tables.

use crate::npy::{bytes, npy};
use crate::run::{example, feed, sort, sort_command};

/// Checks the result for some words as a column.
#[track_caller]
fn assert_result(options: &str, input: &str, expected: &str) {
    let column = |words: &str| words.split_whitespace().map(|it| format!("{it}\n")).collect();
    let (input, expected): (String, String) = (column(input), column(expected));
    sort(options, input).quietly_gives(&expected);
}

#[test]
fn ties_go_to_the_lower_index() {
    assert_result("--argsort", "5 5 5 5 5 5 0 5", "6 0 1 2 3 4 5 7");
    assert_result("--argsort", "inf inf 1 inf 0", "4 2 0 1 3");
    assert_result("--argsort --descending", "-0 1 0 1.0", "1 3 0 2");
    assert_result("--top 2 --argsort", "1 9 9 9", "1 2");
    assert_result("--top 2", "1 +9 9.0 9", "+9 9.0");
    assert_result("--bottom 2", "1 0.0 -0 0", "0.0 -0");
}

#[test]
fn nan_and_empty_cells_are_picked_last() {
    assert_result("--top 1", "1 NaN 3", "3");
    assert_result("--bottom 2", "1 NaN 3", "1 3");
    let table = "a,\nb,NaN\nc,2\nd\ne,nan\nf,1\n";
    sort("--by 1 --argsort", table).quietly_gives("5\n2\n1\n4\n0\n3\n");
    sort("--by 1 --top 3", table).quietly_gives("c,2\nf,1\nb,NaN\n");
    sort("--by 1 --bottom 5 --argsort", table).quietly_gives("5\n2\n1\n4\n0\n");
}

#[test]
fn k_runs_from_none_to_all() {
    for (input, all) in [("2 3 1", "3 2 1"), ("2.5 3 1", "3 2.5 1")] {
        assert_result("--top 0", input, "");
        assert_result("--top 3", input, all);
        sort("--top 4", input).refuses(&["--top 4", "has 3"]);
        sort("--bottom 4 --argsort", input).refuses(&["--bottom 4", "has 3"]);
    }
    assert_result("--top 0", "", "");
    assert_result("--argsort", "", "");
    sort("--top 1", "").refuses(&["has 0"]);
    sort("--top -1", "1\n").refuses(&["--top", "from 0"]);
}

#[test]
fn a_number_that_rounds_like_the_last_one_kept_may_take_its_place() {
    let numbers = "9007199254740992 .5 9007199254740992.5 9007199254740993 1e400";
    assert_result("--top 2", numbers, "1e400 9007199254740993");
    assert_result("--top 3 --argsort", numbers, "4 3 2");
    assert_result("--bottom 1", "1e-400 0 -1e-400", "-1e-400");
    assert_result("--argsort", "18446744073709551615 18446744073709551614", "1 0");
}

#[test]
fn a_header_stays_above_values_and_not_above_indices() {
    sort("--top 1", "n\r\n3\r\n5\r\n").gives_and_notes("n\r\n5\r\n", "kept \"n\"");
    sort("--top 0", "n\n3\n").gives_and_notes("n\n", "kept \"n\"");
    sort("--argsort", "n\r\n5\r\n\r\n3\r\n").gives_and_notes("1\r\n0\r\n", "left out \"n\"");
    let planets = |options| feed(sort_command(options).arg(example("planets.csv")), "");
    assert_eq!(planets("--by radius_km --top 3 --argsort").text(), "4\n5\n6\n");
    let lightest = planets("--by mass --bottom 1");
    assert_eq!(
        lightest.text().lines().skip(1).collect::<Vec<_>>(),
        ["Mercury,3.30e23,2439.7,167,"]
    );
}

#[test]
fn a_single_line_keeps_its_separator() {
    sort("--argsort", "30, 10, 20").quietly_gives("1, 2, 0\n");
    sort("--top 2", "1.5;3;2").quietly_gives("3;2\n");
}

#[test]
fn flat_indices_count_the_empty_cells_and_do_not_list_them() {
    let table = "4;;1\nNaN;3;\n";
    sort("--flat --argsort", table).gives_and_notes("2\n4\n0\n3\n", "found 2");
    sort("--flat --argsort --top 4", table).gives_and_notes("0\n4\n2\n3\n", "found 2");
    sort("--argsort", "3;;1;").quietly_gives("2;0\n");
    for options in ["--flat --top 5", "--flat --top 5 --argsort"] {
        sort(options, table).refuses(&["has 4"]);
    }
}

#[test]
fn raw_keys_give_64_bit_indices() {
    let keys = bytes(&[2.0_f32, f32::NAN, 7.0, -1.0], false);
    assert_eq!(sort("--type f32 --argsort", &keys).bytes(), bytes(&[3_i64, 0, 2, 1], false));
    assert_eq!(sort("--type f32 --top 2 --axis -1", &keys).bytes(), bytes(&[7.0_f32, 2.0], false));
    sort("--type f32 --top 5", &keys).refuses(&["has 4"]);
    sort("--type f32 --axis 1", &keys).refuses(&["--axis 1", "only axis 0"]);
}

#[test]
fn options_that_disagree_are_refused() {
    assert_result("--top 1 --descending", "1 2", "2");
    sort("--bottom 1 --descending", "1\n").refuses(&["--bottom", "--descending"]);
    sort("--top 1 --bottom 1", "1\n").refuses(&["--top", "--bottom"]);
    sort("--axis 0 --flat", "1\n").refuses(&["--axis", "--flat"]);
    sort("--axis 0 --by 0", "1\n").refuses(&["--axis", "--by"]);
    for option in ["--axis 0", "--argsort", "--top 1", "--bottom 1"] {
        let outcome = sort(&format!("--oblivious {option}"), npy("|u1", "(1,)", &[1]));
        outcome.refuses(&["--oblivious", option.split(' ').next().unwrap()]);
    }
}

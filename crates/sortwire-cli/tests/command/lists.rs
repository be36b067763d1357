//! A column or a line of numbers.

use crate::run::{example, feed, sort, sort_command};

/// Checks the order of some words as a column, with and without the pure network.
#[track_caller]
fn assert_order(options: &str, input: &str, expected: &str) {
    let column = |words: &str| words.replace(' ', "\n") + "\n";
    sort(options, column(input)).quietly_gives(&column(expected));
    sort(&format!("{options} --oblivious"), column(input)).quietly_gives(&column(expected));
}

#[test]
fn the_example_sorts() {
    feed(sort_command("").arg(example("numbers.txt")), "").quietly_gives(
        "-Inf\n-7\n0.5\n+3\n3.14\n17\n42\n1e5\n9007199254740992\n9007199254740993\nNaN\n",
    );
}

#[test]
fn numbers_come_out_as_typed() {
    assert_order("", "1e2 +3 007 .5 5. 2.50 -0 1E-1", "-0 1E-1 .5 2.50 +3 5. 007 1e2");
    assert_order("", "\"3\" '2' \u{2212}4 \u{a0}1", "\u{2212}4 \u{a0}1 '2' \"3\"");
    sort("", "  10\n   9\n 100 \n").quietly_gives("   9\n  10\n 100 \n");
}

#[test]
fn integers_of_every_width_are_exact() {
    assert_order("", "2147483647 -2147483648 0", "-2147483648 0 2147483647");
    assert_order("", "4294967295 2147483648 0", "0 2147483648 4294967295");
    assert_order("", "2147483648 -1", "-1 2147483648");
    let (min, max) = (i64::MIN, u64::MAX);
    assert_order("", &format!("{} {min} 1", min + 1), &format!("{min} {} 1", min + 1));
    assert_order("", &format!("{max} {} 1", max - 1), &format!("1 {} {max}", max - 1));
    assert_order("", &format!("{max} {} -1", max - 1), &format!("-1 {} {max}", max - 1));
    assert_order(
        "",
        "18446744073709551617 18446744073709551616 18446744073709551615",
        "18446744073709551615 18446744073709551616 18446744073709551617",
    );
}

#[test]
fn numbers_that_round_alike_are_told_apart() {
    let ascending = "-inf -2e400 -1e400 -1e-400 0 1e-400 0.1 0.10000000000000000001 \
        9007199254740992 9007199254740992.5 9007199254740993 1e400 2e400 Infinity";
    let descending = ascending.rsplit(' ').collect::<Vec<_>>().join(" ");
    assert_order("", &descending, ascending);
    assert_order("--descending", ascending, &descending);
}

#[test]
fn ties_keep_their_order_in_both_directions() {
    assert_order("", "1.0 0 2 1 -0 +1 0.0", "0 -0 0.0 1.0 1 +1 2");
    assert_order("--descending", "1.0 0 2 1 -0 +1 0.0", "2 1.0 1 +1 0 -0 0.0");
    let long = "1.00000000000000000000";
    assert_order("--descending", &format!("1 {long} {long}1 01"), &format!("{long}1 1 {long} 01"));
}

#[test]
fn nan_goes_last_in_both_directions() {
    assert_order("", "NaN inf -nan 0 -INF NAN", "-INF 0 inf NaN -nan NAN");
    assert_order("--descending", "1 NaN 3", "3 1 NaN");
}

#[test]
fn line_endings_are_kept_and_blank_lines_dropped() {
    sort("", "3\r\n1\r\n\r\n2").quietly_gives("1\r\n2\r\n3\r\n");
    sort("", "3\r1.5\r2\r").quietly_gives("1.5\r2\r3\r");
    sort("", "\n\n3\n \t\n1\r\n2\n\n").quietly_gives("1\n2\n3\n");
    sort("", "").quietly_gives("");
    sort("", "\n \n").quietly_gives("");
}

#[test]
fn byte_order_marks_are_understood() {
    let text = "\u{feff}3\r\n\u{2212}1\r\n";
    let little: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let big: Vec<u8> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
    for bytes in [text.as_bytes(), &little, &big] {
        sort("", bytes).quietly_gives("\u{2212}1\r\n3\r\n");
    }
    sort("", &little[..little.len() - 1]).refuses(&["UTF-16"]);
}

#[test]
fn a_single_line_keeps_its_separator() {
    for separator in [" ", "  ", "\t", ",", ", ", ";", " ; ", "|"] {
        let line = |words: [&str; 3]| words.join(separator) + "\n";
        sort("", line(["30", "-1", "2"])).quietly_gives(&line(["-1", "2", "30"]));
        sort("", line(["3.5", "1", "+2"])).quietly_gives(&line(["1", "+2", "3.5"]));
    }
    sort("", "3,1,2,").quietly_gives("1,2,3\n");
    sort("", "\"3\",\"1\"").quietly_gives("\"1\",\"3\"\n");
}

#[test]
fn a_column_may_have_trailing_delimiters() {
    sort("", "3,\n1,\n2\n").quietly_gives("1,\n2\n3,\n");
    sort("", "n;;\n3;;\n;;\n1;;\n").gives_and_notes("n;;\n1;;\n3;;\n;;\n", "n;;");
}

#[test]
fn headers_stay_on_top_and_are_mentioned() {
    for header in ["score", "2024 sales", "Results for 2024", "Height, in cm", "# 3", "O1"] {
        let outcome = sort("", format!("{header}\n3\n1\n2\n"));
        outcome.gives_and_notes(&format!("{header}\n1\n2\n3\n"), header);
    }
    sort("", "Title\n\nx\n3\n1\n").gives_and_notes("Title\n\nx\n1\n3\n", "2 lines");
    sort("", "Top 10\n3 1 2\n").gives_and_notes("Top 10\n1 2 3\n", "Top 10");
    assert_eq!(sort("", b"Gr\xf6\xdfe\n3\n1\n").bytes(), b"Gr\xf6\xdfe\n1\n3\n");
}

#[test]
fn a_mistyped_first_value_is_no_header() {
    for value in ["1O", "1.2.3", "$5", "5%", "--3", "1e"] {
        sort("", format!("{value}\n3\n1\n")).refuses(&["line 1, column 1", value]);
    }
    for value in ["NA", "n/a", "#DIV/0!"] {
        sort("", format!("{value}\n3\n1\n")).refuses(&["line 1, column 1", value]);
        sort("", format!("x\n{value}\n3\n1\n")).refuses(&["line 2, column 1", value]);
        sort("--by 1", format!("k,x\na,{value}\nb,1\n")).refuses(&["line 2, column 3", value]);
    }
    sort("", "x\n\"\"\n3\n1\n").gives_and_notes("x\n1\n3\n\"\"\n", "\"x\"");
    sort("", "hello\n").refuses(&["line 1", "hello"]);
}

#[test]
fn a_bad_value_is_reported_with_its_place() {
    sort("", "1\r\n\r\n2\r\n  x7\r\n").refuses(&["line 4, column 3", "\"x7\""]);
    sort("", "3 \u{2212}1 oops 2").refuses(&["line 1, column 6", "oops"]);
    sort("", "1\n-\n").refuses(&["line 2"]);
    sort("", "1\n\"2\n3\n").refuses(&["line 2, column 1", "quote"]);
}

#[test]
fn a_comma_inside_a_number_is_never_guessed_at() {
    let inputs = [
        "1,5",
        "1,234\n",
        "1,234,567\n",
        "2,5\n1,5\n",
        "999\n1,234\n5\n",
        "\"1,234\"\n\"5\"\n",
        "price\n2,5\n1,5\n",
        "2,5;1,5",
        "2,5 1,5",
        "1,234, 5,678",
    ];
    for input in inputs {
        sort("", input).refuses(&["line", "--decimal-comma"]);
    }
    sort("", "1,234.50\n7.25\n").refuses(&["line 1", "thousands"]);
    sort("--flat", "5,1").gives_and_notes("1,5\n", "--decimal-comma");
}

#[test]
fn decimal_commas_are_read_on_request() {
    assert_order("--decimal-comma", "2,5 1,75 2 -1,5e1", "-1,5e1 1,75 2 2,5");
    assert_order("--decimal-comma --flat", "2,5 1,75", "1,75 2,5");
    sort("--decimal-comma", "2,5; 1,75").quietly_gives("1,75; 2,5\n");
    sort("--decimal-comma", "2,5 1,75").quietly_gives("1,75 2,5\n");
    sort("--decimal-comma", "2,5\n1.234\n").refuses(&["line 2", "1.234", "no point"]);
}

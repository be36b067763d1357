//! `--axis` on text.

use std::cmp::Reverse;

use fastrand::Rng;

use crate::run::{example, feed, sort, sort_command};
use crate::tables::DELIMITERS;

#[test]
fn the_example_sorts() {
    let scores = |options| feed(sort_command(options).arg(example("scores.csv")), "");
    scores("--axis 1").quietly_gives("6.25,7.5,8,9\n4,4.0,10,\n-1,3,12,NaN\n");
    scores("--axis 0 --top 1").quietly_gives("10,9,12,8\n");
    scores("--axis 1 --top 2 --argsort").gives_and_notes("1,3\n0,1\n2,0\n", "empty cells");
}

#[test]
fn delimiters_and_line_endings_are_kept() {
    for delimiter in DELIMITERS {
        for newline in ["\n", "\r\n", "\r"] {
            // Plain integers have a reader of their own.
            for six in ["6", "+6.0"] {
                let matrix = |text: &str| {
                    text.replace(' ', delimiter).replace('\n', newline).replace('6', six)
                };
                let input = matrix("\u{feff}6 -1 4\n\n3 5 2");
                for (options, expected) in [
                    ("--axis 1", "-1 4 6\n2 3 5\n"),
                    ("--axis -1 --descending", "6 4 -1\n5 3 2\n"),
                    ("--axis 0", "3 -1 2\n6 5 4\n"),
                    ("--axis -2 --argsort", "1 0 1\n0 1 0\n"),
                ] {
                    assert_eq!(sort(options, &input).text(), matrix(expected), "{input:?}");
                }
            }
        }
    }
    sort("--axis 1", "  3 10  \n 20  1 \n").quietly_gives("3 10\n1 20\n");
    sort("--axis 1 --decimal-comma", "2,5;1,75\n3;-1,5\n").quietly_gives("1,75;2,5\n-1,5;3\n");
}

#[test]
fn empty_cells_follow_nan() {
    let matrix = ";NaN;2\n1;\"\";nan\n;;\n";
    sort("--axis 1", matrix).quietly_gives("2;NaN;\n1;nan;\"\"\n;;\n");
    sort("--axis 0 --descending", matrix).quietly_gives("1;NaN;2\n;\"\";nan\n;;\n");
    sort("--axis 1 --top 2 --argsort", matrix).gives_and_notes("2;1\n0;2\n0;1\n", "found 5");
    sort("--axis 1", "3;;1\n5;4;").quietly_gives("1;3;\n4;5;\n");
    sort("--axis 0 --argsort", ";\n1;2\n").gives_and_notes("1;1\n0;0\n", "found 2");
}

#[test]
fn a_header_stays_where_it_fits() {
    let matrix = "x,y\n4,3\n1,2\n";
    sort("--axis 1", matrix).gives_and_notes("x,y\n3,4\n1,2\n", "kept \"x,y\"");
    sort("--axis 0 --top 1", matrix).gives_and_notes("x,y\n4,3\n", "kept \"x,y\"");
    sort("--axis 1 --top 1", matrix).gives_and_notes("4\n2\n", "left out \"x,y\"");
    sort("--axis 0 --argsort", matrix).gives_and_notes("1,1\n0,0\n", "left out \"x,y\"");
    sort("--axis 0 --argsort", "Report;\n;\n4;3\n1;2\n").gives_and_notes("1;1\n0;0\n", "2 lines");
    assert_eq!(sort("--axis 0 --argsort", "x;y\n;\n4;3\n").text(), "1;1\n0;0\n");
}

#[test]
fn row_labels_are_not_sorted_in() {
    for options in ["--axis 0", "--axis 1 --bottom 1", "--flat"] {
        for header in [",0,1", ",a,b", r#""","a","b""#, "a,b"] {
            let table = format!("{header}\n0,30,20\n1,10,15\n");
            sort(options, table).refuses(&["line 1", "row labels"]);
        }
        sort(options, "\"a\" \"b\"\n\"1\" 30 20\n").refuses(&["line 1", "row labels"]);
    }
    sort("--axis 1", "#,a,b\n9,30,20\n").gives_and_notes("#,a,b\n9,20,30\n", "kept");
}

#[test]
fn rows_must_fit_a_header_but_not_a_title() {
    for options in ["--axis 0", "--axis 1", "--flat"] {
        sort(options, "q1,q2\n1,5,2,5\n3,5,0,5\n").refuses(&["line 2 has 4", "header of 2"]);
        let options = format!("{options} --decimal-comma");
        sort(&options, "x\n1 234,5\n2 000,1\n").refuses(&["line 2 has 2", "thousands"]);
    }
    for title in ["Scores", "Scores by week", "# Scores, weekly"] {
        sort("--axis 1", format!("{title}\n5 4 3 2 1\n"))
            .gives_and_notes(&format!("{title}\n1 2 3 4 5\n"), "kept");
    }
}

#[test]
fn a_header_may_be_longer_than_the_sample() {
    let line = |cell: fn(usize) -> String| Vec::from_iter((0..50_000).map(cell)).join(",") + "\n";
    let values = line(|column| format!("-{column}.5")).repeat(2);
    for comment in ["", "# "] {
        let matrix = comment.to_owned() + &line(|column| format!("gene{column}")) + &values;
        sort("--axis 1 --top 1", &matrix).gives_and_notes("-0.5\n-0.5\n", "left out");
        assert!(sort("--flat --top 1", &matrix).text().ends_with("gene49999\n-0.5\n"));
    }
    let labelled = ",".to_owned() + &line(|column| column.to_string()) + "0," + &values;
    sort("--axis 1 --top 1", labelled).refuses(&["row labels"]);
}

#[test]
fn what_is_not_a_number_is_named() {
    for options in ["--axis 1", "--flat"] {
        sort(options, "-- 9 8\n3 1 2\n").refuses(&["line 1, column 1", "\"--\""]);
        sort(options, "O.5 9 8\n3 1 2\n").refuses(&["line 1, column 1", "\"O.5\""]);
        sort(options, "[[ 3  1  2]\n [16  5  4]]\n").refuses(&["brackets"]);
        sort(options, "3 1\n5 4\n# The end\n").refuses(&["line 3", "comments"]);
    }
    sort("--axis 1", "name,a,b\nAda,3,1\n").refuses(&["\"Ada\"", "label", "--by"]);
}

#[test]
fn a_delimiter_after_every_row_makes_no_column() {
    for options in ["--axis 0", "--axis 1", "--axis 1 --argsort", "--flat --argsort"] {
        let clean = sort(options, "3.5;1;2\n6;5;4\n");
        sort(options, "3.5;1;2;\n6;5;4;\r\n").quietly_gives(clean.text());
    }
    sort("--axis 0", "a;b\n2;\n1;\n").gives_and_notes("a;b\n1;\n2;\n", "kept");
    sort("--flat --argsort", "3;1;\n6;5;4\n").gives_and_notes("1\n0\n5\n4\n3\n", "found 1");
}

#[test]
fn ragged_rows_have_no_columns() {
    for matrix in ["3 1 2\n\n9 8\n7 5 6 4\n", "3 1 2\n\n9 8\n7 5 6 4.\n"] {
        sort("--axis 1 --argsort", matrix).gives_and_notes("1 2 0\n1 0\n3 1 2 0\n", "from 2 to 4");
        assert_eq!(sort("--axis 1 --top 2", matrix).text(), "3 2\n9 8\n7 6\n");
        sort("--axis 1 --top 3", matrix).refuses(&["--top 3", "line 3 has 2"]);
        sort("--axis 0", matrix).refuses(&["line 3 has 2", "line 1 has 3"]);
    }
}

#[test]
fn one_column_or_one_row_is_still_a_matrix() {
    sort("--axis 0", "2\n1\n").quietly_gives("1\n2\n");
    sort("--axis -1", "2\n1\n").gives_and_notes("2\n1\n", "each row has one cell");
    sort("--axis 1", "2 1\n").quietly_gives("1 2\n");
    sort("--axis 0", "2 1\n").gives_and_notes("2 1\n", "--axis 1");
}

#[test]
fn limits_and_axes_must_be_in_range() {
    let matrix = "3 1 2\n6 5 4\n";
    for options in ["--axis 0", "--axis 1", "--axis 1 --top 1", "--axis 0 --argsort"] {
        sort(options, "").quietly_gives("");
    }
    sort("--axis 0 --top 0", matrix).quietly_gives("");
    sort("--axis 1 --top 0", matrix).quietly_gives("");
    sort("--axis 0 --top 3", matrix).refuses(&["--top 3", "each column has 2"]);
    sort("--axis 1 --bottom 4", matrix).refuses(&["--bottom 4", "line 1 has 3"]);
    sort("--axis 2", matrix).refuses(&["--axis 2", "0 to 1"]);
    sort("--axis -3", matrix).refuses(&["--axis -3", "-2 to -1"]);
    sort("--axis 1", "1;2\n3;x\n").refuses(&["line 2, column 3", "\"x\""]);
}

/// A cell's place in ascending order, and its spelling. Ranks from [`NAN`] on go last either way.
type Cell = (u32, String);

const NAN: u32 = u32::MAX - 1;

fn integer(random: &mut Rng) -> Cell {
    let rank = random.u32(..30_000);
    (rank, rank.to_string())
}

/// All of these but NaN and the empty cell round to a handful of floats.
fn crowded(random: &mut Rng) -> Cell {
    match (random.u32(..8), random.u32(..1000)) {
        (6, _) => (NAN, "NaN".into()),
        (7, _) => (NAN + 1, String::new()),
        (whole, tail) => (whole * 1000 + tail, format!("{}.{tail:020}", whole + 1)),
    }
}

fn transposed<T: Clone>(rows: &[Vec<T>]) -> Vec<Vec<T>> {
    (0..rows[0].len()).map(|at| rows.iter().map(|row| row[at].clone()).collect()).collect()
}

fn print<T>(rows: &[Vec<T>], spell: impl Fn(&T) -> &str) -> String {
    rows.iter().map(|row| row.iter().map(&spell).collect::<Vec<_>>().join(";") + "\n").collect()
}

/// Checks every operation along one axis against a stable sort of each line.
#[track_caller]
fn check(rows: &[Vec<Cell>], axis: usize) {
    let lines = if axis == 0 { transposed(rows) } else { rows.to_vec() };
    let input = print(rows, |cell| &cell.1);
    for (options, descending, k) in [
        ("", false, usize::MAX),
        ("--descending --argsort", true, usize::MAX),
        ("--top 3", true, 3),
        ("--bottom 2 --argsort", false, 2),
    ] {
        let result = |line: &Vec<Cell>| -> Vec<String> {
            let mut order: Vec<usize> = (0..line.len()).collect();
            order.sort_by_key(|&at| match line[at].0 {
                rank if descending && rank < NAN => (0, Reverse(rank)),
                rank => (rank, Reverse(0)),
            });
            let argsort = options.contains("--argsort");
            let spell = |&at: &usize| if argsort { at.to_string() } else { line[at].1.clone() };
            order.iter().take(k).map(spell).collect()
        };
        let results: Vec<_> = lines.iter().map(result).collect();
        let expected = if axis == 0 { transposed(&results) } else { results };
        let outcome = sort(&format!("--axis {axis} {options} --threads 3"), &input);
        assert!(outcome.text() == print(&expected, |it| it), "wrong with --axis {axis} {options}");
    }
}

#[test]
fn matrices_of_many_pieces() {
    let mut random = Rng::with_seed(5);
    for cell in [integer, crowded] {
        for (height, widths) in [(30_000, 7..=7), (3, 60_000..=60_000), (4000, 3..=70)] {
            let row = |_| (0..random.usize(widths.clone())).map(|_| cell(&mut random)).collect();
            let rows: Vec<Vec<Cell>> = (0..height).map(row).collect();
            check(&rows, 1);
            if widths.start() == widths.end() {
                check(&rows, 0);
            }
        }
    }
}

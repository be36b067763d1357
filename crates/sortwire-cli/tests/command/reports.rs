//! `sortwire info` and `sortwire bench`.

use std::process::Command;

use sortwire::Isa;

use crate::run::{BINARY, feed, sort_command};

#[test]
fn info_names_the_instruction_set_in_use() {
    for isa in Isa::available() {
        let outcome =
            feed(Command::new(BINARY).arg("info").env("SORTWIRE_ISA", isa.to_string()), "");
        assert!(
            outcome.text().contains(&format!("instruction set:  {isa}\n")),
            "{}",
            outcome.text()
        );
    }
}

#[test]
fn bad_settings_are_refused() {
    feed(sort_command("").env("SORTWIRE_ISA", "avx9"), "1").refuses(&["avx9"]);
    feed(&mut sort_command("--threads 0"), "1").refuses(&["--threads"]);
}

#[test]
fn bench_times_every_sort_at_every_thread_count() {
    let outcome = feed(Command::new(BINARY).args(["bench", "--threads", "2"]), "");
    let rows = |name: &str| -> Vec<Vec<f64>> {
        let number = |cell: &str| cell.trim_end_matches('x').parse().unwrap();
        let rests = outcome.text().lines().filter_map(|line| line.strip_prefix(name));
        rests.map(|rest| rest.split_whitespace().map(number).collect()).collect()
    };
    let standard = rows("std sort_unstable")[0][1];
    let names = ["heapsort", "textbook i ^ j loop", "sortwire pure network", "sortwire sort"];
    for (name, most_threads) in names.into_iter().zip([1, 2, 2, 2]) {
        let rows = rows(name);
        assert_eq!(rows.len(), most_threads, "{name}");
        for (row, count) in rows.iter().zip(1..) {
            let [threads, seconds, relative, absolute] = row[..] else { panic!("{name}: {row:?}") };
            // The figures are printed rounded.
            let is_close = |shown: f64, exact: f64| (shown - exact).abs() <= 0.01 + 0.1 * exact;
            assert_eq!(threads, f64::from(count));
            assert!(is_close(relative, rows[0][1] / seconds), "{name}: {row:?}");
            assert!(is_close(absolute, standard / seconds), "{name}: {row:?}");
        }
    }
}

//! Texts long enough to be read in many pieces, against a plain reference.

use std::ops::RangeInclusive;

use fastrand::Rng;

use crate::run::sort;

const COUNT: usize = 120_000;

/// Sorts the items under a header, in both directions and on several numbers of threads.
#[track_caller]
fn check<K: Ord>(options: &str, header: &str, separator: &str, items: &[(K, String)]) {
    let text = |items: &[&(K, String)]| {
        let items: Vec<&str> = items.iter().map(|(_, text)| text.as_str()).collect();
        let newline = if separator.ends_with('\n') { separator } else { "\n" };
        format!("{header}{}{newline}", items.join(separator))
    };
    for more in ["--threads 1", "--threads 3 --descending", "--threads 2 --oblivious"] {
        let mut items: Vec<_> = items.iter().collect();
        let outcome = sort(&format!("{options} {more}"), text(&items));
        let descending = more.contains("--descending");
        items.sort_by(|a, b| if descending { b.0.cmp(&a.0) } else { a.0.cmp(&b.0) });
        assert!(outcome.text() == text(&items), "wrong with {options} {more}");
    }
}

fn integers(range: RangeInclusive<i128>) -> Vec<(i128, String)> {
    let mut random = Rng::with_seed(1);
    // The shift mixes numbers of every length.
    let draw = |_| random.i128(range.clone()) >> random.u32(..64).saturating_sub(24);
    (0..COUNT).map(draw).map(|value| (value, value.to_string())).collect()
}

#[test]
fn integers_of_every_width() {
    check("", "", "\n", &integers(-30_000..=30_000));
    check("", "n\r\n", "\r\n", &integers(i32::MIN.into()..=i32::MAX.into()));
    check("", "", ", ", &integers(0..=u32::MAX.into()));
    check("", "", " ", &integers(i64::MIN.into()..=i64::MAX.into()));
    check("", "", "\n", &integers(0..=u64::MAX.into()));
    check("", "", ";", &integers(-(1 << 70)..=1 << 70));
}

#[test]
fn one_odd_value_at_the_end() {
    for (value, text) in [(1 << 40, "1099511627776"), (7, "+7"), (7, "07"), (0, "-0")] {
        let mut items = integers(-1_000_000..=1_000_000);
        items.push((value, text.into()));
        check("", "", "\n", &items);
    }
}

#[test]
fn decimals_that_crowd_a_few_floats() {
    let mut random = Rng::with_seed(2);
    let draw = |_| {
        let tail = random.u32(..100_000);
        (tail, format!("1.{tail:020}{}", "0".repeat(random.usize(..3))))
    };
    check("", "", "\n", &(0..COUNT).map(draw).collect::<Vec<_>>());
}

#[test]
fn records_with_line_breaks_inside_quotes() {
    let mut random = Rng::with_seed(3);
    let draw = |id| {
        let cents = random.u32(..5000);
        let note = "7,\"\"8\"\",9\n".repeat(random.usize(..4));
        (cents, format!("{id},\"{note}\",{}.{:02}", cents / 100, cents % 100))
    };
    check("--by price", "id,note,price\n", "\n", &(0..COUNT).map(draw).collect::<Vec<_>>());
}

#[test]
fn gaps_left_by_blank_lines_are_closed() {
    let lines = |numbers: &mut dyn Iterator<Item = usize>, end: &str| -> String {
        numbers.map(|number| format!("{number}{end}")).collect()
    };
    let expected = lines(&mut (0..COUNT), "\n");
    assert!(sort("", lines(&mut (0..COUNT).rev(), "\n  \n")).text() == expected);
    assert!(sort("--flat", lines(&mut (0..COUNT).rev(), ", ,\n")).text() == expected);
}

#[test]
fn the_first_bad_value_is_the_one_reported() {
    let good = "123456\n".repeat(COUNT);
    sort("", format!("{good}first\n{good}second\n")).refuses(&["line 120001,", "first"]);
}

//! Several columns, with `--by` or `--flat`.

use crate::run::{example, feed, sort, sort_command};

pub const DELIMITERS: [&str; 7] = [",", ", ", ";", "\t", "|", " ", "   "];

#[test]
fn the_example_sorts() {
    let outcome = feed(sort_command("--by mass --descending").arg(example("planets.csv")), "");
    let names: Vec<_> =
        outcome.text().lines().map(|line| line.split(',').next().unwrap()).collect();
    assert_eq!(names.join(" "), "planet Jupiter Saturn Neptune Uranus Earth Venus Mars Mercury");
}

#[test]
fn a_table_needs_an_option() {
    let advice = ["table", "--by", "--axis", "--flat", "--decimal-comma"];
    for delimiter in DELIMITERS {
        sort("", "3 1 2\n6 5 4\n".replace(' ', delimiter)).refuses(&advice);
        sort("", "name age\nann 30\nbob 4\n".replace(' ', delimiter)).refuses(&advice);
    }
    sort("", "x,y\n1,5\n2,3\n").refuses(&advice);
    sort("", "a,b,c\n3,1,2\n").refuses(&advice);
    sort("", "1,\n".repeat(5000) + "2,3\n").refuses(&["table", "line 5001"]);
}

#[test]
fn records_move_whole_and_stably() {
    for delimiter in DELIMITERS {
        let table = |text: &str| text.replace(' ', delimiter);
        let input = table("name age\nann 30\nbob 4\ncy 30.0\ndi 5");
        for column in ["age", "AGE", "1"] {
            sort(&format!("--by {column}"), &input)
                .gives_and_notes(&table("name age\nbob 4\ndi 5\nann 30\ncy 30.0\n"), "header");
        }
        sort("--by age --descending --oblivious", &input)
            .gives_and_notes(&table("name age\nann 30\ncy 30.0\ndi 5\nbob 4\n"), "header");
        sort("--by 0", table("3 a\n1 b c\n")).quietly_gives(&table("1 b c\n3 a\n"));
    }
}

#[test]
fn empty_cells_go_last_in_both_directions() {
    let input = "a,\nb,NaN\nc,2\nd\ne,\"\"\nf,1\n";
    sort("--by 1", input).quietly_gives("f,1\nc,2\nb,NaN\na,\nd\ne,\"\"\n");
    sort("--by 1 --descending", input).quietly_gives("c,2\nf,1\nb,NaN\na,\nd\ne,\"\"\n");
}

#[test]
fn quoted_cells_may_hold_anything() {
    let records = ["\"a,\"\"b\"\";\r\n7,7\",\"3\"", "5\" nail,1", "\"\", 2 "];
    let table = |order: [usize; 3]| {
        format!("\"the, name\",\"n\"\r\n{}\r\n", order.map(|index| records[index]).join("\r\n"))
    };
    assert_eq!(sort("--by n", table([0, 1, 2])).text(), table([1, 2, 0]));
    sort("--by n", "a,n\n\"x,3\n\"y\",2\n").refuses(&["line 2, column 1", "quote"]);
}

#[test]
fn titles_stay_above_the_header() {
    for title in ["Report for 2024\n\n", "Report,,\n,,\n", "sep=,\n", "# a, 1\n", "n\n"] {
        for column in ["n", "1"] {
            let outcome = sort(&format!("--by {column}"), format!("{title}id,n,\n1,9,\n2,8,\n"));
            outcome.gives_and_notes(&format!("{title}id,n,\n2,8,\n1,9,\n"), "id,n,");
        }
    }
    assert_eq!(sort("--by 0", ",x\n1,a\n0,b\n").text(), ",x\n0,b\n1,a\n");
}

#[test]
fn a_header_alone_is_an_empty_table() {
    assert_eq!(sort("--by b", "a,b\n").text(), "a,b\n");
    assert_eq!(sort("--by 1", "a,b\n").text(), "a,b\n");
}

#[test]
fn spaces_inside_cells_do_not_split_them() {
    let outcome =
        feed(sort_command("--by").arg("unit price"), "item,unit price\nNo 1,9\nNo 2,\nNo 3,8");
    assert_eq!(outcome.text(), "item,unit price\nNo 3,8\nNo 1,9\nNo 2,\n");
}

#[test]
fn a_number_too_large_for_an_index_is_a_name() {
    let outcome = sort("--by 2024", "city,2023,2024\na,1,2024\nb,2,3\n");
    assert_eq!(outcome.text(), "city,2023,2024\nb,2,3\na,1,2024\n");
    sort("--by 5", "a,b\n1,5\n").refuses(&["no column \"5\""]);
}

#[test]
fn a_wrong_column_is_explained() {
    sort("--by size", "name,age\nann,3\n").refuses(&["\"size\"", "0 \"name\", 1 \"age\""]);
    sort("--by 2", "1;2\n3;4\n").refuses(&["0 to 1"]);
    sort("--by x", "x,x\n1,2\n").refuses(&["columns 0 and 1"]);
    sort("--by name", "name,age\nann,3\n").refuses(&["line 2, column 1", "\"ann\""]);
    sort("--by 1", "1,oops\n2,5\n").refuses(&["line 1, column 3", "oops"]);
    sort("--by 0 --flat", "1\n").refuses(&["--flat"]);
}

#[test]
fn shifted_columns_are_refused() {
    sort("--by price", "item,price\na,999\nb,1,234\n").refuses(&["line 3", "3 cells"]);
    sort("--by 1", "item,price\nb,1,234\na,999\n").refuses(&["line 2", "3 cells"]);
    sort("--by price", "price\n2,5\n1,5\n").refuses(&["line 2", "--decimal-comma"]);
    sort("--by b", "a b c\n1 2 3\n4   6\n").refuses(&["line 3", "2 cells"]);
}

#[test]
fn decimal_commas_need_their_option() {
    for table in ["k;v\na;2,5\nb;1,75\n", "k\tv\na\t2,5\nb\t1,75\n", "k,v\na,\"2,5\"\nb,\"1,75\"\n"]
    {
        sort("--by v", table).refuses(&["line 2, column 3", "--decimal-comma"]);
        let lines: Vec<_> = table.split_inclusive('\n').collect();
        let expected = [lines[0], lines[2], lines[1]].concat();
        assert_eq!(sort("--by v --decimal-comma", table).text(), expected);
    }
    sort("--by 1 --decimal-comma", "a 2,5\nb 1,7\n").quietly_gives("b 1,7\na 2,5\n");
    sort("--by 0", "2,5\n1,7\n").gives_and_notes("1,7\n2,5\n", "--decimal-comma");
}

#[test]
fn flat_lists_every_number() {
    for delimiter in DELIMITERS {
        sort("--flat", "6 1 4\n3 5\n2\n".replace(' ', delimiter))
            .quietly_gives("1\n2\n3\n4\n5\n6\n");
    }
    sort("--flat", "x,y,z\n2.5,,1\n0,+3,\n").gives_and_notes("x,y,z\n0\n1\n2.5\n+3\n", "x,y,z");
    sort("--flat", "ann,3\nbob,2\n").refuses(&["line 1, column 1", "ann"]);
    sort("--flat", "1;2\n3 4;5\n").refuses(&["line 2", "3 4"]);
}

#[test]
fn a_header_may_be_a_comment() {
    for (header, delimiter) in [("# x y", " "), ("#x y", " "), ("# x,y", ","), ("#x\ty", "\t")] {
        let table = |records: &str| format!("{header}\n{}", records.replace(' ', delimiter));
        assert_eq!(sort("--by y", table("1 9\n2 3\n3 5\n")).text(), table("2 3\n3 5\n1 9\n"));
        assert_eq!(sort("--by x", table("3 1\n2 2\n")).text(), table("2 2\n3 1\n"));
    }
    assert_eq!(sort("--by y", "# y\n1 9\n2 3\n").text(), "# y\n2 3\n1 9\n");
    sort("--by z", "x y z\n2 1\n1 2\n").refuses(&["line 2", "2 cells"]);
}

#[test]
fn a_number_split_at_its_comma_is_never_sorted_in_silence() {
    sort("--by amount", "name,amount,note\nbob,1,234,\nal,500,\n").refuses(&["line 2", "4 cells"]);
    sort("--by 1", "bob,1,234\nal,500\ncy,20\n").refuses(&["line 1", "3 cells"]);
    sort("--by 1", "name amount\nbob $1,234\nal $5,100\n").refuses(&["line 2", "$1,234"]);
    sort("--by 1 --decimal-comma", "a,1,5\nb,1,2\n").refuses(&["line 1", "semicolons"]);
    sort("--decimal-comma", "1,5,2,5,0,5\n").refuses(&["line 1", "semicolons"]);
    sort("--flat", "Sales, by region\n1,234\n999\n")
        .gives_and_notes("Sales, by region\n1\n234\n999\n", "commas as separating");
}

#[test]
fn the_header_decides_between_delimiters() {
    for inner in ["|", ";"] {
        let table = |text: &str| text.replace('|', inner);
        let outcome = sort("--by 1", table("id,v,tags\n1,30,7|2\n2,10,7|9\n3,20,7|1\n"));
        assert_eq!(outcome.text(), table("id,v,tags\n2,10,7|9\n3,20,7|1\n1,30,7|2\n"));
    }
}

#[test]
fn headers_and_records_are_not_taken_for_each_other() {
    for column in ["--by 0", "--by 1"] {
        assert_eq!(sort(column, ",0,1\n1,5,1\n0,-3,2\n").text(), ",0,1\n0,-3,2\n1,5,1\n");
    }
    feed(sort_command("--by Neptune").arg(example("planets.csv")), "").refuses(&["no column"]);
    sort("--by 1", "city pop\nNew York 8400\nBoston 650\nRome 28\n").refuses(&["line 2", "York"]);
    assert_eq!(sort("--by 1", "name,n\nbob\nal,3\ncy,2\n").text(), "name,n\ncy,2\nal,3\nbob\n");
    sort("", "x y z\n3 1 2\n").refuses(&["table"]);
}

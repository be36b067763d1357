//! `-o`, pipes and limits.

use std::fs;
use std::io::Read;
use std::process::Stdio;

use tempfile::TempDir;

use crate::run::{Outcome, sort, sort_command, sort_in};

/// A folder with one file, `a.txt`.
fn folder_with(contents: impl AsRef<[u8]>) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.txt"), contents).unwrap();
    folder
}

fn read(folder: &TempDir, name: &str) -> String {
    fs::read_to_string(folder.path().join(name)).unwrap()
}

#[test]
fn a_file_sorts_onto_itself_and_keeps_its_byte_order_mark() {
    let folder = folder_with("\u{feff}3\n1\n2\n");
    sort_in(&folder, "a.txt -o a.txt").quietly_gives("");
    assert_eq!(read(&folder, "a.txt"), "\u{feff}1\n2\n3\n");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn a_failure_changes_nothing() {
    let folder = folder_with("3\nx\n");
    sort_in(&folder, "a.txt -o a.txt").refuses(&["a.txt: line 2"]);
    sort_in(&folder, "a.txt -o new.txt").refuses(&["a.txt: line 2"]);
    sort_in(&folder, "a.txt -o a.npy").refuses(&["format", "a.npy"]);
    sort_in(&folder, "missing.txt -o a.txt").refuses(&["cannot read missing.txt"]);
    sort_in(&folder, "a.txt -o missing/a.txt").refuses(&["cannot write missing/a.txt"]);
    sort_in(&folder, "a.txt -o .").refuses(&["cannot write ."]);
    sort_in(&folder, "a.txt -o new/").refuses(&["cannot write new/"]);
    sort_in(&folder, ".").refuses(&["cannot read ."]);
    assert_eq!(read(&folder, "a.txt"), "3\nx\n");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn only_a_result_with_every_value_may_replace_the_input() {
    let folder = folder_with("3 1\n2 0\n");
    for option in ["--argsort", "--top 1", "--bottom 1"] {
        let outcome = sort_in(&folder, &format!("a.txt --axis 0 {option} -o ./a.txt"));
        outcome.refuses(&["./a.txt is the input", option.split(' ').next().unwrap()]);
    }
    assert_eq!(read(&folder, "a.txt"), "3 1\n2 0\n");
    sort_in(&folder, "a.txt --axis 1 -o a.txt").quietly_gives("");
    assert_eq!(read(&folder, "a.txt"), "1 3\n0 2\n");
    fs::write(folder.path().join("b.txt"), "old").unwrap();
    sort_in(&folder, "a.txt --axis 1 --top 1 -o b.txt").quietly_gives("");
    assert_eq!(read(&folder, "b.txt"), "3\n2\n");
}

#[test]
fn a_dash_is_a_standard_stream() {
    sort("- -o -", "2\n1\n").quietly_gives("1\n2\n");
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let folder = folder_with("22\n11\n".repeat(200_000));
    let mut command = sort_command("a.txt");
    command.current_dir(&folder).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let mut first = [0; 3];
    child.stdout.take().unwrap().read_exact(&mut first).unwrap();
    assert_eq!(&first, b"11\n");
    Outcome::from(child.wait_with_output().unwrap()).quietly_gives("");
}

#[cfg(unix)]
mod unix {
    use std::os::unix::fs::{PermissionsExt, symlink};
    use std::process::Command;

    use super::*;
    use crate::run::{BINARY, feed};

    /// Runs a script in which `$0` is the binary.
    fn shell(folder: &TempDir, script: &str) -> Outcome {
        feed(Command::new("sh").args(["-c", script, BINARY]).current_dir(folder), "")
    }

    #[test]
    fn permissions_and_links_are_kept() {
        let folder = folder_with("2\n1\n");
        let path = |name| folder.path().join(name);
        fs::set_permissions(path("a.txt"), PermissionsExt::from_mode(0o640)).unwrap();
        symlink("a.txt", path("link")).unwrap();
        symlink("new.txt", path("dangling")).unwrap();
        sort_in(&folder, "link -o link").quietly_gives("");
        sort_in(&folder, "link -o dangling").quietly_gives("");
        assert!(path("link").is_symlink() && path("dangling").is_symlink());
        assert_eq!([read(&folder, "a.txt"), read(&folder, "new.txt")], ["1\n2\n"; 2]);
        assert_eq!(fs::metadata(path("a.txt")).unwrap().permissions().mode() & 0o777, 0o640);
    }

    #[test]
    fn the_input_is_known_through_a_link_or_a_redirection() {
        let folder = folder_with("2\n1\n");
        symlink("a.txt", folder.path().join("link")).unwrap();
        sort_in(&folder, "a.txt --top 1 -o link").refuses(&["link is the input"]);
        shell(&folder, r#""$0" sort --argsort -o a.txt < a.txt"#).refuses(&["a.txt is the input"]);
        assert_eq!(read(&folder, "a.txt"), "2\n1\n");
    }

    #[test]
    fn pipes_and_descriptors_are_written_to_and_not_replaced() {
        let folder = folder_with("2\n1\n");
        let script = r#"mkfifo pipe; cat pipe & "$0" sort a.txt -o pipe; wait; test -p pipe"#;
        shell(&folder, script).quietly_gives("1\n2\n");
        let script = r#"{ echo a; "$0" sort a.txt -o /dev/fd/1; echo z; } >> log"#;
        shell(&folder, script).quietly_gives("");
        assert_eq!(read(&folder, "log"), "a\n1\n2\nz\n");
    }

    #[test]
    fn standard_input_is_read_from_where_it_stands() {
        let folder = folder_with("9\n".to_owned() + &"2\n1\n".repeat(5000));
        let outcome = shell(&folder, r#"{ read first; "$0" sort; } < a.txt"#);
        outcome.quietly_gives(&("1\n".repeat(5000) + &"2\n".repeat(5000)));
    }

    #[test]
    fn a_write_that_fails_halfway_leaves_the_old_file() {
        let contents = "2\n1\n".repeat(50_000);
        let folder = folder_with(&contents);
        let script = r#"trap "" XFSZ; ulimit -f 16; "$0" sort a.txt -o a.txt"#;
        shell(&folder, script).refuses(&["cannot write a.txt"]);
        assert!(read(&folder, "a.txt") == contents);
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn a_stream_is_read_in_growing_buffers_when_memory_is_tight() {
        let folder = folder_with("22\n11\n".repeat(500_000));
        let outcome = shell(&folder, r#"ulimit -v 200000; cat a.txt | "$0" sort --threads 1"#);
        assert!(outcome.text() == "11\n".repeat(500_000) + &"22\n".repeat(500_000));
        shell(&folder, r#"ulimit -v 200000; yes 1 | "$0" sort --threads 1"#)
            .refuses(&["too large"]);
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn an_input_too_large_for_memory_is_refused() {
        let folder = folder_with("");
        // The file is one hole, and takes no room on disk.
        fs::File::create(folder.path().join("a.bin")).unwrap().set_len(8 << 40).unwrap();
        sort_in(&folder, "a.bin --type u8").refuses(&["a.bin", "too large"]);

        fs::write(folder.path().join("a.txt"), ".5\n".repeat(15_000_000)).unwrap();
        let script = r#"ulimit -v 300000; "$0" sort a.txt --threads 1"#;
        shell(&folder, script).refuses(&["a.txt", "too large"]);
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn indices_and_rows_too_large_for_memory_are_refused() {
        let folder = folder_with("1\n".repeat(20_000_000));
        fs::File::create(folder.path().join("a.bin")).unwrap().set_len(50 << 20).unwrap();
        for options in
            ["a.bin --type u8 --argsort", "a.bin --type u8 --top 50000000", "a.txt --axis 1"]
        {
            let script = format!(r#"ulimit -v 300000; "$0" sort {options} --threads 1"#);
            shell(&folder, &script).refuses(&["too large"]);
        }
    }
}

//! `--output`, and what an earlier run left in a folder.

mod common;

use std::fs;

use common::*;
use serde_json::{Value, json};

#[test]
fn every_report_goes_to_a_file_that_windows_reads_rightly() {
    let folder = Folder::new();
    let table = folder.file("a.csv", format!("sfen,作品名\n{MATE_IN_3},𠮷野の驟雨\n"));
    let game = "4k4/9/4P4/9/9/9/9/9/4K4 b G 1 moves G*4a";
    let path = folder.path("new/結果.txt");
    let timeless = |text: &str| text.lines().filter(|it| !it.contains('秒')).collect::<Vec<_>>().join("\n");
    for command in [
        &["solve", &table][..],
        &["check", &table, "--manuscript"],
        &["extend", &table, "--nodes", "2000"],
        &["scan", game],
        &["same", &table, &table],
        &["grade", &table, "52角成"],
    ] {
        let command = [command, &["--lang", "ja", "--threads", "1"]].concat();
        let printed = run(&command);
        let saved = run(&[&command[..], &["--output", &path, "--force"]].concat());
        assert_eq!((saved.code, saved.out), (printed.code, format!("{path} に保存しました\n")));
        let text = folder.read("new/結果.txt");
        assert_eq!(text.strip_prefix('\u{feff}').map(timeless), Some(timeless(&printed.out)), "{command:?}");
    }
    let saved = run(&["solve", &table, "--json", "--output", &folder.path("a.json")]);
    let text = folder.read("a.json");
    assert!(saved.out.is_empty() && text.is_ascii());
    assert_eq!(serde_json::from_str::<Value>(&text).unwrap()["title"], "𠮷野の驟雨");
    assert_eq!(fs::read_dir(folder.path("new")).unwrap().count(), 1);
}

#[test]
fn a_report_harms_no_other_file() {
    let folder = Folder::new();
    let [input, old] = [folder.file("a.sfen", MATE_IN_1), folder.file("old.txt", "old")];
    for command in [&["solve", &input][..], &["same", &input], &["grade", &input, "G*5b"]] {
        for (flags, cause) in [
            (&["--output", &old][..], "exists"),
            (&["--output", &input, "--force"], "is an input"),
            (&["--output", &folder.path(""), "--force"], "is a folder"),
        ] {
            let refused = run(&[command, flags].concat());
            assert!(refused.code == 5 && refused.err.contains(cause), "{command:?}: {}", refused.err);
        }
    }
    assert_eq!(run(&["solve", &input, "--kif", &old, "--output", &old, "--force"]).code, 2);
    assert_eq!(run(&["solve", &folder.path("missing"), "--output", &old, "--force"]).code, 2);
    assert_eq!([folder.read("a.sfen"), folder.read("old.txt")], [MATE_IN_1, "old"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_report_that_cannot_be_saved_is_printed() {
    let failed = run(&["solve", MATE_IN_1, "--output", "/dev/full", "--force"]);
    assert!(
        failed.code == 5 && failed.err.contains("is full") && failed.out.contains("G*5b"),
        "{}",
        failed.err
    );
}

fn names(folder: &str) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap();
    let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn the_works_of_an_earlier_run_go_or_are_named() {
    let folder = Folder::new();
    let cooked = "8k/9/7G1/9/9/9/9/9/9 b G2r2b2g4s4n4l18p 1 moves G*2b";
    let game = "4k4/9/4P4/9/9/9/9/9/4K4 b G 1 moves G*4a";
    for (command, sfen) in [
        (&["repair"][..], cooked),
        (&["extend"], "5R1g1/8k/8p/7P1/9/9/9/9/9 b S 1"),
        (&["scan", "--compose"], game),
    ] {
        let out = folder.path(&format!("{}/", command[0]));
        let works = format!("{out}a#2");
        let save = |title: &str, nodes: &str| {
            let table = folder.file("a.csv", format!("sfen,title\n{sfen},{title}\n"));
            run(&[command, &[&table, "--kif", &out, "--force", "--threads", "1", "--nodes", nodes]].concat())
                .err
        };
        // This title needs UTF-8, so every name changes in the second run.
        save("Itō", "100000");
        let first = names(&works);
        assert!(first.iter().all(|name| name.ends_with(".kifu")), "{first:?}");
        // The user keeps a copy of one under another number.
        fs::copy(format!("{works}/01.kifu"), format!("{works}/900.kifu")).unwrap();
        let told = save("Ito", "100000");
        let mut expected: Vec<_> = first.iter().map(|name| name.replace("kifu", "kif")).collect();
        expected.push("900.kifu".into());
        expected.sort();
        assert_eq!(names(&works), expected);
        assert!(
            told.contains("900.kifu is no result of this run") && told.contains("01.kifu, which an"),
            "{told}"
        );
    }
}

#[test]
fn a_run_with_fewer_rows_removes_only_what_is_unchanged() {
    let folder = Folder::new();
    let cooked = "8k/9/7G1/9/9/9/9/9/9 b G2r2b2g4s4n4l18p 1 moves G*2b";
    let save = |keep: &str| {
        let flags =
            ["--kif", &folder.path("out/"), "--force", "--threads", "1", "--nodes", "20000", "--keep", keep];
        run(&[&["repair", cooked][..], &flags].concat()).err
    };
    let works = folder.path("out/argument-1");
    save("9i");
    let mut first = names(&works);
    let edited = first.pop().unwrap();
    let path = format!("{works}/{edited}");
    fs::write(&path, [b"*mine\r\n", &fs::read(&path).unwrap()[..]].concat()).unwrap();
    let told = save("2a,1c,3a,3b,3c,1d,2d,4b");
    let second = names(&works);
    assert!(second.len() < first.len() && second.contains(&edited), "{first:?} {second:?}");
    assert!(told.contains(&format!("{edited} is no result of this run")), "{told}");
    assert_eq!(told.matches("which an earlier run wrote").count(), first.len() + 1 - second.len());
}

#[test]
fn a_kif_replaces_its_twin_of_the_other_encoding() {
    let folder = Folder::new();
    let save = |title: &str, flags: &[&str]| {
        let table = folder.file("a.csv", format!("sfen,title\n{MATE_IN_1},{title}\n"));
        run(&[&["solve", &table, "--kif", &folder.path("out/")], flags].concat()).err
    };
    save("Itō", &[]);
    assert!(save("Ito", &[]).contains("a#2.kifu is no result of this run"));
    save("Itō", &["--force"]);
    assert_eq!(column(&objects(&["solve", &folder.path("out")]).0, "title"), json!(["Itō"]));
}

//! What people read: one language at a time, and a report in order.

mod common;

use common::*;
use serde_json::json;

const COOKED: &str = "9/6+B1k/9/9/9/9/9/9/9 b G";

/// What each command prints, on either stream.
fn everything(language: &str) -> Vec<String> {
    let game = "startpos moves 7g7f 3c3d 8h2b+ 4a5b B*4e 7a7b";
    let commands: [&[&str]; 12] = [
        &["solve", MATE_IN_3, NO_MATE],
        &["solve", ENDLESS, "--nodes", "99"],
        &["solve", "4k4/9/9/P8/P8/9/9/9/9 b G"],
        &["solve", "4k4/9 b G", "無い"],
        &["check", COOKED, "--full"],
        &["check", MATE_IN_3, "--stated", "5"],
        &["check", ZUKOU_5, "--nodes", "9000", "--full"],
        &["grade", MATE_IN_3, "▲５二角成"],
        &["grade", MATE_IN_3, "▲５二銀打"],
        &["grade", MATE_IN_3, "▲５二金"],
        &["scan", game, "4k4/9/4P4/9/9/9/9/9/4K4 b G 1 moves G*4a"],
        &["nonsense"],
    ];
    commands.map(|words| run(&[words, &["--lang", language]].concat())).map(|run| run.out + &run.err).into()
}

#[test]
fn all_that_is_for_people_comes_in_one_language() {
    for text in everything("ja") {
        let words =
            text.split(|c: char| !c.is_ascii_lowercase() && c != '-').filter(|word| !word.starts_with("--"));
        let english: Vec<_> =
            words.filter(|word| word.len() > 2 && !["kanju", "anju", "nonsense"].contains(word)).collect();
        assert!(english.is_empty() && !text.is_ascii(), "{english:?} in {text}");
    }
    for text in everything("en") {
        let own = text.replace("無い", "").replace("▲５二金", "").replace("▲5二金", "");
        assert!(!own.contains(|c| ('\u{3040}'..='\u{9fff}').contains(&c)), "{text}");
    }
}

#[test]
fn every_flag_has_its_help_in_both_languages() {
    for command in ["help", "solve", "check", "grade", "scan", "serve", "bench", "completions"] {
        let [english, japanese] = ["en", "ja"].map(|language| run(&["--lang", language, "help", command]));
        assert!(
            english.code == 0 && english.out.contains("Usage") && english.out.is_ascii(),
            "{}",
            english.err
        );
        assert!(japanese.out.contains("使い方") && !japanese.out.contains(" the "), "{}", japanese.err);
    }
    assert!(run(&["solve", MATE_IN_1, "--length", "x", "--lang=ja"]).err.contains("「x」は指定できません"));
    assert!(run(&["make", "--plies", "4", "--lang=ja"]).err.contains("25までの奇数"));
    assert!(run(&["make", "--plies", "７", "--lang=ja"]).err.contains("半角"));
    assert!(run(&["make", "--list", "--json", "--lang=ja"]).err.contains("--list と --json は同時に"));
    assert!(run(&["make", "--count", "0", "--lang=en"]).err.contains("--count <N> must be at least 1"));
}

#[cfg(target_os = "linux")]
#[test]
fn the_locale_chooses_the_language_but_does_not_change_json() {
    let output = |locale, words: &[&str]| {
        let text = String::from_utf8(
            kanju().args(words).args(["--threads", "1"]).env("LANG", locale).output().unwrap().stdout,
        );
        text.unwrap().split(',').filter(|field| !field.contains("seconds")).collect::<String>()
    };
    assert!(output("ja_JP.UTF-8", &["check", COOKED]).contains("1手目 余詰"));
    for words in [&["check", COOKED, "x", "--json"][..], &["grade", MATE_IN_3, "1f5b+", "--json"]] {
        assert_eq!(output("ja_JP.UTF-8", words), output("C", words));
    }
}

#[test]
fn a_report_has_its_status_and_faults_first_and_fits_80_columns() {
    let row = table("edo.tsv").into_iter().find(|row| row["id"] == "zukou-075").unwrap();
    let work = format!("{} moves {}", row["sfen"], row["line"]);
    let flags = ["check", &work, "--nodes", "400000", "--threads", "1", "--time", "0"];
    let report = &objects(&flags).0[0];
    for finding in report["findings"].as_array().unwrap() {
        let end = finding["ply"].as_u64().unwrap() - 1 + finding["line"].as_array().unwrap().len() as u64;
        assert!(
            finding["kind"] != "henchou"
                || finding["unsound"] == true
                || end == report["length"].as_u64().unwrap() + 2
        );
        assert!(
            !report["open"]
                .as_array()
                .unwrap()
                .contains(&json!({ "ply": finding["ply"], "move": finding["move"] }))
        );
    }
    for (language, order) in [
        ("en", ["Status: unsound", "Faults", "Main line", "Tolerated"]),
        ("ja", ["判定：不完全作", "\n不完全", "\n解図手順", "\nキズ"]),
    ] {
        let text = run(&["check", "k8/2K6/9/9/9/9/9/9/9 b Rl", "--full", "--lang", language]).out;
        let places = order.map(|title| text.find(title).unwrap_or_else(|| panic!("no {title} in {text}")));
        assert!(places.is_sorted(), "{text}");
        let long = run(&["check", ZUKOU_5, "--nodes", "100000", "--full", "--lang", language]).out;
        assert!(
            text.lines()
                .chain(long.lines())
                .all(|line| unicode_width::UnicodeWidthStr::width_cjk(line) <= 80),
            "{long}"
        );
    }
}

#[test]
fn a_full_report_has_lettered_notes_three_fields_and_branches() {
    // The pawn on 1g does nothing.
    let sfen = "k8/9/2G6/9/9/9/8p/9/9 b SN";
    let report = &objects(&["check", sfen, "--full"]).0[0];
    assert_eq!((&report["status"], &report["needless"]), (&json!("sound"), &json!(["1g"])));
    assert_eq!(report["pieces"][1], json!({ "square": "7c", "effect": "nomate", "ply": 1, "line": [] }));
    assert!(report["tries"].as_array().unwrap().iter().any(|it| it["move"] == "N*8c" && it["open"] == false));

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("full.kifu");
    let text = run(&["check", MATE_IN_3, "--full", "--lang", "ja", "--kif", path.to_str().unwrap()]).out;
    assert!(text.contains("(A)▲５二角成 (イ)△同銀") && text.contains("\n  (イ) △同銀"), "{text}");
    assert!(std::fs::read_to_string(path).unwrap().contains("*(A) 1手目 紛れ"));

    let limited = &objects(&[
        "check",
        &format!("{ZUKOU_5} moves {}", table("edo.tsv")[2]["line"]),
        "--full",
        "--nodes",
        "9000",
    ])
    .0[0];
    assert!(limited["tries"][0]["open"] == true && limited["needless"] == json!([]));
}

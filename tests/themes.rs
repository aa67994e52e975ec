//! The themes as a user meets them: in the manual, in `check`, in `find` and as filters.

mod common;

use std::collections::BTreeSet;

use common::*;
use kanju::report::Words;
use kanju::request::Language;
use kanju::themes::{FindOptions, Theme};
use kanju::{Framing, Solver, Work};
use serde_json::{Value, json};

const RULES: &str = include_str!("../docs/rules.md");
const SACRIFICE: &str = "8k/5+R2B/9/9/9/9/9/9/9 b S 1 moves 1b2a+ 1a2a S*1b";
const CAPTURE: &str = "7gk/7R1/8+P/9/9/9/9/9/9 b - 1 moves 2b2a+ 1a2a G*2b";
const GENTEI_UCHI: &str = "8k/9/5p1S1/9/9/9/9/9/9 b B 1 moves B*3c 1a2a 2c2b+";
const UNSOLVED_JAMAGOMA: &str = "8k/5R2B/6Spb/9/9/9/9/9/9 b L 1";

/// The rows of the tables about themes in the manual that have so many cells.
fn rows(cells: usize) -> impl Iterator<Item = Vec<&'static str>> {
    let section = RULES.split("\n## ").find(|section| section.starts_with("Themes")).unwrap();
    let rows = section.lines().filter(|line| line.starts_with("| `"));
    let split = |row: &'static str| row[1..row.len() - 1].split('|').map(str::trim).collect::<Vec<_>>();
    rows.map(split).filter(move |row| row.len() == cells)
}

#[test]
fn the_manual_defines_every_theme_under_both_its_names() {
    let japanese = Words::new(Language::Ja, None);
    let name = |&it: &Theme| {
        format!("`{}` {}{}", it.name(), japanese.theme(it), if it.needs_search() { " *" } else { "" })
    };
    assert_eq!(
        rows(2).map(|row| row[0]).collect::<Vec<_>>(),
        Theme::ALL.iter().map(name).collect::<Vec<_>>()
    );
}

#[test]
fn each_example_in_the_manual_shows_its_theme() {
    let mut solver = Solver::new(16, 1).unwrap();
    let mut shown = BTreeSet::from([Theme::Smoke]);
    for row in rows(4) {
        let sfen = row[1].trim_matches('`');
        let line: Vec<_> = row[2].trim_matches('`').split(' ').map(|mv| mv.parse().unwrap()).collect();
        let mut framing = Framing::default();
        framing.mating_moves_solve = true;
        let work = Work::new(sfen.parse().unwrap(), &line, framing).unwrap();
        let claims = &work.claims;
        let mut limits = kanju::Options::default();
        limits.nodes = Some(200_000);
        let report = solver.check(&work.problem, claims, &limits);
        assert!(report.main_line.reaches_mate() && *report.main_line == line, "{sfen}");
        assert!(report.solution.line.len() >= line.len(), "there is a shorter mate in {sfen}");
        let mut options = FindOptions::from(&limits);
        options.full = true;
        let themes = solver.find(&work.problem, claims, options).themes;
        let plies: Vec<usize> = row[3].split_whitespace().map(|ply| ply.parse().unwrap()).collect();
        for theme in row[0].split(',').map(|name| name.parse::<Theme>().unwrap()) {
            assert_eq!((themes.has(theme), themes.plies(theme)), (Some(true), &plies[..]), "{theme:?}");
            shown.insert(theme);
        }
    }
    assert_eq!(Vec::from_iter(shown), Theme::ALL);
}

#[test]
fn the_one_smoke_mate_of_the_classical_works_is_found_with_no_search() {
    let folder = Folder::new();
    let table = std::fs::read_to_string(data("edo.tsv")).unwrap().replacen("\tline", "\tsolution", 1);
    let (found, code) = objects(&["find", &folder.file("edo.tsv", table), "--with", "煙"]);
    assert_eq!((column(&found, "id"), column(&found, "nodes"), code), (json!(["zukou-099"]), json!([0]), 0));
}

#[test]
fn every_name_that_is_printed_can_be_typed() {
    let mut spellings = BTreeSet::new();
    for &theme in Theme::ALL {
        for spelling in theme.spellings() {
            assert!(spellings.insert(spelling) && spelling.parse() == Ok(theme), "{spelling}");
        }
        assert_eq!(Words::new(Language::Ja, None).theme(theme).parse(), Ok(theme));
        let english = Words::new(Language::En, None).theme(theme);
        assert_eq!(english.split(" (").map(str::parse).find(|it| *it != Ok(theme)), None);
    }
    for (language, flag) in [(Language::En, "--lang=en"), (Language::Ja, "--lang=ja")] {
        let help: String = run(&["find", "--help", flag]).out.split_whitespace().collect();
        let words = Words::new(language, None);
        let name =
            |&it: &Theme| if language == Language::En { it.name().to_owned() } else { words.theme(it) };
        assert!(help.contains(&words.list(Theme::ALL.iter().map(name)).replace(' ', "")), "{help}");
    }
}

#[test]
fn a_bad_name_is_refused_with_a_hint_by_every_command() {
    for command in ["find", "scan", "repair", "extend"] {
        for (flags, hint) in [
            (&["--with=sacrifise"][..], "'sacrifise' is no theme; did you mean sacrifice? The themes are "),
            (&["--without=capture,zzz"], "'zzz' is no theme; the themes are sacrifice, capture, "),
            (&["--with", "捨駒", "合駒"], "合駒 is a theme and no input"),
            (&["--with="], "'' is no theme"),
            (&["--with=両大手", "--lang=ja"], "「両王手」のことですか"),
            (&["--with=中合", "--without=aigoma"], "no work can be with chuai and without aigoma"),
        ] {
            let refused = run(&[&[command, SACRIFICE], flags].concat());
            assert!(
                refused.code == 2 && refused.out.is_empty() && refused.err.contains(hint),
                "{}",
                refused.err
            );
        }
    }
}

#[test]
fn check_lists_the_themes_in_both_languages_and_in_json() {
    let english = run(&["check", GENTEI_UCHI]).out;
    assert!(english.contains("Themes\n  drop at the only distance (gentei-uchi): ply 1\n"), "{english}");
    let japanese = run(&["check", GENTEI_UCHI, "--lang=ja"]).out;
    assert!(japanese.contains("手筋・条件\n  限定打：1手目\n  清涼詰：3手目\n"), "{japanese}");
    let checked = &objects(&["check", GENTEI_UCHI]).0[0];
    let themes = json!([{ "theme": "gentei-uchi", "plies": [1] }, { "theme": "seiryo", "plies": [3] }]);
    assert_eq!((&checked["themes"], &checked["open_themes"]), (&themes, &json!([])));
}

/// The lines of a list of the four works that `find` gives with these flags, and its exit code.
fn found(flags: &[&str]) -> (Vec<usize>, i32) {
    let folder = Folder::new();
    let list = folder.file("works.sfen", [SACRIFICE, CAPTURE, GENTEI_UCHI, UNSOLVED_JAMAGOMA].join("\n"));
    let (found, code) = objects(&[&["find", &list], flags].concat());
    let line = |it: &Value| it["source"].as_str().unwrap().rsplit(':').next().unwrap().parse().unwrap();
    (found.iter().map(line).collect(), code)
}

#[test]
fn find_lists_the_works_with_all_of_some_themes_and_none_of_others() {
    assert_eq!(found(&[]), (vec![1, 2, 3, 4], 0));
    assert_eq!(found(&["--with", "捨て駒"]), (vec![1, 4], 0));
    assert_eq!(found(&["--with", "sacrifice", "--plies", "5"]), (vec![4], 0));
    assert_eq!(found(&["--max-length", "3", "--without", "駒取り、限定打"]), (vec![1], 0));
    assert_eq!(found(&["--min-length", "4", "--with", "Sacrifice jamagoma", "--with", "捨駒"]), (vec![4], 0));
    assert_eq!(found(&["--with", "double check"]), (vec![], 3));
    assert_eq!(found(&["--plies", "9"]), (vec![], 3));
}

#[test]
fn a_work_whose_theme_is_open_is_said_neither_to_have_it_nor_to_lack_it() {
    for flag in ["--with=gentei-uchi", "--without=gentei-uchi"] {
        let left_out = run(&["find", GENTEI_UCHI, flag, "--nodes=1"]);
        assert!(left_out.code == 1 && !left_out.out.contains("It matches"), "{}", left_out.out);
        assert!(
            left_out.err.contains("undecided whether it matches; still open: drop at"),
            "{}",
            left_out.err
        );
        let (listed, code) = objects(&["find", GENTEI_UCHI, flag, "--nodes=1", "--undecided"]);
        assert_eq!((&listed[0]["matches"], code), (&Value::Null, 1));
        assert_eq!(listed[0]["open_themes"], json!([{ "theme": "gentei-uchi", "plies": [1] }]));
    }
    assert_eq!(found(&["--without=capture", "--nodes=1"]), (vec![1, 3], 1));
}

#[test]
fn find_searches_only_for_what_the_record_does_not_tell() {
    let find = |arguments: &[&str]| objects(&[&["find"], arguments].concat()).0.remove(0);
    let glanced = find(&[GENTEI_UCHI, "--with=seiryo"]);
    assert!(glanced["nodes"] == 0 && glanced["is_recorded"] == true && glanced["open_themes"] != json!([]));
    assert!(run(&["find", GENTEI_UCHI]).out.contains("not searched for, as --full would: drop at"));
    assert_eq!(find(&[GENTEI_UCHI, "--with=seiryo", "--full"])["open_themes"], json!([]));
    // A record that stops before the mate cannot tell what the rest of the line lacks.
    let finished = find(&["8k/5+R2B/9/9/9/9/9/9/9 b S 1 moves 1b2a+", "--with=sacrifice"]);
    assert_eq!((&finished["length"], &finished["is_recorded"]), (&json!(3), &json!(false)));
    assert_eq!(objects(&["find", ENDLESS, "--with=two-kings"]), (vec![], 3));
    assert_eq!(objects(&["find", ENDLESS, "--plies=3"]), (vec![], 3));
    assert_eq!(objects(&["find", NO_MATE, "--without=capture"]), (vec![], 3));
}

#[test]
fn find_saves_only_the_works_that_match() {
    let folder = Folder::new();
    let list = folder.file("works.sfen", [SACRIFICE, CAPTURE].join("\n"));
    let (kif, html) = (folder.path("kif"), folder.path("html"));
    let saved = run(&["find", &list, "--with=capture", "--kif", &kif, "--html", &html]);
    assert!(saved.code == 0 && saved.err.is_empty(), "{}", saved.err);
    assert!(
        saved.out.contains("capture: ply 1") && saved.out.contains("1 matching, 1 not matching"),
        "{}",
        saved.out
    );
    let (again, _) = objects(&["find", &kif]);
    assert_eq!(column(&again, "line"), json!([["2b2a+", "1a2a", "G*2b"]]));
    assert_eq!(page_data(&folder.read("html/index.html"))["index"]["rows"].as_array().unwrap().len(), 1);
    // After a search for something else, nothing may pass for one of its results.
    let other = run(&["find", &list, "--with=smoke", "--kif", &kif, "--html", &html, "--force"]);
    assert!(other.err.contains("removed") && other.err.contains("is no result of this run"), "{}", other.err);
    assert_eq!(std::fs::read_dir(&kif).unwrap().count(), 0);
    let rows = &page_data(&folder.read("html/index.html"))["index"]["rows"];
    assert_eq!(column(rows.as_array().unwrap(), "headline"), json!(["It does not match."]));
}

#[test]
fn scan_lists_the_mates_of_a_game_that_have_the_themes() {
    // Black has a mate by a sacrifice, plays that, and then misses the mate in 1.
    let game = "8k/5+R2B/9/9/9/9/9/9/K8 b S 1 moves 1b2a+ 1a2a 9i9h";
    let plies = |flag| column(&objects(&["scan", game, flag]).0, "ply");
    assert_eq!((plies("--with=sacrifice"), plies("--without=捨駒")), (json!([1]), json!([3])));
    let listed = run(&["scan", game, "--with=sacrifice"]).out;
    assert!(listed.starts_with("8k/5+R2B/") && listed.lines().count() == 1, "{listed}");
}

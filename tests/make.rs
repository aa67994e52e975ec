//! Making problems from nothing, through the real program.

mod common;

use common::*;
use serde_json::{Value, json};

const MAKE: [&str; 9] = ["make", "--plies", "3", "--count", "3", "--seed", "5", "--threads", "1"];

fn with(flags: &[&str]) -> Vec<String> {
    MAKE.iter().chain(flags).map(|&it| it.to_owned()).collect()
}

fn make(flags: &[&str]) -> Run {
    run(&with(flags).iter().map(String::as_str).collect::<Vec<_>>())
}

fn served(request: Value) -> Value {
    let mut server = Process::start(&["serve", "--threads", "1", "--hash", "32"]);
    server.send(request.to_string());
    serde_json::from_str(&server.until("{")[0]).unwrap()
}

#[test]
fn every_output_has_the_same_problems_and_reads_back_as_sound() {
    let folder = Folder::new();
    let (problems, code) = objects(&MAKE);
    assert_eq!((problems.len(), code), (3, 0));
    assert!(problems.iter().all(|it| it["length"] == 3 && it["score"].is_i64() && it["themes"].is_array()));

    let listed = make(&["--list", "--kif", &folder.path("kifs"), "--html", &folder.path("booklet.html")]);
    assert!(listed.err.contains("3 problems with mate in 3, from seed 5"), "{}", listed.err);
    let inputs = [
        folder.file("a.sfen", listed.out),
        folder.file("a.jsonl", make(&["--json"]).out),
        folder.path("kifs"),
    ];
    for input in inputs {
        let checked = objects(&["check", &input]).0;
        assert_eq!(column(&checked, "sfen"), column(&problems, "sfen"), "{input}");
        // In JSON the line is a result, and is not read as a claim.
        if !input.ends_with(".jsonl") {
            assert_eq!(column(&checked, "recorded"), column(&problems, "line"), "{input}");
        }
        assert!(checked.iter().all(|it| it["status"] == "sound"), "{input}");
    }
    let page = page_data(&folder.read("booklet.html"));
    let entries = page["sheet"]["sections"][0]["entries"].as_array().unwrap();
    assert_eq!(
        entries.iter().map(|it| it["work"]["sfen"].clone()).collect::<Value>(),
        column(&problems, "sfen")
    );
    assert_eq!(page["isBooklet"], true);

    let answer = served(json!({ "command": "make", "plies": 3, "count": 3, "seed": 5, "lang": "ja" }));
    assert_eq!(column(answer["results"].as_array().unwrap(), "sfen"), column(&problems, "sfen"));
    assert_eq!(
        (&answer["seed"], &answer["message"]),
        (&json!(5), &json!("3手詰を3題作りました（シード5）。"))
    );
}

#[test]
fn the_answers_come_after_all_the_diagrams() {
    let text = make(&["--lang", "ja"]).out;
    let (problems, answers) = text.split_once("解答").unwrap();
    assert_eq!((problems.matches("玉方持駒").count(), answers.matches("玉方持駒").count()), (3, 0), "{text}");
    assert_eq!((problems.matches('△').count(), answers.matches('△').count() >= 3), (0, true), "{text}");
}

#[test]
fn kifs_go_into_a_folder_unless_one_file_is_named_and_old_ones_are_found_before_the_search() {
    let folder = Folder::new();
    let one =
        |flags: &[&str]| run(&[&["make", "--plies", "1", "--seed", "5", "--threads", "1"], flags].concat());
    assert_eq!(one(&["--kif", &folder.path("set")]).code, 0);
    let again = one(&["--kif", &folder.path("set")]);
    assert!(again.code == 5 && again.out.is_empty() && again.err.contains("plies-1-seed-5"), "{}", again.err);
    assert_eq!(one(&["--kif", &folder.path("set"), "--force"]).code, 0);
    assert_eq!(one(&["--kif", &folder.path("one.kifu"), "--count", "2"]).code, 2);
    assert_eq!(one(&["--kif", &folder.path("one.kifu")]).code, 0);
    assert!(folder.read("one.kifu").contains("手数----"));
}

#[test]
fn a_seed_that_is_not_given_is_told_and_gives_the_same_problem_again() {
    let first = run(&["make", "--plies", "1", "--list", "--threads", "1"]);
    let seed = first.err.trim_end_matches(['.', '\n']).rsplit(' ').next().unwrap();
    assert_eq!(run(&["make", "--plies", "1", "--list", "--threads", "1", "--seed", seed]).out, first.out);
}

#[test]
fn a_collection_is_avoided_and_must_be_readable() {
    let folder = Folder::new();
    let known = make(&["--list"]).out;
    let first = folder.file("first.sfen", &known);
    let second = make(&["--list", "--against", &first]).out;
    assert_eq!(second.lines().count(), 3);
    assert_eq!(objects(&["same", &first, &folder.file("second.sfen", &second)]), (Vec::new(), 0));
    let answer = served(json!({ "command": "make", "plies": 3, "count": 3, "seed": 5, "against": [known] }));
    assert!(
        answer["results"].as_array().unwrap().iter().all(|it| second.contains(it["sfen"].as_str().unwrap()))
    );

    let refused = make(&["--against", &folder.file("bad.sfen", format!("{MATE_IN_1}\n4k4/9 b G 1\n"))]);
    assert!(
        refused.code == 2 && refused.out.is_empty() && refused.err.contains("bad.sfen:2"),
        "{}",
        refused.err
    );
    let error = served(json!({ "command": "make", "against": ["4k4/9 b G 1"] }))["error"].to_string();
    assert!(error.contains("`against`"), "{error}");
}

#[test]
fn a_limit_that_leaves_too_few_is_said() {
    let none = run(&["make", "--plies", "9", "--nodes", "100", "--seed", "1"]);
    assert!(none.code == 1 && none.out.is_empty() && none.err.contains("No problem"), "{}", none.err);
    let folder = Folder::new();
    let kept = folder.file("kept.sfen", MATE_IN_1);
    // No draft can be drawn up in this frame, so no search would ever reach the limit.
    let flags =
        ["--with", "two-kings", "--frame", "1", "--nodes", "1000", "--list", "--force", "--output", &kept];
    assert_eq!((make(&flags).code, folder.read("kept.sfen")), (1, MATE_IN_1.to_owned()));
    let some = run(&["make", "--plies", "3", "--count", "5000", "--nodes", "400000", "--seed", "1"]);
    assert!(some.code == 1 && unwrapped(&some.out).contains("of 5000 problems"), "{}", some.out);
}

#[test]
fn what_cannot_be_made_is_refused_at_once() {
    for (flags, cause) in [
        (&["--plies", "4"][..], "odd"),
        (&["--plies", "27"], "odd"),
        (&["--count", "100001"], "--count"),
        (&["--frame", "10x3"], "5x5"),
        (&["--ply", "3"], "--plies"),
        (&["--with", "two-kings", "--pieces", "1"], "--pieces"),
        (&["--with", "煙"], "--plies"),
        (&["--with", "chuai", "--plies", "1"], "--plies"),
        (&["--with", "miyako", "--frame", "4"], "--frame"),
    ] {
        let refused = run(&[&["make"], flags].concat());
        assert!(refused.code == 2 && refused.err.contains(cause), "{flags:?}: {}", refused.err);
    }
    for field in ["sfen", "solution"] {
        let answer = served(json!({ "command": "make", field: "G*5b" }));
        assert_eq!(answer["error"], format!("`{field}` does not apply to make"));
    }
}

#[test]
fn extend_keeps_what_a_first_step_finds_and_says_how_far_it_got() {
    let arguments = ["extend", MATE_IN_3, "--plies", "20", "--nodes", "400000", "--threads", "1"];
    let extended = run(&arguments);
    let text = unwrapped(&extended.out);
    assert!(extended.code == 0 && text.contains("of the 20 plies"), "{text}");
    let nodes = text.rsplit(" nodes").nth(1).unwrap().split_whitespace().last().unwrap();
    assert!(nodes.parse::<u64>().unwrap() >= 400_000, "{nodes}");
    assert_eq!(text.matches("Black holds").count(), 1 + 5, "{text}");
}

#[test]
fn extend_takes_needless_pieces_off_and_puts_pieces_that_move_alike_in_one_row() {
    let sound_works = |sfen: &str| {
        let mut found = objects(&["extend", sfen, "--nodes", "300000", "--threads", "1"]).0;
        found.retain(|it| it["status"] == "sound");
        found
    };
    let mut found = sound_works("5R1g1/8k/8p/7P1/9/9/9/9/P8 b S 1");
    let is_trimmed =
        |it: &&Value| it["changes"].as_array().unwrap().iter().any(|change| change["from"] == "9i");
    assert!(found.iter().filter(is_trimmed).count() > (found.len() * 9 / 10).max(10), "{found:?}");
    found.dedup_by_key(|it| it["row"].as_u64());
    assert!(found.is_sorted_by_key(|it| -it["score"].as_i64().unwrap()));

    let found = sound_works(MATE_IN_3);
    let board = |it: &Value| it["sfen"].as_str().unwrap().split(' ').next().unwrap().to_owned();
    let mut pairs = 0;
    for work in found.iter().filter(|it| board(it).contains("+L")) {
        let is_twin =
            |it: &&Value| board(it) == board(work).replace("+L", "+P") && it["line"] == work["line"];
        for twin in found.iter().filter(is_twin) {
            assert_eq!(twin["row"], work["row"], "{work}");
            pairs += 1;
        }
    }
    assert!(pairs > 0);
}

#[test]
fn extend_lists_only_the_works_with_the_themes() {
    let arguments = ["extend", "5R1g1/8k/8p/7P1/9/9/9/9/9 b S 1", "--nodes", "150000", "--threads", "1"];
    let has_narazu = |flag: &str| -> Vec<_> {
        let found = objects(&[&arguments[..], &[flag, "narazu"]].concat()).0;
        let sound = found.iter().filter(|it| it["status"] == "sound");
        sound.map(|it| it["themes"].to_string().contains("narazu")).collect()
    };
    let (with, without) = (has_narazu("--with"), has_narazu("--without"));
    assert!(with.contains(&true) && !with.contains(&false), "{with:?}");
    assert!(without.contains(&false) && !without.contains(&true), "{without:?}");
}

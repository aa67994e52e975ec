//! What the composer's line does for a search, and what an open check reports.

mod common;

use common::*;
use serde_json::{Value, json};

const COOKED: &str =
    "5R3/7gk/8p/9/6N2/9/9/9/9 b 2Sr2b3g2s3n4l17p 1 moves S*2a 2b2a S*2c 1b1a 4a2a+ 1a2a G*2b";

fn one(arguments: &[&str]) -> Value {
    objects(&[arguments, &["--threads", "1", "--time", "0", "--hash", "64"]].concat()).0.remove(0)
}

fn moves(line: &Value) -> String {
    line.as_array().unwrap().iter().map(|mv| mv.as_str().unwrap()).collect::<Vec<_>>().join(" ")
}

/// A table with one work and its solution.
fn with_line(folder: &Folder, sfen: &str, line: &str) -> String {
    folder.file("work.tsv", format!("sfen\tsolution\n{sfen}\t{line}\n"))
}

#[test]
fn the_line_makes_a_proof_cheaper_and_an_open_verdict_says_how_far_it_got() {
    let sfen = work("musou-017");
    let plain = one(&["solve", &sfen, "--length", "any"]);
    let folder = Folder::new();
    let table = with_line(&folder, &sfen, &moves(&plain["line"]));
    let guided = one(&["solve", &table, "--length", "any"]);
    assert_eq!(guided["verdict"], "mate");
    assert!(guided["nodes"].as_u64() < plain["nodes"].as_u64(), "{} {}", guided["nodes"], plain["nodes"]);

    let open = one(&["solve", &table, "--nodes", "11000"]);
    assert_eq!((&open["verdict"], &open["confirmed"]["of"]), (&json!("unknown"), &plain["length"]));
    let text = unwrapped(&run(&["solve", &table, "--nodes", "11000", "--threads", "1"]).out);
    assert!(text.contains(&format!("The last {} of the recorded", open["confirmed"]["plies"])), "{text}");
}

#[test]
fn an_undecided_check_has_a_bound_beyond_the_length_of_the_work() {
    let line = moves(&one(&["solve", ZUKOU_5])["line"]);
    let arguments = ["check", &format!("{ZUKOU_5} moves {line}"), "--nodes", "30000", "--threads", "1"];
    let report = one(&arguments[..4]);
    assert_eq!(report["status"], "undecided");
    let bound = report["no_cook_within"].as_u64().unwrap();
    let floors = report["open"].as_array().unwrap().iter().filter_map(|open| open["at_least"].as_u64());
    assert_eq!(floors.min(), Some(bound + 2));
    let text = unwrapped(&run(&arguments).out);
    assert!(text.contains(&format!("No fault found. No cook within {bound} plies;")), "{text}");
    assert!(text.contains("(an estimate)") && text.contains("looks the best defence"), "{text}");
}

#[test]
fn named_checks_are_examined_alone_and_never_give_sound() {
    let sound = format!("{MATE_IN_3} moves 1f5b+ 4a5b S*4b");
    let report = one(&["check", &sound, "--only", "1:S*5b", "--only", "1:61角成"]);
    assert_eq!((&report["status"], &report["left_open"]), (&json!("undecided"), &json!(["unnamed"])));
    assert_eq!(report["refuted"].as_array().unwrap().len(), 2);

    let all = one(&["check", COOKED]);
    let cook = all["findings"].as_array().unwrap().iter().find(|it| it["kind"] == "yozume").unwrap();
    let named =
        one(&["check", COOKED, "--only", &format!("{}:{}", cook["ply"], cook["move"].as_str().unwrap())]);
    assert_eq!(
        (&named["status"], column(named["findings"].as_array().unwrap(), "move")),
        (&json!("unsound"), json!([cook["move"]]))
    );
    for stray in ["1:1f5b+", "2:S*5b", "S*5b", "9:S*5b"] {
        assert_eq!(run(&["check", &sound, "--only", stray]).code, 2, "{stray}");
    }
}

#[test]
fn people_are_told_of_each_fault_once_and_json_keeps_every_move() {
    // The rook mates at once, from either of two squares on one rank.
    let work = "5+P1gl/6k1p/4+BNnp1/9/9/9/9/9/9 b Rrb3g4s2n3l15p 1 moves 4a3a 2a3a R*2b 3a2b 4c3a+";
    let arguments = ["check", work, "--nodes", "20000"];
    let findings = one(&arguments)["findings"].as_array().unwrap().clone();
    let relation = |mv: &str| {
        let cook = findings.iter().find(|it| it["kind"] == "yozume" && it["ply"] == 1 && it["move"] == mv);
        cook.unwrap()["under"]["relation"].clone()
    };
    assert_eq!((relation("R*4b"), relation("R*5b")), (json!("same-move"), json!("twin")));
    let text = unwrapped(&run(&[&arguments[..], &["--threads", "1"]].concat()).out);
    assert!(text.contains("a shorter mate (hayazume): ▲R*4b mate in 1"), "{text}");
    // From farther away the rook is no mate in 1, so its twins are not "likewise".
    assert!(text.contains("other mates begin with ▲R*5b") && !text.contains("likewise"), "{text}");
    assert!(!text.contains("Ply 1, a cook (yozume): ▲R*4b"), "{text}");
}

#[test]
fn serve_goes_on_from_where_it_stopped() {
    let mut server = Process::start(&["serve", "--threads", "1", "--hash", "256"]);
    let mut ask = |nodes: u64| -> Value {
        let request = json!({ "id": 1, "command": "solve", "sfen": work("musou-017"), "length": "any", "nodes": nodes });
        server.send(request.to_string());
        serde_json::from_str(&server.until("{").remove(0)).unwrap()
    };
    let whole = one(&["solve", &work("musou-017"), "--length", "any"])["nodes"].as_u64().unwrap();
    assert_eq!(ask(whole / 2)["verdict"], "unknown");
    assert!((0..3).any(|_| ask(whole / 2)["verdict"] == "mate"));
}

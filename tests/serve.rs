//! `serve`, against the single commands.

mod common;

use common::*;
use serde_json::{Value, json};

fn next(server: &mut Process) -> Value {
    serde_json::from_str(&server.until("{")[0]).unwrap()
}

fn without_effort(mut object: Value) -> Value {
    object
        .as_object_mut()
        .unwrap()
        .retain(|name, _| !["id", "source", "nodes", "seconds"].contains(&name.as_str()));
    object
}

#[test]
fn interleaved_requests_get_what_the_single_commands_print() {
    let cases = [
        (
            json!({ "command": "solve", "sfen": MATE_IN_3, "convention": "game" }),
            vec!["solve", MATE_IN_3, "--convention=game"],
        ),
        (
            json!({ "command": "grade", "sfen": MATE_IN_3, "answer": "▲５二角成" }),
            vec!["grade", MATE_IN_3, "1f5b+"],
        ),
        (
            json!({ "command": "check", "sfen": MATE_IN_1, "stated": 3 }),
            vec!["check", MATE_IN_1, "--stated=3"],
        ),
        (
            json!({ "command": "grade", "sfen": MATE_IN_3, "answer": ["1f5b+"], "whole": true }),
            vec!["grade", MATE_IN_3, "1f5b+", "--whole"],
        ),
        (json!({ "command": "solve", "sfen": NO_MATE, "defender-hand": "rest" }), vec!["solve", NO_MATE]),
        (
            json!({ "command": "solve", "sfen": "4k4/9/9/P8/P8/9/9/9/9 b G" }),
            vec!["solve", "4k4/9/9/P8/P8/9/9/9/9 b G"],
        ),
        (
            json!({ "command": "check", "sfen": MATE_IN_1, "solution": "G*5b" }),
            vec!["check", "4k4/9/4P4/9/9/9/9/9/9 b G2r2b3g4s4n4l17p 1 moves G*5b"],
        ),
    ];
    let expected: Vec<_> =
        cases.iter().map(|(_, words)| without_effort(objects(words).0.remove(0))).collect();
    let mut server = Process::start(&["serve", "--hash", "64"]);
    for (id, (request, _)) in cases.iter().cycle().take(70).enumerate() {
        server.send(format!("{{\"id\":{id},{}", &request.to_string()[1..]));
    }
    let (lines, code) = server.finish();
    assert_eq!((lines.len(), code), (70, Some(0)));
    for answer in lines.iter().map(|line| serde_json::from_str::<Value>(line).unwrap()) {
        assert_eq!(expected[answer["id"].as_u64().unwrap() as usize % cases.len()], without_effort(answer));
    }
}

#[test]
fn slow_requests_hold_up_no_quick_one_and_can_be_cancelled() {
    let mut server = Process::start(&["serve", "--hash", "64", "--threads", "1"]);
    for id in 0..10 {
        server.send(
            json!({ "id": format!("slow {id}"), "command": "solve", "sfen": ENDLESS, "time": 0 }).to_string(),
        );
    }
    server.send(json!({ "id": 1, "command": "grade", "sfen": MATE_IN_1, "answer": "G*5b" }).to_string());
    assert_eq!(next(&mut server)["result"], "correct");
    for id in (0..10).map(|id| format!("slow {id}")) {
        server.send(json!({ "id": id, "command": "cancel" }).to_string());
        let answer = next(&mut server);
        assert_eq!((&answer["id"], &answer["limit"]), (&json!(id), &json!("cancelled")));
    }
    assert_eq!(server.finish(), (vec![], Some(0)));
}

#[test]
fn a_bad_line_gets_an_error_and_the_rest_go_on() {
    let mut server = Process::start(&["serve"]);
    for (line, id, cause) in [
        ("nonsense".to_owned(), json!(null), "expected"),
        ("x".repeat(2 << 20), json!(null), "longer than"),
        (
            json!({ "id": [1], "command": "fly", "sfen": MATE_IN_1 }).to_string(),
            json!([1]),
            "unknown variant",
        ),
        (
            json!({ "id": 2, "command": "solve", "sfen": MATE_IN_1, "tme": 1 }).to_string(),
            json!(2),
            "unknown field",
        ),
        (
            json!({ "id": 3, "command": "solve", "sfen": MATE_IN_1, "time": -1 }).to_string(),
            json!(3),
            "seconds",
        ),
        (json!({ "ID": 3, "command": "cancel" }).to_string(), json!(null), "`ID` does not apply to cancel"),
        (json!({ "id": 4, "command": "grade", "sfen": MATE_IN_1 }).to_string(), json!(4), "needs an answer"),
    ] {
        server.send(line);
        let answer = next(&mut server);
        assert!(answer["id"] == id && answer["error"].as_str().unwrap().contains(cause), "{answer}");
    }
    server.send(json!({ "command": "solve", "sfen": MATE_IN_1 }).to_string());
    assert_eq!(next(&mut server)["length"], 1);
}

#[test]
fn later_moves_are_graded_from_what_was_learnt() {
    let (mut server, line) =
        (Process::start(&["serve", "--threads", "1"]), table("edo.tsv")[2]["line"].clone());
    let moves: Vec<_> = line.split(' ').collect();
    let mut nodes = |sfen: &str, answer: &[&str]| {
        server.send(json!({ "command": "grade", "sfen": sfen, "answer": answer }).to_string());
        let answer = next(&mut server);
        assert_eq!(answer["result"], "partial");
        answer["nodes"].as_u64().unwrap()
    };
    let first = nodes(ZUKOU_5, &moves[..1]);
    nodes(MATE_IN_3, &["1f5b+"]);
    assert!(nodes(ZUKOU_5, &moves[..3]) * 10 < first);
}

#[test]
fn an_unproved_reply_is_kept_to_and_never_held_against_the_user() {
    let mut server = Process::start(&["serve", "--threads", "1", "--nodes", "400000"]);
    let mut ask = |mut request: Value| {
        request["sfen"] = work("zukou-021").into();
        server.send(request.to_string());
        next(&mut server)
    };
    let solved = ask(json!({ "command": "solve" }));
    assert_eq!(solved["extent"], "bounded");
    let line = solved["line"].as_array().unwrap();
    for plies in (1..=line.len()).step_by(2) {
        let grade = ask(json!({ "command": "grade", "answer": line[..plies] }));
        assert_eq!(grade["result"], if plies < line.len() { "partial" } else { "correct" });
        assert_eq!((&grade["reply"], &grade["proved"]), (&solved["line"][plies], &json!(false)));
        assert!(grade["nodes"].as_u64().unwrap() < 2000, "{grade}");
    }
}

fn slow(id: usize) -> String {
    json!({ "id": id, "command": "solve", "sfen": ENDLESS, "time": 0 }).to_string()
}

#[test]
fn a_full_queue_refuses_at_once_and_still_hears_cancel_and_quit() {
    let mut server = Process::start(&["serve", "--hash", "64", "--threads", "1"]);
    (0..=10_000).for_each(|id| server.send(slow(id)));
    let refused = next(&mut server);
    assert!(refused["id"] == 10_000 && refused["error"].as_str().unwrap().contains("queue is full"));
    server.send(json!({ "id": 5000, "command": "cancel" }).to_string());
    assert_eq!(next(&mut server)["id"], 5000);
    server.send(json!({ "command": "quit" }).to_string());
    assert!((1..10_000).all(|_| next(&mut server)["limit"] == "cancelled"));
    assert_eq!(server.child.wait().unwrap().code(), Some(0));
}

#[test]
fn a_quick_request_is_answered_ahead_of_any_number_of_slow_ones() {
    let mut server = Process::start(&["serve", "--hash", "64"]);
    (0..400).for_each(|id| server.send(slow(id)));
    server.send(json!({ "id": "quick", "command": "solve", "sfen": MATE_IN_3 }).to_string());
    assert_eq!(next(&mut server)["length"], 3);
    server.send(json!({ "command": "stop" }).to_string());
    assert_eq!(server.finish().0.len(), 400);
}

#[test]
fn a_request_that_is_no_object_gets_an_error() {
    let mut server = Process::start(&["serve"]);
    for line in ["[1, \"cancel\"]", "3", "\"solve\"", "null"] {
        server.send(line);
        assert!(next(&mut server)["error"].as_str().unwrap().contains("JSON object"), "{line}");
    }
}

#[test]
fn a_request_with_a_language_gets_its_words_in_that() {
    let mut server = Process::start(&["serve", "--lang", "ja"]);
    let mut ask = |request: Value| {
        server.send(request.to_string());
        next(&mut server)
    };
    let grade = ask(json!({ "command": "grade", "sfen": MATE_IN_3, "answer": "52角成", "lang": "ja" }));
    assert!(grade["message"].as_str().unwrap().contains("ここまで正解"));
    assert_eq!(
        json!([grade["reply"], grade["written"]["reply"], grade["written"]["moves"]]),
        json!(["4a5b", "△同銀左", ["▲５二角成"]])
    );
    let check = ask(json!({ "command": "check", "sfen": MATE_IN_1, "lang": "ja" }));
    assert_eq!(json!([check["message"], check["written"]["line"]]), json!(["判定：完全作", ["▲５二金"]]));
    assert!(
        ask(json!({ "command": "solve", "sfen": "4k4/9/9/P8/P8/9/9/9/9 b G", "lang": "ja" }))["error"]
            .as_str()
            .unwrap()
            .contains("二歩")
    );
    let plain = ask(json!({ "command": "grade", "sfen": MATE_IN_3, "answer": "52角成" }));
    assert!(plain["message"].as_str().unwrap().starts_with("Right so far") && plain.get("written").is_none());
}

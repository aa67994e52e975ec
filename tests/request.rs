//! The library's one request and its response, and that every front end refuses the same things.

mod common;

use common::*;
use kanju::request::{Checking, Request, Runner, Task};
use kanju::response::Response;
use serde_json::{Value, json};

const COOKED: &str = "8k/9/7G1/9/9/9/9/9/9 b G2r2b2g4s4n4l18p 1 moves G*2b";
const GAME: &str = "4k4/9/4P4/9/9/9/9/9/4K4 b G 1 moves G*4a";

/// The fields that only some commands take, each with a value and those commands.
fn own_fields() -> [(&'static str, Value, &'static str); 23] {
    [
        ("depth", json!(1), "solve check scan"),
        ("solution", json!("G*2b"), "solve check grade repair extend find"),
        ("stated", json!(1), "solve check grade repair extend find"),
        ("cooks", json!("any"), "check"),
        ("first_cook", json!(true), "check"),
        ("full", json!(true), "check find"),
        ("manuscript", json!(true), "check"),
        ("sender", json!("text"), "check"),
        ("section", json!("text"), "check"),
        ("aim", json!("text"), "check"),
        ("hands", json!(1), "repair"),
        ("only", json!(["1:G*1b"]), "check"),
        ("answer", json!("G*2b"), "grade"),
        ("whole", json!(true), "grade"),
        ("min_length", json!(1), "scan find"),
        ("max_length", json!(3), "solve scan find"),
        ("unique", json!(true), "scan"),
        ("compose", json!(true), "scan"),
        ("undecided", json!(true), "repair extend find"),
        ("keep", json!(["2c"]), "repair"),
        ("plies", json!(2), "extend find"),
        ("with", json!("sacrifice"), "scan repair extend find"),
        ("without", json!(["両王手"]), "scan repair extend find"),
    ]
}

fn served(requests: &[Value]) -> Vec<Value> {
    let mut server = Process::start(&["serve", "--hash", "32", "--threads", "1", "--nodes", "2000"]);
    let ask = |request: &Value| {
        server.send(request.to_string());
        serde_json::from_str(&server.until("{")[0]).unwrap()
    };
    requests.iter().map(ask).collect()
}

#[test]
fn a_field_is_taken_by_its_own_commands_and_refused_by_the_others() {
    let mut cases = Vec::new();
    for command in ["solve", "check", "grade", "scan", "repair", "extend", "find"] {
        for (field, value, takers) in own_fields() {
            let mut request = json!({ "command": command, "sfen": COOKED });
            if command == "grade" {
                request["answer"] = json!("G*2b");
            }
            if field == "solution" {
                request["sfen"] = COOKED.split(" moves").next().into();
            }
            request[field] = value;
            let error = (!takers.contains(command)).then(|| format!("`{field}` does not apply to {command}"));
            cases.push((request, error));
        }
    }
    let requests: Vec<_> = cases.iter().map(|(request, _)| request.clone()).collect();
    for ((request, error), answer) in cases.iter().zip(served(&requests)) {
        let read = serde_json::from_value::<Request>(request.clone());
        assert_eq!(&read.err().map(|error| error.to_string()), error, "{request}");
        assert_eq!(answer["error"].as_str(), error.as_deref(), "{request}");
    }
}

#[test]
fn a_conflict_is_refused_alike_by_the_library_the_command_line_and_serve() {
    for (command, fields, flags) in [
        ("check", json!({ "only": ["1:G*1b"], "manuscript": true }), ["--only=1:G*1b", "--manuscript"]),
        ("check", json!({ "only": ["1:G*1b"], "full": true }), ["--only=1:G*1b", "--full"]),
        ("scan", json!({ "compose": true, "unique": true }), ["--compose", "--unique"]),
        ("scan", json!({ "compose": true, "depth": 1 }), ["--compose", "--depth=1"]),
        ("scan", json!({ "min-length": 5, "max-length": 3 }), ["--min-length=5", "--max-length=3"]),
        ("find", json!({ "plies": 5, "max-length": 7 }), ["--plies=5", "--max-length=7"]),
    ] {
        let mut request = fields.clone();
        request["command"] = command.into();
        request["sfen"] = COOKED.into();
        let error = serde_json::from_value::<Request>(request.clone()).unwrap_err().to_string();
        assert_eq!(served(&[request])[0]["error"], error);
        for language in ["--lang=en", "--lang=ja"] {
            let refused = run(&[command, COOKED, flags[0], flags[1], language]);
            assert_eq!((refused.code, &refused.out[..]), (2, ""));
            assert!(
                flags.iter().all(|flag| refused.err.contains(flag.split('=').next().unwrap())),
                "{}",
                refused.err
            );
        }
    }
}

#[test]
fn a_request_that_is_built_in_rust_is_validated_too() {
    let mut checking = Checking::default();
    checking.only = vec!["1:G*1b".to_owned()];
    checking.manuscript = true;
    let response = Runner::default().respond(&Request::new(Task::Check(checking), COOKED));
    assert_eq!(response.error(), Some("`only` cannot be used with `manuscript`"));
}

#[test]
fn a_bad_field_is_named() {
    for (field, value, cause) in [
        ("time", json!("soon"), "`time`: invalid type"),
        ("nodes", json!(-1), "`nodes`: invalid value"),
        ("convention", json!("new"), "`convention`: unknown variant"),
        ("threads", json!(1000), "`threads` is at most 256"),
        ("lang", json!("fr"), "`lang`: unknown variant"),
        ("sfen", json!(null), "missing field `sfen`"),
        ("defender-hand", json!("rest"), "`defender_hand` is given twice"),
        ("tme", json!(null), "unknown field `tme`"),
    ] {
        let mut request =
            json!({ "command": "solve", "sfen": COOKED, "defender_hand": "given", "whole": null });
        request[field] = value;
        let error = serde_json::from_value::<Request>(request).unwrap_err().to_string();
        assert!(error.starts_with(cause), "{error}");
    }
}

#[test]
fn requests_and_responses_read_back_from_their_json() {
    let mut runner = Runner::default();
    let mut kinds = std::collections::HashSet::new();
    for mut fields in [
        json!({ "command": "solve", "sfen": MATE_IN_3, "depth": 2, "time": 30.5 }),
        json!({ "command": "solve", "sfen": "nonsense" }),
        json!({ "command": "check", "sfen": MATE_IN_3, "manuscript": true, "lang": "ja" }),
        json!({ "command": "check", "sfen": COOKED, "only": ["1:G*1b"] }),
        json!({ "command": "grade", "sfen": MATE_IN_3, "answer": ["1f5b+"], "lang": "en" }),
        json!({ "command": "scan", "sfen": GAME }),
        json!({ "command": "scan", "sfen": GAME, "compose": true }),
        json!({ "command": "scan", "sfen": "" }),
        json!({ "command": "find", "sfen": MATE_IN_3, "with": ["捨駒"], "without": "capture", "lang": "ja" }),
        json!({ "command": "repair", "sfen": COOKED }),
        json!({ "command": "extend", "sfen": "", "plies": 4 }),
    ] {
        fields["nodes"] = 20_000.into();
        fields["hash"] = 16.into();
        let request: Request = serde_json::from_value(fields).unwrap();
        assert_eq!(serde_json::from_value::<Request>(json!(request)).unwrap(), request);
        let response = runner.respond(&request);
        assert_eq!(serde_json::from_value::<Response>(json!(response)).unwrap(), response);
        kinds.insert(std::mem::discriminant(&response));
    }
    assert_eq!(kinds.len(), 9);
}

//! Asking only for a mate within a length, on each front end.

mod common;

use common::*;
use serde_json::json;

#[test]
fn the_command_line_says_not_within_and_how_long_a_mate_would_be() {
    let solve = |sfen, most| {
        let (mut objects, code) = objects(&["solve", sfen, "--max-length", most]);
        let object = objects.remove(0);
        (object["verdict"].clone(), object["at_least"].clone(), object["length"].clone(), code)
    };
    assert_eq!(solve(MATE_IN_3, "2"), (json!("not-within"), json!(3), json!(null), 0));
    assert_eq!(solve(MATE_IN_3, "3"), (json!("mate"), json!(3), json!(3), 0));
    assert_eq!(solve(ENDLESS, "5"), (json!("not-within"), json!(7), json!(null), 0));
    assert_eq!(solve(NO_MATE, "9").0, "nomate");
    let text = |lang| unwrapped(&run(&["solve", MATE_IN_3, "--max-length", "1", "--lang", lang]).out);
    assert!(text("en").contains("its length is at least 3") && text("ja").contains("3手以上"));
}

#[test]
fn a_limit_that_comes_first_claims_nothing() {
    let (objects, code) = objects(&["solve", ENDLESS, "--max-length", "41", "--nodes", "2000"]);
    assert_eq!((&objects[0]["verdict"], &objects[0]["at_least"], code), (&json!("unknown"), &json!(null), 1));
}

#[test]
fn an_expectation_fails_only_if_it_is_ruled_out() {
    let folder = Folder::new();
    let rows = ["mate 1", "mate 3", "mate", "nomate", "not 1"].map(|it| format!("{MATE_IN_3},{it}\n"));
    let table = folder.file("a.csv", format!("sfen,expect\n{}", rows.concat()));
    let (objects, _) = objects(&["solve", &table, "--max-length", "1"]);
    assert_eq!(column(&objects, "met"), json!([false, null, null, null, true]));
}

#[test]
fn over_usi_it_is_a_timeout_with_its_reason() {
    let mut engine = Process::start(&[]);
    engine.send(format!("setoption name MaxLength value 1\nposition sfen {MATE_IN_3}\ngo mate infinite"));
    let lines = engine.until("checkmate");
    assert_eq!(
        lines[lines.len() - 2..],
        ["info string not-within: no mate within MaxLength (at least 3)", "checkmate timeout"]
    );
    engine.send("setoption name MaxLength value 0\ngo mate infinite");
    assert_eq!(engine.until("checkmate").pop().unwrap().split(' ').count(), 4);
}

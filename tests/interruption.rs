//! Nothing that is finished is lost when a run is ended early.
#![cfg(unix)]

mod common;

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};

use common::*;

const COOKED: &str = "9/6+B1k/9/9/9/9/9/9/9 b G";

fn signal(child: &Child, name: &str) {
    assert!(
        Command::new("kill").args([&format!("-{name}"), &child.id().to_string()]).status().unwrap().success()
    );
}

/// Starts the program, and waits until its standard error has a line with `wanted`.
fn start_until(mut command: Command, wanted: &str) -> Child {
    let mut child =
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(child.stderr.as_mut().unwrap()).lines();
    assert!(lines.any(|line| line.unwrap().contains(wanted)), "no {wanted}");
    child
}

fn program(arguments: &[&str]) -> Command {
    let mut command = kanju();
    command.args(arguments).args(["--time", "0", "--threads", "2", "--hash", "64"]);
    command
}

fn end(child: Child, name: &str) -> (String, Option<i32>) {
    signal(&child, name);
    let output = child.wait_with_output().unwrap();
    (String::from_utf8(output.stdout).unwrap(), output.status.code())
}

#[test]
fn an_interrupted_check_prints_what_it_has_however_long_that_takes() {
    let child = start_until(program(&["check", &work("zukou-100"), "--full"]), "nodes");
    // `timeout` sends the signal twice.
    signal(&child, "INT");
    let (text, code) = end(child, "TERM");
    assert!(code == Some(130) && text.contains("Status: "), "{text}");
}

#[test]
fn each_signal_keeps_the_results_that_wait_behind_a_slow_problem() {
    let folder = Folder::new();
    let list = folder.file("a.sfen", format!("{ENDLESS}\n{}", format!("{MATE_IN_1}\n").repeat(200)));
    let children =
        ["INT", "TERM", "HUP"].map(|name| (name, start_until(program(&["solve", &list, "--json"]), "nodes")));
    for (name, child) in children {
        let (text, code) = end(child, name);
        assert_eq!(
            (text.lines().count(), text.matches("G*5b").count(), code),
            (201, 200, Some(130)),
            "{name}"
        );
    }
}

#[test]
fn under_nohup_a_hangup_changes_nothing() {
    let mut command = Command::new("nohup");
    command.args([
        env!("CARGO_BIN_EXE_kanju"),
        "solve",
        ENDLESS,
        "--time",
        "3",
        "--hash",
        "64",
        "--json",
        "--lang",
        "en",
    ]);
    let (text, code) = end(start_until(command, "nodes"), "HUP");
    assert!(code == Some(1) && text.contains("\"limit\":\"time\""), "{text}");
}

#[test]
fn a_second_interrupt_ends_a_run_that_cannot_finish() {
    let folder = Folder::new();
    assert!(Command::new("mkfifo").arg(folder.path("pipe")).status().unwrap().success());
    // Nobody reads the pipe, so saving never ends.
    let mut child =
        start_until(program(&["solve", ENDLESS, "--html", &folder.path("pipe"), "--force"]), "nodes");
    while child.try_wait().unwrap().is_none() {
        signal(&child, "INT");
        std::thread::sleep(std::time::Duration::from_millis(300));
    }
    assert_eq!(child.wait().unwrap().code(), Some(130));
}

#[test]
fn a_log_gets_the_faults_as_they_come() {
    let arguments = ["check", &work("zukou-005"), "--stated", "23", "--full"];
    let mut child = start_until(program(&[&arguments[..], &[ENDLESS]].concat()), "a shorter mate");
    assert!(child.try_wait().unwrap().is_none());
    end(child, "INT");
    assert_eq!(run(&["check", COOKED]).err, "");
}

#[test]
fn an_interrupted_run_leaves_old_reports_and_the_other_rows_of_the_index() {
    let folder = Folder::new();
    let list = |first: &str| {
        folder.file("a.sfen", format!("{first}\n{first}\n{}", format!("{MATE_IN_1}\n").repeat(5)))
    };
    let out = folder.path("out");
    assert_eq!(run(&["check", &list(MATE_IN_3), "--html", &out]).code, 0);
    let old = folder.read("out/a#1.html");
    let mut child = start_until(program(&["check", &list(ENDLESS), "--html", &out, "--force"]), "nodes");
    signal(&child, "INT");
    let mut complaints = String::new();
    child.stderr.take().unwrap().read_to_string(&mut complaints).unwrap();
    assert!(
        child.wait().unwrap().code() == Some(130) && complaints.contains("is left as it was"),
        "{complaints}"
    );
    let index = page_data(&folder.read("out/index.html"));
    assert_eq!(
        column(index["index"]["rows"].as_array().unwrap(), "tone"),
        serde_json::json!(vec!["good"; 7])
    );
    assert_eq!(folder.read("out/a#1.html"), old);
}

#[test]
fn an_interrupted_report_goes_beside_the_old_one() {
    let folder = Folder::new();
    let path = folder.path("a.txt");
    for name in ["a.txt", "a~2.txt"] {
        let first = if name == "a.txt" { MATE_IN_1 } else { MATE_IN_3 };
        let child = start_until(program(&["solve", first, ENDLESS, "--output", &path, "--force"]), "nodes");
        assert_eq!(end(child, "TERM").1, Some(130));
        assert!(folder.read(name).contains("1 mate, 1 undecided"), "{name}");
    }
    assert!(folder.read("a.txt").contains("Mate in 1") && folder.read("a~2.txt").contains("Mate in 3"));
}

#[test]
fn on_any_signal_serve_answers_every_request_that_it_has() {
    for (name, is_input_open) in [("TERM", true), ("HUP", true), ("INT", true), ("TERM", false)] {
        let mut child = program(&["serve"]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut input = child.stdin.take().unwrap();
        // There are more than its searchers take. The last is answered at once, when all have been read.
        for id in 0..=12 {
            let sfen = if id < 12 { ENDLESS } else { "no position" };
            writeln!(input, "{}", serde_json::json!({ "id": id, "command": "solve", "sfen": sfen })).unwrap();
        }
        let _input = is_input_open.then_some(input);
        let mut answers = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
        assert!(answers.next().unwrap().contains("\"id\":12"));
        signal(&child, name);
        let undecided = answers.filter(|answer| answer.contains("\"verdict\":\"unknown\"")).count();
        assert_eq!((undecided, child.wait().unwrap().code()), (12, Some(130)), "{name}");
    }
}

#[test]
fn an_interrupted_batch_says_that_it_is_not_whole() {
    let child = start_until(program(&["solve", ENDLESS, ENDLESS, ENDLESS, MATE_IN_1]), "nodes");
    let (text, code) = end(child, "INT");
    assert!(code == Some(130) && text.contains("The run was interrupted"), "{text}");
}

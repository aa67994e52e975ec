//! Every flag of every command has an effect.

mod common;

use std::io::Write;
use std::process::Stdio;

use common::*;
use serde_json::json;

/// The gold mates in 3 with an empty hand, but one defence lasts two plies longer.
const LONGER_VARIATION: &str = "9/9/9/6n2/9/8k/6G2/7R1/9 b G";
/// Black is in check, and can answer with a mate.
const CROSS_CHECK: &str = "8k/9/7G1/9/9/9/9/7+R1/K7r b G 1";
const COOKED_IN_1: &str = "8k/9/7G1/9/9/9/9/9/9 b G2r2b2g4s4n4l18p 1 moves G*2b";
const LONG_COOKS: &str = "k8/2K6/9/9/9/9/9/9/9 b R";

/// A value for a flag, and a problem on which that makes a difference.
fn trial(command: &str, flag: &str) -> (&'static str, &'static str) {
    match flag {
        "--time" => ("1e-9", ZUKOU_5),
        "--nodes" => ("2", MATE_IN_3),
        "--threads" => ("3", MATE_IN_3),
        "--hash" => ("7", MATE_IN_3),
        "--convention" if command == "scan" => ("game", "9/8k/7R1/5+R3/9/9/9/9/9 b N"),
        "--convention" => ("game", "9/8k/7R1/5+R3/9/9/9/9/9 b N 1 moves 4d1d"),
        "--length" if command == "check" => ("any", "9/9/9/6n2/9/8k/6G2/7R1/9 b G 1 moves G*2f 1f1g 2f2g"),
        "--length" if command == "grade" => ("any", ZUKOU_5),
        "--length" => ("any", MATE_IN_3),
        "--defender-hand" => ("given", "7lk/7p1/9/9/9/9/9/9/9 b L 1"),
        "--checked-side-defends" => ("", CROSS_CHECK),
        "--ply" => ("2", "3sks3/9/4S4/9/9/8B/9/9/9 b S2rb4g4n4l18p 1 moves 1f5b+ 4a5b S*4b"),
        "--notation" => ("numeric", MATE_IN_3),
        "--lang" => ("ja", MATE_IN_3),
        "--depth" => ("1", MATE_IN_3),
        "--stated" => ("5", MATE_IN_3),
        "--cooks" => ("within-length", LONG_COOKS),
        "--first-cook" => ("", LONG_COOKS),
        "--keep" => ("2c", COOKED_IN_1),
        "--plies" => ("4", MATE_IN_3),
        "--undecided" => ("", COOKED_IN_1),
        "--verify" if matches!(command, "repair" | "extend") => ("", COOKED_IN_1),
        "--manuscript" | "--compose" => ("", MATE_IN_3),
        "--sender" | "--section" | "--aim" => ("text", MATE_IN_3),
        "--with" => ("two-kings", COOKED_IN_1),
        "--without" => ("undefended", COOKED_IN_1),
        "--hands" => ("1", COOKED_IN_1),
        "--only" => ("1:S*5b", MATE_IN_3),
        "--min-length" => ("5", MATE_IN_3),
        "--max-length" => ("1", MATE_IN_3),
        "--kif" | "--html" | "--output" => ("new", MATE_IN_3),
        "--verify" | "--json" | "--full" | "--whole" | "--unique" | "--force" => ("", LONGER_VARIATION),
        _ => panic!("{command} {flag} has no trial"),
    }
}

/// All that a run shows, but for the time that it took.
fn shown(command: &str, request: &str, sfen: &str, flags: &[&str]) -> String {
    let folder = Folder::new();
    folder.file("old", "");
    let start: kanju::Position = sfen.split(" moves").next().unwrap().parse().unwrap();
    let first = kanju::Solver::new(4, 1)
        .unwrap()
        .solve(&kanju::Problem::new(start.clone()).unwrap(), &kanju::Options::default())
        .line;
    let answer = usi(&first[..first.len().min(1)]);
    // A game in which the mate is missed.
    let is_quiet = |mv: &kanju::Move| !start.played(&[*mv]).unwrap().in_check();
    let quiet = start.legal_moves().into_iter().find(is_quiet).unwrap();
    let game = if sfen.contains("moves") { sfen.to_owned() } else { format!("{sfen} moves {quiet}") };
    let solved =
        if sfen.contains("moves") { sfen.to_owned() } else { format!("{sfen} moves {}", usi(&first)) };
    let inputs = match command {
        "grade" => vec![sfen, &answer],
        "scan" => vec![&game[..]],
        "serve" | "bench" => vec![],
        "repair" | "extend" => vec![&solved[..]],
        _ => vec![sfen],
    };
    let mut program = kanju();
    program
        .arg(command)
        .args(inputs)
        .args(flags)
        .current_dir(folder.path(""))
        .env("KANJU_LOG", "kanju::request=debug");
    let mut child =
        program.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    let mut fields = json!({ "command": request, "sfen": sfen });
    if request == "grade" {
        fields["answer"] = json!(answer);
    }
    let _ = writeln!(input, "{fields}");
    drop(input);
    let output = child.wait_with_output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    // The rest of standard error is progress, which only a slow machine shows.
    let complaints = err.lines().filter(|line| line.contains("kanju"));
    let mut lines: Vec<_> = out.lines().chain(complaints).map(without_time).collect();
    lines.sort();
    format!("{:?} {lines:?}", output.status.code())
}

fn without_time(line: &str) -> String {
    let is_time = |word: &str| word.contains("seconds") || word.contains('.') && word.parse::<f64>().is_ok();
    line.split([' ', ',']).filter(|word| !is_time(word)).collect()
}

#[test]
fn every_flag_of_every_command_has_an_effect() {
    let mut idle = Vec::new();
    for command in ["solve", "check", "repair", "extend", "grade", "scan", "serve"] {
        let help = run(&["help", command]).out;
        let flags =
            help.lines().filter_map(|line| line.split_whitespace().next().filter(|it| it.starts_with("--")));
        for flag in flags {
            let (value, sfen) = trial(command, flag);
            let mut usual = vec![];
            match (command, flag) {
                ("repair" | "extend", "--force") => usual.extend(["--nodes", "3000", "--html", "old"]),
                // Every other trial shows that the nodes are a limit, since it would not end without.
                ("repair" | "extend", "--nodes") => continue,
                ("repair" | "extend", _) => usual.extend(["--nodes", "3000"]),
                ("grade", "--force") => usual.extend(["--output", "old"]),
                (_, "--force") => usual.extend(["--kif", "old"]),
                ("grade" | "scan", "--verify") | ("grade", "--length") => usual.push("--json"),
                // Only its warnings are for people.
                ("serve", "--lang") => usual.extend(["--hash", "1048576"]),
                _ => {}
            }
            // Only one thread counts the same nodes every time.
            let alone = ["--threads", "1"];
            let mut own = [&usual[..], &[flag], &[value][..usize::from(!value.is_empty())]].concat();
            own.extend(alone.iter().filter(|_| flag != "--threads"));
            usual.extend(alone);
            let request = if flag == "--notation" { "grade" } else { "solve" };
            let before = shown(command, request, sfen, &usual);
            assert_eq!(before, shown(command, request, sfen, &usual), "{command} {flag} is not repeatable");
            idle.extend((before == shown(command, request, sfen, &own)).then(|| format!("{command} {flag}")));
        }
    }
    assert_eq!(idle, [""; 0]);
}

#[test]
fn a_grade_is_verified_when_that_is_asked() {
    for answer in ["1f5b+ 4a5b S*4b", "1f5b+", "S*5b"] {
        assert_eq!(objects(&["grade", MATE_IN_3, answer, "--verify"]).0[0]["verified"], true, "{answer}");
        assert_eq!(objects(&["grade", MATE_IN_3, answer]).0[0]["verified"], false, "{answer}");
    }
}

#[test]
fn the_checker_keeps_within_the_hash_or_answers_unknown() {
    let verify = |hash| {
        objects(&[
            "solve",
            &work("musou-037"),
            "--verify",
            "--length",
            "any",
            "--threads",
            "1",
            "--hash",
            hash,
        ])
        .0
        .remove(0)
    };
    assert_eq!((&verify("4")["limit"], &verify("256")["verified"]), (&json!("unverified"), &json!(true)));
}

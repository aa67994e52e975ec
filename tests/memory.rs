//! Under any limit on memory, every command answers rightly or ends with exit code 5.
#![cfg(target_os = "linux")]

mod common;

use std::process::Command;

use common::*;
use serde_json::json;

#[test]
fn too_little_memory_is_fewer_threads_or_a_clear_failure() {
    let folder = Folder::new();
    let requests = folder.file("requests", format!("{}\n", json!({ "command": "solve", "sfen": MATE_IN_1 })));
    let usi = format!("setoption name Threads value 3\nisready\nposition sfen {MATE_IN_1}\ngo mate 60000\n");
    let usi = folder.file("usi", usi);
    let cooked = "8k/9/7G1/9/9/9/9/9/9 b G2r2b2g4s4n4l18p 1 moves G*2b";
    let commands: [(&[&str], &str); _] = [
        (&["solve", MATE_IN_1], "G*5b"),
        (&["solve", MATE_IN_3, MATE_IN_1, NO_MATE], "2 mate, 1 no mate"),
        (&["check", MATE_IN_1], "sound"),
        (&["grade", MATE_IN_1, "G*5b"], "Correct"),
        (&["scan", "4k4/9/4P4/9/9/9/9/9/4K4 b G 1 moves G*4a"], "G*5b"),
        (&["repair", cooked, "--nodes", "3000"], "Add the defender"),
        (&["same", MATE_IN_1, MATE_IN_1], "The same work"),
        (&["serve"], "G*5b"),
        (&[], "checkmate G*5b"),
    ];
    for (arguments, answer) in commands {
        let mut answered = Vec::new();
        for kilobytes in (53_000..900_000).step_by(40_000) {
            let output = Command::new("sh")
                .args([
                    "-c",
                    &format!("ulimit -v {kilobytes}; exec \"$@\""),
                    "sh",
                    env!("CARGO_BIN_EXE_kanju"),
                ])
                .args(arguments)
                .args(if arguments.is_empty() {
                    ["--lang=en"; 1].as_slice()
                } else {
                    &["--lang=en", "--threads=3"]
                })
                .stdin(std::fs::File::open(if arguments.is_empty() { &usi } else { &requests }).unwrap())
                .output()
                .unwrap();
            let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
            let is_answered = output.status.success() && text.contains(answer);
            // The servers stay up, and say the cause in their answers.
            let is_refused = (output.status.code() == Some(5)
                || arguments.len() <= 1 && output.status.success())
                && text.contains("out of memory");
            assert!(
                (is_answered || is_refused) && !text.contains("panicked"),
                "{arguments:?} in {kilobytes}: {text}"
            );
            answered.push(is_answered);
        }
        // More memory never makes it fail.
        assert!(answered.is_sorted() && !answered[0] && answered[6], "{arguments:?}: {answered:?}");
    }
}

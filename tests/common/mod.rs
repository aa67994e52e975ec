//! What the integration tests share.
#![allow(dead_code)]

use std::collections::HashMap;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use kanju::solve::{Convention, Length, Solution};
use kanju::{Options, Position, Problem, Solver};
use serde_json::Value;

pub const ZUKOU_5: &str = "n+B1sS4/1R1g5/1Ls6/2k6/2n6/3L5/R8/9/9 b B2P3gs2n2l16p 1";
pub const MATE_IN_1: &str = "4k4/9/4P4/9/9/9/9/9/9 b G2r2b3g4s4n4l17p 1";
pub const MATE_IN_3: &str = "3sks3/9/4S4/9/9/8B/9/9/9 b S2rb4g4n4l18p 1";
pub const NO_MATE: &str = "4k4/9/9/9/9/9/9/9/9 b P2r2b4g4s4n4l17p 1";
/// Far beyond what any test waits for.
pub const ENDLESS: &str = "4k4/9/9/9/9/9/9/9/9 b B4G2S9P2rb2s4n4l9p 1";

/// The rows of a table in `tests/data`, by column name.
pub fn table(name: &str) -> Vec<HashMap<String, String>> {
    let text = std::fs::read_to_string(data(name)).unwrap();
    let mut lines = text.lines().map(|line| line.split('\t').map(str::to_owned).collect::<Vec<_>>());
    let columns = lines.next().unwrap();
    lines.map(|fields| columns.iter().cloned().zip(fields).collect()).collect()
}

pub fn data(name: &str) -> String {
    format!("{}/tests/data/{name}", env!("CARGO_MANIFEST_DIR"))
}

pub fn work(id: &str) -> String {
    table("edo.tsv").into_iter().find(|row| row["id"] == id).unwrap()["sfen"].clone()
}

/// A problem whose defender holds all the pieces that the SFEN leaves out.
pub fn problem(sfen: &str) -> Problem {
    Problem::new(sfen.parse().unwrap()).unwrap().with_rest_for_defender()
}

pub fn options(convention: Convention, length: Length) -> Options {
    let mut options = Options::default();
    (options.convention, options.length, options.nodes) = (convention, length, Some(20_000_000));
    options
}

pub fn solve(sfen: &str, convention: Convention) -> Solution {
    Solver::new(16, 1).unwrap().solve(&problem(sfen), &options(convention, Length::Exact))
}

pub fn usi(line: &[kanju::Move]) -> String {
    line.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
}

/// Plays a line, insisting that it is legal and that the attacker always checks.
pub fn replay(problem: &Problem, line: &[kanju::Move]) -> Position {
    let mut position = problem.position().clone();
    for &mv in line {
        position.play(mv).unwrap();
        assert!(position.turn() == problem.attacker() || position.in_check(), "{mv} gives no check");
    }
    position
}

pub fn kanju() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_kanju"));
    command.env("LANG", "C").env_remove("LC_ALL").env_remove("LC_MESSAGES").env_remove("LANGUAGE");
    command
}

/// The real program, with pipes to it.
pub struct Process {
    pub child: Child,
    input: Option<ChildStdin>,
    lines: Receiver<String>,
}

impl Process {
    pub fn start(arguments: &[&str]) -> Self {
        let mut child = kanju().args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (sender, lines) = channel();
        let output = BufReader::new(child.stdout.take().unwrap());
        std::thread::spawn(move || {
            output.lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        Self { input: child.stdin.take(), child, lines }
    }

    pub fn send(&mut self, text: impl AsRef<[u8]>) {
        self.input.as_mut().unwrap().write_all(&[text.as_ref(), b"\n"].concat()).unwrap();
    }

    /// The lines up to and including the first that starts with `prefix`. The wait only guards
    /// against a hang.
    pub fn until(&mut self, prefix: &str) -> Vec<String> {
        let mut lines = Vec::<String>::new();
        while !lines.last().is_some_and(|line| line.starts_with(prefix)) {
            let line = self.lines.recv_timeout(Duration::from_secs(120));
            lines.push(line.unwrap_or_else(|_| panic!("no {prefix} after {lines:?}")));
        }
        lines
    }

    /// Closes the input, and returns the rest of the output and the exit code.
    pub fn finish(mut self) -> (Vec<String>, Option<i32>) {
        self.input = None;
        (self.lines.iter().collect(), self.child.wait().unwrap().code())
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

pub struct Run {
    pub out: String,
    pub err: String,
    pub code: i32,
}

pub fn run(arguments: &[&str]) -> Run {
    let output = kanju().args(arguments).stdin(Stdio::null()).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { out: text(output.stdout), err: text(output.stderr), code: output.status.code().unwrap() }
}

pub fn objects(arguments: &[&str]) -> (Vec<Value>, i32) {
    let run = run(&[arguments, &["--json"]].concat());
    (run.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect(), run.code)
}

pub fn column(objects: &[Value], field: &str) -> Value {
    objects.iter().map(|object| object[field].clone()).collect()
}

/// A folder that is removed at the end of the test.
pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> String {
        self.0.path().join(name).to_str().unwrap().to_owned()
    }

    /// Writes a file, and gives its path.
    pub fn file(&self, name: &str, contents: impl AsRef<[u8]>) -> String {
        std::fs::write(self.path(name), contents).unwrap();
        self.path(name)
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }
}

/// The diagram of a position, as a KIF has it.
pub fn diagram(sfen: &str) -> String {
    sfen.parse::<Position>().unwrap().diagram(kanju::Notation::Japanese)
}

/// Text as one line, so that a test does not depend on where it wraps.
pub fn unwrapped(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The data in a saved page.
pub fn page_data(page: &str) -> Value {
    let data = page.split("type=\"application/json\">").nth(1).unwrap().split("</script>").next().unwrap();
    serde_json::from_str(data).unwrap()
}

//! USI in a browser's worker, which cannot hear `stop` while it searches.
//!
//! So the script around it stops a search by ending the worker. It is kept told what to answer then.

use std::time::Duration;

use kanju::Verdict;
use kanju::shogi::Color;
use kanju::solve::{Cancel, Line};
use serde_json::{Value, json};

use super::host::{self, say};
use crate::job::defaults::LONGEST_LINE;
use crate::usi::command::Command;
use crate::usi::engine::{Control, Engine};
use crate::usi::output::{self, remark};

pub struct Worker(Engine);

impl Default for Worker {
    fn default() -> Self {
        Self(Engine::new(say))
    }
}

fn parse(line: &str) -> Command {
    if line.len() > LONGEST_LINE { Command::Overlong(line.to_owned()) } else { Command::parse(line) }
}

/// How the script must treat a line: its kind, and for a `go` how it waits and what `stop` gets.
pub fn classify(line: &str) -> Value {
    match parse(line) {
        Command::Go(go) => {
            let standby = [output::answer(go.mate, Verdict::Unknown, &[])];
            json!({ "kind": "go", "held": go.is_held(), "ponders": go.is_pondering(), "standby": standby })
        }
        Command::SetOption { name, .. } => json!({ "kind": "state", "key": name.to_lowercase() }),
        Command::Position(_) => json!({ "kind": "state", "key": "" }),
        Command::IsReady => json!({ "kind": "isready" }),
        Command::Stop => json!({ "kind": "stop" }),
        Command::PonderHit(terms) => {
            let clocks = [Color::Black, Color::White]
                .map(|side| terms.new_time_for(side).map(|time| time.as_millis() as f64));
            json!({ "kind": "ponderhit", "clocks": clocks })
        }
        Command::Quit => json!({ "kind": "quit" }),
        _ => json!({ "kind": "other" }),
    }
}

impl Worker {
    /// Obeys a line, and gives the answer if it is a `go`.
    pub fn obey(&mut self, line: &str) -> Option<String> {
        let go = match parse(line) {
            Command::Go(go) => go,
            command => {
                self.0.obey(command);
                return None;
            }
        };
        let side = usize::from(self.0.turn() == Some(Color::White));
        host::send(
            &json!({ "clock": self.0.time_for(&go).map(|time| time.as_millis() as f64), "side": side }),
        );
        let mut on_mate = |line: &Line, bound: usize| {
            let note = remark(&format!(
                "stopped with a mate in at most {bound}; the length of its line is not proved"
            ));
            host::send(&json!({ "standby": [note, output::answer(go.mate, Verdict::Mate, line)] }));
        };
        let started = host::now();
        let spent = || Duration::try_from_secs_f64((host::now() - started) / 1000.0).unwrap_or_default();
        let (lines, answer) =
            self.0.go(&go, Control { cancel: Cancel::default(), spent: &spent, on_mate: &mut on_mate });
        // A client may stop on seeing these lines, before the answer arrives.
        host::send(&json!({ "standby": [&answer] }));
        say(&lines.join("\n"));
        Some(answer)
    }
}

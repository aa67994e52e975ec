//! The engine thread: it holds the options, the position and the solver, and answers in order.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::{Duration, Instant};

use crossbeam_channel::Receiver;
use kanju::{Cancel, Note, Position, Solution, Solver, Work};

use super::command::{Command, Go};
use super::input::LONGEST_LINE;
use super::output::{self, remark, say};
use super::pending::Signals;
use super::settings::Settings;

/// A `go` that waited longer than this was queued by a script, and its time starts with its turn.
const PROMPT: Duration = Duration::from_millis(30);

pub(super) enum Task {
    Go(Signals, Go),
    Other(Command),
}

pub(super) struct Engine {
    settings: Settings,
    /// The last position sent, or why there is none.
    position: Result<(Position, Vec<kanju::Move>), String>,
    /// The solver, and the table size and threads that were asked of it.
    solver: Option<(Solver, (u64, u64))>,
}

impl Default for Engine {
    fn default() -> Self {
        Self {
            settings: Settings::default(),
            position: Err("no position was given".to_owned()),
            solver: None,
        }
    }
}

impl Engine {
    pub(super) fn serve(mut self, tasks: &Receiver<Task>) {
        for task in tasks {
            match task {
                Task::Go(signals, go) => self.go(&go, signals),
                Task::Other(command) => self.obey(command),
            }
        }
        // The process is about to end, and the system frees a large table faster than we can.
        std::mem::forget(self.solver);
    }

    fn obey(&mut self, command: Command) {
        match command {
            Command::Usi => {
                let id = [
                    format!("id name Kanju {}", env!("CARGO_PKG_VERSION")),
                    "id author The Kanju developers".into(),
                ];
                say(&[&id[..], &Settings::declarations(), &["usiok".into()]].concat().join("\n"));
            }
            Command::IsReady => {
                if let Err(cause) = self.solver() {
                    say(&remark(&cause));
                }
                say("readyok");
            }
            Command::SetOption { name, value } => {
                if let Err(cause) = self.settings.set(&name, &value) {
                    say(&remark(&cause));
                }
            }
            Command::Position(text) => {
                self.position = Position::parse_with_moves(&text).map_err(|error| error.to_string())
            }
            Command::Overlong(start) => {
                let cause = format!("a line longer than {LONGEST_LINE} bytes was ignored");
                say(&remark(&cause));
                if matches!(Command::parse(&start), Command::Position(_)) {
                    self.position = Err(cause);
                }
            }
            Command::Unknown(word) => say(&remark(&format!("unknown command {word}"))),
            Command::Go(_) | Command::Stop | Command::Quit | Command::Nothing => {}
        }
    }

    fn solver(&mut self) -> Result<&mut Solver, String> {
        let wanted @ (hash_mb, threads) = (self.settings.hash_mb, self.settings.threads);
        let solver = match self.solver.take().filter(|(_, asked)| *asked == wanted) {
            Some((solver, _)) => solver,
            None => {
                let solver = Solver::new(hash_mb as usize, threads as usize)
                    .map_err(|error| format!("cannot set up the search with Threads={threads}: {error}"))?;
                if (solver.hash_mb() as u64) < hash_mb {
                    say(&remark(&format!(
                        "cannot allocate USI_Hash={hash_mb} MB; using {} MB",
                        solver.hash_mb()
                    )));
                }
                solver
            }
        };
        Ok(&mut self.solver.insert((solver, wanted)).0)
    }

    fn work(&self) -> Result<Work, String> {
        let (position, moves) = self.position.clone()?;
        let work = Work::new(position, &moves, self.settings.framing).map_err(|cause| cause.to_string())?;
        for note in work.notes.iter().filter(|note| matches!(note, Note::PiecesMissing(_))) {
            say(&remark(&format!("{note}; set DefenderHand to rest to give them to the defender")));
        }
        Ok(work)
    }

    /// Answers a `go` exactly once, whatever goes wrong.
    fn go(&mut self, go: &Go, mut signals: Signals) {
        signals.waiting = None;
        let started = if signals.received.elapsed() < PROMPT { signals.received } else { Instant::now() };
        let result = catch_unwind(AssertUnwindSafe(|| self.search(go, &signals.cancel, started)))
            .unwrap_or_else(|_| {
                self.solver = None;
                Err("internal error: the search failed; please report this position".to_owned())
            });
        let (solution, mut lines) = match result {
            Ok((solution, lines)) => (Some(solution), lines),
            Err(cause) => (None, vec![remark(&cause)]),
        };
        if go.is_analysis() {
            say(&std::mem::take(&mut lines).join("\n"));
            let _ = signals.released.recv();
        }
        lines.push(if go.mate {
            output::checkmate(solution.as_ref())
        } else {
            output::bestmove(solution.as_ref())
        });
        // An `isready` that follows the answer must find the search over, and take its turn.
        let _in_order = std::io::stdout().lock();
        drop(signals);
        say(&lines.join("\n"));
    }

    /// The solution and the lines that describe it.
    fn search(
        &mut self,
        go: &Go,
        cancel: &Cancel,
        started: Instant,
    ) -> Result<(Solution, Vec<String>), String> {
        if let Some(limit) = &go.bad_limit {
            return Err(format!("go mate takes milliseconds or infinite, not '{limit}'"));
        }
        let Work { problem, claims, .. } = self.work()?;
        let (turn, multi_pv) = (problem.position().turn(), self.settings.multi_pv as usize);
        let defending = turn != problem.attacker();
        let mut options = self.settings.options();
        options.cancel = cancel.clone();
        options.nodes = go.nodes.into_iter().chain(options.nodes).min();
        let checks_soundness = self.settings.check_soundness && (go.mate || go.is_analysis());
        let solver = self.solver()?;
        options.time = go.time_for(turn).map(|time| time.saturating_sub(started.elapsed()));
        let report = |progress: &kanju::Progress| say(&output::progress(progress, defending));
        let (solution, findings) = if checks_soundness {
            let report = solver.check_with_progress(&problem, &claims, &options, report);
            let findings = output::soundness(&report);
            (report.solution, findings)
        } else {
            (solver.solve_with_progress(&problem, &options, report), Vec::new())
        };
        let lines = [output::summary(&solution, defending, multi_pv), findings].concat();
        Ok((solution, lines))
    }
}

//! The engine: it holds the options, the position and the solver, and obeys one command at a time.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use kanju::{Cancel, Extent, Note, Options, Position, Progress, Solution, Solver, Verdict, Work};

use super::command::{Command, Go};
use super::output::{self, remark, say};
use super::settings::Settings;
use crate::lines::LONGEST_LINE;

/// What a `go` is given besides its terms.
pub(super) struct Errand<'a> {
    pub(super) cancel: Cancel,
    /// How much of its time has gone by.
    pub(super) spent: &'a dyn Fn() -> Duration,
    /// Hears of each better mating line.
    pub(super) on_mate: &'a mut dyn FnMut(&Progress),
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
    pub(super) fn obey(&mut self, command: Command) {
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
            Command::Go(_) | Command::Stop | Command::PonderHit | Command::Quit | Command::Nothing => {}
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

    /// The time that `go` allows the side to move.
    pub(super) fn time_for(&self, go: &Go) -> Option<Duration> {
        let (start, moves) = self.position.as_ref().ok()?;
        go.time_for(if moves.len() % 2 == 0 { start.turn() } else { !start.turn() })
    }

    /// The lines that sum up a search, and its answer. There is one, whatever goes wrong.
    pub(super) fn go(&mut self, go: &Go, errand: Errand) -> (Vec<String>, String) {
        let result = catch_unwind(AssertUnwindSafe(|| self.search(go, errand))).unwrap_or_else(|_| {
            self.solver = None;
            Err("internal error: the search failed; please report this position".to_owned())
        });
        match result {
            Ok((Solution { verdict: Verdict::Mate, extent: Extent::Unfinished, .. }, lines)) if go.mate => {
                (lines, output::answer(true, Verdict::Unknown, &[]))
            }
            Ok((solution, lines)) => (lines, output::answer(go.mate, solution.verdict, &solution.line)),
            Err(cause) => (vec![remark(&cause)], output::answer(go.mate, Verdict::Unknown, &[])),
        }
    }

    /// The solution and the lines that describe it.
    fn search(&mut self, go: &Go, errand: Errand) -> Result<(Solution, Vec<String>), String> {
        if let Some(limit) = &go.bad_limit {
            return Err(format!("go mate takes milliseconds or infinite, not '{limit}'"));
        }
        let (Work { problem, claims, .. }, multi_pv) = (self.work()?, self.settings.multi_pv as usize);
        let only = go.only.as_deref().filter(|only| !only.is_empty());
        if only.is_some_and(|only| !problem.position().legal_moves().iter().any(|mv| only.contains(mv))) {
            return Err("none of the searchmoves is legal".to_owned());
        }
        let checks_soundness =
            self.settings.check_soundness && (go.mate || go.is_analysis()) && only.is_none();
        let (time, mut options) = (self.time_for(go).filter(|_| !go.is_pondering()), self.settings.options());
        options.cancel = errand.cancel;
        options.nodes = go.nodes.into_iter().chain(options.nodes).min();
        let solver = self.solver()?;
        let mut search = |problem: &kanju::Problem, checks_soundness: bool, options: &mut Options| {
            options.time = time.map(|time| time.saturating_sub((errand.spent)()));
            let defending = problem.position().turn() != problem.attacker();
            let report = |progress: &Progress| {
                // This comes first, so that a client that stops on seeing a mate gets it.
                if progress.mate && progress.finding.is_none() && progress.suspicion.is_none() {
                    (errand.on_mate)(progress);
                }
                say(&output::progress(progress, defending, multi_pv > 1));
            };
            let (solution, findings) = match only {
                Some(only) => (solver.solve_among(problem, only, options, report), Vec::new()),
                None if checks_soundness => {
                    let report = solver.check_with_progress(problem, &claims, options, report);
                    let findings = output::soundness(&report);
                    (report.solution, findings)
                }
                None => (solver.solve_with_progress(problem, options, report), Vec::new()),
            };
            let lines = [output::summary(&solution, defending, multi_pv), findings].concat();
            (solution, lines)
        };
        let own = search(&problem, checks_soundness, &mut options);
        // With no mate of its own, a side in check may be the one that is being mated.
        let turned = problem.clone().checked_side_defends();
        if !go.mate && own.0.verdict == Verdict::NoMate && turned != problem {
            options.nodes = options.nodes.map(|nodes| nodes.saturating_sub(own.0.statistics.nodes));
            return Ok(Some(search(&turned, false, &mut options))
                .filter(|it| it.0.verdict == Verdict::Mate)
                .unwrap_or(own));
        }
        Ok(own)
    }
}

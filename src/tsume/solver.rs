//! The solver, and the way of a request through the passes.

use std::io;

use super::checker::{self, Claim, Failure};
use super::measure::Measure;
use super::watch::Watch;
use super::{Length, Options, Problem, Progress, Solution, Statistics, Verdict};
use crate::search::{Answer, Bound, Plies, Prover};
use crate::shogi::{Color, Move, Position};

/// The nodes that [`Length::Auto`] may spend on the line of even the easiest proof.
const LEAST_EFFORT: u64 = 700_000;
/// What each ply of the first line adds to that, since every round walks the whole line.
const EFFORT_PER_PLY: u64 = 4_000;
/// The nodes for all the lengths tried in `look_for_short_mate`.
const SHORT_MATE_BUDGET: u64 = 20_000;

/// A transposition table and the threads that search over it. Keep one for many problems: no
/// answer depends on the ones before.
///
/// ```
/// use kanju::{Options, Problem, Solver, Verdict};
///
/// let problem = Problem::new("3sks3/9/4S4/9/9/8B/9/9/9 b S2rb4g4n4l18p 1".parse()?)?;
/// let solution = Solver::new(16, 1)?.solve(&problem, &Options::default());
///
/// assert_eq!(solution.verdict, Verdict::Mate);
/// assert_eq!(solution.line.len(), 3);
/// assert!(solution.proved && solution.leftover.is_empty());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Solver {
    prover: Prover,
    hash_mb: usize,
}

impl Solver {
    /// A solver with a table of `hash_mb` megabytes that searches on `threads` threads, the
    /// caller's among them. Memory is taken only as a search needs it. If the system cannot give
    /// that much, the table is smaller: see [`Solver::hash_mb`].
    ///
    /// # Errors
    /// If there is no memory even for a table of 1 MB, or the threads cannot be started.
    pub fn new(hash_mb: usize, threads: usize) -> io::Result<Self> {
        let (prover, hash_mb) = Prover::new(hash_mb, threads)?;
        Ok(Self { prover, hash_mb })
    }

    /// The size of the table that was granted, in megabytes.
    pub fn hash_mb(&self) -> usize {
        self.hash_mb
    }

    /// Solves a problem.
    pub fn solve(&mut self, problem: &Problem, options: &Options) -> Solution {
        self.solve_with_progress(problem, options, |_| {})
    }

    /// Solves a problem, calling `report` on this thread every [`Options::progress_interval`].
    ///
    /// ```
    /// use kanju::{Options, Problem, Solver, Verdict};
    ///
    /// let hard = Problem::new("4k4/9/9/9/9/9/9/9/9 b B4G2S9P2rb2s4n4l9p 1".parse()?)?;
    /// let mut options = Options::default();
    /// options.progress_interval = std::time::Duration::from_millis(10);
    /// let solution = Solver::new(16, 1)?.solve_with_progress(&hard, &options, |progress| {
    ///     println!("{} nodes", progress.statistics.nodes);
    ///     options.cancel.cancel();
    /// });
    /// assert_eq!(solution.verdict, Verdict::Unknown);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn solve_with_progress(
        &mut self,
        problem: &Problem,
        options: &Options,
        mut report: impl FnMut(&Progress),
    ) -> Solution {
        self.request(problem, options, &mut report, |measure, root| {
            let mut solution = measure.prove(root);
            measure.polish(root, &mut solution, options.length);
            measure.elaborate(root, &solution.line.clone(), &mut solution);
            solution.finished(problem, measure.statistics())
        })
    }

    pub(super) fn request<T>(
        &mut self,
        problem: &Problem,
        options: &Options,
        report: &mut dyn FnMut(&Progress),
        work: impl FnOnce(&mut Measure, &Position) -> T,
    ) -> T {
        let watch = Watch::new(problem, options, report);
        self.prover.session(watch, |session| work(&mut Measure::new(session), &problem.root()))
    }
}

impl Measure<'_, '_, '_> {
    pub(super) fn statistics(&self) -> Statistics {
        self.session.supervisor.statistics(&self.session.pulse())
    }

    /// The nodes that a pass after the proof may take. Harder problems get more.
    pub(super) fn effort(&self, length: Length) -> u64 {
        if length == Length::Exact { u64::MAX } else { LEAST_EFFORT + self.nodes() }
    }

    /// The verdict and the first proof's line, as the search sees the board.
    pub(super) fn prove(&mut self, root: &Position) -> Solution {
        self.session.carry_on();
        let proof = match self.session.decide(root) {
            Answer::Mate(proof, _) => proof,
            Answer::Safe(_, escape) => {
                return Solution { line: escape.into_iter().collect(), ..Solution::new(Verdict::NoMate) };
            }
            Answer::Unknown => return Solution::new(Verdict::Unknown),
        };
        log::debug!("a mate within {} plies after {} nodes", proof.strict, self.nodes());
        let Some(line) = self.finishing(|this| this.first_line(root, proof.strict)) else {
            return Solution::new(Verdict::Unknown);
        };
        self.session.supervisor.found(&line);
        let leftover = root.after_line(&line).hand(Color::Black);
        let mut solution = Solution { line, leftover, ..Solution::new(Verdict::Mate) };
        if self.session.supervisor.options.verify {
            solution.verified = self.verify(root, proof.strict);
            if solution.verified != Some(true) {
                return Solution { verified: solution.verified, ..Solution::new(Verdict::Unknown) };
            }
        }
        solution
    }

    /// Replaces the line of a mate by the convention's, or the nearest to it that is found.
    pub(super) fn polish(&mut self, root: &Position, solution: &mut Solution, length: Length) {
        if solution.verdict != Verdict::Mate || length == Length::Any {
            return;
        }
        let mut plies = Plies::MAX;
        self.look_for_short_mate(root);
        let effort = self.effort(length).saturating_add(EFFORT_PER_PLY * solution.line.len() as u64);
        solution.proved = self.in_rounds(effort, |this| {
            plies = plies.min(this.session.known_proof(root).map_or(Plies::MAX, |proof| proof.strict));
            if plies == Plies::MAX {
                return this.ask(root, Bound::NONE, u64::MAX).map(|_| false);
            }
            let (outcome, certain) = this.certify(|this| this.main_line(root, plies))?;
            if let Some(outcome) = outcome {
                log::debug!("a line of {} plies", outcome.plies);
                (solution.line, solution.leftover) = (outcome.moves(), outcome.leftover);
                this.session.supervisor.found(&solution.line);
            }
            Ok(certain)
        });
    }

    /// A first proof often wanders. Trying the shortest lengths in turn is cheap, and if one
    /// succeeds it saves counting down two plies at a time.
    fn look_for_short_mate(&mut self, root: &Position) {
        let Some(proof) = self.session.known_proof(root) else { return };
        let mut lengths = (proof.strict % 2 + 2..proof.strict - 2).step_by(2);
        let ends = self.nodes() + SHORT_MATE_BUDGET;
        lengths.all(|plies| {
            let (bound, left) = (self.bound(plies).doubting(true), ends.saturating_sub(self.nodes()));
            left > 0 && matches!(self.session.ask(root, bound, left), Answer::Safe(..))
        });
    }

    /// Runs `work` even a little past the limits.
    pub(super) fn finishing<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        self.session.supervisor.finishing = true;
        self.session.carry_on();
        let result = work(self);
        self.session.supervisor.finishing = false;
        result
    }

    /// Adds the candidates, and the variations of `main_line`, if they were asked for.
    pub(super) fn elaborate(&mut self, root: &Position, main_line: &[Move], solution: &mut Solution) {
        let options = self.session.supervisor.options;
        let line = (solution.verdict == Verdict::Mate).then_some(&solution.line[..]);
        if options.candidates {
            solution.candidates = self.candidates(root, line, self.effort(options.length));
        }
        if options.variations && solution.verdict == Verdict::Mate {
            solution.variations = self.variations(root, main_line, self.effort(Length::Auto));
        }
    }

    /// The independent checker's opinion of a proof, or `None` if a limit came first.
    pub(super) fn verify(&mut self, position: &Position, plies: Plies) -> Option<bool> {
        let mut adviser = |position: &Position, plies| {
            if !self.session.carry_on() {
                return Err(Failure::Unfinished);
            }
            match self.session.ask(position, Bound::strict(plies), u64::MAX) {
                Answer::Mate(proof, Some(check)) => {
                    Ok(Claim { check, hand: proof.hand, plies: proof.strict })
                }
                Answer::Unknown => Err(Failure::Unfinished),
                _ => Err(Failure::Refuted),
            }
        };
        match checker::confirm(position, plies, &mut adviser) {
            Ok(()) => Some(true),
            Err(Failure::Refuted) => Some(false),
            Err(Failure::Unfinished) => None,
        }
    }
}

impl Solution {
    /// Turns the moves back to the problem's view of the board.
    pub(super) fn finished(mut self, problem: &Problem, statistics: Statistics) -> Self {
        for candidate in &mut self.candidates {
            candidate.line = problem.turned_line(&candidate.line);
        }
        let variations = self.variations.into_iter().map(|variation| variation.turned(problem)).collect();
        Self { line: problem.turned_line(&self.line), variations, statistics, ..self }
    }
}

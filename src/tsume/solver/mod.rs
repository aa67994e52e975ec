//! The library's entry points.

mod composing;

use std::io;

use super::claims::{Answer, Claims};
use super::grading::marking;
use super::length::{Memory, Oracle};
use super::line::{Finder, LineMemory};
use super::options::{CheckOptions, Convention, FindOptions, Length, Options, ScanOptions, SolveOptions};
use super::problem::Problem;
use super::prover::{Budgeted, Pace, Prover, Watch};
use super::result::{
    Event, Grade, Progress, Report, Rotate, ScannedPosition, Selection, Solution, Statistics,
};
use super::solving::solve;
use super::soundness::check;
use super::{scan, selecting};
use crate::platform;
use crate::search::SearchEngine;
use crate::shogi::{Color, Move, MoveError, Position};

/// Of every so many megabytes, one is left to the memories of lengths, lines and open questions.
const PARTS: usize = 8;
/// The positions that the first two may hold, for each megabyte in all.
const REMEMBERED_PER_MB: usize = 400;
const LEAST_REMEMBERED: usize = 60_000;

/// How one request is run.
struct Run<'a> {
    problem: &'a Problem,
    options: &'a Options,
    /// Whether the last request was about the same material, and its table is to be used.
    keeps_table: bool,
    ends_at_first_fault: bool,
}

impl<'a> Run<'a> {
    fn new(problem: &'a Problem, options: &'a Options) -> Self {
        Self { problem, options, keeps_table: false, ends_at_first_fault: false }
    }
}

/// What a request has learnt about a problem, besides what is in the table.
struct Learnt {
    about: (Problem, Convention),
    memory: Memory,
    lines: LineMemory,
    round: u32,
}

/// A transposition table and the threads that search over it. Keep one for many problems: no
/// answer depends on the ones before, unless [`Options::remember`] asks for that. The positions of
/// one [`Solver::scan`] share what is proved.
///
/// Every command has a twin whose name ends in `_with_progress`. Its last argument is called with a
/// [`Progress`], on the caller's thread, every [`Options::progress_interval`] and at each finding.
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
    engine: SearchEngine,
    hash_mb: usize,
    learnt: Option<Learnt>,
}

impl Solver {
    /// A solver with `hash_mb` megabytes for its table and memories that searches on `threads` threads, the
    /// caller's among them. Memory is taken only as a search needs it. If the system cannot give
    /// that much, the table is smaller: see [`Solver::hash_mb`].
    ///
    /// # Errors
    /// If there is no memory even for a table of 1 MB, or the threads cannot be started.
    pub fn new(hash_mb: usize, threads: usize) -> io::Result<Self> {
        let hash_mb = platform::affordable_mb(hash_mb, threads.clamp(1, platform::MOST_THREADS)).max(1);
        let wanted = hash_mb - hash_mb / PARTS;
        let (engine, granted) = SearchEngine::new(wanted, threads)?;
        Ok(Self { engine, hash_mb: if granted < wanted { granted } else { hash_mb }, learnt: None })
    }

    /// The size of the table that was granted, in megabytes.
    pub fn hash_mb(&self) -> usize {
        self.hash_mb
    }

    /// Solves a problem.
    pub fn solve(&mut self, problem: &Problem, options: impl Into<SolveOptions>) -> Solution {
        self.solve_with_progress(problem, options, |_| {})
    }

    /// As [`Solver::solve`], with reports of progress.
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
        options: impl Into<SolveOptions>,
        report: impl FnMut(&Progress),
    ) -> Solution {
        let mut options = options.into();
        options.claims = rotated(problem, options.claims);
        options.only = rotated(problem, options.only);
        self.run(Run::new(problem, &options.common), report, |finder, root| {
            solve::solve(finder, root, &options)
        })
    }

    /// Looks for a mate by the side to move in each position of a game. The limits in `options` are
    /// for each position. With `asks_unique` it fills [`ScannedPosition::is_unique`].
    ///
    /// ```
    /// use kanju::{Options, Position, Solver};
    ///
    /// let (start, moves) = Position::parse_with_moves("4k4/9/4P4/9/9/9/9/9/4K4 b G 1 moves G*4a")?;
    /// let chances = Solver::new(16, 1)?.scan(&start, &moves, &Options::default(), false)?;
    /// assert_eq!((chances[0].ply, chances[0].missed), (1, Some(true)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If one of the moves is illegal.
    pub fn scan(
        &mut self,
        start: &Position,
        moves: &[Move],
        options: impl Into<ScanOptions>,
        asks_unique: bool,
    ) -> Result<Vec<ScannedPosition>, MoveError> {
        self.scan_with_progress(start, moves, options, asks_unique, |_| {})
    }

    /// As [`Solver::scan`], with reports of progress. They count the positions that are done, and the
    /// effort of the whole game.
    ///
    /// # Errors
    /// If one of the moves is illegal.
    pub fn scan_with_progress(
        &mut self,
        start: &Position,
        moves: &[Move],
        options: impl Into<ScanOptions>,
        asks_unique: bool,
        mut report: impl FnMut(&Progress),
    ) -> Result<Vec<ScannedPosition>, MoveError> {
        let options = options.into();
        let mut position = start.clone();
        let mut turns = Vec::new();
        for (ply, played) in (1..).zip(moves.iter().copied().map(Some).chain([None])) {
            let defends = options.checked_side_defends && position.in_check();
            let problem =
                Problem::new(position.clone()).ok().filter(|it| it.attacker() == position.turn() && !defends);
            turns.extend(problem.filter(|it| !it.root().all_checks().is_empty()).map(|it| (ply, it, played)));
            played.map_or(Ok(()), |mv| position.play(mv))?;
        }
        // A game's material never changes, so one table serves it all. From the end backward, what is
        // proved after a check that was played is known when the position before it comes up.
        let mut positions = Vec::new();
        let all = turns.len();
        let started = platform::Instant::now();
        let mut pace = Pace::new(&options.common);
        let mut nodes = 0;
        for (count, (ply, problem, played)) in turns.into_iter().rev().enumerate() {
            let played = rotated(&problem, played);
            let earlier = nodes;
            let mut tell = |own: Statistics| {
                let elapsed = started.elapsed();
                if pace.is_due(elapsed) {
                    let statistics = Statistics { nodes: earlier + own.nodes, elapsed, ..own };
                    report(&Progress {
                        event: Event::Searching(Vec::new()),
                        settled: Some((count, all)),
                        statistics,
                    });
                }
            };
            // Most positions are done within the interval, so their own searches would never report.
            tell(Statistics::default());
            let work = |finder: &mut Finder, root: &Position| {
                let scanned = scan::position(finder, root, played, asks_unique, &options);
                nodes += finder.prover().nodes();
                scanned
            };
            let scanned = self.run(
                Run { keeps_table: count > 0, ..Run::new(&problem, &options.common) },
                |progress| tell(progress.statistics),
                work,
            );
            positions.extend(scanned.map(|scanned| ScannedPosition { ply, ..scanned }));
        }
        positions.reverse();
        Ok(positions)
    }

    /// Checks whether a problem is sound. Without a limit in `options` this may never end, since
    /// some alternatives are very hard to refute.
    ///
    /// ```
    /// use kanju::{Claims, FindingKind, Options, Problem, Solver, Status};
    ///
    /// // Either gold mates, on 1b or on 2b.
    /// let problem = Problem::new("8k/9/7G1/9/9/9/9/9/9 b G2r2b2g4s4n4l18p 1".parse()?)?;
    /// let report = Solver::new(16, 1)?.check(&problem, &Claims::default(), &Options::default());
    /// assert_eq!(report.status, Status::Unsound);
    /// assert_eq!((report.findings[0].kind, report.findings[0].ply), (FindingKind::Yozume, 1));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn check(&mut self, problem: &Problem, claims: &Claims, options: impl Into<CheckOptions>) -> Report {
        self.check_with_progress(problem, claims, options, |_| {})
    }

    /// As [`Solver::check`], with reports of progress.
    pub fn check_with_progress(
        &mut self,
        problem: &Problem,
        claims: &Claims,
        options: impl Into<CheckOptions>,
        report: impl FnMut(&Progress),
    ) -> Report {
        let claims = rotated(problem, claims.clone());
        let mut options = options.into();
        options.only = rotated(problem, options.only);
        let request = Run { ends_at_first_fault: options.first_cook, ..Run::new(problem, &options.common) };
        self.run(request, report, |finder, root| check::check(finder, root, &claims, &options))
    }

    /// Tells whether a work has the length and the themes that are wanted. A whole solution in `claims` is taken
    /// on trust, and there is then no search unless a theme that was asked for needs one.
    ///
    /// ```
    /// use kanju::themes::{FindOptions, Theme};
    /// use kanju::{Claims, Problem, Solver};
    ///
    /// let problem = Problem::new("3sks3/9/4S4/9/9/8B/9/9/9 b S2rb4g4n4l18p 1".parse()?)?;
    /// let mut options = FindOptions::default();
    /// options.themes.with.push(Theme::Sacrifice);
    /// let selection = Solver::new(16, 1)?.find(&problem, &Claims::default(), options);
    /// assert_eq!((selection.is_match, selection.themes.plies(Theme::Sacrifice)), (Some(true), &[1][..]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn find(&mut self, problem: &Problem, claims: &Claims, options: impl Into<FindOptions>) -> Selection {
        self.find_with_progress(problem, claims, options, |_| {})
    }

    /// As [`Solver::find`], with reports of progress.
    pub fn find_with_progress(
        &mut self,
        problem: &Problem,
        claims: &Claims,
        options: impl Into<FindOptions>,
        report: impl FnMut(&Progress),
    ) -> Selection {
        let mut options = options.into();
        options.common.length = Length::Exact;
        let claims = rotated(problem, claims.clone());
        let told = selecting::by_record(&problem.root(), &claims, &options);
        if !selecting::needs_search(&told, &options) {
            return rotated(problem, told);
        }
        self.run(Run::new(problem, &options.common), report, |finder, root| {
            selecting::by_search(finder, root, &claims, &options, told)
        })
    }

    /// Judges `answer`. It is right if it is the recorded solution in `claims`, or any line that
    /// the composer may have meant.
    ///
    /// ```
    /// use kanju::{Claims, Mark, Options, Problem, Solver};
    ///
    /// let problem = Problem::new("3sks3/9/4S4/9/9/8B/9/9/9 b S2rb4g4n4l18p 1".parse()?)?;
    /// let answer = problem.position().read_moves("B-52+").0;
    /// let grade = Solver::new(16, 1)?.grade(&problem, &Claims::default(), &answer, &Options::default());
    /// assert_eq!(grade.mark, Mark::Partial);
    /// assert!(grade.reply.is_some());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn grade(
        &mut self,
        problem: &Problem,
        claims: &Claims,
        answer: impl Into<Answer>,
        options: &Options,
    ) -> Grade {
        self.grade_with_progress(problem, claims, answer, options, |_| {})
    }

    /// As [`Solver::grade`], with reports of progress.
    pub fn grade_with_progress(
        &mut self,
        problem: &Problem,
        claims: &Claims,
        answer: impl Into<Answer>,
        options: &Options,
        report: impl FnMut(&Progress),
    ) -> Grade {
        let claims = rotated(problem, claims.clone());
        let answer = rotated(problem, answer.into());
        let work = |finder: &mut Finder, root: &Position| {
            let grade = marking::grade(finder, root, &claims, &answer);
            Grade { statistics: finder.prover().statistics(), ..grade }
        };
        self.run(Run::new(problem, options), report, work)
    }

    /// How many positions the memories may hold.
    fn remembered(&self) -> usize {
        self.hash_mb.saturating_mul(REMEMBERED_PER_MB).max(LEAST_REMEMBERED)
    }

    fn run<T: Rotate>(
        &mut self,
        Run { problem, options, keeps_table, ends_at_first_fault }: Run,
        mut report: impl FnMut(&Progress),
        work: impl FnOnce(&mut Finder, &Position) -> T,
    ) -> T {
        let mut report = |progress| report(&rotated(problem, progress));
        let watch = Watch::new(options, ends_at_first_fault, &mut report);
        let about = (problem.clone(), options.convention);
        let known = self.learnt.take().filter(|learnt| options.remember && learnt.about == about);
        let keeps_table = keeps_table || known.is_some();
        let Learnt { about, memory, mut lines, round } = known.unwrap_or_else(|| {
            let memory = Memory::new(self.remembered());
            Learnt { about, memory, lines: LineMemory::default(), round: 0 }
        });
        let run = |session| {
            let mut oracle = Oracle::new(Prover::new(session, watch, round + 1, self.hash_mb), memory);
            let result = work(&mut Finder::new(&mut oracle, &mut lines), &problem.root());
            let round = oracle.prover().round();
            (result, Learnt { about, memory: std::mem::take(&mut oracle.memory), lines, round })
        };
        let (result, learnt) = if keeps_table { self.engine.resume(run) } else { self.engine.session(run) };
        self.learnt = options.remember.then_some(learnt);
        rotated(problem, result)
    }
}

/// Converts between the problem's view of the board and the search's, either way.
fn rotated<T: Rotate>(problem: &Problem, mut value: T) -> T {
    if problem.attacker() == Color::White {
        value.rotate();
    }
    value
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::shogi::random;
    use crate::tsume::Verdict;

    /// A table that is kept for other material holds false proofs, as a fault in the search would leave.
    #[test]
    fn a_cook_that_the_checker_rejects_is_reported_as_rejected() {
        let mut rng = fastrand::Rng::with_seed(21);
        let mut solver = Solver::new(1, 1).unwrap();
        let options = Options { nodes: Some(5_000), verify: true, ..Options::default() };
        let is_rejected_after_the_verdict = |position: Position| {
            let blocked = Problem::new(position.with_rest_in_hand(Color::White)).unwrap();
            assert_ne!(solver.check(&blocked, &Claims::default(), &options).solution.verified, Some(false));
            solver.check(&Problem::new(position).unwrap(), &Claims::default(), &options);
            let request = Run { keeps_table: true, ..Run::new(&blocked, &options) };
            let work = |finder: &mut Finder, root: &Position| {
                check::check(finder, root, &Claims::default(), &(&options).into())
            };
            let solution = solver.run(request, |_| {}, work).solution;
            (solution.verdict, solution.verified) == (Verdict::Mate, Some(false))
        };
        assert!(
            std::iter::repeat_with(|| random::position(&mut rng, 8, 3))
                .take(500)
                .any(is_rejected_after_the_verdict)
        );
    }
}

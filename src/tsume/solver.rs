//! The library's entry points.

use std::io;

use super::grading::grade::Grade;
use super::grading::marking;
use super::length::{Memory, Oracle};
use super::line::{Finder, Lines, first_moves, solve};
use super::options::{Convention, Options};
use super::problem::Problem;
use super::progress::Progress;
use super::prover::{Budgeted, Prover, Watch};
use super::scan::{self, Chance};
use super::solution::Solution;
use super::soundness::check;
use super::soundness::report::{Claims, Report};
use super::view::Turn;
use crate::platform;
use crate::search::Engine;
use crate::shogi::{Color, IllegalMove, Move, Position};

/// Of every so many megabytes, one is left to the memories of lengths, lines and open questions.
const PARTS: usize = 8;
/// The positions that the first two may hold for each megabyte in all, and however small the table is.
const REMEMBERED: (usize, usize) = (400, 60_000);

/// What a request has learnt about a problem, besides what is in the table.
struct Learnt {
    about: (Problem, Convention),
    memory: Memory,
    lines: Lines,
    round: u32,
}

/// A transposition table and the threads that search over it. Keep one for many problems: no
/// answer depends on the ones before, unless [`Options::remember`] asks for that. The positions of
/// one [`Solver::scan`] share what is proved.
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
    engine: Engine,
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
        let (engine, granted) = Engine::new(wanted, threads)?;
        Ok(Self { engine, hash_mb: if granted < wanted { granted } else { hash_mb }, learnt: None })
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
        report: impl FnMut(&Progress),
    ) -> Solution {
        self.solve_recorded(problem, &Claims::default(), options, report)
    }

    /// As [`Solver::solve_with_progress`]. The recorded solution in `claims` becomes the line if it is
    /// among the best, and otherwise [`Solution::departure`] says where it is not.
    pub fn solve_recorded(
        &mut self,
        problem: &Problem,
        claims: &Claims,
        options: &Options,
        report: impl FnMut(&Progress),
    ) -> Solution {
        let recorded = turned(problem, claims.solution.clone());
        self.request(problem, options, report, |finder, root| {
            let solution = solve::solve(finder, root, &recorded);
            Solution { statistics: finder.prover().statistics(), ..solution }
        })
    }

    /// As [`Solver::solve_with_progress`], if the side to move may begin only with one of `moves`.
    pub fn solve_among(
        &mut self,
        problem: &Problem,
        moves: &[Move],
        options: &Options,
        report: impl FnMut(&Progress),
    ) -> Solution {
        let moves = turned(problem, moves.to_vec());
        self.request(problem, options, report, |finder, root| {
            let solution = first_moves::solve_among(finder, root, &moves);
            Solution { statistics: finder.prover().statistics(), ..solution }
        })
    }

    /// Looks for a mate by the side to move in each position of a game. The limits in `options` are
    /// for each position. With `asks_unique` it fills [`Chance::is_unique`].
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
        options: &Options,
        asks_unique: bool,
    ) -> Result<Vec<Chance>, IllegalMove> {
        let (mut position, mut turns) = (start.clone(), Vec::new());
        for (ply, played) in (1..).zip(moves.iter().copied().map(Some).chain([None])) {
            let problem = Problem::new(position.clone()).ok().filter(|it| it.attacker() == position.turn());
            turns.extend(problem.filter(|it| !it.root().all_checks().is_empty()).map(|it| (ply, it, played)));
            played.map_or(Ok(()), |mv| position.play(mv))?;
        }
        // A game's material never changes, so one table serves it all. From the end backward, what is
        // proved after a check that was played is known when the position before it comes up.
        let mut chances = Vec::new();
        for (count, (ply, problem, played)) in turns.into_iter().rev().enumerate() {
            let played = turned(&problem, played);
            let work = |finder: &mut Finder, root: &Position| scan::chance(finder, root, played, asks_unique);
            let chance = self.request_on(count > 0, &problem, options, |_| {}, work);
            chances.extend(chance.map(|chance| Chance { ply, ..chance }));
        }
        chances.reverse();
        Ok(chances)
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
    pub fn check(&mut self, problem: &Problem, claims: &Claims, options: &Options) -> Report {
        self.check_with_progress(problem, claims, options, |_| {})
    }

    /// As [`Solver::check`], calling `report` every [`Options::progress_interval`].
    pub fn check_with_progress(
        &mut self,
        problem: &Problem,
        claims: &Claims,
        options: &Options,
        report: impl FnMut(&Progress),
    ) -> Report {
        let claims = turned(problem, claims.clone());
        self.request(problem, options, report, |finder, root| {
            let mut report = check::check(finder, root, &claims);
            report.solution.statistics = finder.prover().statistics();
            report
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
    pub fn grade(&mut self, problem: &Problem, claims: &Claims, answer: &[Move], options: &Options) -> Grade {
        self.grade_readings(problem, claims, &[answer.to_vec()], options)
    }

    /// Judges an answer that can be read in several ways, as [`Position::read_answer`] gives them, by
    /// the reading that fares best.
    pub fn grade_readings(
        &mut self,
        problem: &Problem,
        claims: &Claims,
        readings: &[Vec<Move>],
        options: &Options,
    ) -> Grade {
        let (claims, readings) = (turned(problem, claims.clone()), turned(problem, readings.to_vec()));
        self.request(
            problem,
            options,
            |_| {},
            |finder, root| {
                let grade = marking::grade(finder, root, &claims, &readings);
                Grade { statistics: finder.prover().statistics(), ..grade }
            },
        )
    }

    fn request<T: Turn>(
        &mut self,
        problem: &Problem,
        options: &Options,
        report: impl FnMut(&Progress),
        work: impl FnOnce(&mut Finder, &Position) -> T,
    ) -> T {
        self.request_on(false, problem, options, report, work)
    }

    /// With `keeps_table`, the last request must have been about the same material.
    fn request_on<T: Turn>(
        &mut self,
        keeps_table: bool,
        problem: &Problem,
        options: &Options,
        mut report: impl FnMut(&Progress),
        work: impl FnOnce(&mut Finder, &Position) -> T,
    ) -> T {
        let mut report = |progress| report(&turned(problem, progress));
        let watch = Watch::new(options, &mut report);
        let about = (problem.clone(), options.convention);
        let known = self.learnt.take().filter(|learnt| options.remember && learnt.about == about);
        let keeps_table = keeps_table || known.is_some();
        let (memory, lines, round) = match known {
            Some(Learnt { memory, lines, round, .. }) => (memory, lines, round + 1),
            None => (
                Memory::new(self.hash_mb.saturating_mul(REMEMBERED.0).max(REMEMBERED.1)),
                Lines::default(),
                1,
            ),
        };
        let run = |session| {
            let prover = Prover::new(session, watch, round, self.hash_mb);
            let mut finder = Finder::new(Oracle::new(prover, memory), lines);
            let (result, round) = (work(&mut finder, &problem.root()), finder.prover().round());
            let learnt = options.remember.then(|| Learnt {
                about,
                memory: std::mem::take(&mut finder.oracle.memory),
                lines: std::mem::take(&mut finder.lines),
                round,
            });
            (result, learnt)
        };
        let result;
        (result, self.learnt) = if keeps_table { self.engine.resume(run) } else { self.engine.session(run) };
        turned(problem, result)
    }
}

/// Converts between the problem's view of the board and the search's, either way.
fn turned<T: Turn>(problem: &Problem, mut value: T) -> T {
    if problem.attacker() == Color::White {
        value.turn();
    }
    value
}

//! The entry points that make works.

use std::ops::RangeInclusive;

use super::{LEAST_REMEMBERED, Run, Solver, rotated};
use crate::shogi::{Move, Position};
use crate::tsume::claims::Claims;
use crate::tsume::composing::workshop::{SharedLimits, Workshop};
use crate::tsume::composing::{extend, make, puzzle, repair};
use crate::tsume::form::KnownWorks;
use crate::tsume::options::{ExtendOptions, MakeOptions, Options, RepairOptions, ScanOptions};
use crate::tsume::problem::Problem;
use crate::tsume::prover::{Budgeted, Pace, schedule};
use crate::tsume::result::{Event, ProblemSet, Progress, Report, ScannedPosition, Status, Variant, Variants};

impl Solver {
    /// Finds the changes of one piece, or else of two, after which a work is sound with the solution in
    /// `claims`. For a sound work it finds those that remove a blemish or a piece. `found` gets each
    /// sound one as soon as it is proved.
    ///
    /// ```
    /// use kanju::{Claims, Options, Position, Problem, Solver, Status};
    ///
    /// // The gold also mates on 1b.
    /// let (position, line) = Position::parse_with_moves("8k/9/7G1/9/9/9/9/9/9 b G2r2b2g4s4n4l18p 1 moves G*2b")?;
    /// let mut claims = Claims::default();
    /// claims.solution = line;
    /// let mut options = Options::default();
    /// options.nodes = Some(50_000);
    /// let repairs = Solver::new(16, 1)?.repair(&Problem::new(position)?, &claims, &options, |_| {});
    /// assert_eq!((repairs.given.status, repairs.sound[0][0].status), (Status::Unsound, Status::Sound));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn repair(
        &mut self,
        problem: &Problem,
        claims: &Claims,
        options: impl Into<RepairOptions>,
        found: impl FnMut(&Variant),
    ) -> Variants {
        self.repair_with_progress(problem, claims, options, sound_works(found))
    }

    /// As [`Solver::repair`], with reports of progress. Each sound work comes as an [`Event::Sound`].
    pub fn repair_with_progress(
        &mut self,
        problem: &Problem,
        claims: &Claims,
        options: impl Into<RepairOptions>,
        report: impl FnMut(&Progress),
    ) -> Variants {
        let mut options = options.into();
        options.keep = rotated(problem, options.keep);
        options.meant = rotated(problem, options.meant);
        self.vary(problem, claims, &options.common, report, |workshop, root, given| match options.hands {
            Some(most) => repair::hands(workshop, root, claims.length, given, most, &options.themes),
            None => repair::repair(workshop, root, &rotated(problem, claims.clone()), given, &options),
        })
    }

    /// Finds the sound works that are longer and lead into this one. `found` is as for [`Solver::repair`].
    pub fn extend(
        &mut self,
        problem: &Problem,
        claims: &Claims,
        options: impl Into<ExtendOptions>,
        found: impl FnMut(&Variant),
    ) -> Variants {
        self.extend_with_progress(problem, claims, options, sound_works(found))
    }

    /// As [`Solver::extend`], with reports of progress. Each sound work comes as an [`Event::Sound`].
    pub fn extend_with_progress(
        &mut self,
        problem: &Problem,
        claims: &Claims,
        options: impl Into<ExtendOptions>,
        report: impl FnMut(&Progress),
    ) -> Variants {
        let options = options.into();
        self.vary(problem, claims, &options.common, report, |workshop, root, given| {
            extend::extend(workshop, root, &rotated(problem, claims.clone()), given, &options)
        })
    }

    /// Makes a sound problem of a mate in a game, or of a later part of it, with one of these `lengths`.
    /// Black attacks in it and has no king, nothing is left over, the defender holds the rest, and no piece
    /// can be taken away. It has the themes that `options` ask for. `None` if none is found within the limits.
    pub fn compose(
        &mut self,
        scanned: &ScannedPosition,
        lengths: RangeInclusive<usize>,
        options: impl Into<ScanOptions>,
    ) -> Option<Variant> {
        self.compose_with_progress(scanned, lengths, options, |_| {})
    }

    /// As [`Solver::compose`], with reports of progress.
    pub fn compose_with_progress(
        &mut self,
        scanned: &ScannedPosition,
        lengths: RangeInclusive<usize>,
        options: impl Into<ScanOptions>,
        mut report: impl FnMut(&Progress),
    ) -> Option<Variant> {
        let problem = Problem::new(scanned.position.clone()).ok()?;
        let line = rotated(&problem, scanned.solution.line.to_vec());
        let problem = Problem::new(problem.root()).ok()?;
        let ScanOptions { common, themes, .. } = options.into();
        let options = Options { remember: false, ..common };
        let made = self.run(Run::new(&problem, &options), &mut report, |finder, root| {
            let made = puzzle::compose(finder, root, &line, &lengths, &themes)?;
            Some(Variant { statistics: finder.prover().statistics(), ..made })
        })?;
        report(&Progress {
            event: Event::Sound(made.clone().into()),
            settled: None,
            statistics: made.statistics,
        });
        Some(made)
    }

    /// Makes problems from nothing. Each is sound, has no needless piece and no longer variation, and is not like
    /// another. `found` gets each as soon as it is chosen.
    ///
    /// ```
    /// use kanju::compose::MakeOptions;
    ///
    /// let mut options = MakeOptions::default();
    /// (options.plies, options.count, options.seed) = (3, 2, 1);
    /// let set = kanju::Solver::new(16, 1)?.make(&options, |_| {});
    /// assert!(set.problems.len() == 2 && set.problems.iter().all(|problem| problem.line.len() == 3));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn make(&mut self, options: impl Into<MakeOptions>, found: impl FnMut(&Variant)) -> ProblemSet {
        self.make_with_progress(options, sound_works(found))
    }

    /// As [`Solver::make`], with reports of progress. They count the problems that are made, and each of those
    /// comes as an [`Event::Sound`].
    pub fn make_with_progress(
        &mut self,
        options: impl Into<MakeOptions>,
        mut report: impl FnMut(&Progress),
    ) -> ProblemSet {
        let options = options.into();
        let limits = SharedLimits::new(&options.common);
        let mut made = 0;
        let mut pace = Pace::new(&options.common);
        // The work is in many short steps, so the interval is kept here.
        let mut report = |progress: Progress| {
            let is_problem = matches!(progress.event, Event::Sound(_));
            made += usize::from(is_problem);
            if is_problem || pace.is_due(progress.statistics.elapsed) {
                report(&Progress { settled: Some((made, options.count)), ..progress });
            }
        };
        let known = self.known_works(&options.against, &limits, &mut report);
        self.learnt = None;
        self.engine.forget();
        // The memories have one size whatever the hash, so that it does not change the problems.
        let remembered = LEAST_REMEMBERED * self.engine.threads();
        let workshop = Workshop::new(&mut self.engine, self.hash_mb, remembered, limits, &mut report);
        make::run::make(workshop, &options, known)
    }

    /// `works` with their solutions. One that has no whole solution gets a short search for it.
    fn known_works(
        &mut self,
        works: &[(Problem, Vec<Move>)],
        limits: &SharedLimits,
        report: &mut dyn FnMut(Progress),
    ) -> KnownWorks {
        let mut known = KnownWorks::default();
        for (problem, recorded) in works {
            let mut line = Vec::new();
            if problem.position().looks_mated_by(problem.attacker(), recorded) {
                line.clone_from(recorded);
            } else if let Some(left) = limits.until(100, 1) {
                let nodes = left.nodes.unwrap_or(u64::MAX).min(schedule().effort_for_known_work);
                let solution = self.solve(problem, &Options { nodes: Some(nodes), remember: false, ..left });
                limits.count(solution.statistics.nodes);
                line.extend(solution.line.iter().filter(|_| solution.line.is_bounded()));
                report(limits.progress(Event::Searching(Vec::new()), None));
            }
            known.add(&problem.root(), &rotated(problem, line));
        }
        known
    }

    /// Checks the given work, and then lets `work` make others from it on the same table.
    fn vary(
        &mut self,
        problem: &Problem,
        claims: &Claims,
        options: &Options,
        mut report: impl FnMut(&Progress),
        work: impl FnOnce(Workshop, &Position, Report) -> Variants,
    ) -> Variants {
        let limits = SharedLimits::new(options);
        // The check is only a beginning, so it ends as soon as it has a status, and gets a part of the limits.
        let per_cent = schedule().side_per_cent as u32;
        let mut nodes = schedule().small_effort;
        let mut remember = options.remember;
        let given = loop {
            let left = limits.until(per_cent, 1);
            let common = left.clone().unwrap_or_else(|| Options { nodes: Some(1), ..options.clone() });
            let is_last = left.is_none()
                || common.nodes.is_some_and(|left| left <= nodes)
                || nodes >= schedule().effort;
            let own = Some(common.nodes.map_or(nodes, |left| left.min(nodes)));
            let common = Options { nodes: own, remember, ..common };
            let given = self.check_keeping(problem, claims, &common, |progress| {
                report(&Progress { event: Event::Searching(Vec::new()), settled: None, ..progress.clone() });
            });
            limits.count(given.solution.statistics.nodes);
            if is_last || given.status != Status::Undecided || limits.until(per_cent, 1).is_none() {
                break given;
            }
            nodes *= schedule().growth;
            remember = true;
        };
        let mut report = |progress| report(&rotated(problem, progress));
        let remembered = self.remembered();
        let workshop = Workshop::new(&mut self.engine, self.hash_mb, remembered, limits, &mut report);
        rotated(problem, work(workshop, &problem.root(), rotated(problem, given)))
    }

    /// A check that the next may go on from, though it starts afresh unless `options` say otherwise.
    fn check_keeping(
        &mut self,
        problem: &Problem,
        claims: &Claims,
        options: &Options,
        report: impl FnMut(&Progress),
    ) -> Report {
        self.learnt.take_if(|_| !options.remember);
        self.check_with_progress(problem, claims, &Options { remember: true, ..options.clone() }, report)
    }
}

/// Passes on the sound works among the reports of progress.
fn sound_works(mut found: impl FnMut(&Variant)) -> impl FnMut(&Progress) {
    move |progress| {
        if let Event::Sound(work) = &progress.event {
            found(work);
        }
    }
}

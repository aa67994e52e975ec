//! Checking a problem's soundness: choosing the main line, and judging it.

use super::cooks::MainLine;
use super::measure::Measure;
use super::{
    Claims, Convention, Finding, FindingKind, Length, Options, Problem, Progress, Report, Solution, Solver,
    Status, Verdict,
};
use crate::search::{Answer, Bound, MAX_DEPTH};
use crate::shogi::{Color, Move, Position};

/// The per cent of the limits that Kanju's own line may take, leaving the rest for alternatives.
const OWN_LINE_SHARE: u32 = 40;
/// The nodes for proving each position of a recorded solution, from its end backward.
const STEP_BUDGET: u64 = 1 << 21;

impl Solver {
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
        mut report: impl FnMut(&Progress),
    ) -> Report {
        let claims = Claims { solution: problem.turned_line(&claims.solution), ..claims.clone() };
        self.request(problem, options, &mut report, |measure, root| {
            let mut report = measure.check(root, &claims);
            report.findings.iter_mut().for_each(|finding| finding.line = problem.turned_line(&finding.line));
            report.open.iter_mut().for_each(|(_, mv)| *mv = problem.turned(*mv));
            report.blocks.iter_mut().for_each(|block| block.mv = problem.turned(block.mv));
            let solution = report.solution.finished(problem, measure.statistics());
            Report { main_line: problem.turned_line(&report.main_line), solution, ..report }
        })
    }
}

impl Measure<'_, '_, '_> {
    /// The recorded solution if it replays to a mate, or else what is wrong with it.
    pub(super) fn replay(&mut self, root: &Position, claims: &Claims) -> Result<Option<MainLine>, Finding> {
        let fault = |ply, mv: Option<&Move>, why: &str| {
            Finding::new(FindingKind::BadSolution, ply, mv.into_iter().copied().collect()).noting(why)
        };
        let (moves, mut position) = (&claims.solution, root.clone());
        for (ply, mv) in (1..).zip(moves) {
            if position.play(*mv).is_err() {
                return Err(fault(ply, Some(mv), "the move is illegal"));
            }
            if position.turn() == Color::White && !position.in_check() {
                return Err(fault(ply, Some(mv), "the move gives no check"));
            }
        }
        match &claims.broken_move {
            Some(why) => return Err(fault(moves.len() + 1, None, why)),
            None if moves.is_empty() => return Ok(None),
            None if moves.len() >= MAX_DEPTH => {
                return Err(fault(MAX_DEPTH, None, "it is too long to check"));
            }
            None => {}
        }
        if position.turn() == Color::Black || self.finishing(|this| this.within(&position, 0)) == Ok(false) {
            return Err(fault(moves.len(), moves.last(), "it does not end in mate"));
        }
        let main = MainLine::new(root, moves.clone());
        // Each proof makes the one before it easy, so even a very hard work is proved quickly.
        let mates = |position: &&Position| {
            matches!(self.session.ask(position, Bound::NONE, STEP_BUDGET), Answer::Mate(..))
        };
        main.positions.iter().rev().take_while(mates).for_each(drop);
        Ok(Some(main))
    }

    fn check(&mut self, root: &Position, claims: &Claims) -> Report {
        let (recorded, mut findings) = match self.replay(root, claims) {
            Ok(recorded) => (recorded, Vec::new()),
            Err(finding) => (None, vec![finding]),
        };
        let mut solution = self.own_solution(root, claims, recorded.is_some());
        let is_recorded = recorded.is_some();
        let main = recorded.unwrap_or_else(|| {
            MainLine::new(
                root,
                if solution.verdict == Verdict::Mate { solution.line.clone() } else { Vec::new() },
            )
        });
        let (length, leftover) = (main.moves.len(), main.positions[main.moves.len()].hand(Color::Black));
        let last_move = || main.moves.last().copied().into_iter().collect();
        let (mut open, mut blocks, mut complete) = (Vec::new(), Vec::new(), false);
        match solution.verdict {
            Verdict::Unknown => {}
            Verdict::NoMate => findings.push(self.futsumi(root, &main, &solution)),
            Verdict::Mate => {
                let is_certain = is_recorded || solution.proved;
                if claims.length.is_some_and(|stated| {
                    if is_recorded { stated != length } else { is_certain && stated < length }
                }) {
                    let note = format!(
                        "the mate takes {length} plies, not the stated {}",
                        claims.length.unwrap_or(0)
                    );
                    findings.push(
                        Finding::new(FindingKind::BadSolution, length.max(1), last_move()).noting(note),
                    );
                }
                self.session.supervisor.share = OWN_LINE_SHARE + 10;
                self.elaborate(root, &main.moves, &mut solution);
                self.session.supervisor.share = 100;
                let mut survey = self.survey(&main, claims, is_recorded);
                if !leftover.is_empty() && length > 0 {
                    let finding = Finding::new(FindingKind::KomaAmari, length, last_move())
                        .noting(format!("left in hand: {leftover}"));
                    survey.findings.push(finding);
                }
                // What is found along a line that may not be the main one is no proof of a fault.
                complete = survey.is_complete && is_certain;
                if !is_certain {
                    let depends_on_line =
                        |kind| matches!(kind, FindingKind::KomaAmari | FindingKind::Henchou);
                    survey
                        .findings
                        .iter_mut()
                        .for_each(|finding| finding.unsound &= !depends_on_line(finding.kind));
                }
                findings.extend(survey.findings);
                (open, blocks) = (survey.open, survey.blocks);
            }
        }
        findings.sort_by_key(|finding| finding.ply);
        open.sort_by_key(|&(ply, _)| ply);
        let status = match findings.iter().any(|finding| finding.unsound) {
            true => Status::Unsound,
            false if complete => Status::Sound,
            false => Status::Undecided,
        };
        let leftover = if main.moves.is_empty() { solution.leftover } else { leftover };
        Report { status, solution, main_line: main.moves, leftover, findings, open, blocks }
    }

    /// Kanju's own solution. If it is to be the main line, it is worth proving.
    fn own_solution(&mut self, root: &Position, claims: &Claims, is_recorded: bool) -> Solution {
        let options = self.session.supervisor.options;
        let mut solution = self.prove(root);
        let has_limit = options.time.is_some() || options.nodes.is_some();
        let length = if !is_recorded && has_limit || options.length == Length::Exact {
            Length::Exact
        } else {
            Length::Auto
        };
        self.session.supervisor.share = OWN_LINE_SHARE;
        self.polish(root, &mut solution, length);
        // A stated length below the longest defence is the mark of a work with a longer variation.
        if !is_recorded
            && self.convention == Convention::Modern
            && claims.length.is_some_and(|stated| stated < solution.line.len())
        {
            let mut classical = solution.clone();
            self.switch_to(Convention::Classical);
            self.polish(root, &mut classical, length);
            if Some(classical.line.len()) == claims.length {
                solution = classical;
            }
        }
        self.session.supervisor.share = 100;
        if self.convention == Convention::Classical {
            self.switch_to(Convention::Modern);
        }
        solution
    }

    /// Shows where the recorded solution goes wrong, if there is one.
    fn futsumi(&mut self, root: &Position, main: &MainLine, solution: &Solution) -> Finding {
        let escape = main
            .positions
            .iter()
            .enumerate()
            .rev()
            .filter(|(_, position)| position.turn() == Color::White)
            .find_map(|(index, position)| match self.session.ask(position, Bound::NONE, STEP_BUDGET) {
                Answer::Safe(_, Some(escape)) => Some([&main.moves[..index], &[escape]].concat()),
                _ => None,
            });
        debug_assert!(main.positions[0] == *root);
        Finding::new(FindingKind::Futsumi, 1, escape.unwrap_or_else(|| solution.line.clone()))
    }
}

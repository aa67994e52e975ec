//! Settling which line is the main one, and surveying it.

use super::candidates::Candidates;
use super::hayazume::Hayazume;
use super::survey::{Criteria, Reporting, Results, Scope, Survey};
use crate::shogi::{Move, Position};
use crate::tsume::length::Oracle;
use crate::tsume::line::{Finder, MainLine, recorded, shorten};
use crate::tsume::options::Convention;
use crate::tsume::prover::{Budgeted, Flow};
use crate::tsume::result::{Mate, Open};

/// A line, and what its survey shows about the problem.
pub(super) struct Surveyed {
    pub(super) main: MainLine,
    pub(super) results: Results,
    pub(super) open: Vec<Open>,
    pub(super) no_cook_within: Option<usize>,
    /// Whether the line is proved to be the one to report.
    pub(super) is_main: bool,
    pub(super) is_sound: bool,
}

impl Surveyed {
    fn of(oracle: &mut Oracle, survey: &mut Survey, is_main: bool) -> Self {
        let (open, no_cook_within) = survey.open(oracle);
        let is_sound = is_main && survey.is_sound();
        Self { main: survey.main.clone(), results: survey.results(), open, no_cook_within, is_main, is_sound }
    }

    pub(super) fn not_at_all(main: MainLine) -> Self {
        Self {
            main,
            results: Results::default(),
            open: Vec::new(),
            no_cook_within: None,
            is_main: false,
            is_sound: false,
        }
    }
}

/// Surveys the recorded solution, in the soundest of its `readings`.
pub(super) fn of_recorded(
    finder: &mut Finder,
    readings: &[MainLine],
    criteria: Criteria,
    hayazume: &mut Hayazume,
) -> Surveyed {
    let root = &readings[0].positions[0];
    let mut candidates = Candidates::among(readings, criteria);
    let mut guide = recorded::guide(&readings[0]);
    let is_chosen = |candidates: &Candidates| readings.len() == 1 || candidates.are_decided();
    finder.in_rounds(u64::MAX, |finder| {
        // The cheap faults come before the proof along the line, which may be dear.
        hayazume.round(finder, root)?;
        if let Some(survey) = candidates.leader().filter(|_| readings.len() == 1) {
            survey.glance(finder, Reporting::Findings)?;
        }
        finder.prover().follow(&mut guide)?;
        if !is_chosen(&candidates) {
            candidates.round(finder, root, criteria)?;
        }
        let mut is_done = false;
        if is_chosen(&candidates)
            && let Some(survey) = candidates.leader()
        {
            survey.round(finder, Scope::Everything, Reporting::Findings)?;
            is_done = survey.is_done();
        }
        Ok(is_done && hayazume.is_done())
    });
    let is_main = is_chosen(&candidates);
    match candidates.leader() {
        Some(leader) => Surveyed::of(finder.oracle, leader, is_main),
        None => Surveyed::not_at_all(readings[0].clone()),
    }
}

/// Examines the `named` checks on `main` and nothing else. Also gives those that are refuted.
pub(super) fn of_named(
    finder: &mut Finder,
    main: MainLine,
    is_main: bool,
    criteria: Criteria,
    named: &[(usize, Move)],
) -> (Surveyed, Vec<(usize, Move)>) {
    let mut guide = recorded::guide(&main);
    let mut survey = Survey::new(main, criteria).of_only(named);
    finder.in_rounds(u64::MAX, |finder| {
        finder.prover().follow(&mut guide)?;
        survey.round(
            finder,
            Scope::Everything,
            if is_main { Reporting::Findings } else { Reporting::Suspicions },
        )?;
        Ok(survey.is_done() || survey.is_settled() && finder.prover().is_last_for_extras())
    });
    (
        Surveyed {
            is_sound: false,
            no_cook_within: None,
            ..Surveyed::of(finder.oracle, &mut survey, is_main)
        },
        survey.refuted(),
    )
}

/// Finds the main line and surveys it. The two help each other, since both must refute the same checks.
pub(super) fn of_candidates(
    finder: &mut Finder,
    root: &Position,
    criteria: Criteria,
    mate: &mut Mate,
    hayazume: &mut Hayazume,
) -> Surveyed {
    let mut candidates: Option<Candidates> = None;
    // The best line so far. It is reported if it is the main one and no candidate has its length.
    let mut own: Option<Survey> = None;
    let mut is_own_main = false;
    shorten::prepare(finder.oracle, root, mate);
    finder.in_rounds(u64::MAX, |finder| {
        if !mate.line.is_best()
            && let Some((best, grounds)) = shorten::improve(finder, root, mate)?
        {
            if own.as_ref().is_none_or(|own| own.main.moves != *mate.line) {
                own = Some(Survey::new(MainLine::new(root, mate.line.to_vec()), criteria));
            }
            let length = (best.plies as usize).saturating_sub(if best.kept() > 0 { 2 } else { 0 });
            // A stated length rules out the candidates of any other.
            let may_be_meant =
                criteria.stated.is_none_or(|stated| stated == length || best.kept() == 0 && stated > length);
            candidates = (grounds.is_proved() && may_be_meant).then(|| Candidates::new(best));
        }
        hayazume.round(finder, root)?;
        if let Some(candidates) = candidates.as_mut().filter(|candidates| !candidates.are_decided()) {
            candidates.round(finder, root, criteria)?;
        }
        let is_decided = mate.line.is_best() && candidates.as_ref().is_none_or(Candidates::are_decided);
        let survey = match candidates.as_mut().and_then(Candidates::leader) {
            Some(leader) => Some(leader),
            None => {
                if is_decided && !is_own_main {
                    own = classical_survey(finder, root, criteria, mate.line.len())?.or(own.take());
                    is_own_main = true;
                }
                own.as_mut()
            }
        };
        let Some(survey) = survey else { return Ok(false) };
        let scope = if !is_decided && mate.line.is_best() { Scope::Status } else { Scope::Everything };
        survey.round(finder, scope, if is_decided { Reporting::Findings } else { Reporting::Suspicions })?;
        Ok(is_decided && survey.is_done() && hayazume.is_done())
    });
    shorten::conclude(finder.oracle, root, mate);
    let is_decided = candidates.as_ref().is_some_and(Candidates::are_decided);
    match (candidates.as_mut().and_then(Candidates::leader), own) {
        (Some(leader), _) => {
            let is_main = is_decided || !leader.is_faulty();
            Surveyed::of(finder.oracle, leader, is_main)
        }
        (None, Some(mut own)) if is_own_main || own.main.moves == *mate.line => {
            Surveyed::of(finder.oracle, &mut own, is_own_main)
        }
        (None, _) => Surveyed::not_at_all(MainLine::new(root, mate.line.to_vec())),
    }
}

/// The classical line, if that convention or a stated length asks for it and it is another than the
/// modern one. It is far too short to be a candidate, so the problem is unsound either way; but its
/// report names the fault that the composer has to mend.
fn classical_survey(
    finder: &mut Finder,
    root: &Position,
    criteria: Criteria,
    modern: usize,
) -> Flow<Option<Survey>> {
    let convention = finder.prover().options().convention;
    let is_short = criteria.stated.is_some_and(|stated| stated < modern);
    if convention == Convention::Game || convention == Convention::Modern && !is_short {
        return Ok(None);
    }
    let line = finder.classical().best_line(root)?.map(|found| found.with_grounds().0);
    let fits = |moves: &Vec<Move>| {
        moves.len() + 2 < modern && criteria.stated.is_none_or(|stated| stated == moves.len())
    };
    Ok(line
        .map(|line| line.moves())
        .filter(fits)
        .map(|moves| Survey::new(MainLine::new(root, moves), criteria)))
}

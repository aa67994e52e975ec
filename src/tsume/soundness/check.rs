//! The way of a check of soundness: the verdict, the main line, and the survey of that line.

use super::alternative::SPARE_ROUNDS;
use super::candidates::Candidates;
use super::recorded::{self, Replay, STEP_BUDGET};
use super::report::{Claims, Detail, Finding, FindingKind, Report, Status};
use super::survey::{Results, Standing, Survey, plies};
use crate::search::{Answer, Bound, Plies};
use crate::shogi::{Color, Move, Position};
use crate::tsume::length::{Lengths, Truth};
use crate::tsume::line::{Finder, MainLine, bare, solve};
use crate::tsume::options::{Convention, Length, Options};
use crate::tsume::prover::{Budgeted, Flow};
use crate::tsume::solution::{Extent, Solution, Verdict};
use crate::tsume::submission::{needless, tries};

/// The per cent of the limits by which the survey, Kanju's own line, the variations and the tries
/// must end, so that what comes after each has its turn.
fn shares(options: &Options) -> [u32; 4] {
    match options {
        Options { full: true, .. } => [50, 55, 70, 82],
        Options { variations: true, .. } | Options { candidates: true, .. } => [80, 88, 100, 100],
        _ => [100; 4],
    }
}

/// The search for a mate that is shorter than was stated.
struct Hayazume {
    /// The longest length that is too short, while it is open whether there is such a mate.
    open: Option<Plies>,
    finding: Option<Finding>,
    spare_rounds: u8,
}

impl Hayazume {
    fn new(root: &Position, stated: Option<usize>) -> Self {
        let parity = Plies::from(root.turn() == Color::Black);
        let open = stated.map(|stated| (plies(stated) - 1 - parity).div_euclid(2) * 2 + parity);
        Self { open, finding: None, spare_rounds: 0 }
    }

    fn round(&mut self, finder: &mut Finder, root: &Position) -> Flow<()> {
        if let Some(plies) = self.open {
            match finder.attempt(|finder| finder.oracle.within(root, plies))? {
                Some(Truth::Yes(_)) => {
                    let finding = Finding::new(FindingKind::Hayazume, 1, Vec::new());
                    *self = Self { open: None, finding: Some(finding), spare_rounds: SPARE_ROUNDS };
                }
                Some(Truth::No(_)) => self.open = None,
                _ => {}
            }
        }
        if let Some(finding) = self.finding.as_mut().filter(|_| self.spare_rounds > 0) {
            let (line, extent) = bare::line_so_far(finder, root)?;
            self.spare_rounds = if extent == Extent::Best { 0 } else { self.spare_rounds - 1 };
            if extent.is_bounded() {
                (finding.line, finding.extent) = (line, Some(extent));
            }
            finder.prover().tell(&[], Ok(finding.clone()));
        }
        Ok(())
    }

    fn is_done(&self) -> bool {
        self.open.is_none() && self.spare_rounds == 0
    }
}

/// A survey, and what it shows about the problem.
struct Outcome {
    main: MainLine,
    results: Results,
    /// Whether the line is proved to be the one to report.
    is_main: bool,
    is_sound: bool,
}

impl Outcome {
    fn of(survey: &Survey, is_main: bool) -> Self {
        Self {
            main: survey.main.clone(),
            results: survey.results(),
            is_main,
            is_sound: is_main && survey.is_sound(),
        }
    }

    fn unsurveyed(main: MainLine) -> Self {
        Self { main, results: Results::default(), is_main: false, is_sound: false }
    }
}

pub(crate) fn check(finder: &mut Finder, root: &Position, claims: &Claims) -> Report {
    let options = finder.prover().options();
    let replay = recorded::replay(finder, root, claims);
    let mut solution = solve::prove(finder, root);
    let (recorded, mut findings) = match &replay {
        Replay::Mate(main) => (Some(main), Vec::new()),
        Replay::Faulty(finding) => (None, vec![finding.clone()]),
        Replay::Nothing | Replay::Undecided => (None, Vec::new()),
    };
    let mut hayazume = Hayazume::new(root, claims.length.or(recorded.map(|main| main.moves.len())));
    let mut outcome =
        Outcome::unsurveyed(recorded.cloned().unwrap_or_else(|| MainLine::new(root, Vec::new())));
    findings.iter().for_each(|finding| finder.prover().tell(&claims.solution, Ok(finding.clone())));
    let [for_survey, for_line, for_variations, for_tries] = shares(options);
    let (mut tries, mut pieces) = Default::default();
    if solution.verdict == Verdict::NoMate {
        findings.push(futsumi(finder, &outcome.main, &solution));
    } else if solution.verdict == Verdict::Mate && !matches!(replay, Replay::Undecided) {
        finder.prover().share(for_survey);
        // Variations are measured by the longest defence under every convention.
        outcome = finder.with_classical(false, |finder| match recorded {
            Some(main) => survey_recorded(finder, main, claims, &mut hayazume),
            None => survey_candidates(finder, root, claims, &mut solution, &mut hayazume),
        });
        if outcome.is_main {
            finder.with_classical(false, |finder| note_cooked_equals(finder, &mut outcome, claims));
            let length = outcome.main.moves.len();
            let is_wrong =
                |&stated: &usize| if recorded.is_some() { stated != length } else { stated < length };
            findings.extend(claims.length.filter(is_wrong).map(|stated| {
                let last = outcome.main.moves.last().copied().into_iter().collect();
                Finding::new(FindingKind::BadSolution, length.max(1), last)
                    .noting(Detail::OtherLength { length, stated })
            }));
        }
        finder.prover().share(for_line);
        if recorded.is_some() || options.convention == Convention::Classical {
            let length = if options.length == Length::Exact { Length::Exact } else { Length::Auto };
            solution.proved = false;
            solve::polish(finder, root, &mut solution, length);
        }
        finder.prover().share(for_variations);
        solve::elaborate(finder, root, &outcome.main.moves, &mut solution);
        if options.full && !outcome.main.moves.is_empty() {
            finder.with_classical(false, |finder| {
                finder.prover().share(for_tries);
                tries = tries::list(finder, &outcome.main);
                finder.prover().share(100);
                pieces = needless::removals(finder, &outcome.main, claims, outcome.is_main);
            });
        }
    }
    let is_sound = outcome.is_sound && hayazume.open.is_none();
    findings.extend(hayazume.finding);
    Report { tries, pieces, ..report(outcome, findings, is_sound, solution) }
}

fn report(outcome: Outcome, mut findings: Vec<Finding>, is_sound: bool, solution: Solution) -> Report {
    let Outcome {
        main,
        results: Results { findings: on_line, mut suspicions, mut open, blocks },
        is_main,
        ..
    } = outcome;
    match is_main {
        true => findings.extend(on_line),
        false => suspicions.extend(on_line.into_iter().map(Finding::suspected)),
    }
    findings.sort_by_key(|finding| finding.ply);
    suspicions.sort_by_key(|finding| finding.ply);
    open.sort_by_key(|&(ply, _)| ply);
    let status = match findings.iter().any(|finding| finding.unsound) {
        true => Status::Unsound,
        false if is_sound => Status::Sound,
        false => Status::Undecided,
    };
    let leftover = if main.moves.is_empty() { solution.leftover } else { main.leftover() };
    let (tries, pieces) = Default::default();
    Report {
        status,
        solution,
        main_line: main.moves,
        leftover,
        findings,
        suspicions,
        open,
        blocks,
        tries,
        pieces,
    }
}

fn survey_recorded(
    finder: &mut Finder,
    main: &MainLine,
    claims: &Claims,
    hayazume: &mut Hayazume,
) -> Outcome {
    let mut survey = Survey::new(main.clone(), claims);
    survey.standing = Standing::Main;
    finder.in_rounds(u64::MAX, |finder| {
        survey.round(finder, false)?;
        hayazume.round(finder, &main.positions[0])?;
        Ok(survey.is_done() && hayazume.is_done())
    });
    Outcome::of(&survey, true)
}

/// Finds the main line and surveys it. The two help each other, since both must refute the same checks.
fn survey_candidates(
    finder: &mut Finder,
    root: &Position,
    claims: &Claims,
    solution: &mut Solution,
    hayazume: &mut Hayazume,
) -> Outcome {
    let mut candidates: Option<Candidates> = None;
    // The best line so far. It is reported if it is the main one and no candidate has its length.
    let mut own: Option<Survey> = None;
    let mut is_own_main = false;
    solve::prepare(finder, root, solution);
    finder.in_rounds(u64::MAX, |finder| {
        if !solution.proved
            && let Some((best, grounds)) = solve::improve(finder, root, solution)?
        {
            if own.as_ref().is_none_or(|own| own.main.moves != solution.line) {
                own = Some(Survey::new(MainLine::new(root, solution.line.clone()), claims));
            }
            let length = best.plies as usize - if best.kept() > 0 { 2.min(best.plies as usize) } else { 0 };
            // A stated length rules out the candidates of any other.
            let may_be_meant =
                claims.length.is_none_or(|stated| stated == length || best.kept() == 0 && stated > length);
            candidates = (grounds.is_proved() && may_be_meant).then(|| Candidates::new(best));
        }
        hayazume.round(finder, root)?;
        if let Some(candidates) = candidates.as_mut().filter(|candidates| !candidates.are_decided()) {
            candidates.round(finder, root, claims)?;
        }
        let is_decided = solution.proved && candidates.as_ref().is_none_or(Candidates::are_decided);
        let survey = match candidates.as_mut().and_then(Candidates::leader) {
            Some(leader) => Some(leader),
            None => {
                if is_decided && !std::mem::replace(&mut is_own_main, true) {
                    own = classical_survey(finder, root, claims, solution)?.or(own.take());
                }
                own.as_mut()
            }
        };
        let Some(survey) = survey else { return Ok(false) };
        survey.standing = if is_decided { Standing::Main } else { Standing::Likely };
        let surveyed = survey.round(finder, !is_decided && solution.proved);
        survey.standing = Standing::Aside;
        surveyed?;
        Ok(is_decided && survey.is_done() && hayazume.is_done())
    });
    solve::conclude(finder, root, solution);
    let is_decided = candidates.as_ref().is_some_and(Candidates::are_decided);
    match (candidates.as_mut().and_then(Candidates::leader), own) {
        (Some(leader), _) => Outcome::of(leader, is_decided || !leader.is_faulty()),
        (None, Some(own)) if is_own_main || own.main.moves == solution.line => Outcome::of(&own, is_own_main),
        (None, _) => Outcome::unsurveyed(MainLine::new(root, solution.line.clone())),
    }
}

/// The classical line, if that convention or a stated length asks for it and it is another than the
/// modern one. It is far too short to be a candidate, so the problem is unsound either way; but its
/// report names the fault that the composer has to mend.
fn classical_survey(
    finder: &mut Finder,
    root: &Position,
    claims: &Claims,
    modern: &Solution,
) -> Flow<Option<Survey>> {
    let convention = finder.prover().options().convention;
    let is_short = claims.length.is_some_and(|stated| stated < modern.line.len());
    if convention == Convention::Game || convention == Convention::Modern && !is_short {
        return Ok(None);
    }
    let line =
        finder.with_classical(true, |finder| finder.best_line(root))?.map(|found| found.with_grounds().0);
    let fits = |moves: &Vec<Move>| {
        moves.len() + 2 < modern.line.len() && claims.length.is_none_or(|stated| stated == moves.len())
    };
    Ok(line
        .map(|line| line.moves())
        .filter(fits)
        .map(|moves| Survey::new(MainLine::new(root, moves), claims)))
}

/// Looks for a cook in the line of each equal defence, since a solver may well choose that line.
fn note_cooked_equals(finder: &mut Finder, outcome: &mut Outcome, claims: &Claims) {
    let main = &outcome.main;
    let equals = outcome.results.findings.iter_mut().filter(|finding| finding.kind == FindingKind::Hendou);
    let mut surveys: Vec<_> = equals
        .map(|finding| {
            let line =
                MainLine::new(&main.positions[0], [&main.moves[..finding.ply - 1], &finding.line].concat());
            (Survey::new(line, claims).of_cooks_from(finding.ply), finding)
        })
        .collect();
    let (effort, mut rounds) = (finder.prover().bounded_effort(), 0);
    finder.in_rounds(effort, |finder| {
        for (survey, finding) in &mut surveys {
            survey.round(finder, true)?;
            let cook = survey.cooks().next().map(|(index, check)| Detail::Cooked { ply: index + 1, check });
            **finding = finding.clone().noting(cook);
        }
        rounds += 1;
        Ok(rounds == SPARE_ROUNDS
            || surveys.iter().all(|(survey, _)| survey.is_sound() || survey.is_faulty()))
    });
}

/// Shows where the recorded solution goes wrong, if there is one.
fn futsumi(finder: &mut Finder, main: &MainLine, solution: &Solution) -> Finding {
    let turns =
        main.positions.iter().enumerate().rev().filter(|(_, position)| position.turn() == Color::White);
    let mut escapes =
        turns.filter_map(|(index, position)| match finder.prover().ask(position, Bound::NONE, STEP_BUDGET) {
            Ok(Answer::Disproved(_, Some(escape))) => Some([&main.moves[..index], &[escape]].concat()),
            _ => None,
        });
    Finding::new(FindingKind::Futsumi, 1, escapes.next().unwrap_or_else(|| solution.line.clone()))
}

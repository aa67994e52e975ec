//! The way of a check of soundness: the verdict, the main line, the survey of that line, and the rest.

use super::equals::Equals;
use super::hayazume::Hayazume;
use super::main_line::{self, Surveyed};
use super::recorded::{self, Replay};
use super::survey::Criteria;
use super::{needless, relations, tries};
use crate::search::{Bound, SearchResult};
use crate::shogi::{Color, Move, Position};
use crate::tsume::claims::Claims;
use crate::tsume::length::Truth;
use crate::tsume::line::departure::{self, Weight};
use crate::tsume::line::recorded::playable;
use crate::tsume::line::{Finder, MainLine, shorten};
use crate::tsume::options::{CheckOptions, Convention, Length, Variations};
use crate::tsume::prover::{Budgeted, Prover, schedule};
use crate::tsume::result::{
    Decision, Detail, Effect, Extent, Finding, FindingKind, Line, LineSource, Mate, Part, Report, Solution,
    Status, Submission, Themes, Variation,
};
use crate::tsume::solving::{first_moves, solve, variations};
use crate::tsume::themes::Spotter;

/// The per cent of the limits by which each part must end, so that what comes after it has its turn.
struct Deadlines {
    survey: u32,
    own_line: u32,
    variations: u32,
    pieces: u32,
}

impl Deadlines {
    fn new(options: &CheckOptions) -> Self {
        // The passes after the survey are Kanju's own line, the variations, the pieces and the tries.
        let later = match options {
            _ if !options.only.is_empty() => 0,
            CheckOptions { full: true, .. } => 4,
            CheckOptions { variations: Variations::Off, first_moves: false, .. } => 0,
            _ => 2,
        };
        let [survey, own_line, variations, pieces] =
            [0, 1, 2, 3].map(|number| schedule().deadline(number, later));
        Self { survey, own_line, variations, pieces }
    }
}

pub(crate) fn check(finder: &mut Finder, root: &Position, claims: &Claims, options: &CheckOptions) -> Report {
    let is_mated =
        if root.turn() == Color::White { recorded::is_mate(finder.oracle, root) } else { Truth::NO };
    let mut replay = if is_mated.is_no() { recorded::replay(finder, root, claims) } else { Replay::Nothing };
    let decision = solve::prove(finder.oracle, root, &playable(root, &claims.solution));
    let mut report = Report {
        status: if is_mated.is_yes() { Status::AlreadyMate } else { Status::Undecided },
        solution: finder.prover().solution(decision.clone()),
        main_line: Line::default(),
        source: LineSource::Provisional,
        findings: Vec::new(),
        suspicions: Vec::new(),
        open: Vec::new(),
        no_cook_within: None,
        refuted: Vec::new(),
        blocks: Vec::new(),
        themes: Themes::of_diagram(root),
        submission: options.full.then(Submission::default),
        left_open: Vec::new(),
    };
    if !is_mated.is_no() {
        return report;
    }
    match &mut replay {
        Replay::Nothing => {}
        Replay::Undecided => report.left_open.push(Part::Solution),
        Replay::Mate(readings) => {
            report.main_line = Line::plain(readings[0].moves.clone());
            report.source = LineSource::Recorded;
            report.themes = Spotter::new(&readings[0]).themes();
        }
        Replay::Faulty(moves, fault) => {
            if matches!(decision, Decision::Mate(_)) {
                fault.wrong_move =
                    recorded::first_failing_check(finder.oracle, root, moves).or(fault.wrong_move);
            }
            finder.prover().report_finding(&[], recorded::shown_on(&[], moves, fault));
        }
    }
    match (decision, &replay) {
        (Decision::NoMate(escape), _) => {
            report.findings.push(futsumi(finder.prover(), root, &report.main_line, escape))
        }
        (Decision::NotWithin { .. } | Decision::Unknown(..), _) => {}
        (Decision::Mate(mate), Replay::Undecided) => report.main_line = mate.line,
        (Decision::Mate(mate), _) => {
            let readings = if let Replay::Mate(readings) = &replay { &readings[..] } else { &[] };
            let criteria = Criteria { stated: claims.length, cooks: options.cooks };
            check_mate(finder, root, readings, criteria, options, mate, &mut report);
        }
    }
    if let Replay::Faulty(moves, fault) = &replay {
        report.findings.insert(0, recorded::shown_on(&report.main_line, moves, fault));
    }
    if report.findings.iter().any(Finding::is_fault) {
        report.status = Status::Unsound;
    }
    report.no_cook_within.take_if(|_| report.status != Status::Undecided);
    report.findings.sort_by_key(|finding| finding.ply);
    relations::relate(&MainLine::new(root, report.main_line.to_vec()), &mut report.findings);
    report.suspicions.sort_by_key(|finding| finding.ply);
    report.solution.statistics = finder.prover().statistics();
    report
}

/// Fills in the report of a problem that has a mate. `readings` are those of its solution, if it has one.
fn check_mate(
    finder: &mut Finder,
    root: &Position,
    readings: &[MainLine],
    criteria: Criteria,
    options: &CheckOptions,
    mut mate: Mate,
    report: &mut Report,
) {
    let deadlines = Deadlines::new(options);
    let is_recorded = !readings.is_empty();
    let mut hayazume = Hayazume::new(root, criteria.stated.or(readings.first().map(|main| main.moves.len())));
    // Variations are measured by the longest defence under every convention.
    let Surveyed { main, results, open, no_cook_within, is_main, is_sound } =
        finder.longest().until_per_cent(deadlines.survey, |finder| {
            let mut surveyed = match readings {
                _ if !options.only.is_empty() => {
                    let (main, is_main) = line_for_named(finder, root, readings, &mut mate);
                    let surveyed;
                    (surveyed, report.refuted) =
                        main_line::of_named(finder, main, is_main, criteria, &options.only);
                    report.left_open.push(Part::Unnamed);
                    surveyed
                }
                [] => main_line::of_candidates(finder, root, criteria, &mut mate, &mut hayazume),
                _ => main_line::of_recorded(finder, readings, criteria, &mut hayazume),
            };
            note_cooked_equals(finder, &mut surveyed, criteria);
            surveyed
        });
    if is_sound && !hayazume.is_open() {
        report.status = Status::Sound;
    }
    report.findings.extend(other_length(&main.moves, criteria.stated, is_recorded).filter(|_| is_main));
    report.findings.extend(hayazume.finding(finder.oracle, root));
    for finding in results.findings {
        match is_main && finding.is_proved() {
            true => report.findings.push(finding),
            false => report.suspicions.push(finding.suspected()),
        }
    }
    report.open = open;
    report.no_cook_within = no_cook_within;
    report.blocks = results.blocks;
    if is_main && !is_recorded {
        report.source = LineSource::Found;
    }

    report.main_line = finder.until_per_cent(deadlines.own_line, |finder| {
        if options.only.is_empty() && (is_recorded || options.common.convention == Convention::Classical) {
            mate.line = mate.line.clone().at_most(Extent::Bounded);
            shorten::find_best_line(
                finder,
                root,
                &mut mate,
                is_recorded.then_some(&main),
                options.common.length,
            );
        }
        weighed(finder, &main, &mate, is_main || is_recorded)
    });
    if is_main || is_recorded {
        report.themes = finder.until_per_cent(deadlines.own_line, |finder| themes(finder, &main));
    }
    let decision = Decision::Mate(mate);
    let (first_moves, mut variations) = finder.until_per_cent(deadlines.variations, |finder| {
        let ranked =
            if options.first_moves { first_moves::ranked(finder, root, &decision) } else { Vec::new() };
        (ranked, variations::tree(finder, root, &main.moves, options.variations))
    });
    fill_from_findings(&mut variations, &report.findings, options.variations);
    if matches!(options.variations, Variations::Levels(_)) && variations.iter().any(Variation::is_open) {
        report.left_open.push(Part::Variations);
    }
    if options.full && report.main_line.reaches_mate() {
        let finder = &mut finder.longest();
        let pieces = finder.until_per_cent(deadlines.pieces, |finder| {
            needless::removals(finder, &main, &report.findings, criteria, is_main)
        });
        let tries = tries::list(finder.oracle, &main);
        report.left_open.extend(tries.iter().any(|it| it.refutations.is_empty()).then_some(Part::Tries));
        report.left_open.extend(pieces.iter().any(|it| it.effect == Effect::Open).then_some(Part::Pieces));
        report.submission = Some(Submission { tries, pieces });
    }
    report.solution = Solution { first_moves, variations, ..finder.prover().solution(decision) };
}

/// The survey has answered most of what the themes ask. They come after the status and the length, and get only
/// a part of the effort that those took. An undecided survey takes all the limits, so then they get a last quick look.
fn themes(finder: &mut Finder, main: &MainLine) -> Themes {
    let part = schedule().side_part(finder.prover().clock());
    let mut spotter = Spotter::new(main);
    spotter.settle(finder.oracle, schedule().small_effort + part);
    if !spotter.themes().open.is_empty() {
        finder.finishing(|finder| spotter.settle(finder.oracle, schedule().first_budget.min(part)));
    }
    spotter.themes()
}

/// Gives a variation that a limit left open the mate that a finding about the same defence has proved.
fn fill_from_findings(variations: &mut [Variation], findings: &[Finding], wanted: Variations) {
    for variation in variations.iter_mut().filter(|it| !it.line.reaches_mate()) {
        let about = |it: &&Finding| it.is_about(variation.ply, variation.line[0]) && it.line.is_bounded();
        if let Some(finding) = findings.iter().find(about) {
            variation.line = finding.line.clone();
            variation.is_cut_short = wanted != Variations::Levels(1) && finding.line.len() > 2;
        }
    }
}

/// The line on which checks are named, and whether it is known to be the main one. Choosing among
/// several would take the survey of every check.
fn line_for_named(
    finder: &mut Finder,
    root: &Position,
    readings: &[MainLine],
    mate: &mut Mate,
) -> (MainLine, bool) {
    if let Some(main) = readings.first() {
        return (main.clone(), readings.len() == 1);
    }
    shorten::find_best_line(finder, root, mate, None, Length::Auto);
    (MainLine::new(root, mate.line.to_vec()), false)
}

/// The fault of a main line that is not of the stated length. One that Kanju found and that is too
/// short is a hayazume instead.
fn other_length(main: &[Move], stated: Option<usize>, is_recorded: bool) -> Option<Finding> {
    let length = main.len();
    let stated = stated.filter(|&stated| if is_recorded { stated != length } else { stated < length })?;
    let finding = Finding::new(FindingKind::BadSolution, length.max(1), Line::plain(main.last().copied()));
    Some(finding.noting(Detail::OtherLength { length, stated }))
}

/// The main line with its own extent, which need not be that of Kanju's line.
fn weighed(finder: &mut Finder, main: &MainLine, own: &Mate, is_given: bool) -> Line {
    let root = &main.positions[0];
    if main.moves == *own.line && (own.line.is_bounded() || !is_given) {
        return own.line.clone();
    }
    let is_in_time = finder.oracle.ceiling(root).plies <= main.left(0);
    let mut weight =
        Weight { in_time: if is_in_time { Truth::YES } else { Truth::Open }, is_best: Truth::Open };
    let effort = finder.prover().bounded_effort();
    finder.in_rounds(effort, |finder| {
        weight.in_time =
            finder.attempt(|finder| finder.oracle.within(root, main.left(0)))?.unwrap_or(weight.in_time);
        weight.is_best = match own.line.is_best() && own.line.len() == main.moves.len() {
            true => finder
                .attempt(|finder| departure::is_best_play(finder, root, &main.moves))?
                .unwrap_or(Truth::Open),
            false => Truth::NO,
        };
        Ok(finder.prover().is_last_for_extras() || !weight.in_time.is_open() && !weight.is_best.is_open())
    });
    weight.line(root, &main.moves)
}

fn note_cooked_equals(finder: &mut Finder, surveyed: &mut Surveyed, criteria: Criteria) {
    if !surveyed.is_main {
        return;
    }
    let findings = &mut surveyed.results.findings;
    let mut equals = Equals::new(&surveyed.main, findings, criteria);
    let effort = finder.prover().bounded_effort();
    finder.in_rounds(effort, |finder| {
        Ok(equals.round(finder, findings)? || finder.prover().is_last_for_extras())
    });
}

/// Shows where the `recorded` solution goes wrong, or else the `escape` at the start.
fn futsumi(prover: &mut Prover, root: &Position, recorded: &[Move], escape: Option<Move>) -> Finding {
    let main = MainLine::new(root, recorded.to_vec());
    let turns =
        main.positions.iter().enumerate().rev().filter(|(_, position)| position.turn() == Color::White);
    let mut escapes =
        turns.filter_map(|(index, position)| match prover.ask(position, Bound::NONE, schedule().effort) {
            Ok(SearchResult::Disproved(_, Some(escape))) => {
                Some(Line::plain([&recorded[..index], &[escape]].concat()))
            }
            _ => None,
        });
    Finding::new(FindingKind::Futsumi, 1, escapes.next().unwrap_or_else(|| Line::plain(escape)))
}

//! The problems that are made from nothing, against exhaustive search and the other commands.

use super::composing::is_sound;
use super::judge::Judge;
use super::{naive, problem, scaled};
use crate::same::Catalogue;
use crate::shogi::{Color, Move, Position, random};
use crate::tsume::*;

fn asking(plies: usize, count: usize, seed: u64) -> MakeOptions {
    MakeOptions { plies, count, seed, ..MakeOptions::default() }
}

fn made(options: &MakeOptions, threads: usize) -> Vec<Variant> {
    let set = Solver::new(32, threads).unwrap().make(options, |_| {});
    assert_eq!(set.problems.len(), options.count);
    set.problems
}

fn positions(problems: &[Variant]) -> Vec<Position> {
    problems.iter().map(|it| it.position.clone()).collect()
}

fn full_check(work: &Variant) -> Report {
    let claims = Claims { solution: work.line.clone(), length: Some(work.line.len()), ..Claims::default() };
    let options = CheckOptions { full: true, ..CheckOptions::default() };
    Solver::new(32, 1).unwrap().check(&problem(&work.position), &claims, options)
}

/// Whether `line` is the one quickest way to mate from `root`, but for its last move, by exhaustive search. No other
/// check may mate even if it is given two more plies.
fn is_only_solution(judge: &mut Judge, root: &Position, line: &[Move]) -> bool {
    let mut position = root.clone();
    for (index, &played) in line.iter().enumerate() {
        let left = line.len() - index;
        let moves = naive::moves(&position);
        if !moves.contains(&played) || judge.length(&position) != Some(left as i16) {
            return false;
        }
        let is_limited = position.turn() == Color::Black && (left > 1 || index == 0);
        let mut others = moves.into_iter().filter(|&mv| is_limited && mv != played);
        if others.any(|check| judge.mates_within(&position.after(check), left + 1)) {
            return false;
        }
        position = position.after(played);
    }
    judge.mates_within(&position, 0) && position.hand(Color::Black).is_empty()
}

#[test]
fn the_problems_are_sound_and_have_no_needless_piece_by_the_rules_alone() {
    let (mut pieces, mut needed) = (0, 0);
    let sets = [(1, 4), (3, 5), (5, 1)].map(|(plies, count)| made(&asking(plies, scaled(count), 34), 1));
    for Variant { position: root, line, .. } in sets.iter().flatten() {
        let mut judge = Judge::new();
        assert!(is_only_solution(&mut judge, root, line), "{root}");
        // This looks at mates of any length, but seldom gets to the end of every try.
        assert_ne!(is_sound(&mut judge, root, line), Some(false), "{root}");
        for square in root.occupied().into_iter().filter(|&it| it != root.defending_king()) {
            let mut setup = root.setup();
            setup.put(square, None);
            setup.give_rest(Color::White);
            let is_needed = match setup.validate() {
                Ok(reduced) if is_only_solution(&mut judge, &reduced, line) => {
                    judge.effect(root, &reduced, line).map(|effect| effect != "needless")
                }
                _ => Some(true),
            };
            assert_ne!(is_needed, Some(false), "{square} in {root}");
            pieces += 1;
            needed += usize::from(is_needed.is_some());
        }
    }
    // The others are needed against a longer mate than the judge can find.
    assert!(4 * needed >= 3 * pieces, "{needed} of {pieces}");
}

#[test]
fn check_and_solve_agree_with_what_is_said_of_each_problem() {
    let mut solver = Solver::new(32, 1).unwrap();
    let sets = [(5, 1), (7, 3)].map(|(plies, threads)| made(&asking(plies, scaled(3), 35), threads));
    for work in sets.into_iter().flatten() {
        let root = &work.position;
        assert_eq!((root.turn(), root.lone_king()), (Color::Black, Some(Color::White)), "{root}");
        assert!(root.missing_pieces().is_empty(), "{root}");
        let report = full_check(&work);
        assert_eq!((work.status, report.status), (Status::Sound, Status::Sound), "{root}");
        let moves = |findings: Vec<&Finding>| {
            let mut moves: Vec<_> = findings.iter().map(|it| (it.ply, it.line[0].to_string())).collect();
            moves.sort();
            moves
        };
        let blemishes = report.findings.iter().filter(|it| !report.is_routine(it)).collect();
        assert_eq!(moves(work.findings.iter().collect()), moves(blemishes), "{root}");
        assert_eq!(work.themes.as_ref().map(|it| &it.proved), Some(&report.themes.proved), "{root}");
        let pieces = report.submission.unwrap().pieces;
        assert!(pieces.iter().all(|it| !matches!(it.effect, Effect::Needless | Effect::Open)), "{root}");
        let solution = solver.solve(&problem(root), &Options { length: Length::Exact, ..Options::default() });
        assert_eq!((solution.line.len(), solution.leftover.total()), (work.line.len(), 0), "{root}");
    }
}

#[test]
fn one_seed_gives_the_same_problems_whatever_the_solver_did_before() {
    let first = made(&asking(3, 3, 36), 1);
    let mut solver = Solver::new(256, 1).unwrap();
    let other = solver.make(asking(3, 3, 37), |_| {}).problems;
    let mut told = Vec::new();
    let again = solver.make(asking(3, 3, 36), |work| told.push(work.position.clone())).problems;
    assert_eq!(positions(&again), positions(&first));
    assert!(positions(&other).iter().all(|it| !told.contains(it)));
    assert!(told.len() == 3 && positions(&first).iter().all(|it| told.contains(it)));
    assert!(first.is_sorted_by_key(|work| -work.merits.score));
}

#[test]
fn no_problem_is_like_another_or_like_a_work_that_is_to_be_avoided() {
    // So few pieces in so small a frame leave few problems, and the same seed would give the same ones.
    let narrow = MakeOptions { pieces: Some(5), frame: "4x4".parse().unwrap(), ..asking(3, 8, 38) };
    let first = made(&narrow, 1);
    let mut against: Vec<_> = first.iter().map(|it| (problem(&it.position), it.line.clone())).collect();
    // They are known whichever side attacks, mirrored, and without their solutions.
    against[0] =
        (problem(&first[0].position.rotated()), first[0].line.iter().map(|mv| mv.rotated()).collect());
    against[1] = (problem(&random::mirrored(&first[1].position)), Vec::new());
    let second = made(&MakeOptions { against, ..narrow.clone() }, 1);
    let mut catalogue = Catalogue::default();
    for work in first.iter().chain(&second) {
        catalogue.add(&problem(&work.position), &work.line);
        let mut squares = work.position.occupied().into_iter().chain(work.line.iter().map(|mv| mv.to()));
        assert!(squares.all(|it| it.file() <= 4 && it.rank() <= 4), "{}", work.position);
        assert!(work.position.occupied().len() <= 5, "{}", work.position);
    }
    assert_eq!(catalogue.groups(), []);
}

#[test]
fn a_work_and_its_ending_are_alike_whichever_is_known() {
    let work = &made(&asking(5, 1, 39), 1)[0];
    let whole = (work.position.clone(), &work.line[..]);
    let ending = (random::mirrored(&work.position.after_line(&work.line[..2])), &[][..]);
    for (known, new) in [(&whole, &ending), (&ending, &whole)] {
        let mut works = form::KnownWorks::default();
        assert!(!works.has_like(&new.0, new.1));
        works.add(&known.0, known.1);
        assert!(works.has_like(&new.0, new.1));
    }
}

#[test]
fn the_themes_that_are_asked_for_are_there() {
    for (plies, with, without) in [
        (3, Theme::DoubleCheck, Theme::Capture),
        (3, Theme::TwoKings, Theme::Narazu),
        (3, Theme::Seiryo, Theme::Undefended),
        (5, Theme::Capture, Theme::Sacrifice),
        (5, Theme::DiscoveredCheck, Theme::Capture),
    ] {
        let options = MakeOptions { themes: ThemeFilter::new([with], [without]), ..asking(plies, 1, 40) };
        for work in made(&options, 1) {
            let report = full_check(&work);
            let said = (report.status, report.themes.has(with), report.themes.has(without));
            assert_eq!(said, (Status::Sound, Some(true), Some(false)), "{}", work.position);
        }
    }
}

#[test]
fn a_limit_or_a_cancel_ends_it_with_what_it_has() {
    let mut solver = Solver::new(32, 1).unwrap();
    let mut options = asking(3, 1000, 41);
    options.common.nodes = Some(300_000);
    let set = solver.make(&options, |_| {});
    assert!((1..1000).contains(&set.problems.len()) && set.statistics.was_limited, "{:?}", set.statistics);
    assert!(set.statistics.nodes < 320_000, "{:?}", set.statistics);
    assert!(set.problems.iter().all(|work| full_check(work).status == Status::Sound));

    let options = asking(3, 1000, 42);
    let set = solver.make(&options, |_| options.common.cancel.cancel());
    assert!((1..100).contains(&set.problems.len()) && set.statistics.was_limited, "{:?}", set.statistics);
}

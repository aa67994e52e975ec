//! Repairs, longer works and problems from games, against exhaustive search.

use std::collections::HashSet;

use fastrand::Rng;

use super::judge::Judge;
use super::{naive, options, problem, scaled, short_mates, tidy_mates};
use crate::shogi::{Color, Kind, Move, Position, Setup, Square};
use crate::tsume::*;

/// Whether `line` is a solution with no fault, by the rules alone.
pub(super) fn is_sound(judge: &mut Judge, root: &Position, line: &[Move]) -> Option<bool> {
    let mut position = root.clone();
    for mv in line {
        if !naive::moves(&position).contains(mv) {
            return Some(false);
        }
        position = position.after(*mv);
    }
    if !position.hand(Color::Black).is_empty() || judge.length(&position) != Some(0) || !judge.mates(root)? {
        return Some(false);
    }
    let length = judge.length(root)? as usize;
    if !(line.len()..=line.len() + 2).contains(&length) {
        return Some(false);
    }
    // The judge can measure a defence only if none lasts far longer than the line.
    for index in (1..line.len()).step_by(2) {
        let position = root.after_line(&line[..index]);
        if !judge.mates(&position)? || judge.length(&position)? as usize > line.len() - index + 2 {
            return Some(false);
        }
    }
    judge.is_sound_line(root, line)
}

/// Small works with their solutions. In every other one the defender holds the rest.
fn works(seed: u64, longest: usize) -> impl Iterator<Item = (Position, Claims, Status)> {
    let mut solver = Solver::new(1, 1).unwrap();
    tidy_mates(seed, longest).enumerate().filter_map(move |(count, root)| {
        let root = if count % 2 == 0 { root.with_rest_in_hand(Color::White) } else { root };
        let report = solver.check(&problem(&root), &Claims::default(), &limited(20_000));
        let is_tidy = report.main_line.leftover().is_some_and(|hand| hand.is_empty());
        let claims = Claims { solution: report.main_line.to_vec(), ..Claims::default() };
        (is_tidy && claims.solution.len() <= longest).then_some((root, claims, report.status))
    })
}

fn limited(nodes: u64) -> Options {
    Options { nodes: Some(nodes), ..options(Convention::Modern, Length::Auto) }
}

fn positions<'v>(works: impl IntoIterator<Item = &'v Variant>) -> HashSet<Position> {
    works.into_iter().map(|work| work.position.clone()).collect()
}

fn fresh_status(root: &Position, line: &[Move], nodes: u64) -> Status {
    let claims = Claims { solution: line.to_vec(), ..Claims::default() };
    Solver::new(16, 1).unwrap().check(&problem(root), &claims, &limited(nodes)).status
}

/// Holds some of the sound `works` to a fresh check, and to the judge, which sees every fault within its
/// horizon. Returns how many.
fn confirm<'v>(rng: &mut Rng, works: impl Iterator<Item = &'v Variant>) -> usize {
    let works = rng.choose_multiple(works, 2);
    for work in &works {
        let context = format!("{} with {:?}", work.position, work.line);
        assert_ne!(is_sound(&mut Judge::new(), &work.position, &work.line), Some(false), "{context}");
        let fresh = fresh_status(&work.position, &work.line, 3_000_000);
        assert_eq!((work.status, fresh), (Status::Sound, Status::Sound), "{context}");
    }
    works.len()
}

#[test]
fn the_repairs_are_the_sound_changes_of_one_piece() {
    let mut rng = Rng::with_seed(25);
    let mut solver = Solver::new(16, 2).unwrap();
    let mut confirmed = 0;
    let mut refuted = 0;
    for (root, claims, _) in works(25, 3).filter(|work| work.2 == Status::Unsound).take(scaled(10)) {
        let found = solver.repair(&problem(&root), &claims, &limited(150_000), |_| {});
        let Counts { playable, sound, faulty, passed_over, undecided, .. } = found.counts;
        assert_eq!(playable, sound + faulty + passed_over + undecided, "{root}");
        confirmed += confirm(&mut rng, found.sound.iter().flatten());
        let listed = positions(found.sound.iter().flatten().chain(&found.undecided));
        let near: Vec<_> = Square::all().filter(|it| it.distance(root.defending_king()) <= 2).collect();
        for _ in 0..40 {
            let mut setup = root.setup();
            let piece = (Color::BOTH[rng.usize(..2)], Kind::IN_HAND[rng.usize(..7)]);
            let old = setup.put(near[rng.usize(..near.len())], Some(piece).filter(|_| rng.u8(..8) > 0));
            if root.missing_pieces().is_empty() {
                setup.clear_hand(Color::White);
                setup.give_rest(Color::White);
            }
            let Some(changed) = setup.validate().ok().filter(|_| old != Some((Color::White, Kind::King)))
            else {
                continue;
            };
            if listed.contains(&changed) || changed == root {
                continue;
            }
            assert_ne!(
                fresh_status(&changed, &claims.solution, 5_000),
                Status::Sound,
                "{changed} from {root}"
            );
            if rng.u8(..8) == 0 {
                let verdict = is_sound(&mut Judge::new(), &changed, &claims.solution);
                assert_ne!(verdict, Some(true), "{changed} from {root}");
                refuted += usize::from(verdict.is_some());
            }
        }
    }
    assert!(confirmed > 3 && refuted > 10, "{confirmed} {refuted}");
}

#[test]
fn the_hands_that_are_listed_are_those_with_which_a_check_says_sound() {
    let mut rng = Rng::with_seed(27);
    let mut solver = Solver::new(16, 2).unwrap();
    let mut confirmed = 0;
    for (root, ..) in works(27, 3).take(scaled(6)) {
        let options = RepairOptions { hands: Some(2), ..(&limited(150_000)).into() };
        let found = solver.repair(&problem(&root), &Claims::default(), options, |_| {});
        confirmed += confirm(&mut rng, found.sound.iter().flatten());
        let (sound, undecided) = (positions(found.sound.iter().flatten()), positions(&found.undecided));
        let kinds = || Kind::IN_HAND.into_iter().map(Some).chain([None]);
        let mut hands = HashSet::new();
        for pieces in kinds().flat_map(|first| kinds().map(move |second| [first, second])) {
            let mut setup = root.setup();
            setup.clear_hand(Color::Black);
            pieces.into_iter().flatten().for_each(|kind| setup.give(Color::Black, kind, 1));
            if root.missing_pieces().is_empty() {
                setup.clear_hand(Color::White);
                setup.give_rest(Color::White);
            }
            hands.extend(setup.validate());
        }
        assert_eq!(found.counts.made, hands.len(), "{root}");
        for position in hands.difference(&undecided) {
            let other = if sound.contains(position) { Status::Unsound } else { Status::Sound };
            assert_ne!(fresh_status(position, &[], 10_000), other, "{position}");
        }
    }
    assert!(confirmed > 3, "{confirmed}");
}

#[test]
fn a_sound_work_is_found_again_from_another_hand_and_from_another_place() {
    let mut solver = Solver::new(16, 1).unwrap();
    let mut found_again = [0; 2];
    for (root, claims, _) in works(28, 3).filter(|work| work.2 == Status::Sound).take(scaled(12)) {
        let mut richer = root.setup();
        if root.missing_pieces().is_empty() {
            richer.take(Color::White, Kind::Pawn);
        }
        richer.give(Color::Black, Kind::Pawn, 1);
        let king = root.defending_king();
        let shift = Change::Shift(king, king.offset(0, 1).unwrap_or(king));
        let mut shifted = Setup { board: Setup::EMPTY.board, ..root.setup() };
        let pieces = root.setup().pieces().try_for_each(|(square, color, kind)| {
            shift.new_square(square).map(|square| _ = shifted.put(square, Some((color, kind))))
        });
        let line = claims.solution.iter().map(|&mv| shift.new_move(mv)).collect::<Option<Vec<_>>>();
        let spoilt = [Some((richer, claims.solution.clone())), pieces.and(line).map(|line| (shifted, line))];
        for (count, (setup, solution)) in
            spoilt.into_iter().enumerate().filter_map(|(at, it)| Some((at, it?)))
        {
            let Some(position) = setup.validate().ok().filter(|it| it.played(&solution).is_ok()) else {
                continue;
            };
            if fresh_status(&position, &solution, 20_000) == Status::Unsound {
                let claims = Claims { solution, ..Claims::default() };
                let found = solver.repair(&problem(&position), &claims, &limited(100_000), |_| {});
                assert!(positions(found.sound.iter().flatten()).contains(&root), "{root} from {position}");
                found_again[count] += 1;
            }
        }
    }
    assert!(found_again.iter().all(|&count| count > 1), "{found_again:?}");
}

#[test]
fn the_longer_works_are_sound_and_a_sound_work_is_found_from_its_ending() {
    let mut rng = Rng::with_seed(26);
    let mut solver = Solver::new(16, 2).unwrap();
    let mut confirmed = 0;
    let mut expected = 0;
    let sound =
        works(26, 5).filter(|(_, claims, status)| *status == Status::Sound && claims.solution.len() > 1);
    for (root, claims, _) in sound.take(scaled(6)) {
        let ending = root.after_line(&claims.solution[..2]);
        let rest = Claims { solution: claims.solution[2..].to_vec(), ..Claims::default() };
        let found = solver.extend(&problem(&ending), &rest, &limited(200_000), |_| {});
        confirmed += confirm(&mut rng, found.sound.iter().flatten());
        for work in found.sound.iter().flatten().filter(|work| work.changes.is_empty()) {
            assert_eq!(work.position.played(&work.line[..2]).unwrap(), ending, "{}", work.position);
        }
        for work in rng.choose_multiple(found.cooked.iter(), 2) {
            assert_ne!(
                is_sound(&mut Judge::new(), &work.position, &work.line),
                Some(true),
                "{}",
                work.position
            );
        }
        // It may have lost needless pieces.
        let is_root = |work: &Variant| {
            let is_in_root = |square| work.position.piece_at(square) == root.piece_at(square);
            work.line == claims.solution && work.position.occupied().into_iter().all(is_in_root)
        };
        assert!(found.sound.iter().flatten().chain(&found.undecided).any(is_root), "{root}");
        expected += usize::from(found.sound.iter().flatten().any(is_root));
    }
    assert!(confirmed > 5 && expected > 3, "{confirmed} {expected}");
}

#[test]
fn a_problem_from_a_game_is_sound_and_has_no_needless_piece() {
    let mut rng = Rng::with_seed(27);
    let mut solver = Solver::new(16, 1).unwrap();
    let mut confirmed = 0;
    for (count, position) in short_mates(27, 5).take(scaled(10)).enumerate() {
        let position = if count % 2 == 0 { position.rotated() } else { position };
        let scanned = solver.scan(&position, &[], &limited(20_000), false).unwrap().remove(0);
        let Some(work) = solver.compose(&scanned, 1..=5, &limited(300_000)) else { continue };
        let root = &work.position;
        assert_eq!((root.turn(), root.lone_king()), (Color::Black, Some(Color::White)), "{root}");
        assert!(root.missing_pieces().is_empty(), "{root}");
        confirmed += confirm(&mut rng, [&work].into_iter());
        let claims = Claims { solution: work.line.clone(), ..Claims::default() };
        let full = CheckOptions { full: true, ..(&limited(200_000)).into() };
        let pieces = solver.check(&problem(root), &claims, full).submission.unwrap().pieces;
        assert!(pieces.iter().all(|piece| piece.effect != Effect::Needless), "{root}");
    }
    assert!(confirmed > 4, "{confirmed}");
}

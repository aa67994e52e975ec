//! The solver against exhaustive search, on seeded random positions.

use std::collections::BTreeSet;

use fastrand::Rng;

mod naive;
use super::*;
use crate::shogi::{Position, random};
use naive::Naive;

fn options(convention: Convention, length: Length) -> Options {
    Options { convention, length, nodes: Some(200_000), ..Options::default() }
}

fn problem(position: &Position) -> Problem {
    Problem::new(position.clone()).unwrap()
}

/// Set `KANJU_TEST_SCALE` to run these tests on many more positions.
fn scaled(count: usize) -> usize {
    count * std::env::var("KANJU_TEST_SCALE").map_or(1, |scale| scale.parse().unwrap())
}

/// Positions that the prover finds to be mate, in 3 to `longest` plies with every block counted.
fn short_mates(seed: u64, longest: usize) -> impl Iterator<Item = Position> {
    let (mut rng, mut solver) = (Rng::with_seed(seed), Solver::new(1, 1).unwrap());
    let quick = Options { nodes: Some(3000), ..options(Convention::Game, Length::Auto) };
    std::iter::repeat_with(move || random::position(&mut rng, 8, 3))
        .filter(move |position| (3..=longest).contains(&solver.solve(&problem(position), &quick).line.len()))
}

#[test]
fn verdicts_agree_with_exhaustive_search() {
    let mut rng = Rng::with_seed(4);
    let mut solvers = [Solver::new(1, 1).unwrap(), Solver::new(1, 4).unwrap()];
    let options = Options { verify: true, ..options(Convention::Modern, Length::Any) };
    let mut counts = [0; 2];
    for _ in 0..scaled(600) {
        let position = random::position(&mut rng, 9, 2);
        let Some(mate) = naive::verdict(&position, 1500) else { continue };
        counts[usize::from(mate)] += 1;
        for solver in &mut solvers {
            let verdict = solver.solve(&problem(&position), &options).verdict;
            assert_eq!(verdict, if mate { Verdict::Mate } else { Verdict::NoMate }, "{position}");
        }
    }
    assert!(counts[0] > 100 && counts[1] > 50, "{counts:?}");
}

fn lines_are_best_play(convention: Convention) {
    let mut solver = Solver::new(1, 1).unwrap();
    for start in short_mates(5, 7).take(scaled(120)) {
        let solution = solver.solve(&problem(&start), &options(convention, Length::Exact));
        assert!(solution.proved, "{start}");
        let (mut naive, mut position) = (Naive::new(convention), start.clone());
        let mut limit = (1..=7).step_by(2).find_map(|limit| naive.length(&start, limit)).unwrap();
        let (_, plies, left) = naive.best(&start, limit);
        assert_eq!((solution.line.len(), solution.leftover.total()), (plies as usize, left), "{start}");
        for mv in solution.line {
            assert!(naive.best(&position, limit).0.contains(&mv), "{mv} from {start}");
            (position, limit) = (position.after(mv), limit - 1);
        }
    }
}

#[test]
fn modern_lines_are_best_play() {
    lines_are_best_play(Convention::Modern);
}

#[test]
fn classical_lines_are_best_play() {
    lines_are_best_play(Convention::Classical);
}

#[test]
fn game_lines_are_best_play() {
    lines_are_best_play(Convention::Game);
}

#[test]
fn turning_or_mirroring_a_position_keeps_its_length() {
    let mut solver = Solver::new(1, 1).unwrap();
    for position in short_mates(6, 15).take(scaled(150)) {
        let mut solve = |position: &Position| {
            let solution = solver.solve(&problem(position), &options(Convention::Modern, Length::Exact));
            (solution.line.len(), solution.leftover.total(), solution.proved)
        };
        let expected = solve(&position);
        assert_eq!(solve(&position.rotated()), expected, "{position}");
        assert_eq!(solve(&random::mirrored(&position)), expected, "{position}");
    }
}

#[test]
fn check_finds_the_alternatives_that_exhaustive_search_does() {
    let mut solver = Solver::new(1, 1).unwrap();
    let options = options(Convention::Modern, Length::Exact);
    let (mut found, mut unlimited) = (0, 0);
    for start in short_mates(7, 5).take(scaled(80)) {
        for cooks_within_length in [true, false] {
            let report = solver.check(
                &problem(&start),
                &Claims { cooks_within_length, ..Claims::default() },
                &options,
            );
            let (mut naive, length) = (Naive::new(Convention::Modern), report.main_line.len());
            for index in (0..length).step_by(2) {
                let position = start.after_line(&report.main_line[..index]);
                let is_alternative =
                    |finding: &&Finding| finding.ply == index + 1 && finding.kind != FindingKind::KomaAmari;
                let listed: BTreeSet<_> = report
                    .findings
                    .iter()
                    .filter(is_alternative)
                    .map(|finding| finding.line[0].to_string())
                    .collect();
                for check in
                    naive::moves(&position).into_iter().filter(|&check| check != report.main_line[index])
                {
                    let after = position.after(check);
                    let in_time = naive.length(&after, (length - index - 1) as i16).is_some();
                    let truth = if in_time || cooks_within_length {
                        Some(in_time)
                    } else {
                        naive::verdict(&after, 200)
                    };
                    if let Some(mates) = truth {
                        assert_eq!(
                            listed.contains(&check.to_string()),
                            mates,
                            "{check} at ply {} of {start}",
                            index + 1
                        );
                        found += usize::from(mates);
                        unlimited += usize::from(!in_time && !cooks_within_length);
                    }
                }
            }
        }
    }
    assert!(found > 50 && unlimited > 50, "{found} alternatives, {unlimited} settled at any length");
}

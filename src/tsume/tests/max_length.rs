//! Asking only for a mate within a length, against exhaustive search.

use fastrand::Rng;

use super::naive::{self, Naive};
use super::{options, problem, scaled, short_mates};
use crate::shogi::{Color, Move, Position, random};
use crate::tsume::*;

fn solve(
    solver: &mut Solver,
    root: &Position,
    common: &Options,
    most: usize,
    only: Option<Vec<Move>>,
) -> Solution {
    let problem =
        if root.turn() == Color::White { problem(root).checked_side_defends() } else { problem(root) };
    solver.solve(&problem, SolveOptions { max_length: Some(most), only, ..common.into() })
}

/// Holds `solution` to the true `length`, which is `None` if there is no mate within `most`.
fn assert_fits(solution: &Solution, length: Option<usize>, most: usize, context: &str) {
    match length.filter(|&length| length <= most) {
        Some(_) => assert!(solution.verdict == Verdict::Mate && solution.line.len() <= most, "{context}"),
        None if solution.verdict == Verdict::NoMate => assert_eq!(length, None, "{context}"),
        None => {
            let Decision::NotWithin { at_least } = solution.decision else {
                panic!("{context}: {solution:?}")
            };
            assert!(at_least > most && length.is_none_or(|length| at_least <= length), "{context}");
        }
    }
}

#[test]
fn a_mate_is_given_exactly_if_it_is_short_enough() {
    let mut rng = Rng::with_seed(31);
    let mut solver = Solver::new(1, 1).unwrap();
    for start in short_mates(31, 5).take(scaled(30)) {
        let convention = [Convention::Modern, Convention::Game][rng.usize(..2)];
        let common = options(convention, [Length::Auto, Length::Exact, Length::Any][rng.usize(..3)]);
        let mut naive = Naive::new(convention);
        let check = rng.choice(naive::moves(&start)).unwrap();
        let after = start.after(check);
        let length = naive.length(&start, 5).map(|it| it as usize);
        let after_check = naive.length(&after, 4).map(|it| it as usize);
        for most in 0..=5 {
            let context = format!("{start} within {most}, {common:?}");
            assert_fits(&solve(&mut solver, &start, &common, most, None), length, most, &context);
            let context = format!("{check} in {context}");
            let forced = solve(&mut solver, &start, &common, most, Some(vec![check]));
            assert_fits(&forced, after_check.map(|it| it + 1), most, &context);
            assert_fits(&solve(&mut solver, &after, &common, most, None), after_check, most, &context);
        }
    }
}

#[test]
fn no_mate_is_said_only_where_there_is_none_of_any_length() {
    let mut rng = Rng::with_seed(32);
    let mut solver = Solver::new(1, 1).unwrap();
    let common = options(Convention::Modern, Length::Auto);
    let mut verdicts = Vec::new();
    for _ in 0..scaled(300) {
        let root = random::position(&mut rng, 9, 2);
        let Some(is_mate) = naive::verdict(&root, 1500) else { continue };
        let most = [1, 3, 101, usize::MAX][rng.usize(..4)];
        let verdict = solve(&mut solver, &root, &common, most, None).verdict;
        assert_ne!(verdict, if is_mate { Verdict::NoMate } else { Verdict::Mate }, "{root} within {most}");
        verdicts.push(verdict);
    }
    assert!([Verdict::Mate, Verdict::NoMate, Verdict::NotWithin].iter().all(|it| verdicts.contains(it)));
}

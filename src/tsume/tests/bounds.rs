//! What a check says of the part that it left open, and what a recorded line may change.

use fastrand::Rng;

use super::judge::Judge;
use super::limits::answer;
use super::{naive, options, problem, scaled, short_mates, tidy_mates};
use crate::shogi::random;
use crate::tsume::SolveOptions;
use crate::tsume::*;

#[test]
fn no_cook_mates_within_a_bound_that_is_reported() {
    let mut rng = Rng::with_seed(23);
    let mut solver = Solver::new(1, 1).unwrap();
    // How many bounds were held against a mate that exists, and how many reached the work's length.
    let mut mates = 0;
    let mut reached = 0;
    for root in short_mates(23, 7).take(scaled(120)) {
        let line = solver.solve(&problem(&root), &options(Convention::Modern, Length::Exact)).line;
        let claims = Claims { solution: line.to_vec(), ..Claims::default() };
        let mut judge = Judge::new();
        for _ in 0..4 {
            let nodes = 2_f64.powf(6.0 + 9.0 * rng.f64()) as u64;
            let limited = Options { nodes: Some(nodes), ..Options::default() };
            let report = solver.check(&problem(&root), &claims, &limited);
            let context = format!("{root} at {nodes} nodes");
            assert!(report.status == Status::Undecided || report.no_cook_within.is_none(), "{context}");
            let mut length = |ply: usize, check| {
                let after = root.after_line(&line[..ply - 1]).after(check);
                judge.length(&after).map(|plies| ply + plies as usize)
            };
            for open in report.open.iter().filter(|open| open.at_least.is_some()).take(6) {
                let length = length(open.ply, open.mv);
                assert!(length.is_none() || length >= open.at_least, "{open:?} in {context}");
                mates += usize::from(length.is_some());
            }
            let Some(bound) = report.no_cook_within else { continue };
            reached += usize::from(bound >= line.len());
            for index in (0..line.len()).step_by(2) {
                let checks = naive::moves(&root.after_line(&line[..index]));
                for check in checks.into_iter().filter(|&check| check != line[index]) {
                    let after = root.after_line(&line[..index]).after(check);
                    if judge.length(&after).is_some_and(|plies| index + 1 + plies as usize <= bound) {
                        let kind = judge.kind(&root, &line, index, check);
                        assert_ne!(kind, Some(Some(FindingKind::Yozume)), "{check} in {context}");
                    }
                }
            }
        }
    }
    assert!(mates > 20 && reached > 3, "{mates} {reached}");
}

#[test]
fn a_spoilt_line_changes_no_verdict_and_at_most_doubles_its_cost() {
    let mut rng = Rng::with_seed(24);
    let mut solver = Solver::new(4, 1).unwrap();
    let any = Options { nodes: Some(400_000), ..options(Convention::Modern, Length::Any) };
    let mut roots: Vec<_> = tidy_mates(24, 15).take(scaled(40)).collect();
    roots.extend(std::iter::repeat_with(|| random::position(&mut rng, 10, 4)).take(scaled(150)));
    let mut verdicts = Vec::new();
    for root in roots {
        let plain = solver.solve(&problem(&root), &Options { nodes: Some(100_000), ..any.clone() });
        let right = if plain.verdict == Verdict::Mate { &plain.line[..] } else { &[] };
        let mut solution = answer(&mut rng, &root, right);
        for _ in 0..rng.usize(..8) {
            solution.extend(rng.choice(naive::moves(&root.after_line(&solution))));
        }
        let claims = Claims { solution, ..Claims::default() };
        let guided = solver.solve(&problem(&root), SolveOptions { claims: claims.clone(), ..(&any).into() });
        if plain.verdict != Verdict::Unknown {
            assert_eq!(guided.verdict, plain.verdict, "{root} with {:?}", claims.solution);
            assert!(guided.statistics.nodes <= 2 * plain.statistics.nodes + 100, "{root}");
            verdicts.push(plain.verdict);
        }
    }
    assert!(verdicts.contains(&Verdict::Mate) && verdicts.contains(&Verdict::NoMate));
}

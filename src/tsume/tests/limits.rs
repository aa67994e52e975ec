//! Under any limit and with any table, an answer is the unlimited answer or "undecided".

use fastrand::Rng;

use super::{naive, options, problem, scaled, tidy_mates};
use crate::shogi::{Color, Move, Position};
use crate::tsume::*;

/// A right line that may go astray at some ply, and then goes on at random.
pub(super) fn answer(rng: &mut Rng, root: &Position, line: &[Move]) -> Vec<Move> {
    let mut moves = line[..rng.usize(..=2 * line.len()).min(line.len())].to_vec();
    while moves.len() < line.len()
        && let Some(mv) = rng.choice(naive::moves(&root.after_line(&moves)))
    {
        moves.push(mv);
    }
    moves
}

#[test]
fn a_limit_only_ever_leaves_things_undecided() {
    let mut rng = Rng::with_seed(9);
    let mut roomy = Solver::new(16, 1).unwrap();
    let mut cramped = [Solver::new(1, 1).unwrap(), Solver::new(1, 2).unwrap(), Solver::new(8, 1).unwrap()];
    let ample = Options { nodes: Some(60_000), ..options(Convention::Modern, Length::Exact) };
    // How often each command was decided under the limit, and how often not.
    let mut counts = [[0; 2]; 3];
    for root in tidy_mates(9, 15).take(scaled(60)) {
        let problem = problem(&root);
        let mut claims = Claims::default();
        let truth = roomy.solve(&problem, &ample);
        if !truth.proved {
            continue;
        }
        if rng.u8(..3) == 0 {
            claims.solution = truth.line.to_vec();
        }
        let answer = answer(&mut rng, &root, &truth.line);
        let status = roomy.check(&problem, &claims, &ample).status;
        let mark = roomy.grade(&problem, &claims, &answer, &ample).mark;
        for _ in 0..6 {
            let solver = &mut cramped[rng.usize(..3)];
            let nodes = 2_f64.powf(2.0 + 11.0 * rng.f64()) as u64;
            let limited = Options {
                nodes: Some(nodes),
                length: [Length::Auto, Length::Exact][rng.usize(..2)],
                ..ample.clone()
            };
            let context = format!("{root} at {nodes} nodes, answer {answer:?}");

            let solution = solver.solve(&problem, &limited);
            let length = truth.line.len();
            let shown = solution.line.len();
            assert_ne!(solution.verdict, Verdict::NoMate, "{context}");
            assert!(
                solution
                    .decision
                    .bounds()
                    .is_none_or(|bounds| (bounds.at_least..=bounds.at_most).contains(&length)),
                "{context}"
            );
            assert!(
                !solution.line.is_bounded() || solution.decision.bounds().unwrap().at_most == shown,
                "{context}"
            );
            assert!(
                !solution.proved || (shown, solution.leftover.total()) == (length, truth.leftover.total()),
                "{context}"
            );
            assert!(
                solution.verdict != Verdict::Mate || root.after_line(&solution.line).turn() == Color::White,
                "{context}"
            );
            counts[0][usize::from(solution.proved)] += 1;

            let found = solver.check(&problem, &claims, &limited).status;
            assert!(found == status || [found, status].contains(&Status::Undecided), "{context}");
            counts[1][usize::from(found != Status::Undecided)] += 1;

            let found = solver.grade(&problem, &claims, &answer, &limited).mark;
            assert!(
                found == mark || [found, mark].contains(&Mark::Undecided),
                "{found:?}, not {mark:?}: {context}"
            );
            counts[2][usize::from(found != Mark::Undecided)] += 1;
        }
    }
    assert!(counts.as_flattened().iter().all(|&count| count > 20), "{counts:?}");
}

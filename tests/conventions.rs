//! Each rule of the main line, with a small position of its own.

mod common;

use common::*;
use kanju::solve::Convention::{Classical, Game, Modern};
use kanju::solve::{Convention, DepartureReason, Length, SolveOptions, Variations};
use kanju::{Claims, Mark, Solver, Verdict};

fn line(sfen: &str, convention: Convention) -> String {
    let solution = solve(sfen, convention);
    assert!(solution.proved, "{sfen}");
    usi(&solution.line)
}

#[test]
fn a_block_that_is_simply_taken_is_no_reply() {
    let sfen = "9/8k/7R1/5+R3/9/9/9/9/9 b N";
    assert_eq!(line(sfen, Modern), "4d1d");
    assert_eq!(solve(sfen, Game).line.len(), 3);
}

#[test]
fn a_futile_block_does_not_lengthen_the_middle_of_a_line() {
    assert_eq!(line("8k/6+B2/9/5p3/9/9/9/9/9 b B", Modern), "B*3c 1a1b 3c2b+");
}

#[test]
fn a_moved_block_can_be_futile() {
    assert!(line("7r1/3+R5/1nP6/k2g5/p1S+b5/2p6/1+p7/9/9 b -", Modern).starts_with("6b6d 9d8e"));
}

#[test]
fn a_block_that_cannot_be_taken_with_mate_counts() {
    assert_eq!(line("8k/8s/9/6+R2/9/9/9/9/9 b GP", Modern), "3d3a 1b2a G*2b");
}

#[test]
fn a_block_counts_if_the_mate_needs_the_captured_piece() {
    assert_eq!(
        line("9/1s1n5/1p7/6pL1/1R7/4p1l1+p/3+R2N2/3PP1P2/k2S3P1 b -", Modern),
        "6g9g G*9h 9g9h 9i9h G*8h 9h9i 8h8i"
    );
}

#[test]
fn of_equal_defences_the_one_that_empties_the_hand() {
    let sfen = "7p1/1P1l1k3/3n5/+b3R1G2/2PP5/3G5/9/9/5+b3 b G";
    let mut options = SolveOptions::from(&options(Modern, Length::Exact));
    options.variations = Variations::Usual;
    let solution = Solver::new(16, 1).unwrap().solve(&problem(sfen), &options);
    assert!(solution.line.len() == 5 && solution.leftover.is_empty());
    assert!(
        solution.variations.iter().any(|other| other.ply == 2
            && other.line.len() == 4
            && !other.line.leftover().unwrap().is_empty())
    );
}

#[test]
fn of_equal_attacks_the_one_that_keeps_the_most() {
    // S*2b mates in 3 as well, but spends the silver.
    let solution = solve("8k/6G2/9/7+B1/9/9/9/9/9 b S", Modern);
    assert_eq!((usi(&solution.line), solution.leftover.to_string()), ("2d3c 1a1b 3c2b".into(), "S".into()));
}

#[test]
fn classical_prefers_an_empty_hand_to_a_longer_defence() {
    let sfen = "9/9/9/6n2/9/8k/6G2/7R1/9 b G";
    assert_eq!(line(sfen, Modern), "G*2f 3d2f 3g2f 1f1g 2f2g");
    assert_eq!(line(sfen, Classical), "G*2f 1f1g 2f2g");
}

#[test]
fn a_pawn_may_not_be_dropped_to_mate() {
    assert_eq!(solve("7nk/9/7G1/9/9/9/9/9/9 b P", Modern).verdict, Verdict::NoMate);
    assert_eq!(solve("7nk/9/7G1/9/9/9/9/9/9 b G", Modern).line.len(), 1);
}

#[test]
fn endless_checking_is_no_mate() {
    assert_eq!(solve("4k4/9/9/9/9/9/9/9/+R8 b -", Modern).verdict, Verdict::NoMate);
}

#[test]
fn the_line_starts_with_the_defence_when_the_defender_is_to_move() {
    assert_eq!(line("9/9/9/6n2/9/8k/6G2/7R1/9 b G 1 moves G*2f", Modern), "3d2f 3g2f 1f1g 2f2g");
    let escape = solve(&format!("{MATE_IN_1} moves G*4a"), Modern);
    assert_eq!((escape.verdict, escape.line.len()), (Verdict::NoMate, 1));
}

#[test]
fn a_line_two_plies_shorter_that_empties_the_hand_is_given_too() {
    let solution = solve("9/9/9/6n2/9/8k/6G2/7R1/9 b G", Modern);
    assert_eq!((solution.line.len(), usi(&solution.shorter.unwrap())), (5, "G*2f 1f1g 2f2g".into()));
    assert_eq!(solve("9/9/9/6n2/9/8k/6G2/7R1/9 b GN", Modern).shorter, None);
}

#[test]
fn the_recorded_solution_is_printed_if_it_is_among_the_best() {
    let solve = |sfen: &str, recorded: &str| {
        let problem = problem(sfen);
        let mut options = kanju::solve::SolveOptions::from(&options(Modern, Length::Auto));
        options.claims.solution = problem.position().read_moves(recorded).0;
        let solution = Solver::new(16, 1).unwrap().solve(&problem, options);
        (usi(&solution.line), solution.departure.map(|departure| (departure.ply, departure.reason)))
    };
    for recorded in ["G*2c 1b2a 2c2b", "G*2c 1b1a 2c2b"] {
        assert_eq!(solve("9/8k/9/7L1/9/9/9/9/9 b G", recorded), (recorded.into(), None));
    }
    for (sfen, recorded, departure) in [
        ("9/9/9/6n2/9/8k/6G2/7R1/9 b G", "G*2f 1f1g 2f2g", (2, DepartureReason::Shorter)),
        ("8k/6G2/9/7+B1/9/9/9/9/9 b S", "S*2b 1a1b 2d1c", (1, DepartureReason::KeepsFewer)),
        ("9/8k/7R1/5+R3/9/9/9/9/9 b N", "4d1d P*1c 1d1c", (2, DepartureReason::Futile)),
        ("k8/9/2G6/9/9/9/9/9/9 b SN", "N*8c", (1, DepartureReason::Escapes)),
        ("k8/9/2G6/9/9/9/9/9/9 b SN", "S*8b", (2, DepartureReason::StopsShort)),
    ] {
        assert_eq!(solve(sfen, recorded).1, Some(departure), "{recorded}");
    }
}

#[test]
fn under_game_the_pieces_left_over_choose_nothing() {
    // S*2b mates as soon as 2d3c, but spends the silver.
    let spends = problem("8k/6G2/9/7+B1/9/9/9/9/9 b S");
    let mut solving = SolveOptions::from(&options(Game, Length::Exact));
    solving.claims.solution = spends.position().read_moves("S*2b 1a1b 2d1c").0;
    let solution = Solver::new(16, 1).unwrap().solve(&spends, &solving);
    assert_eq!((&solution.line[..], solution.departure), (&solving.claims.solution[..], None));

    let equal_defences = problem("7p1/1P1l1k3/3n5/+b3R1G2/2PP5/3G5/9/9/5+b3 b G");
    let mut solving = SolveOptions::from(&options(Modern, Length::Exact));
    solving.variations = Variations::Usual;
    let mut solver = Solver::new(16, 1).unwrap();
    let solution = solver.solve(&equal_defences, &solving);
    let mut others = solution.variations.iter().filter(|it| it.ply == 2 && it.line.len() == 4);
    let leaves_a_piece = others.find(|it| !it.line.leftover().unwrap().is_empty()).unwrap();
    let answer = [&solution.line[..1], &leaves_a_piece.line].concat();
    let mut is_right = |convention| {
        let options = options(convention, Length::Exact);
        solver.grade(&equal_defences, &Claims::default(), &answer, &options).mark == Mark::Correct
    };
    assert_eq!((is_right(Modern), is_right(Game)), (false, true));
}

//! Real problems, against their labels.

mod common;

use common::*;
use kanju::solve::{Convention, Length, Solution};
use kanju::{Problem, Solver, Verdict};

fn assert_fits(id: &str, label: &str, solution: &Solution) {
    let length = solution.line.len().to_string();
    match label.split(' ').collect::<Vec<_>>()[..] {
        ["nomate"] => assert_eq!(solution.verdict, Verdict::NoMate, "{id}"),
        ["mate"] => assert_eq!(solution.verdict, Verdict::Mate, "{id}"),
        ["mate", plies] => assert_eq!(length, plies, "{id}"),
        ["not", plies] => assert!(length != plies && solution.verdict != Verdict::Unknown, "{id}"),
        _ => panic!("{id} has the label {label}"),
    }
}

fn given(sfen: &str) -> Problem {
    Problem::new(sfen.parse().unwrap()).unwrap()
}

#[test]
fn positions_that_other_solvers_got_wrong() {
    let mut solver = Solver::new(64, 2).unwrap();
    for row in table("reports.tsv") {
        let length = if row["expect"].contains(' ') { Length::Auto } else { Length::Any };
        let solution = solver.solve(&given(&row["sfen"]), &options(Convention::Modern, length));
        assert_fits(&row["id"], &row["expect"], &solution);
        replay(&given(&row["sfen"]), &solution.line);
    }
}

#[test]
fn endgames_are_decided_and_verified_on_a_tiny_table_with_many_threads() {
    let (mut solver, mut options) = (Solver::new(1, 4).unwrap(), options(Convention::Game, Length::Any));
    options.verify = true;
    for row in table("games.tsv").iter().step_by(3) {
        let problem = given(&row["sfen"]);
        let solution = solver.solve(&problem, &options);
        assert_fits(&row["id"], row["expect"].split(' ').next().unwrap(), &solution);
        assert_eq!(solution.verified, Some(true));
        if solution.verdict == Verdict::Mate {
            assert_eq!(replay(&problem, &solution.line).legal_moves(), []);
        }
    }
}

#[test]
fn a_611_ply_work_is_proved_and_its_line_survives_eviction() {
    let problem = given(&work("zukou-100"));
    for hash_mb in [64, 2] {
        let solution =
            Solver::new(hash_mb, 1).unwrap().solve(&problem, &options(Convention::Game, Length::Any));
        assert_eq!(solution.verdict, Verdict::Mate);
        assert_eq!(replay(&problem, &solution.line).legal_moves(), []);
    }
}

#[test]
fn one_thread_is_deterministic_whatever_came_before() {
    let (mut solver, options) = (Solver::new(4, 1).unwrap(), options(Convention::Modern, Length::Auto));
    let mut solve = |sfen: &str| {
        let solution = solver.solve(&given(sfen), &options);
        (solution.line, solution.statistics.nodes)
    };
    let first = solve(ZUKOU_5);
    solve(&ZUKOU_5.replace("3gs2n2l16p", ""));
    solve(&work("musou-091"));
    assert_eq!(solve(ZUKOU_5), first);
}

#[test]
fn a_proved_line_is_the_same_whatever_the_threads_and_table() {
    for id in ["zukou-005", "musou-091", "musou-079"] {
        let solve = |(hash_mb, threads)| {
            let solution = Solver::new(hash_mb, threads)
                .unwrap()
                .solve(&given(&work(id)), &options(Convention::Modern, Length::Exact));
            assert!(solution.proved, "{id}");
            solution.line
        };
        let [one, two, three] = [(64, 1), (2, 2), (16, 5)].map(solve);
        assert!(one == two && two == three, "{id}");
    }
}

#[test]
fn the_length_of_a_work_full_of_repetitions_is_proved() {
    let options = options(Convention::Game, Length::Exact);
    let solution = Solver::new(64, 1).unwrap().solve(&given(&work("musou-075")), &options);
    assert_eq!((solution.line.len(), solution.proved), (225, true));
}

#[test]
fn a_line_that_is_not_proved_still_follows_the_longest_defence() {
    let mut options = options(Convention::Modern, Length::Auto);
    options.nodes = Some(600_000);
    for (hash_mb, threads) in [(64, 2), (2, 1)] {
        let solution = Solver::new(hash_mb, threads).unwrap().solve(&given(&work("zukou-100")), &options);
        assert!(solution.line.len() >= 611, "{} plies with {hash_mb} MB", solution.line.len());
    }
}

#[test]
fn disproofs_that_several_threads_share_pass_the_checker() {
    let (mut solver, mut options) = (Solver::new(4, 4).unwrap(), options(Convention::Modern, Length::Any));
    options.nodes = Some(100_000);
    let mut large = 0;
    // The tries of composed works fail only after a long chase, full of repetitions.
    for row in table("edo.tsv").iter().step_by(9) {
        let start: kanju::Position = row["sfen"].parse().unwrap();
        for check in start.legal_moves().into_iter().take(400) {
            let mut after = start.clone();
            let Some(problem) = after.play(check).ok().and_then(|()| Problem::new(after).ok()) else {
                continue;
            };
            options.verify = false;
            let plain = solver.solve(&problem, &options);
            if plain.verdict == Verdict::NoMate && (2_000..20_000).contains(&plain.statistics.nodes) {
                options.verify = true;
                let verified = solver.solve(&problem, &options).verified;
                assert_ne!(verified, Some(false), "{check} in {}", row["id"]);
                large += usize::from(verified.is_some());
            }
        }
    }
    assert!(large >= 5, "{large}");
}

#[test]
fn the_shorter_mates_of_variations_are_found_long_before_the_length_is_proved() {
    for (id, length) in [("zukou-009", 31), ("zukou-023", 31), ("zukou-075", 19)] {
        let mut options = options(Convention::Modern, Length::Auto);
        options.nodes = Some(600_000);
        let solution = Solver::new(1024, 1).unwrap().solve(&given(&work(id)), &options);
        assert_eq!(solution.line.len(), length, "{id}");
    }
}

#[test]
fn a_horse_saw_has_its_composers_length() {
    // The frontispiece of Shōgi Ōyakazu (1697). Every block on the way only sends the horse back.
    let saw = "1k1+B1+r3/2p4S1/sS3+L3/g8/1+rg6/2N6/2L1+s2n1/1N2G+nL2/6+b2 b gl17p 1";
    let solution = solve(saw, Convention::Modern);
    assert_eq!((solution.line.len(), solution.proved, solution.leftover.total()), (85, true, 0));
    for nodes in [70_000, 130_000, 300_000] {
        let mut options = options(Convention::Modern, Length::Auto);
        options.nodes = Some(nodes);
        let solution = Solver::new(2, 2).unwrap().solve(&given(saw), &options);
        assert!(solution.verdict == Verdict::Unknown || solution.line.len() >= 85, "{solution:?}");
    }
}

#[test]
fn the_default_effort_ends_by_itself_where_the_length_is_hard_to_prove() {
    let options = options(Convention::Modern, Length::Auto);
    let solution = Solver::new(64, 1).unwrap().solve(&given(&work("zukou-055")), &options);
    assert_eq!((solution.line.len(), solution.statistics.was_limited), (23, false));
}

#[test]
fn a_line_that_leaves_pieces_over_gets_the_whole_limit_unless_it_is_a_longer_variation() {
    let mut options = options(Convention::Modern, Length::Auto);
    options.nodes = Some(2_000_000);
    let solve = |id| Solver::new(64, 1).unwrap().solve(&given(&work(id)), &options);
    let doubtful = solve("zukou-021");
    assert!(doubtful.line.len() == 25 && !doubtful.leftover.is_empty());
    assert!(doubtful.proved || doubtful.statistics.was_limited);
    let variation = solve("zukou-089");
    assert_eq!((variation.line.len(), variation.shorter.unwrap().len()), (37, 35));
    assert!(!variation.statistics.was_limited);
}

#[test]
fn a_variation_that_empties_the_hand_by_chance_is_not_taken_for_the_composers_line() {
    // The first rounds find a line of 35 with a silver over, and beside it one of 33 with nothing over.
    let options = options(Convention::Modern, Length::Auto);
    let solution = Solver::new(64, 1).unwrap().solve(&given(&work("zukou-061")), &options);
    assert_eq!((solution.line.len(), solution.leftover.total()), (29, 0));
}

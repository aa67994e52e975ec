//! The mates in a game.

mod common;

use common::*;
use kanju::solve::{Convention, Length};
use kanju::{Move, Position, Problem, Solver, Verdict};
use serde_json::json;

/// Black misses G*5b at ply 1, and White mates at ply 4.
const GAME: &str = "4k4/9/4P4/9/9/9/4p4/9/4K4 b Gg 1 moves G*4a 5a4a 5c5b G*5h";

#[test]
fn a_scan_agrees_with_solving_each_ply() {
    let (mut rng, mut solver, mut counts) =
        (fastrand::Rng::with_seed(16), Solver::new(16, 1).unwrap(), [0; 2]);
    let (mut small, mut ample) =
        (options(Convention::Modern, Length::Auto), options(Convention::Modern, Length::Auto));
    (small.nodes, ample.nodes) = (Some(10_000), Some(40_000));
    for row in table("games.tsv").iter().step_by(6) {
        // An endgame goes on by the mate where there is one, or else at random.
        let (start, mut moves, mut truths): (Position, Vec<Move>, Vec<_>) =
            (row["sfen"].parse().unwrap(), vec![], vec![]);
        let mut position = start.clone();
        while moves.len() < 4
            && let Some(random) = rng.choice(position.legal_moves())
        {
            let truth = solver.solve(&Problem::new(position.clone()).unwrap(), &ample);
            let mv = truth.line.first().copied().filter(|_| rng.bool()).unwrap_or(random);
            position.play(mv).unwrap();
            let after = Problem::new(position.clone()).unwrap().checked_side_defends();
            let kept =
                if position.in_check() { solver.solve(&after, &ample).verdict } else { Verdict::NoMate };
            moves.push(mv);
            truths.push((truth, kept));
        }
        let positions = solver.scan(&start, &moves, &small, false).unwrap();
        for (ply, (truth, kept)) in
            (1..).zip(truths).filter(|(_, (truth, _))| truth.verdict != Verdict::Unknown)
        {
            let Some(scanned) = positions.iter().find(|scanned| scanned.ply == ply) else {
                assert_eq!(truth.verdict, Verdict::NoMate, "{} at {ply}", row["id"]);
                continue;
            };
            let found = &scanned.solution;
            assert!([truth.verdict, Verdict::Unknown].contains(&found.verdict), "{} at {ply}", row["id"]);
            assert!(
                !found.line.is_bounded() || found.line.len() >= truth.decision.bounds().unwrap().at_least,
                "{} at {ply}",
                row["id"]
            );
            if let Some(missed) = scanned.missed.filter(|_| kept != Verdict::Unknown) {
                assert_eq!(missed, kept == Verdict::NoMate, "{} at {ply}", row["id"]);
                counts[usize::from(missed)] += 1;
            }
        }
    }
    assert!(counts.iter().all(|&count| count > 8), "{counts:?}");
}

#[test]
fn missed_mates_are_listed_and_saved_as_branches() {
    let (found, code) = objects(&["scan", GAME]);
    assert_eq!(
        (column(&found, "ply"), column(&found, "missed"), code),
        (json!([1, 4]), json!([true, false]), 0)
    );
    assert_eq!(
        (&found[0]["line"], &found[0]["played"], &found[1]["length"]),
        (&json!(["G*5b"]), &json!("G*4a"), &json!(1))
    );

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.kifu").to_str().unwrap().to_owned();
    assert!(run(&["scan", GAME, "--kif", &path]).out.contains("Ply 1, Black played ▲G*4a and missed: ▲G*5b"));
    assert!(std::fs::read_to_string(&path).unwrap().split("変化：1手").nth(1).unwrap().contains("５二金打"));
    assert_eq!(column(&objects(&["scan", &path]).0, "ply"), json!([1, 4]));
}

#[test]
fn an_undecided_position_or_a_bad_game_does_not_stop_the_rest() {
    let (found, code) = objects(&["scan", ENDLESS, "startpos moves 7g7e", GAME]);
    assert_eq!((column(&found, "verdict"), code), (json!(["unknown", "invalid", "mate", "mate"]), 2));
    assert!(found[0]["missed"].is_null());
}

#[test]
fn puzzles_are_read_back() {
    let (cooked, folder) = ("8k/9/7G1/9/9/9/9/9/K8 b G", tempfile::tempdir().unwrap());
    let path = folder.path().join("puzzles.sfen");
    for (flags, lengths) in
        [("--min-length=3", json!([3])), ("--max-length=1", json!([1, 1])), ("--unique", json!([1, 3]))]
    {
        std::fs::write(&path, run(&["scan", MATE_IN_1, cooked, MATE_IN_3, flags]).out).unwrap();
        assert_eq!(column(&objects(&["solve", path.to_str().unwrap()]).0, "length"), lengths, "{flags}");
    }
    assert_eq!(run(&["check", path.to_str().unwrap()]).code, 0);
}

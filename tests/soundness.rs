//! Each finding with a small position of its own and a near miss, and the grading of answers.

mod common;

use common::*;
use kanju::FindingKind::*;
use kanju::check::{CheckOptions, Cooks, Report};
use kanju::grade::{Grade, Mistake};
use kanju::solve::{Convention, Event, Length};
use kanju::{Claims, FindingKind, Mark, Solver, Status, Verdict};

/// Sound: S*8b 9a9b N*8d.
const SOUND: &str = "k8/9/2G6/9/9/9/9/9/9 b SN";
/// G*2f 1f1g 2f2g empties the hand, but 3d2f lasts two plies longer.
const LONGER_VARIATION: &str = "9/9/9/6n2/9/8k/6G2/7R1/9 b G";
/// After G*2c either retreat is mated at once.
const EQUAL_DEFENCES: &str = "9/8k/9/7L1/9/9/9/9/9 b G";

fn claims(solution: &str, length: Option<usize>) -> Claims {
    let mut claims = Claims::default();
    (claims.solution, claims.length) =
        (solution.split_whitespace().map(|mv| mv.parse().unwrap()).collect(), length);
    claims
}

fn check(sfen: &str, claims: &Claims) -> Report {
    let mut options = options(Convention::Modern, Length::Auto);
    options.verify = true;
    let report = Solver::new(16, 2).unwrap().check(&problem(sfen), claims, &options);
    assert_eq!(report.open, [], "{sfen}");
    report
}

/// The status, and the kinds and plies found.
fn found(sfen: &str, solution: &str, length: Option<usize>) -> (Status, Vec<(FindingKind, usize)>) {
    let report = check(sfen, &claims(solution, length));
    let mut findings: Vec<_> = report.findings.iter().map(|finding| (finding.kind, finding.ply)).collect();
    findings.dedup();
    (report.status, findings)
}

#[test]
fn a_sound_problem_raises_nothing() {
    assert_eq!(found(SOUND, "", None), (Status::Sound, vec![]));
    assert_eq!(found(SOUND, "S*8b 9a9b N*8d", Some(3)), (Status::Sound, vec![]));
}

#[test]
fn futsumi_koma_amari_and_hayazume() {
    assert_eq!(found(&SOUND.replace("SN", "N"), "", None), (Status::Unsound, vec![(Futsumi, 1)]));
    assert_eq!(found("4k4/9/3+P5/9/9/9/9/9/9 b GN", "", None), (Status::Unsound, vec![(KomaAmari, 1)]));
    assert_eq!(found("4k4/9/3+P5/9/9/9/9/9/9 b G", "", None), (Status::Sound, vec![]));
    assert_eq!(found(SOUND, "", Some(5)), (Status::Unsound, vec![(Hayazume, 1)]));
}

#[test]
fn each_way_that_a_recorded_solution_can_be_bad() {
    for (solution, length, ply) in
        [("S*8b 9a9c", None, 2), ("S*5e", None, 1), ("S*8b", None, 1), ("S*8b 9a9b N*8d", Some(1), 3)]
    {
        assert_eq!(found(SOUND, solution, length), (Status::Unsound, vec![(BadSolution, ply)]), "{solution}");
    }
}

#[test]
fn a_cook_of_any_length_counts_unless_told_otherwise() {
    assert_eq!(found("9/6+B1k/9/9/9/9/9/9/9 b G", "", None).1[0], (Yozume, 1));
    // The rook mates in 3 from 8a, and in 5 from farther off.
    let sfen = "k8/2K6/9/9/9/9/9/9/9 b R";
    assert_eq!(check(sfen, &Claims::default()).status, Status::Unsound);
    let mut options = CheckOptions::default();
    options.cooks = Cooks::WithinLength;
    assert_eq!(
        Solver::new(16, 1).unwrap().check(&problem(sfen), &Claims::default(), options).status,
        Status::Sound
    );
}

#[test]
fn another_last_move_is_tolerated_except_in_a_mate_in_1() {
    let sfen = "9/8k/9/9/7L1/9/9/9/9 b 2S";
    assert_eq!(found(sfen, "", None), (Status::Sound, vec![(FinalMove, 3)]));
    assert_eq!(found(&format!("{sfen} 1 moves S*2c 1b1c"), "", None), (Status::Unsound, vec![(Yozume, 1)]));
}

#[test]
fn a_dual_leaves_the_rest_unchanged() {
    assert_eq!(found("5+B3/8k/9/7G1/6+n1+L/9/9/9/9 b L", "", None), (Status::Sound, vec![(Dual, 3)]));
    assert_eq!(found("9/6pk1/4+N3R/9/9/9/9/9/9 b R", "", None), (Status::Sound, vec![(Dual, 3)]));
    // Here too the rook may be dropped farther off, but the mate is then another.
    assert!(!found("k8/2K6/9/9/9/9/9/9/9 b R", "", None).1.contains(&(Dual, 1)));
}

#[test]
fn a_detour_returns_to_the_main_line() {
    let report = check("9/9/9/1p7/1Pl1g4/2k1+Bs3/1R7/9/1L+p1S4 b -", &Claims::default());
    let detour = report.findings.iter().find(|finding| finding.kind == Detour).unwrap();
    assert_eq!((report.status, detour.ply, usi(&detour.line[..1])), (Status::Sound, 3, "8f8g".into()));
}

#[test]
fn hendou_needs_an_empty_hand_too() {
    assert_eq!(found(EQUAL_DEFENCES, "", None), (Status::Sound, vec![(Hendou, 2)]));
    assert!(!found(&format!("{EQUAL_DEFENCES}P"), "", None).1.contains(&(Hendou, 2)));
}

#[test]
fn henchou_is_a_blemish_only_by_two_plies_with_pieces_over() {
    assert_eq!(
        found(LONGER_VARIATION, "G*2f 1f1g 2f2g", None),
        (Status::Sound, vec![(Henchou, 2), (FinalMove, 3)])
    );
    assert_eq!(found(LONGER_VARIATION, "", Some(3)), (Status::Sound, vec![(Henchou, 2), (FinalMove, 3)]));
    assert!(!found(LONGER_VARIATION, "G*2f 3d2f 3g2f 1f1g 2f2g", None).1.contains(&(Henchou, 2)));
    assert_eq!(
        found(GOLD_BLOCK, "6g9g P*9h 9g8h", None),
        (Status::Unsound, vec![(Hendou, 2), (Henchou, 2), (Hendou, 2)])
    );
}

const GOLD_BLOCK: &str = "9/1s1n5/1p7/6pL1/1R7/4p1l1+p/3+R2N2/3PP1P2/k2S3P1 b -";

#[test]
fn blocks_are_named() {
    let terms = |sfen: &str| {
        check(sfen, &Claims::default()).blocks[0].terms.iter().map(<&str>::from).collect::<Vec<_>>()
    };
    assert_eq!(terms(GOLD_BLOCK), ["aigoma", "gentei-ai"]);
    assert_eq!(terms("4ks3/2p1l4/4Gp3/9/1L7/9/9/9/9 b BNP"), ["aigoma", "chuai", "gentei-ai"]);
    assert_eq!(terms("8k/8s/9/6+R2/9/9/9/9/9 b GP"), ["aigoma", "idoai"]);
    assert_eq!(terms("8k/9/5G2+P/6+R2/9/9/9/9/9 b -"), ["aigoma"]);
    assert_eq!(terms("9/8k/7R1/5+R3/9/9/9/9/9 b N"), ["mudaai"]);
}

#[test]
fn an_open_alternative_is_never_sound() {
    let (row, mut options) = (&table("edo.tsv")[2], options(Convention::Modern, Length::Auto));
    options.nodes = Some(15_000);
    let report =
        Solver::new(16, 1).unwrap().check(&problem(&row["sfen"]), &claims(&row["line"], None), &options);
    assert!(report.status == Status::Undecided && !report.open.is_empty());
}

fn grade(sfen: &str, answer: &str) -> Grade {
    let options = options(Convention::Modern, Length::Auto);
    Solver::new(16, 1).unwrap().grade(
        &problem(sfen),
        &Claims::default(),
        &claims(answer, None).solution,
        &options,
    )
}

#[test]
fn grading_accepts_what_the_genre_accepts() {
    for (sfen, answer, remarks) in [
        (SOUND, "S*8b 9a9b N*8d", &[][..]),
        (LONGER_VARIATION, "G*2f 1f1g 2f2g", &[]),
        (EQUAL_DEFENCES, "G*2c 1b2a 2c2b", &[Hendou]),
        ("5+B3/8k/9/7G1/6+n1+L/9/9/9/9 b L", "2d2c 1b1a L*1d 1a2a 4a3b", &[Dual, FinalMove]),
        ("9/6+B1k/9/9/9/9/9/9/9 b G", "G*2c 1b1a 2c2b", &[Yozume]),
        ("9/8k/9/9/7L1/9/9/9/9 b 2S", "S*2c 1b1c S*2b", &[FinalMove]),
        ("9/8k/7R1/5+R3/9/9/9/9/9 b N", "4d1d", &[]),
        ("9/8k/7R1/5+R3/9/9/9/9/9 b N", "4d1d P*1c 1d1c", &[]),
    ] {
        let grade = grade(sfen, answer);
        assert_eq!(
            (grade.mark, &grade.remarks.iter().map(|remark| remark.kind).collect::<Vec<_>>()[..]),
            (Mark::Correct, remarks),
            "{answer}"
        );
    }
}

#[test]
fn grading_names_the_first_wrong_ply() {
    for (sfen, answer, mistake, ply) in [
        (SOUND, "S*8b 9a8b", Mistake::Illegal, 2),
        (SOUND, "S*5e", Mistake::NoCheck, 1),
        (SOUND, "N*8c", Mistake::Escapes, 1),
        (GOLD_BLOCK, "6g9g P*9h 9g8h", Mistake::NotLongestDefence, 2),
        (GOLD_BLOCK, "6g9g P*9h 9g9h 9i9h P*9i", Mistake::SlowMate, 2),
    ] {
        let grade = grade(sfen, answer);
        assert_eq!(
            (grade.mark, grade.ply, grade.reply.is_some()),
            (Mark::Wrong(mistake), ply, mistake == Mistake::Escapes),
            "{answer}"
        );
    }
}

#[test]
fn a_wrong_check_gets_a_line_in_which_every_defence_escapes() {
    let mut longest = 0;
    for sfen in [SOUND, GOLD_BLOCK, "3sks3/9/4S4/9/9/8B/9/9/9 b S", "9/9/9/b8/9/9/4s4/9/3SKS3 w s"] {
        let root = problem(sfen).position().clone();
        for check in root.legal_moves() {
            let mut position = root.clone();
            position.play(check).unwrap();
            if !position.in_check() {
                continue;
            }
            let grade = grade(sfen, &check.to_string());
            assert_eq!(grade.escape.is_empty(), grade.mark != Mark::Wrong(Mistake::Escapes), "{check}");
            assert!(
                grade.escape.is_empty()
                    || grade.escape.len() % 2 == 1 && grade.reply == Some(grade.escape[0])
            );
            for &mv in &grade.escape {
                position.play(mv).unwrap();
                if position.turn() == root.turn() {
                    assert_eq!(solve(&position.to_string(), Convention::Modern).verdict, Verdict::NoMate);
                } else {
                    assert!(position.in_check(), "{sfen}: {check} {}", usi(&grade.escape));
                }
            }
            longest = longest.max(grade.escape.len());
        }
    }
    assert!(longest > 3);
}

#[test]
fn a_partial_answer_gets_the_best_reply() {
    let grade = grade(LONGER_VARIATION, "G*2f");
    assert_eq!((grade.mark, usi(grade.reply.as_slice())), (Mark::Partial, "3d2f".into()));
}

#[test]
fn findings_are_told_as_they_come_and_the_first_can_end_the_check() {
    let (problem, mut options) =
        (problem("k8/2K6/9/9/9/9/9/9/9 b R"), CheckOptions::from(&options(Convention::Modern, Length::Auto)));
    let (mut solver, claims) = (
        Solver::new(16, 1).unwrap(),
        claims(&usi(&solve("k8/2K6/9/9/9/9/9/9/9 b R", Convention::Modern).line), None),
    );
    let mut cooks = |options: &CheckOptions| {
        let mut told = Vec::new();
        let report = solver.check_with_progress(&problem, &claims, options, |progress| {
            if let Event::Finding { finding, .. } = &progress.event
                && finding.is_proved()
            {
                told.push(finding.clone());
            }
        });
        assert_eq!((report.status, told.len()), (Status::Unsound, report.findings.len()));
        told.iter().filter(|finding| finding.is_fault()).count()
    };
    assert!(cooks(&options) > 1);
    options.first_cook = true;
    assert_eq!(cooks(&options), 1);
}

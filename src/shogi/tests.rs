use std::collections::BTreeSet;

use fastrand::Rng;
use shogi_core::{PartialPosition, ToUsi};
use shogi_usi_parser::FromUsi;

use super::*;

fn perft(position: &Position, depth: u32) -> usize {
    let moves = position.legal_moves();
    if depth == 1 { moves.len() } else { moves.iter().map(|&mv| perft(&position.after(mv), depth - 1)).sum() }
}

#[test]
fn published_perft_counts() {
    let festival = "l6nl/5+P1gk/2np1S3/p1p4Pp/3P2Sp1/1PPb2P1P/P5GS1/R8/LN4bKL w RGgsn5p 1";
    let most_moves = "R8/2K1S1SSk/4B4/9/9/9/9/9/1L1L1L3 b RBGSNLP3g3n17p 1";
    let counts: [(&str, &[usize]); 3] = [
        ("startpos", &[30, 900, 25_470, 719_731]),
        (festival, &[207, 28_684, 4_809_015]),
        (most_moves, &[593, 105_677]),
    ];
    for (sfen, counts) in counts {
        for (depth, &count) in (1..).zip(counts) {
            assert_eq!(perft(&sfen.parse().unwrap(), depth), count, "{sfen} at depth {depth}");
        }
    }
}

fn names(moves: impl IntoIterator<Item = Move>) -> BTreeSet<String> {
    moves.into_iter().map(|mv| mv.to_string()).collect()
}

/// The legal moves according to another crate.
fn oracle(position: &Position) -> BTreeSet<String> {
    let theirs = PartialPosition::from_usi(&format!("sfen {position}")).unwrap();
    let legal = shogi_legality_lite::all_legal_moves_partial(&theirs);
    // That crate also forbids a pawn drop that leaves no reply without giving check.
    let stalemates = position.legal_moves().into_iter().filter(|&mv| {
        let next = position.after(mv);
        mv.origin() == Origin::Hand(Kind::Pawn) && !next.in_check() && !next.has_legal_move()
    });
    legal.iter().map(ToUsi::to_usi_owned).chain(names(stalemates)).collect()
}

#[test]
fn generators_agree_with_an_independent_one() {
    let mut rng = Rng::with_seed(3);
    let mut mates = 0;
    let mut counter_checks = 0;
    for round in 0..2000 {
        let position = random::position(&mut rng, 4 + round % 20, 2 + (round % 5) as i8);
        // A reply now and then brings counter-checks, which placing pieces at random seldom does.
        let answered = position.all_checks().into_iter().map(|check| position.after(check));
        let mut replies =
            answered.flat_map(|next| next.all_evasions().into_iter().map(move |mv| next.after(mv)));
        let position = replies.find(Position::in_check).unwrap_or(position.clone());
        let legal = oracle(&position);
        assert_eq!(names(position.legal_moves()), legal, "{position}");
        let gives_check = |mv: &&String| position.after(mv.parse().unwrap()).in_check();
        let checks = position.all_checks();
        assert_eq!(names(checks.clone()), legal.iter().filter(gives_check).cloned().collect(), "{position}");
        assert_eq!(names(checks.clone()).len(), checks.len(), "a check is listed twice in {position}");
        counter_checks += usize::from(position.in_check() && !checks.is_empty());

        let mut threats = Vec::new();
        position.each_check(|check| threats.push(check.threat));
        let sample = rng.usize(..checks.len().max(1));
        for (index, check) in checks.into_iter().enumerate() {
            let next = position.after(check);
            let evasions = if index == sample { oracle(&next) } else { names(next.legal_moves()) };
            assert_eq!(names(next.all_evasions()), evasions, "{next}");
            let threat = threats[index];
            assert_eq!(position.is_mate(check, threat), evasions.is_empty(), "{check} in {position}");
            let king = position.defending_king();
            for to in threat.flights.squares(king).chain(threat.king_takes.then_some(check.to())) {
                assert!(
                    evasions.contains(&Move::board(king, to, false).to_string()),
                    "{check} in {position}"
                );
            }
            let has_plain_reply = next.all_evasions().iter().any(|&reply| !next.is_block(reply));
            assert!(has_plain_reply || !threat.is_answered, "{check} in {position}");
            assert_eq!(position.key_after(Color::Black, check), (next.key(), next.hand(Color::Black)));
            assert_eq!(next, next.setup().validate().unwrap(), "{check} in {position}");
            assert_eq!(
                threat.uncovers,
                (next.checkers(Color::White) - Bitboard::of(check.to())).any(),
                "{check} in {position}"
            );
            mates += usize::from(evasions.is_empty());
        }
    }
    assert!(mates > 100 && counter_checks > 20, "{mates} mates and {counter_checks} counter-checks");
}

#[test]
fn neither_side_may_mate_by_dropping_a_pawn() {
    let attack: Position = "7nk/9/7G1/9/9/9/9/9/9 b P 1".parse().unwrap();
    assert!(!names(attack.all_checks()).contains("P*1b"));
    // A pawn on 2h would block the pinned bishop and mate Black. A silver there is no offence.
    let defence: Position = "9/9/9/9/9/6l2/8k/6p1p/r5BKL w sp 1".parse().unwrap();
    let evasions = names(defence.all_evasions());
    assert_eq!(evasions, oracle(&defence));
    assert!(evasions.contains("S*2h") && !evasions.contains("P*2h"));
}

#[test]
fn each_kind_of_invalid_position_is_named() {
    for (sfen, cause) in [
        ("4k4/9/9/P8/P8/9/9/9/9 b -", "two unpromoted pawns on file 9"),
        ("4k4/N8/9/9/9/9/9/9/9 b -", "the knight on 9b can never move"),
        ("4k4/9/9/9/9/9/9/9/l8 b -", "the lance on 9i can never move"),
        ("4k3k/9/9/9/9/9/9/9/9 b -", "White has two kings"),
        ("9/9/9/9/9/9/9/9/9 b G", "no defending king"),
        ("4k4/9/9/9/9/9/9/9/+R8 b Rr", "too many rooks: 3"),
        ("4k4/9/9/9/9/9/9/9/9 b 4294967295P9P", "too many pawns"),
        ("4k4/9/9/9/9/9/9/9/9 b K", "king cannot be held"),
        ("4k4/4G4/9/9/9/9/9/9/9 b -", "White is in check"),
    ] {
        let error = sfen.parse::<Position>().unwrap_err().to_string();
        assert!(error.contains(cause), "{sfen}: {error}");
    }
}

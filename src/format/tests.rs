use fastrand::Rng;

use super::*;
use crate::shogi::{Move, Position, random};

const NOTATIONS: [Notation; 4] = [Notation::Japanese, Notation::Western, Notation::Numeric, Notation::Usi];

/// Random positions for either side, each with a random line.
fn games(count: usize) -> impl Iterator<Item = (Position, Vec<Move>)> {
    let mut rng = Rng::with_seed(10);
    (0..count).map(move |round| {
        let start = random::position(&mut rng, 24, 3);
        let start = if round % 2 == 0 { start } else { start.rotated() };
        let mut position = start.clone();
        let play = |_| rng.choice(position.legal_moves()).inspect(|&mv| position = position.after(mv));
        let line = (0..12).map_while(play).collect();
        (start, line)
    })
}

#[test]
fn every_move_reads_back_in_every_notation() {
    for (position, line) in games(150) {
        let single = position.legal_moves().into_iter().map(|mv| vec![mv]);
        for (line, notation) in
            single.chain([line]).flat_map(|line| NOTATIONS.map(|notation| (line.clone(), notation)))
        {
            let text = notation.write(&position, &line).join(" ");
            assert_eq!(position.read_moves(&text), (line, None), "{text} in {position}");
        }
    }
}

#[test]
fn sfen_and_kif_read_back() {
    for (position, line) in games(300) {
        assert_eq!(position.to_string().parse(), Ok(position.clone()));
        let text = Kif::from(&Record::game(position.clone(), line.clone())).to_string();
        let record = Records::new(text.as_bytes(), DefenderHand::Given).next().unwrap().unwrap();
        assert_eq!((record.position, record.moves), (position, line), "{text}");
    }
}

#[test]
fn like_pieces_are_told_apart_as_players_do() {
    let golds = "k8/9/9/9/9/9/9/3G5/3GGG3 b -";
    let held = "k8/9/9/9/9/9/9/9/4G4 b G";
    let dragons = "k8/9/9/9/9/9/9/9/4+R+R3 b -";
    for (sfen, mv, written) in [
        (golds, "6h5h", ["▲５八金寄", "▲G6h-5h", "G-58(68)"]),
        (golds, "6i5h", ["▲５八金左上", "▲G6i-5h", "G-58(69)"]),
        (golds, "5i5h", ["▲５八金直", "▲G5i-5h", "G-58(59)"]),
        (golds, "4i5h", ["▲５八金右", "▲G4i-5h", "G-58(49)"]),
        (held, "G*5h", ["▲５八金打", "▲G*5h", "G*58"]),
        (held, "G*1a", ["▲１一金", "▲G*1a", "G*11"]),
        (dragons, "5i5h", ["▲５八龍左", "▲+R5i-5h", "+R-58(59)"]),
        ("k8/9/6p2/9/7N1/9/9/9/9 b -", "2e3c", ["▲３三桂不成", "▲Nx3c=", "Nx33="]),
    ] {
        let position = sfen.parse().unwrap();
        let line = [mv.parse().unwrap()];
        assert_eq!([0, 1, 2].map(|at| NOTATIONS[at].write(&position, &line).concat()), written);
    }
    let (_, error) = golds.parse::<Position>().unwrap().read_moves("５八金");
    assert!(error.unwrap().to_string().contains("ambiguous"));
}

#[test]
fn a_header_cannot_add_lines_or_meaning_to_a_kif() {
    let position: Position = "4k4/9/4P4/9/9/9/9/9/9 b G".parse().unwrap();
    let headers =
        [("作者", "a\r\n後手番\u{1b}[2J"), ("先手の持駒", "飛"), ("1 ５二金打 ", ""), ("手合割", "角落ち")];
    let headers = headers.map(|(name, value)| (name.to_owned(), value.to_owned()));
    let mut kif = Kif { headers: headers.into(), ..Kif::from(&Record::game(position.clone(), Vec::new())) };
    kif.tree.comment(Tree::ROOT, "x\n1 ５二金打".into());
    let text = kif.to_string();
    let record = Records::new(text.as_bytes(), DefenderHand::Auto).next().unwrap().unwrap();
    let names: Vec<_> = record.headers.iter().map(|(name, _)| name.as_str()).collect();
    assert_eq!((&record.position, record.moves.len(), names), (&position, 0, vec!["作者", "駒箱"]));
    assert!(!text.contains(['\u{1b}', '\r']));
}

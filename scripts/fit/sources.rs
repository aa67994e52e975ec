//! The positions that fitting starts from.

use fastrand::Rng;

use crate::shogi::{Color, Kind, Move, Position, Setup, Square};

pub const EDO: &str = include_str!("../../tests/data/edo.tsv");
pub const GAMES: &str = include_str!("../../tests/data/games.tsv");

/// A problem and its solution, if the table has one.
pub type Work = (Position, Vec<Move>);

/// The problems of a table laid out like `edo.tsv`. Every fourth, from the first, is left out.
pub fn works(table: &str) -> Vec<Work> {
    let rows = table.lines().skip(1).enumerate().filter(|(index, _)| index % 4 != 0);
    rows.filter_map(|(_, row)| {
        let fields: Vec<_> = row.split('\t').collect();
        let line = fields.get(5).into_iter().flat_map(|line| line.split(' ')).map_while(|mv| mv.parse().ok());
        let position: Position = fields.get(1)?.parse().ok()?;
        Some((if position.turn() == Color::Black { position } else { position.rotated() }, line.collect()))
    })
    .collect()
}

/// A position from a problem's line with a few pieces changed, so that no work can be memorised.
pub fn variant(rng: &mut Rng, (start, line): &Work) -> Option<Position> {
    let plies = if rng.u8(..3) == 0 { 0 } else { rng.usize(..=line.len()) & !1 };
    let mut setup = start.after_line(&line[..plies]).setup();
    for _ in 0..rng.u8(1..7) {
        let (square, _, kind) = rng.choice(setup.pieces().collect::<Vec<_>>())?;
        let target =
            square.offset(rng.i8(-2..=2), rng.i8(-2..=2)).unwrap_or(Square::from_index(rng.usize(..81)));
        let spare = rng.choice(Kind::IN_HAND)?;
        let color = rng.choice(Color::BOTH)?;
        match rng.u8(..5) {
            0 | 1 => setup.board.swap(square.index(), target.index()),
            2 if kind != Kind::King => setup.board[square.index()] = None,
            3 if setup.board[target.index()].is_none() => setup.board[target.index()] = Some((color, spare)),
            _ => setup.give(Color::Black, spare, 1),
        }
    }
    if start.lone_king().is_some() {
        setup.hands[Color::White.index()] = [0; 8];
        setup.give_rest(Color::White);
    }
    setup.validate().ok()
}

/// A few pieces on an open board, as in puzzles for beginners.
pub fn sparse(rng: &mut Rng) -> Option<Position> {
    let mut setup = Setup::EMPTY;
    let kinds = [&Kind::IN_HAND[..], &[Kind::Rook, Kind::Bishop, Kind::Dragon, Kind::Horse]].concat();
    let king = Square::new(rng.u8(1..=9).min(rng.u8(1..=9)), rng.u8(1..=9).min(rng.u8(1..=6)))?;
    for (color, count) in [(Color::Black, rng.u8(1..=5)), (Color::White, rng.u8(0..=3))] {
        for _ in 0..count {
            let kind = *rng.choice(&kinds)?;
            setup.board[king.offset(rng.i8(-3..=3), rng.i8(-3..=3))?.index()] = Some((color, kind));
        }
    }
    setup.board[king.index()] = Some((Color::White, Kind::King));
    (0..rng.u8(..4)).for_each(|_| setup.give(Color::Black, Kind::IN_HAND[rng.usize(..7)], 1));
    setup.give_rest(Color::White);
    setup.validate().ok()
}

//! The themes that the moves, the diagram or the mate show with no search.

use super::sign::Sign;
use crate::shogi::{Color, Kind, Move, Origin, Position, Square};
use crate::tsume::line::MainLine;

/// The kinds that may be wholly absent from a smoke mate: none, or those of 小駒煙, 貧乏煙 or 歩なし煙.
const LEFT_OUT_OF_SMOKE: [&[Kind]; 4] =
    [&[], &[Kind::Bishop, Kind::Rook], &[Kind::Silver, Kind::Gold], &[Kind::Pawn]];

/// The moves of `side` that pass a `test` of their index, the position before them and themselves.
fn moves(main: &MainLine, side: Color, test: impl Fn(usize, &Position, Move) -> bool) -> Vec<Sign> {
    let passed = main.turns(side).filter(|&(index, position, mv)| test(index, position, mv));
    passed.map(|(index, ..)| Sign::at(index)).collect()
}

pub(super) fn sacrifices(main: &MainLine) -> Vec<Sign> {
    moves(main, Color::Black, |index, position, check| {
        position.kind_at(check.to()).is_none() && main.is_taken_at_once(index)
    })
}

pub(super) fn captures(main: &MainLine) -> Vec<Sign> {
    moves(main, Color::Black, |_, position, check| position.kind_at(check.to()).is_some())
}

/// The same move with promotion, if `mv` declines to promote.
pub(super) fn declined(position: &Position, mv: Move) -> Option<Move> {
    let Origin::Board(from) = mv.origin() else { return None };
    Some(Move::board(from, mv.to(), true))
        .filter(|&promoting| promoting != mv && position.is_legal(promoting))
}

pub(super) fn narazu(main: &MainLine, side: Color) -> Vec<Sign> {
    moves(main, side, |_, position, mv| declined(position, mv).is_some())
}

pub(super) fn double_checks(main: &MainLine) -> Vec<Sign> {
    moves(main, Color::Black, |index, _, _| main.positions[index + 1].checkers(Color::White).has_several())
}

pub(super) fn discovered_checks(main: &MainLine) -> Vec<Sign> {
    moves(main, Color::Black, |index, _, check| {
        let checkers = main.positions[index + 1].checkers(Color::White);
        !checkers.has_several() && !checkers.contains(check.to())
    })
}

/// The defending king is left out, since it goes to and fro in most works.
pub(super) fn switchbacks(main: &MainLine) -> Vec<Sign> {
    // For the piece on each square, the square that its last move left.
    let mut came_from = [None; Square::COUNT];
    let mut signs = Vec::new();
    for (index, (position, mv)) in main.positions.iter().zip(&main.moves).enumerate() {
        let from = if let Origin::Board(from) = mv.origin() { Some(from) } else { None };
        if from
            .is_some_and(|from| came_from[from.index()] == Some(mv.to()) && from != position.defending_king())
        {
            signs.push(Sign::at(index));
        }
        came_from[mv.to().index()] = from;
    }
    signs
}

/// The last ply, if the mate passes `test`.
fn ending(main: &MainLine, test: impl Fn(&Position) -> bool) -> Vec<Sign> {
    let plies = main.moves.len();
    Vec::from_iter(plies.checked_sub(1).filter(|_| test(&main.positions[plies])).map(Sign::at))
}

/// The attacker's pieces on the board, but for its king.
fn attackers(position: &Position) -> usize {
    position.pieces(Color::Black).len() - usize::from(has_two_kings(position))
}

pub(super) fn seiryo(main: &MainLine) -> Vec<Sign> {
    ending(main, |mate| attackers(mate) == 2)
}

pub(super) fn miyako(main: &MainLine) -> Vec<Sign> {
    ending(main, |mate| Some(mate.defending_king()) == Square::new(5, 5))
}

pub(super) fn smoke(main: &MainLine) -> Vec<Sign> {
    let start = &main.positions[0];
    let on_board =
        |kind| start.occupied().into_iter().filter(|&it| start.kind_on(it).unpromoted() == kind).count();
    let is_full_but = |absent: &[Kind]| {
        Kind::IN_HAND
            .iter()
            .all(|kind| on_board(*kind) as u32 == if absent.contains(kind) { 0 } else { kind.in_set() })
    };
    ending(main, |mate| {
        let king = mate.defending_king();
        let is_on_edge = [king.file(), king.rank()].iter().any(|line| [1, 9].contains(line));
        let fewest = if is_on_edge { 3 } else { 4 };
        attackers(mate) + mate.pieces(Color::White).len() <= fewest
            && LEFT_OUT_OF_SMOKE.into_iter().any(is_full_but)
    })
}

pub(super) fn is_bare_king(start: &Position) -> bool {
    !start.occupied().has_several()
}

pub(super) fn is_undefended(start: &Position) -> bool {
    !start.pieces(Color::White).has_several()
}

pub(super) fn has_two_kings(position: &Position) -> bool {
    position.king(Color::Black).is_some()
}

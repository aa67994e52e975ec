//! Getting rid of a piece that is in the way (邪魔駒消去).
//!
//! King 1a, silver 2a and pawn 2b defend, say, and a knight dropped on 2c would mate, but the attacker's own
//! piece stands there. The line throws that piece away, and then drops the knight. So the test takes the piece off
//! at an earlier turn, and skips to the check that the line gives once the piece is gone and the king is back.

use super::sign::{Premise, Sign};
use crate::shogi::{Bitboard, Color, Origin, Square};
use crate::tsume::line::MainLine;

pub(super) fn signs(main: &MainLine) -> Vec<Sign> {
    let captures = main.turns(Color::White).filter(|&(_, position, mv)| position.kind_at(mv.to()).is_some());
    captures.flat_map(|(taken, ..)| of_piece(main, taken)).collect()
}

/// The signs that the piece which the move at index `taken` takes was in the way. Each square of the king gives
/// at most one, from the attacker's last turn with the king there before that move to its first one after.
fn of_piece(main: &MainLine, taken: usize) -> Vec<Sign> {
    let king_at = |index: usize| main.positions[index].defending_king();
    let mut square = main.moves[taken].to();
    let mut seen = Bitboard::EMPTY;
    let mut signs = Vec::new();
    for before in (0..taken).rev().step_by(2) {
        let check = main.moves[before];
        if check.to() == square {
            let Origin::Board(from) = check.origin() else { break };
            square = from;
        }
        let king = king_at(before);
        if !seen.contains(king)
            && let Some(after) = (taken + 1..main.moves.len()).step_by(2).find(|&it| king_at(it) == king)
        {
            signs.extend(premises(main, square, before, after).map(|it| Sign::provided(taken - 1, it)));
        }
        seen |= Bitboard::of(king);
    }
    signs
}

/// What is left to prove, if the piece on `square` seems to be all that stops the attacker from playing the
/// check of index `after` at index `before`.
fn premises(main: &MainLine, square: Square, before: usize, after: usize) -> Option<Vec<Premise>> {
    let with = &main.positions[before];
    let without = with.with_piece_given_up(square);
    let check = main.moves[after];
    // A piece that screens a check cannot be taken off.
    if without.checkers(Color::White).any() || without.first_breach(Color::Black, &[check]).is_some() {
        return None;
    }
    let sooner = main.left(before) - 3;
    let mates_without = Premise::Within(without.after(check), sooner);
    if with.first_breach(Color::Black, &[check]).is_some() {
        return Some(vec![mates_without]);
    }
    let goes_on_alike = without.looks_mated_by(Color::Black, &main.moves[after..]);
    goes_on_alike.then(|| vec![mates_without, Premise::NotWithin(with.after(check), sooner)])
}

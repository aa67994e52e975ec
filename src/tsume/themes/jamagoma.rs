//! Getting rid of a piece that is in the way (邪魔駒消去).
//!
//! Say that a lance dropped on 1b would mate, but the attacker's own bishop stands there. The line throws the
//! bishop away, and later drops the lance. So the test takes a piece off at a turn before the defender takes it, and
//! tries each check that the line gives afterwards.

use super::sign::{Premise, Sign};
use crate::shogi::{Color, Origin, Square};
use crate::tsume::line::MainLine;

pub(super) fn signs(main: &MainLine) -> Vec<Sign> {
    let captures = main.turns(Color::White).filter(|&(_, position, mv)| position.kind_at(mv.to()).is_some());
    captures.flat_map(|(taken, ..)| of_piece(main, taken)).collect()
}

/// The signs that the piece which the move at index `taken` takes was in the way, at any turn since it came on the board.
fn of_piece(main: &MainLine, taken: usize) -> Vec<Sign> {
    let mut square = main.moves[taken].to();
    let mut signs = Vec::new();
    for turn in (0..taken).rev().step_by(2) {
        let played = main.moves[turn];
        if played.to() == square {
            let Origin::Board(from) = played.origin() else { break };
            square = from;
        }
        let found = shortcuts(main, square, turn, taken + 1);
        signs.extend(found.into_iter().map(|premises| Sign::provided(taken - 1, premises)));
    }
    signs
}

/// The checks of the line from index `first` on that only the piece on `square` seems to keep the attacker from
/// playing at index `turn`. Each is given as what is left to prove.
fn shortcuts(main: &MainLine, square: Square, turn: usize, first: usize) -> Vec<Vec<Premise>> {
    let with = &main.positions[turn];
    let without = with.with_piece_given_up(square);
    // A piece that screens a check cannot be taken off.
    if without.checkers(Color::White).any() {
        return Vec::new();
    }
    let [checks_with, mut checks_without] = [with, &without].map(|position| position.all_checks());
    // The plies that may follow the check, if the mate is to come sooner than on the line.
    let plies = main.left(turn) - 3;
    let mut shortcuts = Vec::new();
    for later in (first..main.moves.len()).step_by(2) {
        let check = main.moves[later];
        if !checks_without.contains(&check) {
            continue;
        }
        let mates_without = Premise::Within(without.after(check), plies);
        if !checks_with.contains(&check) {
            shortcuts.push(vec![mates_without]);
        } else if without.looks_mated_by(Color::Black, &main.moves[later..]) {
            shortcuts.push(vec![mates_without, Premise::NotWithin(with.after(check), plies)]);
        } else {
            continue;
        }
        // The line may give the same check again.
        checks_without.retain(|other| *other != check);
    }
    shortcuts
}

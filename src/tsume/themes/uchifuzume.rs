//! Getting round the ban on mate by a dropped pawn (打歩詰).
//!
//! The search cannot play without the ban, so the theme is known by three marks that it leaves on a line.

use super::plain::declined;
use super::sign::{Premise, Sign};
use crate::shogi::{Color, Foul, Kind, Move, Origin, Position};
use crate::tsume::line::MainLine;

pub(super) fn signs(main: &MainLine) -> Vec<Sign> {
    let last_drop =
        main.turns(Color::Black).filter(|&(.., mv)| is_pawn_drop(mv)).map(|(index, ..)| index).last();
    let mut signs = Vec::new();
    for (index, position, check) in main.turns(Color::Black) {
        let provided_it_fails = |other| Sign::provided(index, [Premise::NoMate(position.after(other))]);
        signs.extend(stronger_promotion(position, check).map(provided_it_fails));
        let Some(last_drop) = last_drop.filter(|&it| index < it) else { continue };
        if has_banned_mate(position) {
            signs.push(Sign::at(index));
            continue;
        }
        for other in position.all_checks().into_iter().filter(|&other| other != check) {
            let is_instead = meets_ban(main, position.after(other), index + 1, last_drop);
            let is_early =
                other == main.moves[index + 2] && meets_ban(main, position.clone(), index + 2, last_drop);
            signs.extend((is_instead || is_early).then(|| provided_it_fails(other)));
        }
    }
    signs
}

fn is_pawn_drop(mv: Move) -> bool {
    mv.origin() == Origin::Hand(Kind::Pawn)
}

/// The promotion that `check` declines, if the piece would keep every move that it has. More power can only
/// take replies from the defender, so nothing but the ban can make that promotion fail where `check` mates.
fn stronger_promotion(position: &Position, check: Move) -> Option<Move> {
    let loses_nothing = match position.moving_kind(check) {
        Kind::Pawn | Kind::Bishop | Kind::Rook => true,
        Kind::Lance => check.to().rank() == 2,
        _ => false,
    };
    declined(position, check).filter(|_| loses_nothing)
}

/// Whether the attacker could mate at once by dropping a pawn, but for the ban.
fn has_banned_mate(position: &Position) -> bool {
    let Some(square) = position.defending_king().offset(0, 1) else { return false };
    position.clone().play(Move::drop(Kind::Pawn, square)).is_err_and(|error| error.foul == Foul::PawnDropMate)
}

/// Whether the line's moves from index `from` on, played in `position`, come to a pawn drop that is now a
/// banned mate. The line drops no pawn after index `last_drop`.
fn meets_ban(main: &MainLine, mut position: Position, from: usize, last_drop: usize) -> bool {
    for &mv in &main.moves[from..=last_drop] {
        let mv = match mv.origin() {
            // A piece that has promoted early makes the same move without promoting again.
            Origin::Board(from) if position.kind_at(from).is_some_and(Kind::is_promoted) => {
                Move::board(from, mv.to(), false)
            }
            _ => mv,
        };
        match position.play(mv) {
            Err(error) => return error.foul == Foul::PawnDropMate && error.color == Color::Black,
            Ok(()) if position.turn() == Color::White && !position.in_check() => return false,
            Ok(()) => {}
        }
    }
    false
}

//! The kinds of block, and the drops that must be on one square (限定打).

use super::sign::{Premise, Sign, other_kinds};
use crate::shogi::{Color, Move, between};
use crate::tsume::line::MainLine;

/// The blocks of the line that `is_of_kind` accepts.
///
/// Some records play out a futile block. Its piece is then taken and stays in the attacker's hand, so only
/// such a block is tested for futility.
fn blocks(main: &MainLine, is_of_kind: impl Fn(usize, Move) -> bool) -> Vec<Sign> {
    let blocks = main
        .turns(Color::White)
        .filter(|&(index, position, mv)| position.is_block(mv) && is_of_kind(index, mv));
    let signs = blocks.map(|(index, position, mv)| {
        let may_be_futile =
            main.is_taken_at_once(index) && main.leftover().has(position.moving_kind(mv).unpromoted());
        Sign::provided(index, may_be_futile.then_some(Premise::RealBlock(index)))
    });
    signs.collect()
}

pub(super) fn aigoma(main: &MainLine) -> Vec<Sign> {
    blocks(main, |_, _| true)
}

pub(super) fn chuai(main: &MainLine) -> Vec<Sign> {
    blocks(main, |index, mv| main.positions[index].is_chuai(mv))
}

pub(super) fn idoai(main: &MainLine) -> Vec<Sign> {
    blocks(main, |_, mv| !mv.is_drop())
}

pub(super) fn gentei_ai(main: &MainLine) -> Vec<Sign> {
    let had_choice = |index| other_kinds(main, index).next().is_some();
    let drops = main
        .turns(Color::White)
        .filter(|&(index, _, mv)| mv.is_drop() && had_choice(index))
        .map(|(index, ..)| Sign::provided(index, [Premise::OnlyKind(index), Premise::RealBlock(index)]));
    drops.collect()
}

/// The drops for which the same piece could check from nearer or farther on the same line.
pub(super) fn gentei_uchi(main: &MainLine) -> Vec<Sign> {
    let mut signs = Vec::new();
    for (index, position, drop) in main.turns(Color::Black) {
        let king = position.defending_king();
        // Nobody asks why a piece that mates, or that touches the king, is not dropped farther off.
        if !drop.is_drop() || king.distance(drop.to()) == 1 || main.left(index) == 1 {
            continue;
        }
        let is_in_line = |other: &Move| {
            between(king, drop.to()).contains(other.to()) || between(king, other.to()).contains(drop.to())
        };
        let others = position.all_checks().into_iter().filter(|it| it.origin() == drop.origin());
        let sign =
            Sign::provided(index, others.filter(is_in_line).map(|it| Premise::NoMate(position.after(it))));
        signs.extend((!sign.premises.is_empty()).then_some(sign));
    }
    signs
}

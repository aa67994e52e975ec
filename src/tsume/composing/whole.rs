//! The changes that leave the pieces as they stand to each other: another hand, and a shift of the whole diagram.

use super::changes::{is_playable, is_problem, unjudged};
use crate::shogi::{Color, Hand, Kind, Move, Origin, Position, Setup, Square};
use crate::tsume::result::{Change, Variant};

/// `position` with the attacker holding the `pieces`, if there are that many. They come from the defender's hand
/// if that holds all the rest, and otherwise from the box.
fn with_hand(
    position: &Position,
    pieces: impl IntoIterator<Item = Kind>,
    line: Vec<Move>,
) -> Option<Variant> {
    let mut setup = position.setup();
    setup.clear_hand(Color::Black);
    pieces.into_iter().for_each(|kind| setup.give(Color::Black, kind, 1));
    if position.missing_pieces().is_empty() {
        setup.hold_rest(Color::White);
    }
    let changed = setup.validate().ok()?;
    let change = Change::Hand(position.hand(Color::Black), changed.hand(Color::Black));
    Some(Variant { changes: vec![change], ..unjudged(changed, line) })
}

/// The index and the kind of each drop in `line` that the attacker cannot make with a piece that it has taken.
fn drops_from_hand(position: &Position, line: &[Move]) -> Vec<(usize, Kind)> {
    // A changed line need not be legal, so it is played on a setup. Its hands keep the pieces that were taken.
    let mut setup = position.setup();
    setup.clear_hand(Color::Black);
    let mut drops = Vec::new();
    let mut turn = position.turn();
    for (index, mv) in line.iter().enumerate() {
        let piece = match mv.origin() {
            Origin::Board(from) => setup.put(from, None),
            Origin::Hand(kind) => {
                drops.extend((turn == Color::Black && !setup.take(turn, kind)).then_some((index, kind)));
                Some((turn, kind))
            }
        };
        if let Some((_, taken)) = setup.put(mv.to(), piece) {
            setup.give(turn, taken.unpromoted(), 1);
        }
        turn = !turn;
    }
    drops
}

/// `position` with the hand that `line` uses up.
pub(super) fn with_needed_hand(position: &Position, line: Vec<Move>) -> Option<Variant> {
    let pieces = drops_from_hand(position, &line).into_iter().map(|(_, kind)| kind);
    with_hand(position, pieces, line)
}

/// The works with another hand whose line goes over the same squares: with just the pieces that `line` drops, and
/// with one or two of them exchanged for another kind.
pub(super) fn other_hands(position: &Position, line: &[Move]) -> Vec<Variant> {
    let drops = drops_from_hand(position, line);
    let exchanged = |line: &[Move], index: usize, old: Kind| {
        let with_kind = |kind| {
            let mut line = line.to_vec();
            line[index] = Move::drop(kind, line[index].to());
            with_needed_hand(position, line)
        };
        Kind::IN_HAND.into_iter().filter(|&kind| kind != old).filter_map(with_kind).collect::<Vec<_>>()
    };
    let mut works = Vec::from_iter(with_needed_hand(position, line.to_vec()));
    for (count, &(index, kind)) in drops.iter().enumerate() {
        for work in exchanged(line, index, kind) {
            if is_playable(&work) {
                let later = drops[count + 1..].iter();
                works.extend(later.flat_map(|&(index, kind)| exchanged(&work.line, index, kind)));
            }
            works.push(work);
        }
    }
    works.retain(|work| work.position != *position);
    works
}

/// `position` with every hand of at most so many pieces, the smallest first. They have no line.
pub(super) fn all_hands(position: &Position, most: usize) -> Vec<Variant> {
    let mut works = Vec::from_iter(with_hand(position, [], Vec::new()));
    for kind in Kind::IN_HAND {
        let mut next = 0;
        while let Some(work) = works.get(next) {
            let hand = work.position.hand(Color::Black);
            let more = (hand.total() < most as u32).then(|| pieces(hand).chain([kind]));
            works.extend(more.and_then(|pieces| with_hand(position, pieces, Vec::new())));
            next += 1;
        }
    }
    works.sort_by_key(|work| work.position.hand(Color::Black).total());
    works
}

fn pieces(hand: Hand) -> impl Iterator<Item = Kind> {
    hand.iter().flat_map(|(kind, count)| std::iter::repeat_n(kind, count as usize))
}

/// Every shift of the diagram and its line that stays on the board and is a legal problem.
pub(super) fn shifts(position: &Position, line: &[Move]) -> Vec<Variant> {
    let king = position.defending_king();
    let shifted = |change: Change| {
        let mut setup = Setup { board: Setup::EMPTY.board, ..position.setup() };
        for (square, color, kind) in position.setup().pieces() {
            setup.put(change.new_square(square)?, Some((color, kind)));
        }
        let line = line.iter().map(|&mv| change.new_move(mv)).collect::<Option<_>>()?;
        Some(Variant { changes: vec![change], ..unjudged(setup.validate().ok().filter(is_problem)?, line) })
    };
    Square::all().filter(|&to| to != king).filter_map(|to| shifted(Change::Shift(king, to))).collect()
}

//! Making the changed positions. Black attacks in all of them.

use crate::shogi::{Color, Kind, Move, Position, Square};
use crate::tsume::result::{Change, Merits, Piece, Status, Variant};

/// A work that is not yet judged.
pub(super) fn unjudged(position: Position, line: Vec<Move>) -> Variant {
    Variant {
        position,
        line,
        new_plies: 0,
        changes: Vec::new(),
        status: Status::Undecided,
        findings: Vec::new(),
        mended: Vec::new(),
        merits: Merits::default(),
        themes: None,
        rank: 0,
        statistics: Default::default(),
    }
}

fn pieces() -> impl Iterator<Item = Piece> {
    let kinds = Kind::ALL.into_iter().filter(|&kind| kind != Kind::King);
    kinds.flat_map(|kind| Color::BOTH.map(|color| (color, kind)))
}

/// Every change of one piece, legal or not. The defender's king stays, since the line turns on it.
pub(super) fn of_one_piece(position: &Position) -> Vec<Change> {
    let empty = || Square::all().filter(|&square| position.piece_at(square).is_none());
    let mut changes: Vec<_> = empty().flat_map(|to| pieces().map(move |it| Change::Add(it, to))).collect();
    for (square, color, kind) in position.setup().pieces() {
        let own = (color, kind);
        if own == (Color::White, Kind::King) {
            continue;
        }
        changes.push(Change::Remove(own, square));
        changes.extend(empty().map(|to| Change::Move(own, square, to)));
        changes.extend(pieces().filter(|&other| other != own).map(|other| {
            let is_turned_over = other.0 == color && other.1.unpromoted() == kind.unpromoted();
            if is_turned_over { Change::Promote(own, square) } else { Change::Replace(own, other, square) }
        }));
    }
    changes
}

/// `work` with one more change, if that gives a legal problem. With `holds_rest` the defender holds
/// whatever is not in play.
pub(super) fn changed(work: &Variant, change: Change, holds_rest: bool) -> Option<Variant> {
    let mut setup = work.position.setup();
    if let Some((_, square)) = change.before() {
        setup.put(square, None);
    }
    if let Some((piece, square)) = change.after() {
        setup.put(square, Some(piece));
    }
    if holds_rest {
        setup.hold_rest(Color::White);
    }
    let position = setup.validate().ok().filter(is_problem)?;
    Some(Variant {
        new_plies: work.new_plies,
        changes: [&work.changes[..], &[change]].concat(),
        merits: Merits { tries: 0, ..work.merits },
        ..unjudged(position, work.line.clone())
    })
}

pub(super) fn is_problem(position: &Position) -> bool {
    position.turn() == Color::Black || position.in_check()
}

/// Whether the line is all checks and legal replies, leaves nothing over, and ends with no reply but blocks.
pub(super) fn is_playable(work: &Variant) -> bool {
    if work.position.first_breach(Color::Black, &work.line).is_some() {
        return false;
    }
    let end = work.position.after_line(&work.line);
    end.turn() == Color::White
        && end.hand(Color::Black).is_empty()
        && end.all_evasions().into_iter().all(|reply| end.is_block(reply))
}

/// Every problem that is two plies longer and leads into `work`.
pub(super) fn two_plies_earlier(work: &Variant) -> Vec<Variant> {
    let earlier = |position: &Position| position.predecessors().into_iter().filter(|(it, _)| is_problem(it));
    let mut found = Vec::new();
    for (middle, second) in earlier(&work.position) {
        for (position, first) in earlier(&middle) {
            let mut longer = unjudged(position, [&[first, second], &work.line[..]].concat());
            longer.new_plies = work.new_plies + 2;
            longer.changes.clone_from(&work.changes);
            found.push(longer);
        }
    }
    found
}

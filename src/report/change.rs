//! Changes of a diagram in words.

use crate::compose::{Change, Piece, Variant};
use crate::shogi::{Color, Square};

use super::words::{Words, name, say};

/// All the changes of one work. Pieces that are only taken off share a verb.
pub(super) fn changes(words: Words, attacker: Color, changes: &[Change]) -> String {
    if changes.len() < 2 || !changes.iter().all(Change::is_removal) {
        return words.list(changes.iter().map(|&it| change(words, attacker, it)));
    }
    let pieces = changes.iter().filter_map(|change| change.before()).map(|it| placed(words, attacker, it));
    say!(words, "change-remove", old = words.list(pieces))
}

fn placed(words: Words, attacker: Color, ((color, kind), square): (Piece, Square)) -> String {
    words.piece_on(color == attacker, kind, square)
}

fn change(words: Words, attacker: Color, change: Change) -> String {
    let on = |piece| placed(words, attacker, piece);
    if let Change::Hand(old, new) = change {
        let id = if old == new { "change-same-hand" } else { "change-hand" };
        return say!(words, id, pieces = words.pieces(new), count = new.total());
    }
    let old = change.before().map(on).unwrap_or_default();
    let new = match (change, change.after()) {
        (Change::Move(.., to) | Change::Shift(_, to), _) => words.bare_square(to),
        (Change::Promote(..), Some(((_, kind), _))) => words.kind(kind),
        (Change::Replace(_, (color, kind), _), _) => {
            let side = say!(words, if color == attacker { "side-attacker" } else { "side-defender" });
            say!(words, "piece-of", side = side, kind = words.kind(kind))
        }
        (_, placed) => placed.map(on).unwrap_or_default(),
    };
    say!(words, format!("change-{}", name(change)), old = old, new = new)
}

/// What the other repairs of a `row` do in place of the first one's last change.
pub(super) fn alternatives(words: Words, row: &[Variant]) -> String {
    let king = |work: &Variant| match work.changes[..] {
        [Change::Shift(_, to)] => Some(words.bare_square(to)),
        _ => None,
    };
    let kings = words.list(row[1..].iter().filter_map(king));
    if !kings.is_empty() {
        return say!(words, "change-kings", squares = kings);
    }
    let placed: Vec<_> = row.iter().filter_map(|work| work.changes.last()?.after()).collect();
    let Some(&(piece, square)) = placed.first() else { return String::new() };
    let mut squares: Vec<_> = placed.iter().filter(|it| it.0 == piece).map(|it| it.1).collect();
    squares.sort();
    let places = match squares[..] {
        [_] => String::new(),
        [first, _, .., last] if is_stretch(&squares) => {
            say!(words, "change-range", first = words.bare_square(first), last = words.bare_square(last))
        }
        _ => {
            let others = squares.iter().filter(|&&it| it != square).map(|&it| words.bare_square(it));
            say!(words, "change-squares", squares = words.list(others))
        }
    };
    let kinds = words.list(placed.iter().filter(|it| it.0 != piece).map(|it| words.kind(it.0.1)));
    let square = words.bare_square(square);
    let kinds =
        if kinds.is_empty() { kinds } else { say!(words, "change-kinds", kinds = kinds, square = square) };
    match words.clauses([places, kinds]) {
        text if row[0].changes.len() > 1 && !text.is_empty() => say!(words, "change-second", text = text),
        text => text,
    }
}

/// Whether sorted `squares` fill a stretch of one file or of one rank.
fn is_stretch(squares: &[Square]) -> bool {
    let is_along = |line: fn(Square) -> u8| {
        squares.windows(2).all(|pair| line(pair[0]) == line(pair[1]) && pair[0].distance(pair[1]) == 1)
    };
    is_along(Square::file) || is_along(Square::rank)
}

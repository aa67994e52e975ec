//! Changes of a diagram in words.

use crate::compose::{Change, Piece, Variant};
use crate::shogi::{Color, Square};

use super::words::{Words, name, say};

pub(super) fn change(words: Words, attacker: Color, change: Change) -> String {
    let on = |((color, kind), square): (Piece, Square)| words.piece_on(color == attacker, kind, square);
    let old = change.before().map(on).unwrap_or_default();
    let new = match (change, change.after()) {
        (Change::Move(.., to), _) => words.bare_square(to),
        (Change::Promote(..), Some(((_, kind), _))) => words.kind(kind),
        (Change::Replace(_, (color, kind), _), _) => {
            let side = say!(words, if color == attacker { "side-attacker" } else { "side-defender" });
            say!(words, "piece-of", side = side, kind = words.kind(kind))
        }
        (_, placed) => placed.map(on).unwrap_or_default(),
    };
    say!(words, format!("change-{}", name(change)), old = old, new = new)
}

/// What the rest of a `row` of repairs does in place of its first.
pub(super) fn alternatives(words: Words, row: &[Variant]) -> Vec<String> {
    let placed: Vec<_> = row.iter().filter_map(|work| work.changes.last()?.after()).collect();
    let Some(&(piece, square)) = placed.first() else { return Vec::new() };
    let mut squares: Vec<_> = placed.iter().filter(|it| it.0 == piece).map(|it| it.1).collect();
    squares.sort();
    let places = match squares[..] {
        [_] => String::new(),
        [first, _, .., last] if is_straight(&squares) => {
            say!(words, "change-range", first = words.bare_square(first), last = words.bare_square(last))
        }
        _ => {
            let others = squares.iter().filter(|&&it| it != square).map(|&it| words.bare_square(it));
            say!(words, "change-squares", squares = words.list(others))
        }
    };
    let kinds = words.list(placed.iter().filter(|it| it.0 != piece).map(|it| words.kind(it.0.1)));
    let square = words.bare_square(square);
    vec![
        places,
        if kinds.is_empty() { kinds } else { say!(words, "change-kinds", kinds = kinds, square = square) },
    ]
}

/// Whether sorted `squares` go on by one and the same step.
fn is_straight(squares: &[Square]) -> bool {
    let step = |pair: &[Square]| {
        (pair[1].file().wrapping_sub(pair[0].file()), pair[1].rank().wrapping_sub(pair[0].rank()))
    };
    squares.windows(2).all(|pair| step(pair) == step(squares))
}

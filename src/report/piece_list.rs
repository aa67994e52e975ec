//! A diagram as a list of pieces. Editors misread the `v` that marks a defender's piece in a text diagram.

use super::words::{Words, name, say};
use crate::Problem;
use crate::request::Language;
use crate::shogi::{Color, Kind, Square};

/// The pieces of each side, the hands, and whatever else it takes to read them as this problem.
pub(super) fn lines(words: Words, problem: &Problem) -> Vec<String> {
    let position = problem.position();
    let attacker = problem.attacker();
    let missing = position.missing_pieces();
    // A list by attacker and defender is read with the attacker at the bottom, so White's attack is listed by colour.
    let side = |color: Color| match attacker {
        Color::Black => say!(words, if color == attacker { "ms-attacker" } else { "ms-defender" }),
        Color::White => say!(words, format!("color-{}", name(color))),
    };
    let or_none = |text: String| if text.is_empty() { say!(words, "ms-none") } else { text };
    let board = |color: Color| {
        let mut pieces: Vec<_> = position.setup().pieces().filter(|piece| piece.1 == color).collect();
        pieces.sort_by_key(|&(square, ..)| (square.file(), square.rank()));
        let pieces = words.list(pieces.into_iter().map(|(square, _, kind)| placed(words, kind, square)));
        say!(words, "ms-pieces", side = side(color), pieces = or_none(pieces))
    };
    let held = |color: Color| {
        let counted = |(kind, count)| say!(words, "ms-held", kind = sign(words, kind), count = count);
        or_none(position.hand(color).iter().map(counted).collect::<Vec<_>>().join(" "))
    };
    let hand = |color: Color, pieces| say!(words, "ms-hand-of", side = side(color), pieces = pieces);

    let mut lines = Vec::from_iter(words.diagram_remark(position, Some(attacker)));
    lines.extend([board(attacker), board(!attacker)]);
    lines.push(match attacker {
        Color::Black => say!(words, "ms-hand", pieces = held(attacker)),
        Color::White => hand(attacker, held(attacker)),
    });
    lines.push(hand(!attacker, if missing.is_empty() { say!(words, "ms-rest") } else { held(!attacker) }));
    if attacker == Color::White || position.turn() == Color::White {
        lines.push(say!(words, "ms-turn", side = side(position.turn())));
    }
    lines
}

/// A kind of piece as a list has it: 銀, or `S`.
fn sign(words: Words, kind: Kind) -> String {
    match words.language {
        Language::Ja => words.kind(kind),
        Language::En => format!("{}{}", if kind.is_promoted() { "+" } else { "" }, kind.letter()),
    }
}

fn placed(words: Words, kind: Kind, square: Square) -> String {
    match words.language {
        Language::Ja => format!("{}{}{}", square.file(), square.rank(), sign(words, kind)),
        Language::En => format!("{}{}", sign(words, kind), words.bare_square(square)),
    }
}

//! The words for pieces, moves and lists, in one language and one notation.

use fluent_bundle::FluentValue;

use super::catalogue;
use crate::request::Language;
use crate::shogi::{Color, Hand, Kind, Square};
use crate::solve::Extent;
use crate::{FindingKind, Move, Notation, Position};

const RANKS: [char; 9] = ['一', '二', '三', '四', '五', '六', '七', '八', '九'];
const FILES: [char; 9] = ['１', '２', '３', '４', '５', '６', '７', '８', '９'];

/// `say!(words, "id", name = value, ...)` gives a message of the catalogue, with its values filled in.
#[macro_export]
#[doc(hidden)]
macro_rules! __say {
    ($words:expr, $id:expr $(, $name:ident = $value:expr)* $(,)?) => {
        $words.format(&$id, &[$((stringify!($name), Into::into($value))),*])
    };
}
#[doc(hidden)]
pub use __say as say;

/// A move as a magazine prints it: with no mark for the side, and with plain digits.
pub(super) fn bare(text: &str) -> String {
    let digit =
        |c| (b'1'..=b'9').zip(FILES.iter().zip(RANKS)).find(|&(_, (&file, rank))| c == file || c == rank);
    text.chars()
        .filter(|c| !"▲△".contains(*c))
        .map(|c| digit(c).map_or(c, |(digit, _)| digit.into()))
        .collect()
}

/// A language, and a way to write moves.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Words {
    /// The language.
    pub language: Language,
    /// How moves are written.
    pub notation: Notation,
    /// Whether a note also names the flag that changes what it says. A page has no flags.
    pub names_flags: bool,
}

/// The name of one of the library's values, as in JSON and in the ids of messages.
pub fn name(value: impl Into<&'static str>) -> &'static str {
    value.into()
}

impl Words {
    /// The words of JSON, which is the same in every locale.
    pub const PLAIN: Self = Self { language: Language::En, notation: Notation::Western, names_flags: true };
    /// English with the moves and the hands of USI.
    pub const USI: Self = Self { notation: Notation::Usi, ..Self::PLAIN };

    /// With no `notation`, moves are written as is usual in the language.
    pub fn new(language: Language, notation: Option<Notation>) -> Self {
        let usual = if language == Language::Ja { Notation::Japanese } else { Notation::Western };
        Self { language, notation: notation.unwrap_or(usual), names_flags: true }
    }

    /// For `say!`. The ids of the messages are no promise.
    #[doc(hidden)]
    pub fn format(self, id: &str, values: &[(&str, FluentValue)]) -> String {
        catalogue::message(self.language, id, values)
    }

    /// Joins items with the language's comma.
    pub fn list(self, items: impl IntoIterator<Item = String>) -> String {
        items.into_iter().collect::<Vec<_>>().join(&say!(self, "list-gap"))
    }

    /// Joins the clauses that are not empty.
    pub fn clauses(self, clauses: impl IntoIterator<Item = String>) -> String {
        clauses.into_iter().filter(|it| !it.is_empty()).collect::<Vec<_>>().join(&say!(self, "clause-gap"))
    }

    /// Joins alternatives with the language's "or".
    pub(super) fn either(self, items: impl IntoIterator<Item = String>) -> String {
        items.into_iter().collect::<Vec<_>>().join(&say!(self, "ms-or"))
    }

    /// `text`, followed by `remark` in brackets unless that is empty.
    pub(super) fn aside(self, text: String, remark: String) -> String {
        if remark.is_empty() { text } else { say!(self, "aside", text = text, remark = remark) }
    }

    /// Makes a sentence of each text, with a capital and a full stop.
    pub(super) fn sentences(self, texts: impl IntoIterator<Item = String>) -> String {
        let ended = texts.into_iter().map(|mut text| {
            // A move in any notation begins with a digit, a sign or a capital, so only words change.
            if let Some(first) = text.get_mut(..1) {
                first.make_ascii_uppercase();
            }
            say!(self, "sentence", text = text)
        });
        ended.collect::<Vec<_>>().join(&say!(self, "sentence-gap"))
    }

    /// A list of plies that fits on a line.
    pub(crate) fn plies(self, plies: impl IntoIterator<Item = usize>, most: usize) -> String {
        let mut plies: Vec<_> = plies.into_iter().collect();
        plies.dedup();
        self.first_few(plies.into_iter().map(|ply| say!(self, "ply-number", ply = ply)), most)
    }

    /// A list of the first `most` items, which shows that there are more.
    pub(crate) fn first_few(self, items: impl IntoIterator<Item = String>, most: usize) -> String {
        let mut items = items.into_iter();
        let first: Vec<_> = items.by_ref().take(most).collect();
        self.list(first.into_iter().chain(items.next().map(|_| "…".to_owned())))
    }

    /// What a kind of finding is called.
    pub fn finding_kind(self, kind: FindingKind) -> String {
        say!(self, format!("finding-{}", name(kind)))
    }

    pub(crate) fn color(self, color: Color) -> String {
        say!(self, format!("color-{}", name(color)))
    }

    pub(crate) fn kind(self, kind: Kind) -> String {
        say!(self, format!("kind-{}", name(kind)))
    }

    pub(crate) fn square(self, square: Square) -> String {
        let file = square.file();
        let rank = square.rank();
        match self.notation {
            Notation::Japanese => format!("{}{}", FILES[usize::from(file - 1)], RANKS[usize::from(rank - 1)]),
            Notation::Numeric => format!("{file}{rank}"),
            _ => square.to_string(),
        }
    }

    pub(crate) fn pieces(self, hand: Hand) -> String {
        let pieces =
            hand.iter().map(|(kind, count)| say!(self, "pieces", kind = self.kind(kind), count = count));
        if self.language == Language::Ja { pieces.collect() } else { self.list(pieces) }
    }

    pub(crate) fn leftover(self, hand: Hand) -> String {
        if hand.is_empty() {
            say!(self, "nothing-left")
        } else {
            say!(self, "left-over", pieces = self.pieces(hand))
        }
    }

    /// What is not proved about a line that ends in mate. It is empty for best play.
    pub(super) fn doubt(self, extent: Option<Extent>) -> String {
        match extent {
            Some(Extent::Bounded) => say!(self, "ending-bounded"),
            Some(Extent::Bare) => say!(self, "ending-bare"),
            _ => String::new(),
        }
    }

    /// Each move of `line`, which is played after `before`.
    pub fn moves(self, start: &Position, before: &[Move], line: &[Move]) -> Vec<String> {
        // Only the last move before the line can change how it is written.
        let (earlier, last) = before.split_at(before.len().saturating_sub(1));
        self.notation.write(&start.after_legal(earlier), &[last, line].concat()).split_off(last.len())
    }

    /// As [`Words::moves`], as a magazine prints them: with no mark for the side, and with plain digits.
    pub(crate) fn bare_moves(self, start: &Position, before: &[Move], line: &[Move]) -> Vec<String> {
        self.moves(start, before, line).iter().map(|mv| bare(mv)).collect()
    }

    /// A piece with its side and its square, such as 玉方11香.
    pub(crate) fn piece_on(self, is_attackers: bool, kind: Kind, square: Square) -> String {
        let side = say!(self, if is_attackers { "side-attacker" } else { "side-defender" });
        say!(self, "piece-on", side = side, kind = self.kind(kind), square = self.bare_square(square))
    }

    pub(crate) fn bare_square(self, square: Square) -> String {
        bare(&self.square(square))
    }

    /// Where the board and the hands alone would be read as another problem, a line that says what is meant.
    /// In Japanese these lines are headers that the reader of KIF knows.
    pub(super) fn diagram_remark(self, position: &Position, attacker: Option<Color>) -> Option<String> {
        let missing = position.missing_pieces();
        match position.lone_king() {
            Some(defender) if position.hand(defender).is_empty() && !missing.is_empty() => {
                Some(say!(self, "diagram-piece-box", pieces = self.pieces(missing)))
            }
            None if attacker == Some(!position.turn()) => Some(say!(self, "diagram-defender-first")),
            _ => None,
        }
    }

    /// A diagram as text. It contains words, so the language decides its form before the notation does.
    pub fn diagram(self, position: &Position) -> String {
        position.problem_diagram(match (self.language, self.notation) {
            (Language::Ja, _) => Notation::Japanese,
            (_, Notation::Japanese) => Notation::Numeric,
            (_, notation) => notation,
        })
    }
}

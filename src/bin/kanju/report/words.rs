//! The message catalogue, and the words for pieces, moves and errors.

use std::sync::LazyLock;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource};
use kanju::shogi::{Color, Hand, Kind, Square};
use kanju::{FindingKind, Move, Notation, Position};
use strum::{EnumString, VariantNames};

const CATALOGUES: [(&str, &str); 2] = [("en", include_str!("en.ftl")), ("ja", include_str!("ja.ftl"))];
const RANKS: [char; 9] = ['一', '二', '三', '四', '五', '六', '七', '八', '九'];
const FILES: [char; 9] = ['１', '２', '３', '４', '５', '６', '７', '８', '９'];

static BUNDLES: [LazyLock<FluentBundle<FluentResource>>; 2] =
    [LazyLock::new(|| bundle(0)), LazyLock::new(|| bundle(1))];

fn bundle(index: usize) -> FluentBundle<FluentResource> {
    let (code, text) = CATALOGUES[index];
    let mut bundle = FluentBundle::new_concurrent(code.parse().into_iter().collect());
    // The marks that isolate right-to-left text would show in a terminal.
    bundle.set_use_isolating(false);
    bundle.add_resource_overriding(FluentResource::try_new(text.to_owned()).unwrap_or_else(|(rest, _)| rest));
    bundle
}

/// `say!(words, "id", name = value, ...)` puts a message into words.
macro_rules! say {
    ($words:expr, $id:expr $(, $name:ident = $value:expr)* $(,)?) => {{
        #[allow(unused_mut)]
        let mut arguments = fluent_bundle::FluentArgs::new();
        $(arguments.set(stringify!($name), $value);)*
        $words.format(&$id, &arguments)
    }};
}
pub(crate) use say;

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum Language {
    En,
    Ja,
}

fn bare(text: &str) -> String {
    let digit =
        |c| (b'1'..=b'9').zip(FILES.iter().zip(RANKS)).find(|&(_, (&file, rank))| c == file || c == rank);
    text.chars()
        .filter(|c| !"▲△".contains(*c))
        .map(|c| digit(c).map_or(c, |(digit, _)| digit.into()))
        .collect()
}

/// A language, and a way to write moves.
#[derive(Clone, Copy)]
pub struct Words {
    pub language: Language,
    pub notation: Notation,
}

/// The name of one of the library's values, as in JSON and in the ids of messages.
pub fn name(value: impl Into<&'static str>) -> &'static str {
    value.into()
}

impl Words {
    /// The words of JSON, which is the same in every locale.
    pub const PLAIN: Self = Self { language: Language::En, notation: Notation::Western };

    pub fn new(language: Language, notation: Option<Notation>) -> Self {
        let usual = if language == Language::Ja { Notation::Japanese } else { Notation::Western };
        Self { language, notation: notation.unwrap_or(usual) }
    }

    pub fn code(self) -> &'static str {
        CATALOGUES[self.language as usize].0
    }

    /// The ids of the messages that begin with `prefix`.
    pub fn ids(self, prefix: &str) -> impl Iterator<Item = &'static str> {
        let lines = CATALOGUES[self.language as usize].1.lines();
        lines.filter_map(|line| Some(line.split_once(" = ")?.0)).filter(move |id| id.starts_with(prefix))
    }

    pub fn format(self, id: &str, arguments: &FluentArgs) -> String {
        let bundle = &BUNDLES[self.language as usize];
        let mut errors = Vec::new();
        let pattern = bundle.get_message(id).and_then(|message| message.value());
        let text =
            pattern.map(|pattern| bundle.format_pattern(pattern, Some(arguments), &mut errors).into_owned());
        debug_assert!(text.is_some() && errors.is_empty(), "{id}: {errors:?}");
        text.unwrap_or_else(|| id.to_owned())
    }

    pub fn list(self, items: impl IntoIterator<Item = String>) -> String {
        items.into_iter().collect::<Vec<_>>().join(&say!(self, "list-gap"))
    }

    /// Joins the clauses that are not empty.
    pub fn clauses(self, clauses: impl IntoIterator<Item = String>) -> String {
        clauses.into_iter().filter(|it| !it.is_empty()).collect::<Vec<_>>().join(&say!(self, "clause-gap"))
    }

    /// A list of plies that fits on a line.
    pub fn plies(self, plies: impl IntoIterator<Item = usize>, most: usize) -> String {
        let mut plies: Vec<_> = plies.into_iter().collect();
        plies.dedup();
        self.first_few(plies.into_iter().map(|ply| say!(self, "ply-number", ply = ply)), most)
    }

    /// A list of the first `most` items, which shows that there are more.
    pub fn first_few(self, items: impl IntoIterator<Item = String>, most: usize) -> String {
        let mut items = items.into_iter();
        let first: Vec<_> = items.by_ref().take(most).collect();
        self.list(first.into_iter().chain(items.next().map(|_| "…".to_owned())))
    }

    pub fn finding_kind(self, kind: FindingKind) -> String {
        say!(self, format!("finding-{}", name(kind)))
    }

    pub fn color(self, color: Color) -> String {
        say!(self, format!("color-{}", name(color)))
    }

    pub fn kind(self, kind: Kind) -> String {
        say!(self, format!("kind-{}", name(kind)))
    }

    pub fn square(self, square: Square) -> String {
        let file = square.file();
        let rank = square.rank();
        match self.notation {
            Notation::Japanese => format!("{}{}", FILES[usize::from(file - 1)], RANKS[usize::from(rank - 1)]),
            Notation::Numeric => format!("{file}{rank}"),
            _ => square.to_string(),
        }
    }

    pub fn pieces(self, hand: Hand) -> String {
        let pieces =
            hand.iter().map(|(kind, count)| say!(self, "pieces", kind = self.kind(kind), count = count));
        if self.language == Language::Ja { pieces.collect() } else { self.list(pieces) }
    }

    pub fn leftover(self, hand: Hand) -> String {
        if hand.is_empty() {
            say!(self, "nothing-left")
        } else {
            say!(self, "left-over", pieces = self.pieces(hand))
        }
    }

    /// Each move of `line`, which is played after `before`.
    pub fn moves(self, start: &Position, before: &[Move], line: &[Move]) -> Vec<String> {
        // Only the last move before the line can change how it is written.
        let (earlier, last) = before.split_at(before.len().saturating_sub(1));
        self.notation.write(&start.played(earlier), &[last, line].concat()).split_off(last.len())
    }

    /// As [`Words::moves`], as a magazine prints them: with no mark for the side, and with plain digits.
    pub fn bare_moves(self, start: &Position, before: &[Move], line: &[Move]) -> Vec<String> {
        self.moves(start, before, line).iter().map(|mv| bare(mv)).collect()
    }

    /// A piece with its side and its square, such as 玉方11香.
    pub fn piece_on(self, is_attackers: bool, kind: Kind, square: Square) -> String {
        let side = say!(self, if is_attackers { "side-attacker" } else { "side-defender" });
        say!(self, "piece-on", side = side, kind = self.kind(kind), square = self.bare_square(square))
    }

    pub fn bare_square(self, square: Square) -> String {
        bare(&self.square(square))
    }

    /// A diagram has words of its own, so it follows the language first.
    pub fn diagram(self, position: &Position) -> String {
        position.problem_diagram(match (self.language, self.notation) {
            (Language::Ja, _) => Notation::Japanese,
            (_, Notation::Japanese) => Notation::Numeric,
            (_, notation) => notation,
        })
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    fn ids(language: Language) -> BTreeSet<String> {
        Words::new(language, None).ids("").map(str::to_owned).collect()
    }

    #[test]
    fn no_message_lacks_a_language() {
        let mut english = ids(Language::En);
        // The library has these in English.
        for (family, names) in [
            ("parse", kanju::ParseError::VARIANTS),
            ("position", kanju::shogi::PositionError::VARIANTS),
            ("foul", kanju::shogi::Foul::VARIANTS),
            ("work", &["not-in-check", "no-such-ply", "solution", "answer"]),
        ] {
            english.extend(names.iter().map(|name| format!("{family}-{name}")));
        }
        assert_eq!(english.symmetric_difference(&ids(Language::Ja)).collect::<Vec<_>>(), [""; 0]);
    }

    #[test]
    fn both_languages_parse_and_fill_in_the_same_values() {
        let values = |text: &'static str, id: &str| -> BTreeSet<_> {
            let mut lines = text.lines().skip_while(|line| !line.starts_with(&format!("{id} = ")));
            let message = lines.next().into_iter().chain(lines.take_while(|line| line.starts_with(' ')));
            message.flat_map(|line| line.split('$').skip(1)).map(|rest| rest.split(' ').next()).collect()
        };
        assert!(CATALOGUES.iter().all(|(_, text)| FluentResource::try_new(text.to_string()).is_ok()));
        for id in ids(Language::En) {
            assert_eq!(values(CATALOGUES[0].1, &id), values(CATALOGUES[1].1, &id), "{id}");
        }
    }
}

//! The message catalogue, and the words for pieces, moves and errors.

use std::io;
use std::sync::{Arc, LazyLock};

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource};
use kanju::{Cause, Color, Hand, Kind, Move, Notation, Position, Square};
use serde::Deserialize;
use serde_json::Value;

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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Language {
    En,
    Ja,
}

/// A language, and a way to write moves.
#[derive(Clone, Copy)]
pub struct Words {
    pub language: Language,
    pub notation: Notation,
}

/// Something that went wrong, ready to be said in either language.
#[derive(Clone)]
pub struct Trouble(Arc<dyn Fn(Words) -> String + Send + Sync>);

impl Trouble {
    pub fn new(say: impl Fn(Words) -> String + Send + Sync + 'static) -> Self {
        Self(Arc::new(say))
    }

    /// A message with nothing to fill in.
    pub fn plain(id: &'static str) -> Self {
        Self::new(move |words| say!(words, id))
    }

    pub fn said(&self, words: Words) -> String {
        (self.0)(words)
    }

    /// As an error that ends the program.
    pub fn error(&self, words: Words) -> io::Error {
        io::Error::other(self.said(words))
    }
}

impl From<Cause> for Trouble {
    fn from(cause: Cause) -> Self {
        Self::new(move |words| words.cause(&cause))
    }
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
        let (bundle, mut errors) = (&BUNDLES[self.language as usize], Vec::new());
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
        let more = (plies.len() > most).then(|| "…".to_owned());
        self.list(plies.into_iter().take(most).map(|ply| say!(self, "ply-number", ply = ply)).chain(more))
    }

    pub fn color(self, color: Color) -> String {
        say!(self, if color == Color::Black { "color-black" } else { "color-white" })
    }

    pub fn kind(self, kind: Kind) -> String {
        say!(self, format!("kind-{}", serde_json::json!(kind).as_str().unwrap_or_default()))
    }

    pub fn square(self, square: Square) -> String {
        let (file, rank) = (square.file(), square.rank());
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
        self.notation.write(&played(start, earlier), &[last, line].concat()).split_off(last.len())
    }

    /// A diagram has words of its own, so it follows the language first.
    pub fn diagram(self, position: &Position) -> String {
        position.diagram(match (self.language, self.notation) {
            (Language::Ja, _) => Notation::Japanese,
            (_, Notation::Japanese) => Notation::Numeric,
            (_, notation) => notation,
        })
    }

    pub fn io(self, error: &io::Error) -> String {
        match error.kind() {
            io::ErrorKind::NotFound => say!(self, "io-not-found"),
            io::ErrorKind::PermissionDenied => say!(self, "io-denied"),
            io::ErrorKind::StorageFull => say!(self, "io-full"),
            _ => say!(self, "io-other", error = error.to_string()),
        }
    }

    pub fn cause(self, cause: &Cause) -> String {
        if self.language == Language::En {
            cause.to_string()
        } else {
            self.spelt("cause", &serde_json::json!(cause))
        }
    }

    /// One of the library's typed reasons, by way of its fields.
    fn spelt(self, family: &str, reason: &Value) -> String {
        let mut arguments = FluentArgs::new();
        for (name, value) in reason.as_object().into_iter().flatten() {
            let square =
                |text: &str| Square::all().find(|it| it.to_string() == text).map(|it| self.square(it));
            let text = match (name.as_str(), value) {
                (_, Value::Object(_)) => self.spelt(name, value),
                ("color" | "kind", Value::String(id)) => say!(self, format!("{name}-{id}")),
                ("square", Value::String(text)) => square(text).unwrap_or_default(),
                (_, Value::String(text)) => text.clone(),
                _ => value.to_string(),
            };
            arguments.set(name.as_str(), text);
        }
        self.format(&format!("{family}-{}", reason["id"].as_str().unwrap_or_default()), &arguments)
    }
}

/// The position after `line`, or after as much of it as is legal.
pub fn played(start: &Position, line: &[Move]) -> Position {
    let mut position = start.clone();
    let _ = line.iter().try_for_each(|&mv| position.play(mv));
    position
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    fn ids(language: Language) -> BTreeSet<String> {
        Words::new(language, None).ids("").map(str::to_owned).collect()
    }

    /// The ids for the variants of an enum, from its source.
    fn variants(source: &str, name: &str) -> Vec<String> {
        let body = source.split(&format!("pub enum {name} {{")).nth(1).unwrap().split("\n}").next().unwrap();
        let names = body.lines().map(str::trim).filter(|line| line.starts_with(char::is_uppercase));
        let kebab = |line: &str| {
            let letters = line.chars().take_while(char::is_ascii_alphabetic);
            letters.map(|c| if c.is_uppercase() { format!("-{c}") } else { c.into() }).collect::<String>()
        };
        names.map(|line| format!("{name}{}", kebab(line)).to_lowercase()).collect()
    }

    #[test]
    fn no_message_lacks_a_language() {
        let mut english = ids(Language::En);
        english.extend(variants(include_str!("../format/cause.rs"), "Cause"));
        english.extend(variants(include_str!("../shogi/setup.rs"), "Fault"));
        english.extend(variants(include_str!("../shogi/legal.rs"), "Objection"));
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

    #[test]
    fn every_message_that_the_source_names_is_there() {
        let (known, mut count) = (ids(Language::En), 0);
        let root = env!("CARGO_MANIFEST_DIR");
        let files =
            ["src", "web/engine"].into_iter().flat_map(|it| walkdir::WalkDir::new(format!("{root}/{it}")));
        for source in files.flatten().filter_map(|entry| std::fs::read_to_string(entry.path()).ok()) {
            let uses = ["say!(words, \"", "say!(self, \"", "Trouble::plain(\""]
                .map(|start| source.split(start).skip(1));
            for id in
                uses.into_iter().flatten().filter_map(|rest| rest.split('"').next()).filter(|&id| id != "id")
            {
                assert!(known.contains(id), "{id}");
                count += 1;
            }
        }
        assert!(count > 80, "{count}");
    }
}

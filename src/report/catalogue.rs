//! The messages, in both languages.

use std::sync::LazyLock;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};

use crate::request::Language;

macro_rules! files {
    ($language:literal: $($file:literal),+) => {
        concat!($(include_str!(concat!("messages/", $language, "/", $file, ".ftl")), "\n"),+)
    };
    ($language:literal) => {
        files!($language: "results", "manuscript", "making", "themes", "errors", "cli", "page")
    };
}

/// The code and the messages of each language, in the order of [`Language`].
const CATALOGUES: [(&str, &str); 2] = [("en", files!("en")), ("ja", files!("ja"))];

static BUNDLES: [LazyLock<FluentBundle<FluentResource>>; 2] =
    [LazyLock::new(|| bundle(Language::En)), LazyLock::new(|| bundle(Language::Ja))];

fn bundle(language: Language) -> FluentBundle<FluentResource> {
    let (code, text) = CATALOGUES[language as usize];
    let mut bundle = FluentBundle::new_concurrent(code.parse().into_iter().collect());
    // The marks that isolate right-to-left text would show in a terminal.
    bundle.set_use_isolating(false);
    bundle.add_resource_overriding(FluentResource::try_new(text.to_owned()).unwrap_or_else(|(rest, _)| rest));
    bundle
}

pub(super) fn ids(language: Language) -> impl Iterator<Item = &'static str> {
    let starts = CATALOGUES[language as usize].1.lines().filter(|line| !line.starts_with([' ', '#']));
    starts.filter_map(|line| Some(line.split_once(" = ")?.0))
}

/// The message `id`, with these values filled in.
pub(super) fn message(language: Language, id: &str, values: &[(&str, FluentValue)]) -> String {
    let bundle = &BUNDLES[language as usize];
    let arguments: FluentArgs = values.iter().cloned().collect();
    let mut errors = Vec::new();
    let pattern = bundle.get_message(id).and_then(|message| message.value());
    let text =
        pattern.map(|pattern| bundle.format_pattern(pattern, Some(&arguments), &mut errors).into_owned());
    debug_assert!(text.is_some() && errors.is_empty(), "{id}: {errors:?}");
    text.unwrap_or_else(|| id.to_owned())
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use strum::VariantNames;

    use super::*;
    use crate::request::Error;

    #[test]
    fn no_message_lacks_a_language() {
        let mut english: BTreeSet<_> = ids(Language::En).map(str::to_owned).collect();
        let passed_on = ["parse", "work", "front-end"];
        let errors: Vec<_> = Error::VARIANTS.iter().copied().filter(|it| !passed_on.contains(it)).collect();
        // The library has these in English.
        for (family, names) in [
            ("error", &errors[..]),
            ("parse", crate::ParseError::VARIANTS),
            ("position", crate::shogi::PositionError::VARIANTS),
            ("foul", crate::shogi::Foul::VARIANTS),
            ("work", &["not-in-check", "no-such-ply", "solution", "answer"]),
        ] {
            english.extend(names.iter().map(|name| format!("{family}-{name}")));
        }
        let japanese = ids(Language::Ja).map(str::to_owned).collect();
        assert_eq!(english.symmetric_difference(&japanese).collect::<Vec<_>>(), [""; 0]);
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
            assert_eq!(values(CATALOGUES[0].1, id), values(CATALOGUES[1].1, id), "{id}");
        }
    }

    #[test]
    fn the_words_that_may_go_into_a_kif_fit_shift_jis() {
        let lines = CATALOGUES.iter().flat_map(|(_, text)| text.lines());
        for line in lines.filter(|line| !line.starts_with("page-")) {
            let (_, _, is_lossy) = encoding_rs::SHIFT_JIS.encode(line);
            assert!(!is_lossy, "{line}");
        }
    }
}

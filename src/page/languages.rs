//! Messages for a page that can change its language without asking again.

use serde::Serialize;

use crate::harmless;
use crate::report::Words;
use crate::request::{Error, Language};

/// The same thing in English and in Japanese.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(inline, description = ""))]
pub struct Both<T> {
    en: T,
    ja: T,
}

pub fn both<T>(make: impl Fn(Words) -> T) -> Both<T> {
    let words = |language| Words { names_flags: false, ..Words::new(language, None) };
    Both { en: make(words(Language::En)), ja: make(words(Language::Ja)) }
}

pub fn error(error: &Error) -> Both<String> {
    both(|words| harmless(&words.error(error)).into_owned())
}

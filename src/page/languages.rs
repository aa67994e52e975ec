//! Messages for a page that can change its language without asking again.

use crate::harmless;
use serde_json::{Value, json};

use crate::report::Words;
use crate::request::{Error, Language};

pub fn both<T: serde::Serialize>(make: impl Fn(Words) -> T) -> Value {
    let words = |language| Words { names_flags: false, ..Words::new(language, None) };
    json!({ "en": make(words(Language::En)), "ja": make(words(Language::Ja)) })
}

pub fn error(error: &Error) -> Value {
    both(|words| harmless(&words.error(error)).into_owned())
}

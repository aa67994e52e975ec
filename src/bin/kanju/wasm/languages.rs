//! Messages for a page that can change its language without asking again.

use kanju::harmless;
use serde_json::{Value, json};

use crate::job::error::Error;
use crate::report::words::{Language, Words};

pub fn both<T: serde::Serialize>(make: impl Fn(Words) -> T) -> Value {
    json!({ "en": make(Words::new(Language::En, None)), "ja": make(Words::new(Language::Ja, None)) })
}

pub fn error(error: &Error) -> Value {
    both(|words| harmless(&words.error(error)).into_owned())
}

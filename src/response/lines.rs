//! JSON Lines.

use serde::Serialize;

use crate::format::Id;
use crate::harmless;

/// One line of JSON. The control codes that JSON allows bare are escaped too, for the terminal's sake.
pub fn json_line(value: &impl Serialize) -> String {
    let text = serde_json::to_string(value).unwrap_or_default();
    if harmless(&text) == text {
        return text + "\n";
    }
    let escaped = |c: String| {
        if harmless(&c) == c { c } else { c.encode_utf16().map(|unit| format!("\\u{unit:04x}")).collect() }
    };
    text.chars().map(String::from).map(escaped).collect::<String>() + "\n"
}

/// A line for each object, led by the id that a table gives.
pub(super) fn rows<T: Serialize>(id: Option<&Id>, objects: &[T]) -> String {
    #[derive(Serialize)]
    struct WithId<'a, T> {
        #[serde(skip_serializing_if = "Option::is_none")]
        id: Option<&'a Id>,
        #[serde(flatten)]
        object: &'a T,
    }
    objects.iter().map(|object| json_line(&WithId { id, object })).collect()
}

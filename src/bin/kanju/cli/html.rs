//! A report as one page, with the viewer in it and no engine.

use std::path::Path;

use kanju::harmless;
use serde_json::{Value, json};

use super::inputs::Source;
use crate::report::sheet::{Sheet, Tone};
use crate::report::view;
use crate::report::words::{Words, say};

const TEMPLATE: &str = include_str!("../../../../web/viewer/report.html");
const STYLE: &str = include_str!("../../../../web/viewer/viewer.css");
/// `npm run bundle` in `web` makes it from `report.js`, so that building the program needs only Rust.
const SCRIPT: &str = include_str!("../../../../web/viewer/report.bundle.js");

/// Users' text reaches the page only as data, with no `<` that could end its element.
fn document(data: &Value) -> String {
    TEMPLATE
        .replace("/*STYLE*/", STYLE)
        .replace("/*SCRIPT*/", SCRIPT)
        .replace("\"DATA\"", &data.to_string().replace('<', "\\u003c"))
}

/// A page is mailed, so it names its input without the sender's folders.
fn title(source: &Source, credits: &[String]) -> String {
    let name = source.name.file_name().filter(|_| credits.is_empty() && !source.is_argument);
    harmless(&name.map_or_else(|| credits.join(" | "), |name| name.to_string_lossy().into_owned()))
        .into_owned()
}

pub fn page(source: &Source, sheet: &Sheet) -> String {
    let legend = view::legend(sheet.words, &["view-"]);
    document(
        &json!({ "legend": legend, "title": title(source, &sheet.credits), "sheet": view::sheet(sheet) }),
    )
}

/// What the index says about one input. `page` is relative to the index.
pub fn row(page: Option<&Path>, source: &Source, credits: &[String], headline: &str, tone: Tone) -> Value {
    let path: Option<Vec<_>> = page.map(|page| page.iter().map(|part| part.to_string_lossy()).collect());
    let name = if source.name.as_os_str().is_empty() {
        source.shown.clone()
    } else {
        source.name.display().to_string()
    };
    let title = [&[name], credits].concat().join(" | ");
    json!({ "path": path, "title": harmless(&title), "headline": harmless(headline), "tone": tone })
}

pub fn index(words: Words, rows: &[Value]) -> String {
    document(
        &json!({ "legend": view::legend(words, &[]), "title": say!(words, "index"), "index": { "rows": rows } }),
    )
}

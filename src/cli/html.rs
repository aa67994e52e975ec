//! A report as one page, with the viewer in it and no engine.

use std::path::Path;

use kanju::harmless;
use serde_json::{Value, json};

use crate::report::sheet::{Sheet, Tone};
use crate::report::view;
use crate::report::words::{Words, say};

const TEMPLATE: &str = include_str!("../../web/viewer/report.html");
const STYLE: &str = include_str!("../../web/viewer/viewer.css");
/// They import only from each other, so they run as one script once the imports are left out.
const SCRIPTS: [&str; 4] = [
    include_str!("../../web/viewer/dom.js"),
    include_str!("../../web/viewer/diagram.js"),
    include_str!("../../web/viewer/viewer.js"),
    include_str!("../../web/viewer/report.js"),
];

/// Users' text reaches the page only as data, with no `<` that could end its element.
fn document(data: &Value) -> String {
    let script: String = SCRIPTS
        .iter()
        .flat_map(|it| it.split_inclusive('\n'))
        .filter(|line| !line.starts_with("import "))
        .collect();
    TEMPLATE
        .replace("/*STYLE*/", STYLE)
        .replace("/*SCRIPT*/", &script)
        .replace("\"DATA\"", &data.to_string().replace('<', "\\u003c"))
}

pub fn page(sheet: &Sheet) -> String {
    document(&json!({ "legend": view::legend(sheet.words, &["view-"]), "sheet": view::sheet(sheet) }))
}

/// What the index says about one input. `page` is relative to the index.
pub fn row(page: Option<&Path>, title: &str, headline: &str, tone: Tone) -> Value {
    let path: Option<Vec<_>> = page.map(|page| page.iter().map(|part| part.to_string_lossy()).collect());
    json!({ "path": path, "title": harmless(title), "headline": harmless(headline), "tone": tone })
}

pub fn index(words: Words, rows: &[Value]) -> String {
    document(
        &json!({ "legend": view::legend(words, &[]), "index": { "title": say!(words, "index"), "rows": rows } }),
    )
}

//! A report as one page, with the viewer in it and no engine.

use kanju::harmless;
use serde_json::Value;

use super::inputs::Source;
use kanju::report::Sheet;
use kanju::report::view::{self, SavedPage};

const TEMPLATE: &str = include_str!("../../../../web/viewer/report.html");
const STYLE: &str = concat!(
    include_str!("../../../../web/viewer/viewer.css"),
    include_str!("../../../../web/viewer/booklet.css")
);
/// `npm run bundle` in `web` makes it from `report.js`, so that building the program needs only Rust.
const SCRIPT: &str = include_str!("../../../../web/viewer/report.bundle.js");

/// What stands before and after a page's data.
const DATA_START: &str = "type=\"application/json\">";
const DATA_END: &str = "</script>";

/// Users' text reaches the page only as data, with no `<` that could end its element.
pub fn document(data: &SavedPage) -> String {
    let data = serde_json::to_string(data).unwrap_or_default().replace('<', "\\u003c");
    TEMPLATE.replace("/*STYLE*/", STYLE).replace("/*SCRIPT*/", SCRIPT).replacen("\"DATA\"", &data, 1)
}

/// The data of a page that was saved earlier.
pub fn data(page: &str) -> Option<Value> {
    serde_json::from_str(page.split_once(DATA_START)?.1.split_once(DATA_END)?.0).ok()
}

/// A page is mailed, so it names its input without the sender's folders.
fn title(source: &Source, credits: &[String]) -> String {
    let name = source.name.file_name().filter(|_| credits.is_empty() && !source.is_argument);
    harmless(&name.map_or_else(|| credits.join(" | "), |name| name.to_string_lossy().into_owned()))
        .into_owned()
}

pub fn page(source: &Source, sheet: &Sheet, is_booklet: bool) -> String {
    let legend = view::legend(sheet.words(), &["view-"]);
    document(&SavedPage {
        legend,
        title: title(source, &sheet.credits),
        sheet: Some(view::sheet(sheet)),
        index: None,
        is_booklet,
    })
}

//! The index of a batch's pages.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use kanju::harmless;
use serde::Deserialize;

use super::html;
use super::inputs::Source;
use kanju::report::Tone;
use kanju::report::view::{self, IndexRow, SavedIndex, SavedPage};
use kanju::report::{Words, say};

/// What the index says about one input.
pub fn row(page: Option<&Path>, source: &Source, credits: &[String], headline: &str, tone: Tone) -> IndexRow {
    let has_name = !source.name.as_os_str().is_empty();
    let name = if has_name { source.name.display().to_string() } else { source.shown.clone() };
    IndexRow {
        path: page.map(|page| page.iter().map(|part| part.to_string_lossy().into_owned()).collect()),
        title: harmless(&[&[name], credits].concat().join(" | ")).into_owned(),
        headline: harmless(headline).into_owned(),
        tone,
    }
}

/// Tells the rows of one input from those of others.
fn key(row: &IndexRow) -> Vec<String> {
    row.path.clone().unwrap_or_else(|| vec![row.title.clone()])
}

fn old_rows(index: &Path) -> Option<Vec<IndexRow>> {
    let page = fs::read_to_string(index.is_file().then_some(index)?).ok()?;
    Vec::deserialize(&html::data(&page)?["index"]["rows"]).ok()
}

/// The index with `rows`, and with each row of the old one whose page is still there. After an
/// interruption the old rows without a page stay too, since their inputs may not have been reached.
pub fn page(words: Words, index: &Path, rows: Vec<IndexRow>, was_interrupted: bool) -> String {
    let is_current = |row: &IndexRow| match &row.path {
        Some(parts) => index.with_file_name(parts.iter().collect::<PathBuf>()).is_file(),
        None => was_interrupted,
    };
    let mut all: Vec<_> = old_rows(index).into_iter().flatten().filter(is_current).collect();
    let places: HashMap<_, _> = all.iter().map(key).zip(0..).collect();
    for row in rows {
        match places.get(&key(&row)) {
            Some(&place) => all[place] = row,
            None => all.push(row),
        }
    }
    let legend = view::legend(words, &[]);
    html::document(&SavedPage {
        legend,
        title: say!(words, "index"),
        sheet: None,
        index: Some(SavedIndex { rows: all }),
        is_booklet: false,
    })
}

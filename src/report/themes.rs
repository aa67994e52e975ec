//! The themes of a work in words, and the sheet of `find`.

use super::sheet::{Role, Sheet, SheetEntry, Tone};
use super::words::{Words, say};
use crate::Work;
use crate::request::Selected;
use crate::themes::{Occurrence, Theme, Themes, UnknownTheme};

/// The most plies that are listed for a theme.
const MOST_LISTED: usize = 12;

impl Words {
    /// What a theme is called.
    pub fn theme(self, theme: Theme) -> String {
        say!(self, format!("theme-{}", theme.name()))
    }

    /// Each theme that is proved, with its plies. A wider theme is named only where no narrower one is.
    pub fn themes(self, themes: &Themes) -> Vec<String> {
        let told = |&Occurrence { theme, ref plies }: &Occurrence| {
            let narrower = || themes.proved.iter().filter(move |it| it.theme.wider() == Some(theme));
            if theme.is_of_diagram() {
                return narrower().next().is_none().then(|| self.theme(theme));
            }
            let own = plies.iter().copied().filter(|ply| narrower().all(|it| !it.plies.contains(ply)));
            let plies = self.plies(own, MOST_LISTED);
            (!plies.is_empty()).then(|| say!(self, "theme-at", theme = self.theme(theme), plies = plies))
        };
        themes.proved.iter().filter_map(told).collect()
    }

    pub(super) fn unknown_theme(self, id: &str, UnknownTheme { name, nearest }: &UnknownTheme) -> String {
        let hint = match *nearest {
            Some(nearest) => say!(self, "theme-nearest", nearest = nearest),
            None => say!(self, "theme-names", names = self.list(Theme::ALL.iter().map(|&it| self.theme(it)))),
        };
        say!(self, id, text = name.as_str(), hint = hint)
    }
}

/// Adds the section on the themes, if there are any to name.
pub(super) fn add(sheet: &mut Sheet, themes: &Themes) {
    let words = sheet.words;
    let mut rows = words.themes(themes);
    if themes.knows_line() {
        rows.extend(themes.open.iter().map(|it| {
            let plies = words.plies(it.plies.iter().copied(), MOST_LISTED);
            say!(words, "theme-open-at", theme = words.theme(it.theme), plies = plies)
        }));
    } else if !rows.is_empty() {
        rows.push(say!(words, "themes-need-line"));
    }
    sheet.add(say!(words, "themes"), rows.into_iter().map(SheetEntry::remark).collect());
}

/// Whether the work matches, and if that is undecided, what it depends on.
pub(super) fn headline(words: Words, selected: &Selected) -> String {
    let Selected { selection, filter, .. } = selected;
    match selection.is_match {
        Some(true) if selection.line.is_empty() => say!(words, "find-matches-diagram"),
        Some(true) => say!(words, "find-matches", plies = selection.line.len()),
        Some(false) => say!(words, "find-differs"),
        None if selection.line.is_empty() => say!(words, "find-no-line"),
        None => {
            let open =
                filter.demands().map(|(theme, _)| theme).filter(|&it| selection.themes.has(it).is_none());
            say!(words, "find-open", themes = words.list(open.map(|theme| words.theme(theme))))
        }
    }
}

pub(super) fn sheet(words: Words, work: &Work, selected: &Selected) -> Sheet {
    let selection = &selected.selection;
    let mut sheet = Sheet::of_work(words, work);
    sheet.headline = headline(words, selected);
    sheet.tone =
        selection.is_match.map_or(Tone::Open, |is_match| if is_match { Tone::Good } else { Tone::Bad });
    if selection.statistics.nodes > 0 {
        sheet.note_effort(selection.statistics);
    }
    if !selection.line.is_empty() {
        let title = if selection.is_recorded { "recorded-line" } else { "main-line-found" };
        let line = sheet.line(Role::Main, String::new(), &[], 1, &selection.line);
        sheet.add(say!(words, title), vec![line]);
    }
    add(&mut sheet, &selection.themes);
    sheet
}

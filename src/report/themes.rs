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
        let nearest = nearest.map(|nearest| say!(self, "theme-nearest", nearest = nearest));
        let names = say!(self, "theme-names", names = self.list(Theme::ALL.iter().map(|&it| self.theme(it))));
        let hint = nearest.unwrap_or_default() + &names;
        say!(self, id, text = name.as_str(), hint = hint)
    }
}

/// Adds the section on the themes, if there are any to name. Of those that are open, a limit left the ones that
/// `were_sought`, and no search was made for the others.
pub(super) fn add(sheet: &mut Sheet, themes: &Themes, were_sought: impl Fn(Theme) -> bool) {
    let words = sheet.words;
    let mut rows = words.themes(themes);
    if themes.knows_line() {
        let (sought, others): (Vec<_>, Vec<_>) = themes.open.iter().partition(|it| were_sought(it.theme));
        rows.extend(sought.iter().map(|it| {
            let plies = words.plies(it.plies.iter().copied(), MOST_LISTED);
            say!(words, "theme-open-at", theme = words.theme(it.theme), plies = plies)
        }));
        let names = words.list(others.iter().map(|it| words.theme(it.theme)));
        rows.extend((!others.is_empty()).then(|| say!(words, "themes-not-sought", themes = names)));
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
        let mut line = sheet.line(Role::Main, String::new(), &[], 1, &selection.line);
        let leftover = sheet.start.after_legal(&selection.line).hand(work.problem.attacker());
        if selection.is_recorded && !leftover.is_empty() {
            line.ending = words.leftover(leftover);
        }
        sheet.add(say!(words, title), vec![line]);
    }
    // A theme that was asked for is sought only until it is proved at one ply.
    let is_asked = |theme| selected.filter.demands().any(|(named, _)| named == theme);
    add(&mut sheet, &selection.themes, |theme| {
        selected.is_full || is_asked(theme) && selection.themes.has(theme).is_none()
    });
    sheet
}

//! The themes of a work, as they are reported.

use crate::tsume::theme::{Theme, ThemeFilter};

/// A theme, and where on the line it is.
#[derive(Clone, Debug, PartialEq, Eq, serde::Deserialize, serde::Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Occurrence {
    /// The theme.
    pub theme: Theme,
    /// Its plies, from 1. A theme of the diagram has none.
    pub plies: Vec<usize>,
}

/// What happens in a work. A theme that is in neither list is proved not to be there.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Themes {
    /// Those that are proved, in the order of [`Theme::ALL`].
    pub proved: Vec<Occurrence>,
    /// Those that may be there, at plies that are not in `proved`. While the line is not known they have no plies.
    pub open: Vec<Occurrence>,
}

impl Default for Themes {
    /// Nothing is known, so every theme is open.
    fn default() -> Self {
        let open = Theme::ALL.iter().map(|&theme| Occurrence { theme, plies: Vec::new() });
        Self { proved: Vec::new(), open: open.collect() }
    }
}

impl Themes {
    /// Whether the work has `theme`; `None` if that is open.
    pub fn has(&self, theme: Theme) -> Option<bool> {
        let is_in = |list: &[Occurrence]| list.iter().any(|it| it.theme == theme);
        if is_in(&self.proved) { Some(true) } else { (!is_in(&self.open)).then_some(false) }
    }

    /// The plies at which `theme` is proved.
    pub fn plies(&self, theme: Theme) -> &[usize] {
        self.proved.iter().find(|it| it.theme == theme).map_or(&[], |it| &it.plies)
    }

    /// Whether the work passes `filter`; `None` if that depends on a theme that is open.
    pub fn passes(&self, filter: &ThemeFilter) -> Option<bool> {
        let mut passes = Some(true);
        for (theme, is_wanted) in filter.demands() {
            match self.has(theme) {
                Some(has) if has != is_wanted => return Some(false),
                Some(_) => {}
                None => passes = None,
            }
        }
        passes
    }

    /// Whether they were read from a line, and not from the diagram alone.
    pub fn knows_line(&self) -> bool {
        self.open.iter().all(|it| !it.plies.is_empty())
    }
}

//! A set of themes in one word.

use crate::tsume::theme::Theme;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct ThemeSet(u32);

const _: () = assert!(Theme::ALL.len() <= u32::BITS as usize);

impl ThemeSet {
    pub(crate) fn contains(self, theme: Theme) -> bool {
        self.0 >> theme as u32 & 1 == 1
    }
}

impl FromIterator<Theme> for ThemeSet {
    fn from_iter<I: IntoIterator<Item = Theme>>(themes: I) -> Self {
        Self(themes.into_iter().fold(0, |set, theme| set | 1 << theme as u32))
    }
}

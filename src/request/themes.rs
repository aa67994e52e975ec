//! Choosing works by their themes: the names in a request, and the settings of `find`.

use std::num::NonZeroU16;

use serde::{Deserialize, Serialize};

use super::error::Error;
use crate::Options;
use crate::themes::{FindOptions, Selection, Theme, ThemeFilter};

/// The names of some themes, in either language.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(untagged, expecting = "expected themes as a text or a list of texts")]
pub enum ThemeNames {
    /// All in one text, with commas between them.
    Text(String),
    /// A text for each.
    List(Vec<String>),
}

impl ThemeNames {
    fn themes(&self) -> Result<Vec<Theme>, Error> {
        let texts = match self {
            Self::Text(text) => std::slice::from_ref(text),
            Self::List(texts) => texts,
        };
        let mut themes = Vec::new();
        for name in
            texts.iter().flat_map(|text| text.trim_end_matches([',', ' ']).split([',', '，', '、', '・']))
        {
            match name.trim().parse() {
                Ok(theme) => themes.push(theme),
                // A space may be in a name, as in "double check", or between two.
                Err(unknown) => {
                    let several: Option<Vec<_>> =
                        name.split_whitespace().map(|it| it.parse::<Theme>().ok()).collect();
                    themes.extend(several.filter(|it| !it.is_empty()).ok_or(Error::NoSuchTheme(unknown))?);
                }
            }
        }
        Ok(themes)
    }
}

impl<const N: usize> From<[Theme; N]> for ThemeNames {
    fn from(themes: [Theme; N]) -> Self {
        Self::List(themes.map(|theme| theme.name().to_owned()).into())
    }
}

pub(super) fn filter(with: Option<&ThemeNames>, without: Option<&ThemeNames>) -> Result<ThemeFilter, Error> {
    let read = |names: Option<&ThemeNames>| names.map_or(Ok(Vec::new()), ThemeNames::themes);
    let filter = ThemeFilter::new(read(with)?, read(without)?);
    match filter.contradiction() {
        Some((with, without)) => Err(Error::ThemesConflict { with, without }),
        None => Ok(filter),
    }
}

/// The settings of `find`. The themes are the request's `with` and `without`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default)]
#[non_exhaustive]
pub struct Selecting {
    /// Only the works of this many plies. It conflicts with `min_length` and `max_length`.
    #[cfg_attr(feature = "cli", arg(id = "find_plies", long = "plies", value_name = "N"))]
    pub plies: Option<NonZeroU16>,
    /// Only the works of at least this many plies.
    #[cfg_attr(feature = "cli", arg(id = "find_min_length", long = "min-length", value_name = "N"))]
    pub min_length: Option<usize>,
    /// Only the works of at most this many plies.
    #[cfg_attr(feature = "cli", arg(id = "find_max_length", long = "max-length", value_name = "N"))]
    pub max_length: Option<usize>,
    /// In each work that matches, also search for the themes that were not asked for.
    #[cfg_attr(feature = "cli", arg(id = "find_full", long = "full"))]
    pub full: bool,
    /// In a list of works, also show those that a limit left undecided.
    #[cfg_attr(feature = "cli", arg(id = "find_undecided", long = "undecided"))]
    pub undecided: bool,
}

impl Selecting {
    pub(super) fn validate(self) -> Result<(), Error> {
        match (self.plies, self.min_length, self.max_length) {
            (Some(_), Some(_), _) => Err(Error::Conflict("plies", "min_length")),
            (Some(_), _, Some(_)) => Err(Error::Conflict("plies", "max_length")),
            (_, Some(least), Some(most)) if least > most => Err(Error::Exceeds("min_length", "max_length")),
            _ => Ok(()),
        }
    }

    pub(super) fn options(self, common: Options, themes: ThemeFilter) -> FindOptions {
        let plies = self.plies.map(|plies| plies.get().into());
        FindOptions {
            common,
            themes,
            min_length: plies.or(self.min_length),
            max_length: plies.or(self.max_length),
            full: self.full,
        }
    }
}

/// What `find` says of one work.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Selected {
    /// Whether it matches, and its themes.
    pub selection: Selection,
    /// The themes that were asked for.
    pub filter: ThemeFilter,
    /// Whether all the others were to be sought too.
    pub is_full: bool,
    /// Whether a list is to show it if it is undecided.
    pub lists_undecided: bool,
}

impl Selected {
    /// Whether it goes in a list of the works that were found.
    pub fn is_listed(&self) -> bool {
        self.selection.is_match.unwrap_or(self.lists_undecided)
    }
}

//! The themes of a work, and the object of `find`.

use serde::{Deserialize, Serialize};

use super::common::EffortObject;
use super::written::WrittenLines;
use crate::Move;
use crate::report::{Words, notes};
use crate::request::Outcome;
use crate::themes::{Occurrence, Themes};

/// What happens in a work. Unless there is an error, a theme that is in neither list is proved not to be there.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct ThemesObject {
    /// The themes that are proved, each with its plies.
    pub themes: Vec<Occurrence>,
    /// Those that are neither proved nor ruled out, each with the plies in question. Without a line they have none.
    pub open_themes: Vec<Occurrence>,
}

impl From<&Themes> for ThemesObject {
    fn from(themes: &Themes) -> Self {
        Self { themes: themes.proved.clone(), open_themes: themes.open.clone() }
    }
}

/// Whether a work has the length and the themes that are wanted.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct FindObject {
    /// Where the work came from.
    pub source: String,
    /// Its diagram.
    pub sfen: Option<String>,
    /// Whether it has them, if that is proved.
    pub matches: Option<bool>,
    /// The plies of `line`, if there is one.
    pub length: Option<usize>,
    /// The line that the themes were read from. It is empty if that was not needed, or is not proved.
    pub line: Vec<Move>,
    /// Whether that is the recorded solution, which is not checked.
    pub is_recorded: bool,
    /// Its themes. Those that need a search are open unless they were asked for.
    #[serde(flatten)]
    pub themes: ThemesObject,
    /// The title that the file gives.
    pub title: Option<String>,
    /// The composer that the file gives.
    pub composer: Option<String>,
    /// Remarks for people.
    pub notes: Vec<String>,
    /// The nodes and the seconds.
    #[serde(flatten)]
    pub effort: EffortObject,
    /// Why there is no result.
    pub error: Option<String>,
    /// Only if a language was named: the result or the error, as a sentence.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub message: Option<String>,
    /// Only if a language was named: the moves and the themes as people write them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub written: Option<WrittenLines>,
}

impl FindObject {
    pub(super) fn new(words: Words, source: &str, outcome: &Outcome) -> Self {
        let work = outcome.work();
        let selection = if let Outcome::Selected(_, it) = outcome { Some(&it.selection) } else { None };
        let line = selection.map(|it| it.line.to_vec()).unwrap_or_default();
        Self {
            source: source.to_owned(),
            sfen: work.map(|work| work.problem.position().to_string()),
            matches: selection.and_then(|it| it.is_match),
            length: Some(line.len()).filter(|&plies| plies > 0),
            line,
            is_recorded: selection.is_some_and(|it| it.is_recorded),
            themes: selection.map(|it| (&it.themes).into()).unwrap_or_default(),
            title: work.and_then(|work| work.record.title()).map(str::to_owned),
            composer: work.and_then(|work| work.record.composer()).map(str::to_owned),
            notes: work.map(|work| notes::all(words, work)).unwrap_or_default(),
            effort: outcome.statistics().unwrap_or_default().into(),
            error: outcome.error().map(|error| words.error(error)),
            message: None,
            written: None,
        }
    }
}

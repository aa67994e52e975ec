//! A request, and the one place where it is validated.

use std::num::NonZeroU16;

use serde::Serialize;

use super::error::Error;
use super::reading::SourcedRecord;
use super::settings::Settings;
use super::task::{Command, Task};
use super::themes::{self, ThemeNames};
use super::values::{Language, Moves};
use crate::format::Record;
use crate::themes::ThemeFilter;

/// A problem or a game, what is asked about it, and the settings. In JSON all the fields are side by side.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Request {
    /// The command, with its own settings.
    #[serde(flatten)]
    pub task: Task,
    /// The problem or the game: an SFEN, or the text of a file in any format. Every command needs it but `make`.
    #[cfg_attr(feature = "schema", schemars(default))]
    pub sfen: String,
    /// The composer's solution, in place of the file's. It does not apply to `scan` or `make`.
    pub solution: Option<Moves>,
    /// The stated length, in place of the file's. It does not apply to `scan` or `make`.
    pub stated: Option<NonZeroU16>,
    /// Only the works that are proved to have all of these themes. It does not apply to `solve`, `check` or `grade`.
    pub with: Option<ThemeNames>,
    /// Only the works that are proved to have none of these themes. It does not apply to `solve`, `check` or `grade`.
    pub without: Option<ThemeNames>,
    /// The language of the messages. With one, the response also has its result in words.
    pub lang: Option<Language>,
    /// The settings of every command.
    #[serde(flatten)]
    pub settings: Settings,
}

impl Request {
    /// A request with the usual settings.
    pub fn new(task: Task, sfen: impl Into<String>) -> Self {
        Self {
            task,
            sfen: sfen.into(),
            solution: None,
            stated: None,
            with: None,
            without: None,
            lang: None,
            settings: Settings::default(),
        }
    }

    /// Checks all but the problem. Every [`Job`](super::Job) is made through this.
    ///
    /// # Errors
    /// If a field does not apply to the command, conflicts with another, or is beyond its limit.
    pub fn validate(&self) -> Result<(), Error> {
        let command = self.task.command();
        // A game has many mates, so nothing can be claimed about one.
        let has_no_work = matches!(command, Command::Scan | Command::Make);
        for (field, is_stray) in [
            ("sfen", !self.sfen.is_empty() && command == Command::Make),
            ("solution", self.solution.is_some() && has_no_work),
            ("stated", self.stated.is_some() && has_no_work),
            ("with", self.with.is_some() && !command.takes_themes()),
            ("without", self.without.is_some() && !command.takes_themes()),
        ] {
            if is_stray {
                return Err(Error::DoesNotApply { field: field.to_owned(), command: command.into() });
            }
        }
        if self.solution.is_some() && matches!(&self.task, Task::Repair(it) if it.hands.is_some()) {
            return Err(Error::Conflict("hands", "solution"));
        }
        self.task.validate(&self.themes()?)?;
        self.settings.validate()
    }

    /// What `with` and `without` ask for.
    ///
    /// # Errors
    /// If a name is no theme's, or no work could pass.
    pub fn themes(&self) -> Result<ThemeFilter, Error> {
        themes::filter(self.with.as_ref(), self.without.as_ref())
    }

    /// Whether it is a scan that lists the mates of a game as puzzles.
    pub fn lists_puzzles(&self) -> bool {
        matches!(self.task, Task::Scan(scanning) if scanning.lists_puzzles(&self.themes().unwrap_or_default()))
    }

    /// Reads `sfen`, which must hold exactly one record.
    pub(crate) fn record(&self) -> Result<Record, Error> {
        SourcedRecord::only("", self.sfen.as_bytes(), self.settings.hand()).record
    }
}

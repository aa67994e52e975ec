//! The page's calls, and who answers each.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::earlier::{self, SecondWork};
use super::edit::{self, Edit};
use super::languages::{self, Both, both};
use super::manuscript::{self, TypedPosting};
use super::play::{self, Gesture};
use super::search::{self, PageCommand};
use super::{examine, files, themes};
use crate::Move;
use crate::format::{Link, UncheckedRecord};
use crate::report::view;
use crate::request::{Error, Runner};
use crate::themes::Theme;

/// One call from the page.
#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(transparent)]
pub struct PageCall(Asked);

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(inline))]
#[serde(tag = "call", rename_all = "kebab-case")]
enum Asked {
    /// The page's words, and the names of the pieces and the squares.
    Legend,
    /// A work with an empty board.
    Blank,
    Examine {
        work: UncheckedRecord,
    },
    Edit {
        work: UncheckedRecord,
        change: Edit,
    },
    /// Reads the file that comes with the call.
    Read,
    ReadLink {
        text: String,
    },
    /// What follows the `#` in a link to a work.
    Link {
        work: UncheckedRecord,
    },
    /// A work as KIF, with the remarks and the branches of a `result` that is given as KIF too.
    Kif {
        work: UncheckedRecord,
        result: Option<String>,
    },
    /// Reads a work that an earlier release stored.
    Migrate {
        old: SecondWork,
    },
    /// The position after some moves, and the moves that can be made there.
    Play {
        sfen: String,
        moves: Vec<Move>,
    },
    /// Why a piece cannot go to a cell there.
    Foul {
        sfen: String,
        moves: Vec<Move>,
        gesture: Gesture,
    },
    /// Searches for `seconds`, or with 0 until it is stopped.
    Search {
        work: UncheckedRecord,
        command: PageCommand,
        seconds: u32,
    },
    /// Judges the moves of an attempt, and defends.
    Grade {
        work: UncheckedRecord,
        moves: Vec<Move>,
        seconds: u32,
    },
    /// Puts the paragraphs of a manuscript into its form.
    Manuscript {
        work: UncheckedRecord,
        posting: TypedPosting,
        paragraphs: Vec<String>,
    },
    /// Every theme, with its names.
    Themes,
    /// Searches so many `nodes` for whether a work has a theme.
    HasTheme {
        work: UncheckedRecord,
        theme: Theme,
        nodes: u64,
    },
}

/// The answer to a call that cannot be made.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
struct RefusedCall {
    error: Both<String>,
}

/// The type of the answer to each call, and of all else that a script gets. It serves to generate the script's types.
#[cfg(feature = "schema")]
#[derive(schemars::JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[allow(dead_code, reason = "only its schema is used")]
pub struct PageOutput {
    legend: Both<view::Legend>,
    blank: UncheckedRecord,
    examine: examine::Examined,
    edit: edit::Edited,
    read: files::OpenedWorks,
    read_link: files::OpenedWorks,
    link: String,
    kif: String,
    migrate: UncheckedRecord,
    play: play::AfterMoves,
    foul: Option<Both<String>>,
    search: search::SearchEnd,
    grade: search::GradedAttempt,
    manuscript: Both<manuscript::FilledForm>,
    themes: Vec<themes::NamedTheme>,
    has_theme: Option<bool>,
    refusal: RefusedCall,
    news: search::SearchNews,
    saved_page: view::SavedPage,
}

fn json(answer: impl Serialize) -> Value {
    serde_json::to_value(answer).unwrap_or_default()
}

/// Answers a call, which may come with a `file`. A search runs on `runner`, and sends what it knows so far to
/// `tell`, which says whether it is to stop.
pub fn answer(
    call: PageCall,
    file: &[u8],
    runner: &mut Runner,
    tell: &mut dyn FnMut(Value) -> bool,
) -> Value {
    let tell = &mut |news| tell(json(news));
    let result: Result<Value, Error> = match call.0 {
        Asked::Legend => Ok(json(both(|words| view::legend(words, &["view-", "page-"])))),
        Asked::Blank => Ok(json(UncheckedRecord::default())),
        Asked::Examine { work } => Ok(json(examine::examine(&work))),
        Asked::Edit { work, change } => edit::edit(work, change).map(json),
        Asked::Read => files::read(file).map(json),
        Asked::ReadLink { text } => files::read_link(&text).map(json),
        Asked::Link { work } => Ok(json(Link::fragment(&work))),
        Asked::Kif { work, result } => Ok(json(files::write(work, result.as_deref()))),
        Asked::Migrate { old } => earlier::migrate(old).map(json),
        Asked::Play { sfen, moves } => play::play(&sfen, &moves).map(json),
        Asked::Foul { sfen, moves, gesture } => play::foul(&sfen, &moves, &gesture).map(json),
        Asked::Search { work, command, seconds } => {
            search::search(runner, work, command, seconds, tell).map(json)
        }
        Asked::Grade { work, moves, seconds } => search::grade(runner, work, &moves, seconds, tell).map(json),
        Asked::Manuscript { work, posting, paragraphs } => {
            manuscript::fill_in(work, posting, &paragraphs).map(json)
        }
        Asked::Themes => Ok(json(themes::all())),
        Asked::HasTheme { work, theme, nodes } => Ok(json(themes::has(runner, work, theme, nodes))),
    };
    result.unwrap_or_else(|error| json(RefusedCall { error: languages::error(&error) }))
}

//! The page's calls, and who answers each.

use serde::Deserialize;
use serde_json::{Value, json};

use super::languages::{self, both};
use super::{play, search, works};
use crate::report::view;
use crate::request::{Request, Runner};

/// One call from the page.
#[derive(Deserialize)]
#[serde(transparent)]
pub struct PageCall(Asked);

#[derive(Deserialize)]
#[serde(tag = "call", rename_all = "kebab-case")]
enum Asked {
    Legend,
    /// Validates what is on the editor's board, and replays the solution.
    Examine {
        work: Box<works::PageWork>,
    },
    /// Reads the file that comes with the call. With `exact`, the defender holds only what it gives.
    Read {
        exact: bool,
        ply: Option<usize>,
    },
    /// Reads a typed solution.
    Solution {
        sfen: String,
        text: String,
    },
    /// The position after some moves, and the moves that can be made there.
    Play {
        sfen: String,
        moves: Vec<String>,
    },
    /// Why a piece cannot go to a cell there.
    Foul {
        sfen: String,
        moves: Vec<String>,
        gesture: play::Gesture,
    },
    /// A work as KIF, with the branches of a result that is given as KIF too.
    Kif {
        work: Box<works::PageWork>,
        result: Option<String>,
    },
    /// Runs a request. `headers` are added to those of its problem.
    Search {
        request: Box<Request>,
        headers: Vec<(String, String)>,
    },
}

/// Answers a call, which may come with a `file`. A search runs on `runner`, and sends what it knows so far to
/// `tell`, which says whether it is to stop.
pub fn answer(
    call: PageCall,
    file: &[u8],
    runner: &mut Runner,
    tell: &mut dyn FnMut(Value) -> bool,
) -> Value {
    let result = match call.0 {
        Asked::Legend => Ok(both(|words| view::legend(words, &["view-", "page-"]))),
        Asked::Examine { work } => Ok(work.examine()),
        Asked::Read { exact, ply } => works::read(file, exact, ply),
        Asked::Solution { sfen, text } => works::solution(&sfen, &text),
        Asked::Play { sfen, moves } => play::play(&sfen, &moves),
        Asked::Foul { sfen, moves, gesture } => play::foul(&sfen, &moves, &gesture),
        Asked::Kif { work, result } => work.kif(result.as_deref()).map(Value::from),
        Asked::Search { request, headers } => search::run(runner, *request, headers, tell),
    };
    result.unwrap_or_else(|error| json!({ "error": languages::error(&error) }))
}

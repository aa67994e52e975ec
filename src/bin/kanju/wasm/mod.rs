//! What the page and the USI engine in a browser ask of the module.

mod editor;
mod host;
mod languages;
mod play;
mod search;
mod usi;
mod works;

use std::cell::RefCell;

use serde::Deserialize;
use serde_json::{Value, json};

use self::languages::both;
use crate::bench;
use crate::job::error::Error;
use crate::job::outcome::Summary;
use crate::job::request::Request;
use crate::job::slot::Slot;
use crate::report::words::Words;
use crate::report::{made, view};

#[derive(Deserialize)]
#[serde(tag = "call", rename_all = "kebab-case")]
enum Call {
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
    /// With the index of the share to judge and the number of shares, if several workers make new works.
    Search {
        request: Box<Request>,
        headers: Vec<(String, String)>,
        share: Option<(usize, usize)>,
    },
    /// The words for what all the shares have come to.
    Sum {
        summary: Summary,
    },
    Classify {
        line: String,
    },
    Usi {
        line: String,
    },
    Bench,
}

thread_local! {
    static USI: RefCell<usi::Worker> = RefCell::default();
}

/// Makes the call whose JSON is the first `length` bytes of the input. The rest are a file.
#[allow(unsafe_code)]
// SAFETY: no other symbol has this name.
#[unsafe(no_mangle)]
extern "C" fn kanju_call(length: usize) {
    let input = host::take_input();
    let (call, file) = input.split_at(length.min(input.len()));
    host::send(&match serde_json::from_slice(call) {
        Ok(call) => json!({ "result": obey(call, file) }),
        Err(error) => json!({ "failure": error.to_string() }),
    });
}

fn obey(call: Call, file: &[u8]) -> Value {
    let result = match call {
        Call::Legend => Ok(both(|words| view::legend(words, &["view-", "page-"]))),
        Call::Examine { work } => Ok(work.examine()),
        Call::Read { exact, ply } => works::read(file, exact, ply),
        Call::Solution { sfen, text } => works::solution(&sfen, &text),
        Call::Play { sfen, moves } => play::play(&sfen, &moves),
        Call::Foul { sfen, moves, gesture } => play::foul(&sfen, &moves, &gesture),
        Call::Kif { work, result } => work.kif(result.as_deref()).map(Value::from),
        Call::Search { request, headers, share } => search::run(*request, headers, share),
        Call::Sum { summary } => Ok(both(|words| {
            let (headline, tone) = made::headline(words, summary);
            json!({ "headline": headline, "tone": tone, "counts": made::counts(words, summary.counts) })
        })),
        Call::Classify { line } => Ok(usi::classify(&line)),
        Call::Usi { line } => Ok(json!(USI.with_borrow_mut(|worker| worker.obey(&line)))),
        Call::Bench => {
            let print = |row: String| {
                host::say(&row);
                Ok(())
            };
            let result = bench::run(&mut Slot::new(drop), 1, Words::PLAIN, print);
            result.map(|()| Value::Null).map_err(|error| Error::Parse(error.into()))
        }
    };
    result.unwrap_or_else(|error| json!({ "error": languages::error(&error) }))
}

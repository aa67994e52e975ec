//! What the page and the USI engine in a browser ask of the module.

mod editor;
mod host;
mod languages;
mod search;
mod usi;

use std::cell::RefCell;

use kanju::work::WorkError;
use kanju::{DefenderHand, Framing, Records, Work, harmless};
use serde::Deserialize;
use serde_json::{Value, json};

use self::languages::both;
use crate::bench;
use crate::job::error::Error;
use crate::job::request::Request;
use crate::job::slot::Slot;
use crate::report::words::{Words, say};
use crate::report::{kif, notes, view};

#[derive(Deserialize)]
#[serde(tag = "call", rename_all = "kebab-case")]
enum Call {
    Legend,
    /// Validates what is on the editor's board.
    Examine {
        setup: editor::Board,
    },
    /// Reads the file that comes with the call. With `exact`, the defender holds only what it gives.
    Read {
        exact: bool,
    },
    /// The position after some moves, and the moves that can be made there.
    Play {
        sfen: String,
        moves: Vec<String>,
    },
    /// A problem that has no result yet, as KIF.
    Kif {
        request: Box<Request>,
        headers: Vec<(String, String)>,
    },
    Search {
        request: Box<Request>,
        headers: Vec<(String, String)>,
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
        Call::Examine { setup } => Ok(setup.examine()),
        Call::Read { exact } => read(file, if exact { DefenderHand::Given } else { DefenderHand::Auto }),
        Call::Play { sfen, moves } => editor::play(&sfen, &moves),
        Call::Kif { request, headers } => search::job(*request, headers)
            .map(|job| json!(job.work().map(|work| kif::utf8(&kif::text(&work.kif()))))),
        Call::Search { request, headers } => search::run(*request, headers),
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

/// The first problem of a file.
fn read(file: &[u8], hand: DefenderHand) -> Result<Value, Error> {
    let mut records = Records::new(file, hand);
    let record = records.next().ok_or(Error::NoProblem)?.map_err(WorkError::from)?;
    let mut framing = Framing::default();
    framing.mating_moves_solve = true;
    let work = Work::from_record(record, framing)?;
    let is_one_of_several = records.next().is_some();
    let notes = |words| {
        [
            notes::all(words, &work),
            is_one_of_several.then(|| say!(words, "page-first-of-several")).into_iter().collect(),
        ]
        .concat()
    };
    let credits = [work.record.title(), work.record.composer()];
    Ok(json!({
        "work": {
            "setup": editor::Board::of(&work.problem),
            "solution": work.claims.solution,
            "stated": work.claims.length.filter(|&plies| plies <= u16::MAX.into()),
            "headers": work.record.headers.iter().take(100).collect::<Vec<_>>(),
            "title": harmless(&credits.into_iter().flatten().collect::<Vec<_>>().join(" | ")),
        },
        "notes": both(notes),
    }))
}

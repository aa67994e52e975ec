//! What the page and the USI engine in a browser ask of the module.

mod editor;
pub mod host;
mod search;

use std::cell::RefCell;

use kanju::{Branch, Cause, DefenderHand, Framing, Records, Solver, harmless};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::report::outcome::Work;
use crate::report::words::{Language, Trouble, Words, say};
use crate::report::{kif, view};
use crate::request::Request;
use crate::{bench, usi};

#[derive(Deserialize)]
#[serde(tag = "call", rename_all = "kebab-case")]
enum Call {
    Legend,
    /// Validates what is on the editor's board.
    Examine {
        setup: editor::Setup,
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
        sfen: String,
        moves: Vec<String>,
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
    static USI: RefCell<usi::worker::Worker> = RefCell::default();
}

/// Something in both languages, so that the page can change language without asking again.
fn both<T: serde::Serialize>(make: impl Fn(Words) -> T) -> Value {
    json!({ "en": make(Words::new(Language::En, None)), "ja": make(Words::new(Language::Ja, None)) })
}

fn refusal(trouble: &Trouble) -> Value {
    json!({ "error": both(|words| harmless(&trouble.said(words)).into_owned()) })
}

fn obey(call: Call, file: &[u8]) -> Value {
    let result = match call {
        Call::Legend => Ok(both(|words| view::legend(words, &["view-", "page-"]))),
        Call::Examine { setup } => Ok(setup.examine()),
        Call::Read { exact } => read(file, if exact { DefenderHand::Given } else { DefenderHand::Auto }),
        Call::Play { sfen, moves } => editor::play(&sfen, &moves),
        Call::Kif { sfen, moves, headers } => editor::position(&sfen).map_err(Trouble::from).map(|start| {
            let main = Branch {
                ply: 1,
                line: moves.iter().map_while(|mv| mv.parse().ok()).collect(),
                ..Branch::default()
            };
            json!(kif::utf8(&kif::of_tree(&headers, &start, &main)))
        }),
        Call::Search { request, headers } => search::run(*request, headers),
        Call::Classify { line } => Ok(usi::worker::classify(&line)),
        Call::Usi { line } => Ok(json!(USI.with_borrow_mut(|worker| worker.obey(&line)))),
        Call::Bench => {
            let print = |row: String| {
                host::say(&row);
                Ok(())
            };
            let result = Solver::new(bench::HASH_MB, 1)
                .and_then(|mut solver| bench::run(&mut solver, Words::PLAIN, print));
            result.map(|()| Value::Null).map_err(|error| Cause::from(error).into())
        }
    };
    result.unwrap_or_else(|trouble| refusal(&trouble))
}

/// The first problem of a file.
fn read(file: &[u8], hand: DefenderHand) -> Result<Value, Trouble> {
    let mut records = Records::new(file, hand);
    let record = records.next().ok_or(Trouble::plain("error-no-problem"))?.map_err(Cause::from)?;
    let mut framing = Framing::default();
    framing.mating_moves_solve = true;
    let (work, is_one_of_several) = (Work::new(record, framing)?, records.next().is_some());
    let notes = |words| {
        [
            work.notes(words),
            is_one_of_several.then(|| say!(words, "page-first-of-several")).into_iter().collect(),
        ]
        .concat()
    };
    let credits = [work.record.title(), work.record.composer()];
    Ok(json!({
        "work": {
            "setup": editor::Setup::of(&work.problem),
            "solution": work.claims.solution,
            "stated": work.claims.length.filter(|&plies| plies <= u16::MAX.into()),
            "headers": work.record.headers.iter().take(100).collect::<Vec<_>>(),
            "title": harmless(&credits.into_iter().flatten().collect::<Vec<_>>().join(" | ")),
        },
        "notes": both(notes),
    }))
}

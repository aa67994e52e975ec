//! Writing the answers.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::value::RawValue;
use serde_json::{Value, json};

use crate::cli::exit::Exit;
use crate::job::outcome::{Command, Outcome};
use crate::report::words::Words;
use crate::report::{json, worded};

const SOURCE: &str = "request";

/// An id as the client wrote it, so that it goes back unchanged.
pub type RequestId = Option<Box<RawValue>>;

#[derive(Serialize)]
struct Addressed<'a> {
    id: &'a RequestId,
    #[serde(flatten)]
    body: Value,
}

/// With nobody left to read the answers, the process has no purpose and ends.
pub fn write(id: &RequestId, body: Value) {
    let mut out = io::stdout().lock();
    if let Err(error) =
        out.write_all(json::line(&Addressed { id, body }).as_bytes()).and_then(|()| out.flush())
    {
        std::process::exit(Exit::from_error(&error).code().into());
    }
}

/// What it takes to answer a request.
pub struct Address {
    pub id: RequestId,
    pub command: Command,
    pub words: Words,
    /// Whether the request named a language, and so gets its result in words too.
    pub is_for_people: bool,
}

impl Address {
    /// The id in the form in which it is compared.
    pub fn comparable_id(&self) -> Value {
        self.id.as_ref().and_then(|id| serde_json::from_str(id.get()).ok()).unwrap_or_default()
    }

    /// Every request gets one line, so the objects of a game go in a list.
    pub fn answer(&self, outcome: &Outcome) {
        let mut objects = json::objects(self.words, SOURCE, self.command, outcome);
        let mut body = match outcome {
            Outcome::Scanned(_) => json!({ "positions": objects }),
            Outcome::Made(_, made) => json::joined(json!({ "results": objects }), json::summary(made)),
            _ => objects.swap_remove(0),
        };
        if self.is_for_people {
            body = json::joined(body, worded::fields(self.words, outcome));
        }
        write(&self.id, body);
    }
}

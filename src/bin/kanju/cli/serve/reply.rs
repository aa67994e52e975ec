//! Writing the answers.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::value::RawValue;
use serde_json::{Value, json};

use crate::cli::exit::Exit;
use crate::job::outcome::{Command, Outcome};
use crate::report::json;
use crate::report::words::Words;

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
}

impl Address {
    /// Every request gets one line, so the objects of a game go in a list.
    pub fn answer(&self, outcome: &Outcome) {
        let mut objects = json::objects(self.words, SOURCE, self.command, outcome);
        let body = match outcome {
            Outcome::Scanned(_) => json!({ "positions": objects }),
            _ => objects.swap_remove(0),
        };
        write(&self.id, body);
    }
}

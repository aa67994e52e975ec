//! Writing the answers.

use std::io::{self, Write};

use kanju::request::{Outcome, Request};
use kanju::response::{Response, json_line};
use serde::Serialize;
use serde_json::Value;
use serde_json::value::RawValue;

use crate::cli::exit::Exit;

/// An id as the client wrote it, so that it goes back unchanged.
pub type RequestId = Option<Box<RawValue>>;

#[derive(Serialize)]
struct Addressed<'a> {
    id: &'a RequestId,
    #[serde(flatten)]
    body: &'a Response,
}

/// With nobody left to read the answers, the process has no purpose and ends.
pub fn write(id: &RequestId, body: &Response) {
    let mut out = io::stdout().lock();
    if let Err(error) =
        out.write_all(json_line(&Addressed { id, body }).as_bytes()).and_then(|()| out.flush())
    {
        std::process::exit(Exit::from_error(&error).code().into());
    }
}

/// What it takes to answer a request.
pub struct Address {
    pub id: RequestId,
    pub request: Request,
}

impl Address {
    /// The id in the form in which it is compared.
    pub fn comparable_id(&self) -> Value {
        self.id.as_ref().and_then(|id| serde_json::from_str(id.get()).ok()).unwrap_or_default()
    }

    pub fn answer(&self, outcome: &Outcome) {
        write(&self.id, &Response::to_request(&self.request, outcome));
    }
}

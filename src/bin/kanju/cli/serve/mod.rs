//! Running `serve`: JSON requests in, and each answer out as soon as it is there.

mod pool;
mod queue;
mod reply;

use std::io;
use std::thread;

use serde::Deserialize;
use serde_json::{Map, Value, json};

use self::pool::Pool;
use self::queue::{MOST_REQUESTS, Order, Queue};
use self::reply::{Address, RequestId};
use super::exit::Exit;
use crate::job::defaults::LONGEST_LINE;
use crate::job::error::Error;
use crate::job::outcome::{Command, Outcome};
use crate::job::request::Request;
use crate::job::settings::{Context, Settings};
use crate::lines::Lines;
use crate::report::words::{Language, Words, say};

/// The id of a request, as it was written.
#[derive(Deserialize)]
struct Envelope {
    id: RequestId,
}

pub fn run(usual: Settings, words: Words) -> io::Result<Exit> {
    let pool = Pool::new(usual.size(), words);
    thread::scope(|scope| {
        let started = pool.start(scope);
        if started.is_ok() {
            read_requests(usual, &pool.queue);
        }
        pool.queue.close();
        started.map(|()| Exit::Success)
    })
}

/// Reads up to `quit` or the end of input.
fn read_requests(usual: Settings, queue: &Queue) {
    for (number, line) in Lines::new(io::stdin().lock()).enumerate() {
        let Ok(line) = line else {
            reply::write(
                &None,
                json!({ "error": format!("a line longer than {LONGEST_LINE} bytes was ignored") }),
            );
            continue;
        };
        let fields = match serde_json::from_str::<Map<String, Value>>(&line) {
            Ok(fields) => fields,
            Err(_) if line.trim().is_empty() => continue,
            Err(error) => {
                reply::write(&None, json!({ "error": format!("a request is a JSON object: {error}") }));
                continue;
            }
        };
        match fields.get("command").and_then(Value::as_str) {
            Some("cancel") => queue.cancel(Some(fields.get("id").unwrap_or(&Value::Null))),
            Some("stop") => queue.cancel(None),
            Some("quit") => return queue.cancel(None),
            _ => {
                let refused = order(number, &line, fields, usual).and_then(|order| queue.submit(order));
                if let Some(Order { address, .. }) = refused {
                    reply::write(
                        &address.id,
                        json!({ "error": say!(address.words, "error-queue-full", most = MOST_REQUESTS) }),
                    );
                }
            }
        }
    }
}

/// The order on a line. A line that gives none is answered here.
fn order(number: usize, line: &str, mut fields: Map<String, Value>, usual: Settings) -> Option<Order> {
    let id = serde_json::from_str(line).ok().and_then(|Envelope { id }| id);
    let language = fields
        .remove("lang")
        .filter(|lang| !lang.is_null())
        .map(|lang| lang.as_str().and_then(|it| it.parse().ok()));
    let command = fields.get("command").and_then(|command| Command::deserialize(command).ok());
    let request = match language {
        Some(None) => Err("lang is one of en, ja".to_owned()),
        _ => Request::deserialize(Value::Object(fields)).map_err(|error| error.to_string()),
    };
    let settings = request.as_ref().map_or(usual, |request| request.settings.over(usual));
    let words = Words::new(language.flatten().unwrap_or(Language::En), settings.notation);
    let Some(command) = command else {
        reply::write(&id, json!({ "error": request.err().map(|cause| words.error(&Error::Request(cause))) }));
        return None;
    };
    let address = Address { id, command, words, is_for_people: language.is_some() };
    let context = Context { remember: true, ..Context::default() };
    match request.map_err(Error::Request).and_then(|request| request.job(usual, &context, Vec::new())) {
        Ok(job) => Some(Order {
            number,
            bytes: line.len(),
            address,
            job,
            size: settings.size(),
            cancel: context.cancel,
        }),
        Err(error) => {
            address.answer(&Outcome::Invalid(error));
            None
        }
    }
}

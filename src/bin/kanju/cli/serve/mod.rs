//! Running `serve`: JSON requests in, and each answer out as soon as it is there.

mod pool;
mod queue;
mod reply;

use std::io;
use std::thread;

use kanju::report::{Words, say};
use kanju::request::{Context, Job, Language, Outcome, Request, Settings};
use kanju::response::Response;
use serde::Deserialize;
use serde_json::{Map, Value};

use self::pool::Pool;
use self::queue::{MOST_REQUESTS, Order, Queue};
use self::reply::{Address, RequestId};
use super::exit::Exit;
use super::lines::InputLines;
use crate::usi::command::LONGEST_LINE;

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
    for (number, line) in InputLines::new(io::stdin().lock()).enumerate() {
        let Ok(line) = line else {
            reply::write(
                &None,
                &Response::refusal(format!("a line longer than {LONGEST_LINE} bytes was ignored")),
            );
            continue;
        };
        let fields = match serde_json::from_str::<Map<String, Value>>(&line) {
            Ok(fields) => fields,
            Err(_) if line.trim().is_empty() => continue,
            Err(error) => {
                reply::write(&None, &Response::refusal(format!("a request is a JSON object: {error}")));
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
                    let words = Words::new(address.request.lang.unwrap_or(Language::En), None);
                    let cause = say!(words, "error-queue-full", most = MOST_REQUESTS);
                    reply::write(&address.id, &Response::refusal(cause));
                }
            }
        }
    }
}

/// The order on a line. A line that gives none is answered here.
fn order(number: usize, line: &str, mut fields: Map<String, Value>, usual: Settings) -> Option<Order> {
    let id = serde_json::from_str(line).ok().and_then(|Envelope { id }| id);
    fields.remove("id");
    let mut request =
        Request::from_json_or_refuse(fields).inspect_err(|refusal| reply::write(&id, refusal)).ok()?;
    request.settings = request.settings.over(usual);
    let address = Address { id, request };
    let mut context = Context::default();
    context.remember = true;
    match Job::new(&address.request, &context) {
        Ok(job) => Some(Order { number, bytes: line.len(), address, job, cancel: context.cancel }),
        Err(error) => {
            address.answer(&Outcome::Invalid(error));
            None
        }
    }
}

//! Running `serve`: JSON requests in, and each answer out as soon as it is there.

mod pool;
mod reply;

use std::io;
use std::thread;

use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Value, json};

use self::pool::{Order, Pool};
use self::reply::Address;
use super::exit::Exit;
use crate::job::defaults::LONGEST_LINE;
use crate::job::error::Error;
use crate::job::outcome::{Command, Outcome};
use crate::job::request::Request;
use crate::job::settings::{Context, Settings};
use crate::lines::Lines;
use crate::report::words::{Language, Words};

/// What is read of a line before the rest, so that even a bad request is answered by its id.
#[derive(Default, Deserialize)]
struct Envelope {
    id: Option<Box<RawValue>>,
    command: Option<Value>,
}

pub fn run(usual: Settings, words: Words) -> io::Result<Exit> {
    let pool = Pool::new(usual.size(), words);
    thread::scope(|scope| {
        // It is dropped when the input ends, or a thread cannot start. That ends the threads.
        let intake = pool.start(scope)?;
        for line in Lines::new(io::stdin().lock()) {
            let Ok(line) = line else {
                reply::write(
                    &None,
                    json!({ "error": format!("a line longer than {LONGEST_LINE} bytes was ignored") }),
                );
                continue;
            };
            if let Some(order) = read(line.trim(), usual, &pool) {
                intake.submit(order);
            }
        }
        Ok(Exit::Success)
    })
}

/// The order on a line. A line that gives none is dealt with here.
fn read(line: &str, usual: Settings, pool: &Pool) -> Option<Order> {
    if line.is_empty() {
        return None;
    }
    let Envelope { id, command } = serde_json::from_str(line).unwrap_or_default();
    if command.as_ref().is_some_and(|command| command == "cancel") {
        pool.cancel(&id);
        return None;
    }
    let request = serde_json::from_str::<Request>(line).map_err(|error| error.to_string());
    let command = command.and_then(|command| Command::deserialize(command).ok());
    let settings = request.as_ref().map_or(usual, |request| request.settings.over(usual));
    let Some(command) = command else {
        reply::write(&id, json!({ "error": request.err() }));
        return None;
    };
    let address = Address { id, command, words: Words::new(Language::En, settings.notation) };
    let context = Context { remember: true, ..Context::default() };
    match request.map_err(Error::Request).and_then(|request| request.job(usual, &context, Vec::new())) {
        Ok(job) => Some(Order { address, job, size: settings.size(), cancel: context.cancel }),
        Err(error) => {
            address.answer(&Outcome::Invalid(error));
            None
        }
    }
}

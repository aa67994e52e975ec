//! Running `serve`: JSON requests in, and each answer out as soon as it is there.

mod pool;
mod queue;
mod reply;

use std::io;
use std::ops::ControlFlow;
use std::thread;

use crossbeam_channel::{Receiver, bounded};
use kanju::report::{Words, say};
use kanju::request::{Context, Job, Language, Outcome, Request, Settings};
use kanju::response::Response;
use kanju::solve::Cancel;
use serde::Deserialize;
use serde_json::{Map, Value};

use self::pool::Pool;
use self::queue::{MOST_REQUESTS, RequestQueue, RequestTicket};
use self::reply::{Address, RequestId};
use super::exit::Exit;
use super::lines::InputLines;
use super::signals;
use crate::usi::command::LONGEST_LINE;

/// The id of a request, as it was written.
#[derive(Deserialize)]
struct Envelope {
    id: RequestId,
}

/// A line of input with its number, or as an error the start of one that is too long.
type NumberedLine = (usize, Result<String, String>);

pub fn run(usual: Settings, words: Words) -> io::Result<Exit> {
    let interruption = signals::interruption();
    let lines = start_reading()?;
    let pool = Pool::new(usual.size(), words);
    thread::scope(|scope| {
        let started = pool.start(scope);
        if started.is_ok() {
            take_requests(&lines, usual, &pool.queue, &interruption);
        }
        pool.queue.close();
        pool.queue.wait_for_answers(&interruption);
        started.map(|()| if interruption.is_cancelled() { Exit::Interrupted } else { Exit::Success })
    })
}

/// A thread of its own waits for input, so that a signal need not. It is never joined.
fn start_reading() -> io::Result<Receiver<NumberedLine>> {
    let (sender, lines) = bounded(1);
    let read = move || InputLines::new(io::stdin().lock()).enumerate().try_for_each(|line| sender.send(line));
    thread::Builder::new().name("reader".into()).spawn(read)?;
    Ok(lines)
}

/// Takes requests up to `quit`, the end of input or a signal. Those that were sent before the signal
/// get an answer too, but a client that keeps on sending cannot keep the server running.
fn take_requests(
    lines: &Receiver<NumberedLine>,
    usual: Settings,
    queue: &RequestQueue,
    interruption: &Cancel,
) {
    let mut after_signal = 0;
    while let Some(line) = signals::receive(lines, interruption) {
        if interruption.is_cancelled() {
            if after_signal == 0 {
                queue.cancel(None);
            }
            after_signal += 1;
        }
        if obey(line, usual, queue).is_break() || after_signal == MOST_REQUESTS {
            return;
        }
    }
}

fn obey((number, line): NumberedLine, usual: Settings, queue: &RequestQueue) -> ControlFlow<()> {
    let refuse = |cause: String| {
        reply::write(&None, &Response::refusal(cause));
        ControlFlow::Continue(())
    };
    let Ok(line) = line else {
        return refuse(format!("a line longer than {LONGEST_LINE} bytes was ignored"));
    };
    let fields = match serde_json::from_str::<Map<String, Value>>(&line) {
        Ok(fields) => fields,
        Err(_) if line.trim().is_empty() => return ControlFlow::Continue(()),
        Err(error) => return refuse(format!("a request is a JSON object: {error}")),
    };
    let stray =
        fields.iter().find(|(name, value)| !["id", "command"].contains(&name.as_str()) && !value.is_null());
    match fields.get("command").and_then(Value::as_str) {
        // A misspelt `id` would otherwise cancel nothing, in silence. The error has no id, since an answer
        // with one would be taken for that of the request which is still running.
        Some(command @ ("cancel" | "stop" | "quit")) if let Some((name, _)) = stray => {
            return refuse(format!("`{name}` does not apply to {command}"));
        }
        Some("cancel") => queue.cancel(Some(fields.get("id").unwrap_or(&Value::Null))),
        Some("stop") => queue.cancel(None),
        Some("quit") => {
            queue.cancel(None);
            return ControlFlow::Break(());
        }
        _ => {
            let refused = ticket(number, &line, fields, usual).and_then(|ticket| queue.submit(ticket));
            if let Some(RequestTicket { address, .. }) = refused {
                let words = Words::new(address.request.lang.unwrap_or(Language::En), None);
                let cause = say!(words, "error-queue-full", most = MOST_REQUESTS);
                reply::write(&address.id, &Response::refusal(cause));
            }
        }
    }
    ControlFlow::Continue(())
}

/// The ticket on a line. A line that gives none is answered here.
fn ticket(
    number: usize,
    line: &str,
    mut fields: Map<String, Value>,
    usual: Settings,
) -> Option<RequestTicket> {
    let id = serde_json::from_str(line).ok().and_then(|Envelope { id }| id);
    fields.remove("id");
    let mut request =
        Request::from_json_or_refuse(fields).inspect_err(|refusal| reply::write(&id, refusal)).ok()?;
    request.settings = request.settings.over(usual);
    let address = Address { id, request };
    let mut context = Context::default();
    context.remember = true;
    match Job::new(&address.request, &context) {
        Ok(job) => Some(RequestTicket { number, bytes: line.len(), address, job, cancel: context.cancel }),
        Err(error) => {
            address.answer(&Outcome::Invalid(error));
            None
        }
    }
}

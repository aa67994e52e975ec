//! The WebAssembly binding: each call from a script goes to the library or to the USI front end.

mod host;
#[path = "../../src/bin/kanju/usi/mod.rs"]
#[allow(dead_code, reason = "a browser has no end of input")]
mod usi;
mod usi_client;

use std::cell::RefCell;
use std::sync::Once;
use std::time::Duration;

use kanju::page::{self, PageCall};
use kanju::request::{Context, Request, Runner};
use serde::Deserialize;
use serde_json::{Map, Value, json};

#[derive(Deserialize)]
#[serde(tag = "call", rename_all = "kebab-case")]
enum Call {
    /// A `Request`, which gets a `Response`.
    Request { request: Map<String, Value> },
    /// A line from a USI client. This call may be made while another is paused.
    UsiLine { line: String },
    /// Answers the lines that have come.
    UsiAdvance,
}

thread_local! {
    static RUNNER: RefCell<Runner> = RefCell::default();
}

/// Makes the call whose JSON is the first `length` bytes of the input. The rest are a file.
#[allow(unsafe_code)]
// SAFETY: no other symbol has this name.
#[unsafe(no_mangle)]
extern "C" fn kanju_call(length: usize) {
    // A panic is only a trap to the script, which would say nothing of its cause.
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        std::panic::set_hook(Box::new(|panic| host::send(&json!({ "failure": panic.to_string() }))))
    });
    let input = host::take_input();
    let (call, file) = input.split_at(length.min(input.len()));
    host::send(&match obey(call, file) {
        Ok(result) => json!({ "result": result }),
        Err(error) => json!({ "refusal": error.to_string() }),
    });
}

fn obey(call: &[u8], file: &[u8]) -> serde_json::Result<Value> {
    Ok(match serde_json::from_slice(call) {
        Ok(Call::Request { request }) => respond(request),
        Ok(Call::UsiLine { line }) => usi_client::receive(&line),
        Ok(Call::UsiAdvance) => usi_client::advance(),
        Err(_) => {
            let call: PageCall = serde_json::from_slice(call)?;
            let mut tell = |news| {
                host::send(&news);
                host::pause()
            };
            RUNNER.with_borrow_mut(|runner| page::answer(call, file, runner, &mut tell))
        }
    })
}

fn respond(fields: Map<String, Value>) -> Value {
    let request = match Request::from_json_or_refuse(fields) {
        Ok(request) => request,
        Err(refusal) => return json!(refusal),
    };
    let mut context = Context::default();
    context.progress_interval = Duration::from_millis(100);
    let listen = |_: &_| {
        if host::pause() {
            context.cancel.cancel();
        }
    };
    json!(RUNNER.with_borrow_mut(|runner| runner.respond_with_progress(&request, &context, listen)))
}

/// A script calls `kanju_call` instead.
fn main() {}

//! The WebAssembly binding: each call from a script is for the npm package, the page or the USI front end.

mod host;
mod package;
#[path = "../../src/bin/kanju/usi/mod.rs"]
#[allow(dead_code, reason = "a browser has no end of input")]
mod usi;
mod usi_client;

use std::cell::RefCell;
use std::sync::Once;

use kanju::page::{self, PageCall};
use kanju::request::Runner;
use serde::Deserialize;
use serde_json::{Value, json};

use package::Arguments;

#[derive(Deserialize)]
#[serde(tag = "call", rename_all = "kebab-case")]
enum Call {
    /// The functions of the npm package.
    Request(Arguments),
    ReadWorks(Arguments),
    Same(Arguments),
    Diagram(Arguments),
    /// A line from a USI client. This call may be made while another is paused.
    UsiLine {
        line: String,
    },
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
        Ok(Call::Request(given)) => RUNNER.with_borrow_mut(|runner| package::request(given, file, runner)),
        Ok(Call::ReadWorks(given)) => package::read(given, file),
        Ok(Call::Same(given)) => package::same(given, file),
        Ok(Call::Diagram(given)) => package::diagram(given, file),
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

/// A script calls `kanju_call` instead.
fn main() {}

//! USI in a browser's worker. A search pauses at each tick, and the script then hands over the lines that have come.

use std::cell::RefCell;
use std::sync::LazyLock;
use std::time::Duration;

use kanju::Verdict;
use parking_lot::Mutex;
use serde_json::{Value, json};

use crate::host;
use crate::usi::command::{LONGEST_LINE, UsiCommand};
use crate::usi::dialogue::{Client, Dialogue};
use crate::usi::output;
use crate::usi::queue::CommandQueue;

const WORKER: Client = Client { say: host::say, now, listen: || _ = host::pause() };

static QUEUE: LazyLock<Mutex<CommandQueue>> = LazyLock::new(Mutex::default);

thread_local! {
    static DIALOGUE: RefCell<Dialogue<'static>> = RefCell::new(Dialogue::new(&QUEUE, WORKER));
}

fn now() -> Duration {
    Duration::try_from_secs_f64(host::now() / 1000.0).unwrap_or_default()
}

/// Takes in a line. If the module traps, the script must end the client's wait and start another, so it is told
/// what the line is `owed` at the least, and under which `key` it replaces an earlier line that a new module needs.
pub fn receive(line: &str) -> Value {
    let is_overlong = line.len() > LONGEST_LINE;
    let command = if is_overlong { UsiCommand::Overlong(line.to_owned()) } else { UsiCommand::parse(line) };
    let receipt = match &command {
        UsiCommand::Go(go) => json!({ "owed": output::answer(go.mate, Verdict::Unknown, &[]) }),
        UsiCommand::IsReady => json!({ "owed": "readyok" }),
        UsiCommand::SetOption { name, .. } => json!({ "key": name.to_lowercase() }),
        UsiCommand::Position(_) => json!({ "key": "" }),
        UsiCommand::Quit => json!({ "quit": true }),
        _ => json!({}),
    };
    host::send(&json!({ "receipt": receipt }));
    let refusal = QUEUE.lock().receive(command, line.len(), now());
    refusal.inspect(|text| host::say(text));
    Value::Null
}

pub fn advance() -> Value {
    DIALOGUE.with_borrow_mut(Dialogue::advance);
    Value::Null
}

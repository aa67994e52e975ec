//! USI on standard input and output.
//!
//! One thread reads commands, so that `stop`, `quit` and `isready` act during a search. Everything
//! else goes down a channel to the engine thread, which answers strictly in order.

use std::io::{self, Write};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, bounded, select};

use super::command::{Command, Go};
use super::engine::{Control, Engine};
use super::pending::{Pending, Signals};
use crate::job::defaults::SEARCH_STACK;
use crate::lines::Lines;

/// How many commands may wait. A longer script is held up, not buffered without end.
const QUEUE: usize = 1 << 16;
/// A `go` that waited longer than this was queued by a script, and its time starts with its turn.
const PROMPT: Duration = Duration::from_millis(30);

enum Message {
    Go(Signals, Go),
    Other(Command),
}

/// Prints whole lines at once. With nobody left to read them, the process has no purpose and ends.
fn say(text: &str) {
    let mut out = io::stdout().lock();
    if let Err(error) = out.write_all(format!("{text}\n").as_bytes()).and_then(|()| out.flush()) {
        let _ = writeln!(io::stderr(), "kanju: cannot write to the client: {error}");
        std::process::exit(1);
    }
}

/// Talks USI until `quit` or the end of input.
pub fn run() -> io::Result<ExitCode> {
    let (tasks, queue) = bounded(QUEUE);
    let thread = std::thread::Builder::new().name("engine".into()).stack_size(SEARCH_STACK);
    let engine = thread.spawn(move || serve(&queue))?;
    let mut pending = Pending::default();

    for line in Lines::new(io::stdin().lock()) {
        match line.map_or_else(Command::Overlong, |line| Command::parse(&line)) {
            Command::Quit => {
                pending.stop_all();
                break;
            }
            Command::Stop => pending.stop_last(),
            Command::PonderHit => pending.start_clock(),
            Command::IsReady if pending.is_busy() => say("readyok"),
            // If the engine thread is gone, joining it says so.
            Command::Go(go) => drop(tasks.send(Message::Go(pending.add(&go), go))),
            command => drop(tasks.send(Message::Other(command))),
        }
    }
    // No `stop` can come any more.
    pending.stop_held();
    drop(tasks);
    Ok(if engine.join().is_ok() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn serve(tasks: &Receiver<Message>) {
    let mut engine = Engine::new(say);
    for task in tasks {
        match task {
            Message::Go(signals, go) => answer(&mut engine, &go, signals),
            Message::Other(command) => engine.obey(command),
        }
    }
    // The process is about to end, and the system frees a large table faster than we can.
    std::mem::forget(engine);
}

fn answer(engine: &mut Engine, go: &Go, mut signals: Signals) {
    signals.waiting = None;
    let started = if signals.received.elapsed() < PROMPT { signals.received } else { Instant::now() };
    let (searching, over) = bounded::<()>(0);
    if let Some(time) = engine.time_for(go).filter(|_| go.is_pondering()) {
        let released = signals.released.clone();
        let cancel = signals.cancel.clone();
        let clock = move || {
            select! { recv(released) -> _ => { let _ = over.recv_timeout(time); } recv(over) -> _ => {} }
            cancel.cancel();
        };
        // Without a clock the search might never end, so it does not begin.
        std::thread::Builder::new()
            .name("clock".into())
            .spawn(clock)
            .map_or_else(|_| signals.cancel.cancel(), drop);
    }
    let control =
        Control { cancel: signals.cancel.clone(), spent: &|| started.elapsed(), on_mate: &mut |_, _| {} };
    let (mut lines, answer) = engine.go(go, control);
    drop(searching);
    if go.is_held() {
        say(&std::mem::take(&mut lines).join("\n"));
        let _ = signals.released.recv();
    }
    lines.push(answer);
    // An `isready` that follows the answer must find the search over, and take its turn.
    let _in_order = io::stdout().lock();
    drop(signals);
    say(&lines.join("\n"));
}

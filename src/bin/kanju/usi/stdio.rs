//! USI on standard input and output.
//!
//! One thread reads commands, so that `stop`, `quit` and `isready` act during a search. Everything
//! else goes down a channel to the engine thread, which answers strictly in order.

use std::io::{self, Write};
use std::process::ExitCode;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, bounded, select, unbounded};

use super::command::{Command, Go};
use super::engine::{Control, Engine};
use super::output::remark;
use super::pending::{Pending, Signals};
use crate::exit::Exit;
use crate::job::defaults::SEARCH_STACK;
use crate::lines::Lines;

/// How many bytes the commands that wait may take. Those beyond are refused, so that `stop` and `quit` are always read.
const QUEUE_BYTES: usize = 256 << 20;
/// What a command takes besides its text.
const BYTES_PER_COMMAND: usize = 512;
/// A `go` that waited longer than this was queued by a script, and its time starts with its turn.
const PROMPT: Duration = Duration::from_millis(30);

enum Message {
    Go(Signals, Go),
    Other(Command),
    /// Some commands were refused here, so the position may not be the one that is meant.
    Gap,
}

/// The bytes of the commands that wait.
static WAITING: AtomicUsize = AtomicUsize::new(0);

/// Prints whole lines at once. With nobody left to read them, the process has no purpose and ends.
fn say(text: &str) {
    let mut out = io::stdout().lock();
    if let Err(error) = out.write_all(format!("{text}\n").as_bytes()).and_then(|()| out.flush()) {
        if error.kind() == io::ErrorKind::BrokenPipe {
            std::process::exit(Exit::ClosedPipe.code().into());
        }
        let _ = writeln!(io::stderr(), "kanju: cannot write to the client: {error}");
        std::process::exit(Exit::Failure.code().into());
    }
}

/// Talks USI until `quit` or the end of input.
pub fn run() -> io::Result<ExitCode> {
    let (tasks, queue) = unbounded();
    let thread = std::thread::Builder::new().name("engine".into()).stack_size(SEARCH_STACK);
    let engine = thread.spawn(move || serve(&queue))?;
    let mut pending = Pending::default();
    let mut has_gap = false;

    for line in Lines::new(io::stdin().lock()) {
        let bytes = BYTES_PER_COMMAND + line.as_ref().map_or_else(String::len, String::len);
        let send = |message| {
            WAITING.fetch_add(bytes, Relaxed);
            // If the engine thread is gone, joining it says so.
            let _ = tasks.send((message, bytes));
        };
        match line.map_or_else(Command::Overlong, |line| Command::parse(&line)) {
            Command::Quit => {
                pending.stop_all();
                break;
            }
            Command::Stop => pending.stop_last(),
            Command::PonderHit(terms) => pending.start_clock(terms),
            Command::IsReady if pending.is_busy() => say("readyok"),
            _ if WAITING.load(Relaxed) > QUEUE_BYTES => {
                say(&remark("too many commands are waiting, so this one is refused"));
                if !std::mem::replace(&mut has_gap, true) {
                    send(Message::Gap);
                }
            }
            command => {
                has_gap = false;
                send(if let Command::Go(go) = command {
                    Message::Go(pending.add(&go), go)
                } else {
                    Message::Other(command)
                });
            }
        }
    }
    // No `stop` can come any more.
    pending.stop_held();
    drop(tasks);
    Ok(if engine.join().is_ok() { ExitCode::SUCCESS } else { Exit::Failure.into() })
}

fn serve(tasks: &Receiver<(Message, usize)>) {
    let mut engine = Engine::new(say);
    for (message, bytes) in tasks {
        WAITING.fetch_sub(bytes, Relaxed);
        match message {
            Message::Gap => engine.forget_position("some commands were refused"),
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
    if let Some(turn) = engine.turn().filter(|_| go.is_pondering()) {
        let usual = go.time_for(turn);
        let released = signals.released.clone();
        let cancel = signals.cancel.clone();
        let clock = move || {
            let terms = select! { recv(released) -> terms => terms.ok(), recv(over) -> _ => None };
            let _ = over.recv_timeout(
                terms.and_then(|terms| terms.new_time_for(turn)).or(usual).unwrap_or(Duration::MAX),
            );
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

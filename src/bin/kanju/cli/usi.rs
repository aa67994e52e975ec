//! USI on standard input and output. One thread reads, so that `stop` and `quit` act during a search, and
//! another answers.

use std::io::{self, Write};
use std::sync::LazyLock;
use std::time::Instant;

use crossbeam_channel::bounded;
use kanju::report::Words;
use parking_lot::Mutex;

use super::exit::Exit;
use super::lines::InputLines;
use super::threads;
use crate::usi::command::UsiCommand;
use crate::usi::dialogue::{Client, Dialogue};
use crate::usi::queue::CommandQueue;

static STARTED: LazyLock<Instant> = LazyLock::new(Instant::now);
const TERMINAL: Client = Client { say, now: || STARTED.elapsed(), listen: || {} };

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
pub fn run() -> io::Result<Exit> {
    let queue = Mutex::new(CommandQueue::default());
    let (wake, woken) = bounded::<()>(1);
    let answer = || {
        let mut dialogue = Dialogue::new(&queue, TERMINAL);
        woken.iter().for_each(|()| dialogue.advance());
        dialogue.advance();
        // The process is about to end, and the system frees a large table faster than we can.
        std::mem::forget(dialogue);
    };
    std::thread::scope(|scope| {
        let engine = threads::start(scope, [answer], Words::PLAIN)?.remove(0);
        for line in InputLines::new(io::stdin().lock()) {
            let bytes = line.as_ref().map_or_else(String::len, String::len);
            let command = line.map_or_else(UsiCommand::Overlong, |line| UsiCommand::parse(&line));
            let is_last = command == UsiCommand::Quit;
            let refusal = queue.lock().receive(command, bytes, STARTED.elapsed());
            refusal.inspect(|text| say(text));
            if is_last {
                break;
            }
            // If the channel is full, the other thread is going to look anyway.
            let _ = wake.try_send(());
        }
        queue.lock().stop_held();
        drop(wake);
        Ok(if engine.join().is_ok() { Exit::Success } else { Exit::Failure })
    })
}

//! The USI front end.
//!
//! One thread reads commands, so that `stop`, `quit` and `isready` act during a search. Everything
//! else goes down a channel to the engine thread, which answers strictly in order.

mod command;
mod engine;
mod input;
mod output;
mod pending;
mod settings;

use std::io;
use std::process::ExitCode;

use command::Command;
use engine::{Engine, Task};
use output::say;
use pending::Pending;

/// How many commands may wait. A longer script is held up, not buffered without end.
const QUEUE: usize = 1 << 16;

/// Talks USI on standard input and output until `quit` or the end of input.
pub fn run() -> io::Result<ExitCode> {
    let (tasks, queue) = crossbeam_channel::bounded(QUEUE);
    let thread = std::thread::Builder::new().name("engine".into()).stack_size(crate::defaults::SEARCH_STACK);
    let engine = thread.spawn(move || Engine::default().serve(&queue))?;
    let mut pending = Pending::default();

    for line in input::Lines::new(io::stdin().lock()) {
        let task = match line.map_or_else(Command::Overlong, |line| Command::parse(&line)) {
            Command::Quit => {
                pending.stop_all();
                break;
            }
            Command::Stop => {
                pending.stop_last();
                continue;
            }
            Command::IsReady if pending.is_busy() => {
                say("readyok");
                continue;
            }
            Command::Go(go) => Task::Go(pending.add(go.is_analysis()), go),
            command => Task::Other(command),
        };
        if tasks.send(task).is_err() {
            break;
        }
    }
    // No `stop` can come any more.
    pending.stop_analysis();
    drop(tasks);
    Ok(if engine.join().is_ok() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

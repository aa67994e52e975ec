//! The USI front end.
//!
//! One thread reads commands, so that `stop`, `quit` and `isready` act during a search. Everything
//! else goes down a channel to the engine thread, which answers strictly in order.

mod command;
mod engine;
mod input;
mod output;
mod settings;

use std::io;
use std::process::ExitCode;
use std::time::Instant;

use crossbeam_channel::Sender;
use kanju::Cancel;

use command::{Command, Go};
use engine::{Engine, Signals, Task};
use output::say;

/// The engine thread runs the search, so it gets a stack that the solver need not replace.
const ENGINE_STACK: usize = 32 << 20;
/// How many commands may wait. A longer script is held up, not buffered without end.
const QUEUE: usize = 1 << 16;

/// A `go` that may not have been answered yet.
struct Pending {
    cancel: Cancel,
    /// Dropping it releases the `bestmove` that analysis holds back.
    release: Option<Sender<()>>,
    /// Hangs up once the answer is out.
    answered: Sender<()>,
    /// Whether only `stop` ends it.
    endless: bool,
}

impl Pending {
    fn new(go: Go) -> (Self, Task) {
        let (release, released) = crossbeam_channel::bounded(0);
        let (answered, answering) = crossbeam_channel::bounded(0);
        let (cancel, endless) = (Cancel::default(), go.is_analysis());
        let signals =
            Signals { cancel: cancel.clone(), released, received: Instant::now(), _answering: answering };
        (Self { cancel, release: Some(release), answered, endless }, Task::Go(go, signals))
    }

    fn is_answered(&self) -> bool {
        self.answered.try_send(()).is_err_and(|error| error.is_disconnected())
    }

    fn stop(&mut self) {
        self.cancel.cancel();
        self.release = None;
    }
}

/// Talks USI on standard input and output until `quit` or the end of input.
pub fn run() -> io::Result<ExitCode> {
    let (tasks, queue) = crossbeam_channel::bounded(QUEUE);
    let thread = std::thread::Builder::new().name("engine".into()).stack_size(ENGINE_STACK);
    let engine = thread.spawn(move || Engine::default().serve(&queue))?;
    let mut pending = std::collections::VecDeque::<Pending>::new();

    for line in input::Lines::new(io::stdin().lock()) {
        while pending.pop_front_if(|go| go.is_answered()).is_some() {}
        let task = match line.map_or_else(Command::Overlong, |line| Command::parse(&line)) {
            Command::Quit => {
                pending.iter_mut().for_each(Pending::stop);
                break;
            }
            Command::Stop => {
                // It is meant for the last `go`. A script may have earlier ones still waiting.
                pending
                    .iter_mut()
                    .rev()
                    .enumerate()
                    .filter(|(age, go)| *age == 0 || go.endless)
                    .for_each(|(_, go)| go.stop());
                continue;
            }
            Command::IsReady if !pending.is_empty() => {
                say("readyok");
                continue;
            }
            Command::Go(go) => {
                // Analysis that the client has moved on from would hold up the queue for ever.
                pending.iter_mut().filter(|go| go.endless).for_each(Pending::stop);
                let (go, task) = Pending::new(go);
                pending.push_back(go);
                task
            }
            command => Task::Other(command),
        };
        if tasks.send(task).is_err() {
            break;
        }
    }
    // No `stop` can come any more.
    pending.iter_mut().filter(|go| go.endless).for_each(Pending::stop);
    drop(tasks);
    Ok(if engine.join().is_ok() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

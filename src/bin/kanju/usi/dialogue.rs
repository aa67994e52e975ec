//! Answering the commands of a queue, strictly in order.

use std::time::Duration;

use kanju::solve::Cancel;
use parking_lot::Mutex;

use super::command::{Go, UsiCommand};
use super::engine::{Control, UsiEngine};
use super::queue::{CommandQueue, Turn};

/// A `go` that waited longer than this was queued by a script, and its time starts with its turn.
const PROMPT: Duration = Duration::from_millis(30);

/// What a terminal or a browser provides.
#[derive(Clone, Copy)]
pub struct Client {
    /// Prints whole lines.
    pub say: fn(&str),
    /// The time since some fixed moment.
    pub now: fn() -> Duration,
    /// Lets new lines reach the queue during a search, if no other thread brings them.
    pub listen: fn(),
}

pub struct Dialogue<'q> {
    queue: &'q Mutex<CommandQueue>,
    client: Client,
    engine: UsiEngine,
    /// The answer of a search that is over, while it waits for `stop` or `ponderhit`.
    held: Option<String>,
}

impl<'q> Dialogue<'q> {
    pub fn new(queue: &'q Mutex<CommandQueue>, client: Client) -> Self {
        Self { queue, client, engine: UsiEngine::new(client.say), held: None }
    }

    /// Does all that can be done without another line from the client.
    pub fn advance(&mut self) {
        loop {
            if let Some(answer) = &self.held {
                let (readies, is_released) = self.queue.lock().release_answer();
                say_ready(self.client, readies);
                if !is_released {
                    return;
                }
                (self.client.say)(answer);
                self.held = None;
            }
            let turn = self.queue.lock().next_turn();
            match turn {
                None => return,
                Some(Turn::Gap) => self.engine.forget_position("some commands were refused"),
                Some(Turn::Ready(_)) => self.engine.obey(UsiCommand::IsReady),
                Some(Turn::Other(command)) => self.engine.obey(command),
                Some(Turn::Go(go, cancel, received)) => self.held = Some(self.search(&go, cancel, received)),
            }
        }
    }

    /// Runs a search, prints the lines that sum it up, and gives its answer.
    fn search(&mut self, go: &Go, cancel: Cancel, received: Duration) -> String {
        let Self { queue, client, .. } = *self;
        let begun = (client.now)();
        let started = if begun.saturating_sub(received) < PROMPT { received } else { begun };
        let side = self.engine.turn();
        // A quick search is over before its first tick, so a script of those gets every answer in order.
        let tick = || {
            (client.listen)();
            let mut queue = queue.lock();
            side.inspect(|&side| queue.keep_time(go, side, begun, (client.now)()));
            let readies = queue.take_readies();
            drop(queue);
            say_ready(client, readies);
        };
        let spent = || (client.now)().saturating_sub(started);
        let (lines, answer) =
            self.engine.go(go, &Control { cancel: cancel.clone(), spent: &spent, tick: &tick });
        (client.say)(&lines.join("\n"));
        answer
    }
}

fn say_ready(client: Client, count: usize) {
    (0..count).for_each(|_| (client.say)("readyok"));
}

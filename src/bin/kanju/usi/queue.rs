//! The commands that wait for their turn, and those that do not wait: `stop`, `ponderhit`, `quit` and `isready`.
//!
//! It neither blocks nor prints, so a browser's worker can use it as well as two threads can. Every time here is
//! measured from one fixed moment.

use std::collections::VecDeque;
use std::time::Duration;

use kanju::shogi::Color;
use kanju::solve::Cancel;

use super::command::{Go, UsiCommand};
use super::output::remark;

/// How many bytes the commands that wait may take. Those beyond are refused, so that `stop` and `quit` are always read.
const MOST_BYTES: usize = 256 << 20;
/// What a command takes besides its text.
const BYTES_PER_COMMAND: usize = 512;

/// What the engine is to do next.
pub enum Turn {
    /// A search, with its token and the time at which it was received.
    Go(Go, Cancel, Duration),
    Other(UsiCommand),
    /// Some commands were refused here, so the position may not be the one that is meant.
    Gap,
}

/// A `go` that is not yet answered.
struct Unanswered {
    cancel: Cancel,
    /// Whether its answer must wait for `stop`, or for `ponderhit` if it ponders.
    is_held: bool,
    is_pondering: bool,
    /// The clocks that came with `ponderhit`, and when that came.
    ponderhit: Option<(Go, Duration)>,
}

impl Unanswered {
    fn stop(&mut self) {
        self.cancel.cancel();
        self.is_held = false;
    }
}

#[derive(Default)]
pub struct CommandQueue {
    /// Each with its bytes.
    turns: VecDeque<(Turn, usize)>,
    bytes: usize,
    /// How many of the turns are `isready`.
    readies: usize,
    /// Oldest first, so the first is the one that runs.
    unanswered: VecDeque<Unanswered>,
    has_gap: bool,
}

impl CommandQueue {
    /// Takes in the command of a line of so many `bytes`. Gives what is to be said at once, if there is no room for it.
    pub fn receive(&mut self, command: UsiCommand, bytes: usize, now: Duration) -> Option<String> {
        match command {
            UsiCommand::Quit => self.unanswered.iter_mut().for_each(Unanswered::stop),
            // A `stop` is meant for the last `go`. A script may have earlier ones still waiting their turn.
            UsiCommand::Stop => self.unanswered.back_mut().into_iter().for_each(Unanswered::stop),
            UsiCommand::PonderHit(clocks) => {
                if let Some(last) = self.unanswered.back_mut().filter(|last| last.is_pondering) {
                    last.is_held = false;
                    last.ponderhit.get_or_insert((clocks, now));
                }
            }
            UsiCommand::IsReady if self.bytes > MOST_BYTES => return Some("readyok".to_owned()),
            _ if self.bytes > MOST_BYTES => {
                if !std::mem::replace(&mut self.has_gap, true) {
                    self.turns.push_back((Turn::Gap, 0));
                }
                return Some(remark("too many commands are waiting, so this one is refused"));
            }
            command => {
                let turn = self.turn_for(command, now);
                self.turns.push_back((turn, bytes + BYTES_PER_COMMAND));
                self.bytes += bytes + BYTES_PER_COMMAND;
                self.has_gap = false;
            }
        }
        None
    }

    fn turn_for(&mut self, command: UsiCommand, now: Duration) -> Turn {
        let UsiCommand::Go(go) = command else {
            self.readies += usize::from(command == UsiCommand::IsReady);
            return Turn::Other(command);
        };
        // Analysis that the client has moved on from would hold up the queue for ever.
        self.stop_held();
        let cancel = Cancel::default();
        self.unanswered.push_back(Unanswered {
            cancel: cancel.clone(),
            is_held: go.is_held(),
            is_pondering: go.is_pondering(),
            ponderhit: None,
        });
        Turn::Go(go, cancel, now)
    }

    /// Stops the last search if it waits for a `stop`, since that is not going to come.
    pub fn stop_held(&mut self) {
        self.unanswered.back_mut().filter(|last| last.is_held).into_iter().for_each(Unanswered::stop);
    }

    pub(super) fn next_turn(&mut self) -> Option<Turn> {
        let (turn, bytes) = self.turns.pop_front()?;
        self.bytes -= bytes;
        self.readies -= usize::from(is_ready(&turn));
        Some(turn)
    }

    /// Takes out every `isready`, which must not wait for a search to end. Gives how many there were.
    pub(super) fn take_readies(&mut self) -> usize {
        if self.readies > 0 {
            self.bytes -= self.turns.iter().filter(|it| is_ready(&it.0)).map(|it| it.1).sum::<usize>();
            self.turns.retain(|it| !is_ready(&it.0));
        }
        std::mem::take(&mut self.readies)
    }

    /// Ends the running `go` of `side` if `ponderhit` has started its clock and the time is up. It has run since `begun`.
    pub(super) fn keep_time(&mut self, go: &Go, side: Color, begun: Duration, now: Duration) {
        if let Some(Unanswered { cancel, ponderhit: Some((clocks, hit)), .. }) = self.unanswered.front()
            && let Some(allowed) = clocks.new_time_for(side).or(go.time_for(side))
            && now.saturating_sub(begun.max(*hit)) >= allowed
        {
            cancel.cancel();
        }
    }

    /// Counts the oldest `go` as answered, unless its answer must wait. Tells whether it may go out.
    pub(super) fn release_answer(&mut self) -> bool {
        self.unanswered.pop_front_if(|first| !first.is_held).is_some()
    }
}

fn is_ready(turn: &Turn) -> bool {
    matches!(turn, Turn::Other(UsiCommand::IsReady))
}

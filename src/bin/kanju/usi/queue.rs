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
    /// An `isready`, with the number of its line.
    Ready(u64),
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
    /// The number of the line that stopped it.
    stopped_by: Option<u64>,
    /// The clocks that came with `ponderhit`, and when that came.
    ponderhit: Option<(Go, Duration)>,
}

impl Unanswered {
    fn stop(&mut self, line: u64) {
        self.stopped_by.get_or_insert(line);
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
    /// How many lines have come.
    lines: u64,
}

impl CommandQueue {
    /// Takes in the command of a line of so many `bytes`. Gives what is to be said at once, if there is no room for it.
    pub fn receive(&mut self, command: UsiCommand, bytes: usize, now: Duration) -> Option<String> {
        self.lines += 1;
        let line = self.lines;
        match command {
            UsiCommand::Quit => self.unanswered.iter_mut().for_each(|it| it.stop(line)),
            // A `stop` is meant for the last `go`. A script may have earlier ones still waiting their turn.
            UsiCommand::Stop => self.unanswered.back_mut().into_iter().for_each(|it| it.stop(line)),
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
        if command == UsiCommand::IsReady {
            self.readies += 1;
            return Turn::Ready(self.lines);
        }
        let UsiCommand::Go(go) = command else { return Turn::Other(command) };
        // Analysis that the client has moved on from would hold up the queue for ever.
        self.stop_held();
        let cancel = Cancel::default();
        self.unanswered.push_back(Unanswered {
            cancel: cancel.clone(),
            is_held: go.is_held(),
            is_pondering: go.is_pondering(),
            stopped_by: None,
            ponderhit: None,
        });
        Turn::Go(go, cancel, now)
    }

    /// Stops the last search if it waits for a `stop`, since that is not going to come.
    pub fn stop_held(&mut self) {
        if let Some(last) = self.unanswered.back_mut().filter(|last| last.is_held) {
            last.stop(self.lines + 1);
        }
    }

    pub(super) fn next_turn(&mut self) -> Option<Turn> {
        let (turn, bytes) = self.turns.pop_front()?;
        self.bytes -= bytes;
        self.readies -= usize::from(matches!(turn, Turn::Ready(_)));
        Some(turn)
    }

    /// Takes out each `isready` that must not wait for the oldest search, and gives how many there were. One
    /// that came after that search was stopped stays, since the answer is about to go out.
    pub(super) fn take_readies(&mut self) -> usize {
        let before = self.readies;
        if before > 0 {
            let stop = self.unanswered.front().and_then(|first| first.stopped_by).unwrap_or(u64::MAX);
            self.turns.retain(|(turn, bytes)| {
                let is_taken = matches!(*turn, Turn::Ready(line) if line < stop);
                if is_taken {
                    self.readies -= 1;
                    self.bytes -= bytes;
                }
                !is_taken
            });
        }
        before - self.readies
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

    /// For a search that is over: how many `readyok` are due first, and whether its answer may go out, in which
    /// case it counts as answered.
    pub(super) fn release_answer(&mut self) -> (usize, bool) {
        // After a search that has ended by itself, `isready` just takes its turn.
        let has_ended =
            self.unanswered.front().is_some_and(|first| !first.is_held && first.stopped_by.is_none());
        let readies = if has_ended { 0 } else { self.take_readies() };
        (readies, self.unanswered.pop_front_if(|first| !first.is_held).is_some())
    }
}

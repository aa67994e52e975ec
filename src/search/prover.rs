//! The prover as the layers above see it: ask a question, get a proof, a disproof or neither.

use std::io;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use super::crowd::Crowd;
use super::dfpn::{Order, Search};
use super::path::Path;
use super::quota;
use super::style::{STYLES, Styles};
use super::table::Table;
use super::team::{STACK_BYTES, Shared, Team};
use super::value::{Bound, Disproof, Proof, Value};
use super::worker::Worker;
use crate::shogi::{Color, Move, Position};

/// Waking the helpers costs about as much as this many nodes, so smaller questions go without.
const WARM_UP: u64 = 500;
/// The nodes of one turn of a style in [`Session::decide`].
const LEAST_TURN: u64 = 10_000;

/// The state of a running search, for whoever supervises it.
pub(crate) struct Pulse<'a> {
    shared: &'a Shared,
    worker: &'a Worker,
}

impl Pulse<'_> {
    /// The nodes that all threads have searched for this problem.
    pub(crate) fn nodes(&self) -> u64 {
        self.worker.nodes + self.shared.nodes.load(Relaxed)
    }

    pub(crate) fn hashfull(&self) -> u32 {
        self.shared.table.hashfull()
    }

    /// The moves from the current question down to the node being searched.
    pub(crate) fn moves(&self) -> impl Iterator<Item = Move> + '_ {
        self.worker.frames.iter().map(|frame| frame.mv)
    }
}

/// Watches a search: it is called every few dozen microseconds, on the thread that asked.
pub(crate) trait Supervisor {
    fn carry_on(&mut self, pulse: &Pulse) -> bool;
}

/// The reply to a question.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Answer {
    /// With a check that mates, if the attacker is to move.
    Mate(Proof, Option<Move>),
    /// With a reply that escapes, if the defender is to move.
    Safe(Disproof, Option<Move>),
    /// The budget ran out, the supervisor said stop, or the search went too deep.
    Unknown,
}

/// A table and the threads that search over it.
pub(crate) struct Prover {
    shared: Arc<Shared>,
    worker: Worker,
    team: Team,
}

impl Prover {
    /// Returns the prover and the megabytes of its table, which are fewer if memory is short.
    pub(crate) fn new(table_mb: usize, threads: usize) -> io::Result<(Self, usize)> {
        Self::with_styles(table_mb, threads, STYLES)
    }

    pub(crate) fn with_styles(table_mb: usize, threads: usize, styles: Styles) -> io::Result<(Self, usize)> {
        let mut granted = quota::affordable_mb(table_mb, threads).max(1);
        let table = loop {
            match Table::new(granted.saturating_mul(1 << 20)) {
                Ok(table) => break table,
                Err(error) if granted == 1 => return Err(error),
                Err(_) => granted /= 2,
            }
        };
        let (nodes, stop, broken) = Default::default();
        let shared = Arc::new(Shared { table, crowd: Crowd::new(), styles, nodes, stop, broken });
        let team = Team::new(&shared, threads.saturating_sub(1))?;
        Ok((Self { shared, worker: Worker::new(), team }, granted))
    }

    /// Runs `work` on an empty table and on a stack that is deep enough. All its questions must be
    /// about positions with the same material.
    pub(crate) fn session<S: Supervisor, T>(
        &mut self,
        supervisor: S,
        work: impl FnOnce(&mut Session<S>) -> T,
    ) -> T {
        self.team.renew();
        self.shared.table.reset();
        self.shared.nodes.store(0, Relaxed);
        self.shared.stop.store(false, Relaxed);
        self.worker.renew();
        let mut session = Session { prover: self, supervisor, stopped: false, fenced: false };
        stacker::maybe_grow(STACK_BYTES * 3 / 4, STACK_BYTES, || work(&mut session))
    }
}

/// The prover at work on one problem.
pub(crate) struct Session<'a, S> {
    prover: &'a mut Prover,
    pub(crate) supervisor: S,
    stopped: bool,
    fenced: bool,
}

impl<S> Drop for Session<'_, S> {
    fn drop(&mut self) {
        self.prover.shared.stop.store(true, Relaxed);
    }
}

impl<S: Supervisor> Session<'_, S> {
    pub(crate) fn pulse(&self) -> Pulse<'_> {
        Pulse { shared: &self.prover.shared, worker: &self.prover.worker }
    }

    /// The positions that lead to the next question. Returning to one of them counts as failure.
    pub(crate) fn path(&mut self) -> &mut Path {
        &mut self.prover.worker.path
    }

    /// Makes the mates of the next questions avoid `positions`. The path must be empty, and the
    /// fence the same throughout a session.
    pub(crate) fn raise_fence(&mut self, positions: &[Position]) {
        positions.iter().for_each(|position| self.path().push(position.key(), position.hand(Color::Black)));
        self.fenced = true;
    }

    pub(crate) fn lower_fence(&mut self) {
        self.path().truncate(0);
        self.fenced = false;
    }

    /// Asks the supervisor afresh whether to go on, and counts one node for work done above the prover.
    pub(crate) fn carry_on(&mut self) -> bool {
        self.prover.worker.nodes += 1;
        let pulse = Pulse { shared: &self.prover.shared, worker: &self.prover.worker };
        self.stopped = !self.supervisor.carry_on(&pulse);
        !self.stopped
    }

    /// The shortest proof that the table has for `position`.
    pub(crate) fn known_proof(&self, position: &Position) -> Option<Proof> {
        let bound = Bound { fenced: self.fenced, ..Bound::NONE };
        self.prover.shared.table.probe(position.key(), position.hand(Color::Black), bound).proof
    }

    /// Whether the table shows that `position` has no mate within `bound`.
    pub(crate) fn is_refuted(&self, position: &Position, bound: Bound) -> bool {
        self.prover.shared.table.probe(position.key(), position.hand(Color::Black), bound).disproof.is_some()
    }

    /// The proof and disproof numbers of a position that is still open.
    pub(crate) fn numbers(&self, position: &Position) -> Option<[u32; 2]> {
        let probe = self.prover.shared.table.probe(position.key(), position.hand(Color::Black), Bound::NONE);
        probe.open.map(|entry| [entry.numbers().proof, entry.numbers().disproof])
    }

    /// Asks for a mate of any length until the supervisor says stop. Two turns in three look for a
    /// mate, and the third for a disproof. Even where there is a mate, that turn repays most of its
    /// cost by clearing away checks that fail.
    pub(crate) fn decide(&mut self, position: &Position) -> Answer {
        for turn in (0..3).cycle() {
            let budget = LEAST_TURN.max(self.pulse().nodes() / 8);
            let answer = self.ask(position, Bound::NONE.doubting(turn == 2), budget);
            if !matches!(answer, Answer::Unknown) || !self.carry_on() {
                return answer;
            }
            log::trace!(
                "{} nodes; proof and disproof numbers {:?}",
                self.pulse().nodes(),
                self.numbers(position)
            );
        }
        Answer::Unknown
    }

    /// Searches `position` for about `budget` nodes at most. With White to move, it must be in check.
    ///
    /// # Panics
    /// If a helper has panicked, since its work may be missing from the table.
    pub(crate) fn ask(&mut self, position: &Position, bound: Bound, budget: u64) -> Answer {
        let bound = Bound { fenced: self.fenced, ..bound };
        let (started, Prover { shared, worker, team }) = (self.pulse().nodes(), &mut *self.prover);
        let depth = worker.path.depth();
        let mut job = None;
        let mut orders = |worker: &Worker| {
            let pulse = Pulse { shared, worker };
            let spent = pulse.nodes() - started;
            self.stopped = self.stopped || !self.supervisor.carry_on(&pulse);
            if self.stopped || shared.broken.load(Relaxed) {
                Order::Stop
            } else if spent >= budget {
                Order::Yield
            } else if team.is_empty() || spent < WARM_UP {
                Order::CarryOnAlone
            } else if job.get_or_insert_with(|| team.start(position, bound, &worker.path, depth)).is_over() {
                Order::Yield
            } else {
                Order::CarryOnTogether
            }
        };
        let own = Search::new(shared, worker, &mut orders).run(position, bound);
        let helped = job.and_then(|job| job.finish());
        assert!(!shared.broken.load(Relaxed), "a search thread failed");
        match helped.filter(|_| matches!(own.0, Value::Open(_))).unwrap_or(own) {
            (Value::Mate(proof), check) => Answer::Mate(proof, check),
            (Value::Safe(disproof), reply) if !disproof.reliance.is_capped() => Answer::Safe(disproof, reply),
            _ => Answer::Unknown,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::MAX_DEPTH;
    use crate::shogi::Hand;

    struct Unwatched;

    impl Supervisor for Unwatched {
        fn carry_on(&mut self, _: &Pulse) -> bool {
            true
        }
    }

    #[test]
    fn the_depth_cap_decides_nothing() {
        let position = "n+B1sS4/1R1g5/1Ls6/2k6/2n6/3L5/R8/9/9 b B2P3gs2n2l16p 1".parse().unwrap();
        let answer_at = |depth: usize| {
            Prover::new(1, 1).unwrap().0.session(Unwatched, |session| {
                (0..depth).for_each(|key| session.path().push(key as u64, Hand::EMPTY));
                session.ask(&position, Bound::NONE, u64::MAX)
            })
        };
        assert!(matches!(answer_at(MAX_DEPTH - 5), Answer::Unknown));
        assert!(matches!(answer_at(MAX_DEPTH - 200), Answer::Mate(..)));
    }
}

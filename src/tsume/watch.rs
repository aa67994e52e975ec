//! The limits of a request, and its reports of progress.

use std::time::{Duration, Instant};

use super::{Options, Problem, Progress, Statistics};
use crate::search::{Pulse, Session, Supervisor};
use crate::shogi::Move;

/// How long past a limit the line of a proved mate may still be read out of the table.
const GRACE: Duration = Duration::from_millis(25);

pub(super) type Watched<'p, 'w> = Session<'p, Watch<'w>>;

pub(super) struct Watch<'a> {
    pub(super) problem: &'a Problem,
    pub(super) options: &'a Options,
    report: &'a mut dyn FnMut(&Progress),
    started: Instant,
    last_report: Duration,
    /// The best mating line so far, as the search sees it.
    best: Option<Vec<Move>>,
    /// When the time ran out or the request was cancelled.
    ended: Option<Duration>,
    /// Whether the node limit is lifted and the others have their grace.
    pub(super) finishing: bool,
    /// The part of the limits that the work in hand may use up, in per cent.
    pub(super) share: u32,
}

impl<'a> Watch<'a> {
    pub(super) fn new(
        problem: &'a Problem,
        options: &'a Options,
        report: &'a mut dyn FnMut(&Progress),
    ) -> Self {
        let (started, last_report) = (Instant::now(), Duration::ZERO);
        Self {
            problem,
            options,
            report,
            started,
            last_report,
            best: None,
            ended: None,
            finishing: false,
            share: 100,
        }
    }

    pub(super) fn statistics(&self, pulse: &Pulse) -> Statistics {
        Statistics { nodes: pulse.nodes(), elapsed: self.started.elapsed(), hashfull: pulse.hashfull() }
    }

    /// Makes `line` the one that reports show from now on.
    pub(super) fn found(&mut self, line: &[Move]) {
        self.best = Some(line.to_vec());
    }
}

impl Supervisor for Watch<'_> {
    fn carry_on(&mut self, pulse: &Pulse) -> bool {
        let (now, options) = (self.started.elapsed(), self.options);
        if now.saturating_sub(self.last_report) >= options.progress_interval {
            self.last_report = now;
            let line = self.best.clone().unwrap_or_else(|| pulse.moves().collect());
            let (line, statistics) = (self.problem.turned_line(&line), self.statistics(pulse));
            (self.report)(&Progress { mate: self.best.is_some(), line, statistics });
        }
        if options.cancel.is_cancelled() || options.time.is_some_and(|time| now >= time) {
            let ended = *self.ended.get_or_insert(now);
            return self.finishing && now < ended + GRACE;
        }
        let within_share = |spent: u128, limit: u128| spent * 100 < limit * u128::from(self.share);
        self.finishing
            || options.time.is_none_or(|time| within_share(now.as_micros(), time.as_micros()))
                && options.nodes.is_none_or(|nodes| within_share(pulse.nodes().into(), nodes.into()))
    }
}

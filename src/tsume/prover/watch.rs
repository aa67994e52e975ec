//! The limits of a request, and its reports of progress.

use std::hash::BuildHasher;
use std::time::Duration;

use rustc_hash::{FxBuildHasher, FxHashSet};

use crate::platform::Instant;
use crate::search::SearchState;
use crate::shogi::Move;
use crate::tsume::options::Options;
use crate::tsume::result::{Event, Finding, FindingKind, Limit, Progress, Statistics};

/// How long past a limit the line of a proved mate may still be read out of the table.
const GRACE: Duration = Duration::from_millis(25);

/// When the pass in hand must end: at whichever of the two comes first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Deadline {
    /// A part of the request's limits.
    pub(super) per_cent: u32,
    /// A time, in the nodes of one thread.
    pub(super) clock: u64,
}

impl Deadline {
    const AT_LIMITS: Self = Self { per_cent: 100, clock: u64::MAX };
    /// The node limit is lifted, and the others come [`GRACE`] later.
    pub(super) const PAST_LIMITS: Self = Self { per_cent: u32::MAX, clock: u64::MAX };
}

/// Keeps reports of progress to one in each interval.
pub(crate) struct Pace {
    interval: Duration,
    last_report: Duration,
}

impl Pace {
    pub(crate) fn new(options: &Options) -> Self {
        Self { interval: options.progress_interval, last_report: Duration::ZERO }
    }

    /// Whether a report is due `now`. If so, it counts as made.
    pub(crate) fn is_due(&mut self, now: Duration) -> bool {
        let is_due = now.saturating_sub(self.last_report) >= self.interval;
        if is_due {
            self.last_report = now;
        }
        is_due
    }
}

pub(crate) struct Watch<'a> {
    pub(super) options: &'a Options,
    report: &'a mut dyn FnMut(Progress),
    started: Instant,
    pace: Pace,
    /// The [`Event::Mate`] that reports show, once there is one.
    pub(super) best: Option<Event>,
    /// When the time ran out or the request was cancelled.
    ended: Option<Duration>,
    pub(super) deadline: Deadline,
    pub(super) settled: Option<(usize, usize)>,
    /// The findings that have been reported, by hash.
    reported: FxHashSet<u64>,
    ends_at_first_fault: bool,
    /// Whether the request has ended itself, as at its first fault.
    pub(super) is_over: bool,
    was_limited: bool,
}

impl<'a> Watch<'a> {
    pub(crate) fn new(
        options: &'a Options,
        ends_at_first_fault: bool,
        report: &'a mut dyn FnMut(Progress),
    ) -> Self {
        Self {
            options,
            report,
            started: Instant::now(),
            pace: Pace::new(options),
            best: None,
            ended: None,
            deadline: Deadline::AT_LIMITS,
            settled: None,
            reported: FxHashSet::default(),
            ends_at_first_fault,
            is_over: false,
            was_limited: false,
        }
    }

    pub(super) fn statistics(&self, state: &SearchState) -> Statistics {
        Statistics {
            nodes: state.nodes(),
            elapsed: self.started.elapsed(),
            hashfull: state.hashfull(),
            was_limited: self.was_limited,
        }
    }

    /// The limit that has been reached, if any.
    pub(super) fn limit(&self, now: Duration, nodes: u64, per_cent: u32) -> Option<Limit> {
        let is_spent = |spent: u128, limit: u128| spent * 100 >= limit * u128::from(per_cent);
        if self.options.cancel.is_cancelled() || self.is_over {
            Some(Limit::Cancelled)
        } else if self.options.time.is_some_and(|time| is_spent(now.as_nanos(), time.as_nanos())) {
            Some(Limit::Time)
        } else {
            self.options.nodes.filter(|&limit| is_spent(nodes.into(), limit.into())).map(|_| Limit::Nodes)
        }
    }

    fn send(&mut self, state: &SearchState, event: Event) {
        let progress = Progress { event, settled: self.settled, statistics: self.statistics(state) };
        (self.report)(progress);
    }

    /// Reports a finding on `main`, unless it has been reported.
    pub(super) fn report_finding(&mut self, state: &SearchState, main: &[Move], finding: Finding) {
        let before = &main[..(finding.ply - 1).min(main.len())];
        let first = finding.line.first().filter(|_| finding.kind != FindingKind::Hayazume);
        if self.reported.insert(FxBuildHasher.hash_one((finding.kind, before, first, finding.certainty))) {
            self.is_over |= self.ends_at_first_fault && finding.is_fault();
            self.send(state, Event::Finding { main: main.to_vec(), finding });
        }
    }

    pub(super) fn carry_on(&mut self, state: &SearchState) -> bool {
        let now = self.started.elapsed();
        if self.pace.is_due(now) {
            let event = self.best.clone().unwrap_or_else(|| Event::Searching(state.moves().collect()));
            self.send(state, event);
        }
        if self.deadline != Deadline::PAST_LIMITS {
            let is_limited = self.limit(now, state.nodes(), self.deadline.per_cent).is_some();
            self.was_limited |= is_limited && !self.is_over;
            return !is_limited;
        }
        match self.limit(now, 0, 100) {
            Some(Limit::Cancelled | Limit::Time) => now < *self.ended.get_or_insert(now) + GRACE,
            _ => true,
        }
    }
}

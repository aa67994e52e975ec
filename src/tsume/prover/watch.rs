//! The limits of a request, and its reports of progress.

use std::hash::BuildHasher;
use std::time::Duration;

use rustc_hash::{FxBuildHasher, FxHashSet};

use crate::platform::Instant;
use crate::search::Pulse;
use crate::shogi::Move;
use crate::tsume::options::Options;
use crate::tsume::progress::Progress;
use crate::tsume::solution::{Limit, Statistics};
use crate::tsume::soundness::report::{Finding, FindingKind};

/// How long past a limit the line of a proved mate may still be read out of the table.
const GRACE: Duration = Duration::from_millis(25);

pub(crate) struct Watch<'a> {
    pub(super) options: &'a Options,
    report: &'a mut dyn FnMut(Progress),
    started: Instant,
    last_report: Duration,
    /// The best mating line so far, and the proved bound on the length.
    pub(super) best: Option<(Vec<Move>, usize)>,
    /// When the time ran out or the request was cancelled.
    ended: Option<Duration>,
    /// Whether the node limit is lifted and the others have their grace.
    pub(super) finishing: bool,
    /// The part of the limits that the work in hand may use up, in per cent.
    pub(super) share: u32,
    pub(super) settled: Option<(usize, usize)>,
    /// The findings that have been reported, by hash.
    told: FxHashSet<u64>,
    /// Whether the request has its first fault, and wants no more.
    is_satisfied: bool,
}

impl<'a> Watch<'a> {
    pub(crate) fn new(options: &'a Options, report: &'a mut dyn FnMut(Progress)) -> Self {
        let (started, last_report) = (Instant::now(), Duration::ZERO);
        let (settled, told, is_satisfied) = Default::default();
        Self {
            settled,
            told,
            is_satisfied,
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

    /// The limit that has been reached, if any.
    pub(super) fn limit(&self, now: Duration, nodes: u64, share: u32) -> Option<Limit> {
        let is_spent = |spent: u128, limit: u128| spent * 100 >= limit * u128::from(share);
        if self.options.cancel.is_cancelled() || self.is_satisfied {
            Some(Limit::Cancelled)
        } else if self.options.time.is_some_and(|time| is_spent(now.as_nanos(), time.as_nanos())) {
            Some(Limit::Time)
        } else {
            self.options.nodes.filter(|&limit| is_spent(nodes.into(), limit.into())).map(|_| Limit::Nodes)
        }
    }

    fn progress(&self, line: Vec<Move>, at_most: Option<usize>, statistics: Statistics) -> Progress {
        let (mate, settled) = (at_most.is_some(), self.settled);
        Progress { mate, line, at_most, finding: None, suspicion: None, settled, statistics }
    }

    /// Reports a finding on `main`, or else a suspicion, unless it has been reported.
    pub(super) fn tell(&mut self, pulse: &Pulse, main: &[Move], found: Result<Finding, Finding>) {
        let (Ok(finding) | Err(finding)) = &found;
        let before = &main[..(finding.ply - 1).min(main.len())];
        let first = finding.line.first().filter(|_| finding.kind != FindingKind::Hayazume);
        if self.told.insert(FxBuildHasher.hash_one((finding.kind as u8, before, first, found.is_ok()))) {
            self.is_satisfied |= self.options.first_cook && finding.unsound && found.is_ok();
            let at_most = self.best.as_ref().map(|&(_, at_most)| at_most);
            let progress = self.progress(main.to_vec(), at_most, self.statistics(pulse));
            (self.report)(Progress { finding: found.clone().ok(), suspicion: found.err(), ..progress });
        }
    }

    pub(super) fn carry_on(&mut self, pulse: &Pulse) -> bool {
        let now = self.started.elapsed();
        if now.saturating_sub(self.last_report) >= self.options.progress_interval {
            self.last_report = now;
            let (line, at_most) = match self.best.clone() {
                Some((line, at_most)) => (line, Some(at_most)),
                None => (pulse.moves().collect(), None),
            };
            let statistics = self.statistics(pulse);
            let progress = self.progress(line, at_most, statistics);
            (self.report)(progress);
        }
        if !self.finishing {
            return self.limit(now, pulse.nodes(), self.share).is_none();
        }
        match self.limit(now, 0, 100) {
            Some(Limit::Cancelled | Limit::Time) => now < *self.ended.get_or_insert(now) + GRACE,
            _ => true,
        }
    }
}

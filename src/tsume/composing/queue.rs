//! The trials that wait for a round, and what has come of the others.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::changes::is_playable;
use super::rank;
use super::trial::{Given, Standing, Trial};
use crate::shogi::{Move, Position};
use crate::tsume::result::{Counts, FindingKind, Statistics, Variant};

/// The trials of a family are ranked, and a lower one gets fewer nodes. Beyond [`FAVOURED`], a trial gets
/// half as many for being so many places down.
const PLACES_TO_HALVE: u64 = 600;
/// The first few get more: the best has so many times the usual nodes, the second half of that, and so on.
const FAVOURED: u64 = 24;
/// The nodes of a trial that looks cooked count so many times, so it waits until little else is left.
const DELAY_IF_COOKED: u64 = 1024;
/// How many of the cooks that other trials had are tried before the survey.
const LEARNT_SUSPECTS: usize = 4;

/// A trial, with what decides its turn.
pub(super) struct Ticket {
    pub(super) trial: Trial,
    /// What its nodes are multiplied by, in parts of [`PLACES_TO_HALVE`].
    weight: u64,
    /// Which call of [`TrialQueue::add`] it came with.
    family: usize,
    /// Whether it is the given work itself.
    is_given: bool,
}

/// A faulty work that one more change may mend.
pub(super) struct NearMiss {
    pub(super) work: Variant,
    /// Its cook, and then the suspects that it has not stopped.
    pub(super) suspects: Vec<(usize, Move)>,
    /// How many cooks of the given work it stops.
    pub(super) stopped: usize,
}

#[derive(Default)]
pub(super) struct TrialQueue {
    /// By weighted cost, and then by arrival.
    waiting: BTreeMap<(u64, usize), Ticket>,
    arrivals: usize,
    /// How many tickets are out with a thread.
    pub(super) busy: usize,
    /// While the given work is undecided, the longer works that wait for nothing but that.
    parked: Option<Vec<Ticket>>,
    seen: FxHashSet<(Position, Vec<Move>)>,
    /// For each family, whether its best sound work is enough, and that work's rank once there is one.
    families: Vec<(bool, u64)>,
    /// The cooks that trials have had, and how many had each.
    learnt: Vec<((usize, Move), usize)>,
    pub(super) sound: Vec<Variant>,
    /// How many of those have been reported.
    pub(super) reported: usize,
    pub(super) near_misses: Vec<NearMiss>,
    pub(super) counts: Counts,
}

/// The works that come into the queue together.
#[derive(Default)]
pub(super) struct Family {
    pub(super) works: Vec<Variant>,
    pub(super) suspects: Vec<(usize, Move)>,
    /// Their nodes count `1 + delay` times, so they get that many times fewer than works with no delay.
    pub(super) delay: u64,
    pub(super) wants_only_best: bool,
}

impl TrialQueue {
    pub(super) fn add(&mut self, given: &Given, family: Family) {
        let Family { mut works, suspects, delay, wants_only_best } = family;
        let made = works.len();
        works.retain(is_playable);
        self.counts.made += made - works.len();
        works.retain(|work| self.seen.insert((work.position.clone(), work.line.clone())));
        self.counts.made += works.len();
        self.counts.playable += works.len();
        works.iter_mut().for_each(|work| work.rank = rank::rank(work, &given.root));
        works.sort_by_key(|work| work.rank);
        for (place, work) in (0..).zip(works) {
            let trial = Trial::new(work, suspects.clone());
            let weight = (PLACES_TO_HALVE + place) * (1 + delay) * (place + 1).min(FAVOURED) / FAVOURED;
            self.push(Ticket { trial, weight, family: self.families.len(), is_given: false }, 1);
        }
        self.families.push((wants_only_best, u64::MAX));
    }

    /// Lets the survey of the undecided `work` go on among the trials. Longer works then wait for it,
    /// so that it is paid for once.
    pub(super) fn add_given(&mut self, work: Variant) {
        let trial = Trial::new(work, Vec::new());
        self.parked = Some(Vec::new());
        self.push(Ticket { trial, weight: 1, family: usize::MAX, is_given: true }, 1);
    }

    fn push(&mut self, ticket: Ticket, factor: u64) {
        let turn = ticket.trial.next_cost().saturating_mul(ticket.weight * factor) / PLACES_TO_HALVE;
        self.arrivals += 1;
        self.waiting.insert((turn, self.arrivals), ticket);
    }

    pub(super) fn is_empty(&self) -> bool {
        self.waiting.is_empty()
    }

    /// The next ticket, if its weighted cost is within `ceiling`.
    pub(super) fn take(&mut self, ceiling: u64) -> Option<Ticket> {
        loop {
            let mut ticket = self.waiting.first_entry().filter(|it| it.key().0 <= ceiling)?.remove();
            let trial = &mut ticket.trial;
            if self
                .families
                .get(ticket.family)
                .is_some_and(|&(only_best, best)| only_best && best < trial.work.rank)
            {
                self.counts.passed_over += 1;
                continue;
            }
            if trial.nodes == 0 && trial.work.new_plies == 0 && !ticket.is_given {
                let new = self.learnt.iter().map(|&(cook, _)| cook).filter(|it| !trial.suspects.contains(it));
                trial.suspects.extend(new.take(LEARNT_SUSPECTS).collect::<Vec<_>>());
            }
            self.busy += 1;
            return Some(ticket);
        }
    }

    /// Takes a ticket back after its round. `standing` is `None` if a limit cut that short.
    pub(super) fn put_back(
        &mut self,
        given: &Given,
        mut ticket: Ticket,
        standing: Option<Standing>,
        now: Statistics,
    ) {
        self.busy -= 1;
        ticket.trial.work.statistics = now;
        match (standing, &mut self.parked) {
            (Some(Standing::BeginsWell), Some(parked)) => parked.push(ticket),
            (None | Some(Standing::Open | Standing::BeginsWell), _) => self.push(ticket, 1),
            (Some(Standing::LooksCooked), _) => self.push(ticket, DELAY_IF_COOKED),
            (Some(_), _) if ticket.is_given => {
                self.parked.take().into_iter().flatten().for_each(|ticket| self.push(ticket, 1));
            }
            (Some(Standing::NoGain), _) => self.counts.passed_over += 1,
            (Some(Standing::Faulty), _) => self.note_faulty(ticket.trial),
            (Some(Standing::Sound), _) => {
                let mut work = ticket.trial.work;
                let best = &mut self.families[ticket.family].1;
                *best = work.rank.min(*best);
                work.rank = rank::rank(&work, &given.root);
                self.counts.sound += 1;
                self.sound.push(work);
            }
        }
    }

    fn note_faulty(&mut self, Trial { work, mut suspects, stopped, .. }: Trial) {
        self.counts.faulty += 1;
        let cook = work.findings.first().filter(|it| it.kind == FindingKind::Yozume);
        let cook = cook.map(|it| (it.ply - 1, it.line[0]));
        if let Some(cook) = cook.filter(|_| work.new_plies == 0) {
            match self.learnt.iter_mut().find(|(known, _)| *known == cook) {
                Some((_, count)) => *count += 1,
                None => self.learnt.push((cook, 1)),
            }
            self.learnt.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        }
        let is_near = match work.new_plies {
            0 => work.changes.len() == 1 && stopped > 0,
            plies => work.changes.is_empty() && cook.is_some_and(|(index, _)| index < plies),
        };
        if is_near {
            suspects.drain(..stopped);
            suspects.retain(|&suspect| Some(suspect) != cook);
            suspects.splice(..0, cook);
            self.near_misses.push(NearMiss { work, suspects, stopped });
        }
    }

    /// Gives up on the trials that are left, and returns their works.
    pub(super) fn close(&mut self) -> Vec<Variant> {
        let waiting = std::mem::take(&mut self.waiting).into_values();
        let tickets = waiting.chain(self.parked.take().into_iter().flatten()).filter(|it| !it.is_given);
        let works: Vec<_> = tickets.map(|ticket| ticket.trial.work).collect();
        self.counts.undecided += works.len();
        works
    }
}

//! The trials that wait for a round, and what has come of the others.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::changes::is_playable;
use super::rank;
use super::trial::{Given, Standing, Trial};
use crate::shogi::{Move, Position};
use crate::tsume::prover::{Schedule, schedule};
use crate::tsume::result::{Counts, FindingKind, Statistics, Variant};

/// A trial, with what decides its turn.
pub(super) struct Ticket {
    pub(super) trial: Trial,
    /// What its nodes are multiplied by, in parts of the schedule's `places_to_halve`.
    weight: u64,
    /// Which call of [`TrialQueue::add`] it came with.
    family: usize,
    /// Whether it is the given work itself.
    is_given: bool,
    /// Whether its last round left it with a second mate.
    looks_cooked: bool,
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
    /// The nodes that the trials which look cooked have taken, and those of them that were given up.
    nodes_on_cooked: u64,
    given_up: Vec<Ticket>,
    /// Whether a work has been proved sound since the queue was last closed.
    has_result: bool,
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
    /// Whether they are made from a faulty work by one more change, and so get fewer nodes.
    pub(super) is_of_near_miss: bool,
    pub(super) wants_only_best: bool,
}

impl TrialQueue {
    pub(super) fn add(&mut self, given: &Given, family: Family) {
        let Family { mut works, suspects, is_of_near_miss, wants_only_best } = family;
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
            let Schedule { places_to_halve, favoured, weight_of_near_miss, .. } = *schedule();
            let times = if is_of_near_miss { weight_of_near_miss } else { 1 };
            let weight = (places_to_halve + place) * times * (place + 1).min(favoured) / favoured;
            self.push(
                Ticket { trial, weight, family: self.families.len(), is_given: false, looks_cooked: false },
                1,
            );
        }
        self.families.push((wants_only_best, u64::MAX));
    }

    /// Lets the survey of the undecided `work` go on among the trials. Longer works then wait for it,
    /// so that it is paid for once.
    pub(super) fn add_given(&mut self, work: Variant) {
        let trial = Trial::new(work, Vec::new());
        self.parked = Some(Vec::new());
        self.push(Ticket { trial, weight: 1, family: usize::MAX, is_given: true, looks_cooked: false }, 1);
    }

    fn push(&mut self, ticket: Ticket, factor: u64) {
        let turn =
            ticket.trial.next_cost().saturating_mul(ticket.weight * factor) / schedule().places_to_halve;
        self.arrivals += 1;
        self.waiting.insert((turn, self.arrivals), ticket);
    }

    pub(super) fn is_empty(&self) -> bool {
        self.waiting.is_empty()
    }

    /// The next ticket, if its weighted cost is within `allowance`.
    pub(super) fn take(&mut self, allowance: u64) -> Option<Ticket> {
        loop {
            let mut ticket = self.waiting.first_entry().filter(|it| it.key().0 <= allowance)?.remove();
            // Only the dear proof that its second mate is a detour could still make it sound, and that is rare.
            let is_spent = self.has_result && self.nodes_on_cooked > schedule().effort_for_cooked;
            if ticket.looks_cooked && is_spent && !ticket.is_given {
                self.given_up.push(ticket);
                continue;
            }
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
                trial.suspects.extend(new.take(schedule().learnt_suspects as usize).collect::<Vec<_>>());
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
        if standing == Some(Standing::LooksCooked) {
            self.nodes_on_cooked += ticket.trial.last_nodes;
        }
        ticket.looks_cooked = standing.map_or(ticket.looks_cooked, |it| it == Standing::LooksCooked);
        match (standing, &mut self.parked) {
            (Some(Standing::BeginsWell), Some(parked)) => parked.push(ticket),
            (None | Some(Standing::Open | Standing::BeginsWell), _) => self.push(ticket, 1),
            (Some(Standing::LooksCooked), _) => self.push(ticket, schedule().weight_if_cooked),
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
                self.has_result = true;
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
        self.nodes_on_cooked = 0;
        self.has_result = false;
        let waiting = std::mem::take(&mut self.waiting).into_values().chain(self.given_up.drain(..));
        let tickets = waiting.chain(self.parked.take().into_iter().flatten()).filter(|it| !it.is_given);
        let works: Vec<_> = tickets.map(|ticket| ticket.trial.work).collect();
        self.counts.undecided += works.len();
        works
    }
}

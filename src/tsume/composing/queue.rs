//! The trials that wait for a round, and what has come of the others.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::changes::is_playable;
use super::rank;
use super::sieve::OtherMove;
use super::trial::{Aim, Given, Standing, Trial};
use crate::shogi::{Move, Position};
use crate::tsume::line::Finder;
use crate::tsume::prover::{Budgeted, Flow, Schedule, schedule};
use crate::tsume::result::{Counts, FindingKind, Statistics, Status, Variant};
use crate::tsume::theme::ThemeFilter;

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

impl Ticket {
    fn new(trial: Trial, weight: u64, family: usize) -> Self {
        Self { trial, weight, family, is_given: false, looks_cooked: false }
    }
}

/// What is kept of the works that came into the queue together.
struct FamilyRecord {
    wants_only_best: bool,
    /// The rank of its best sound work, once there is one.
    best: u64,
}

/// The weight of the trial at this `place` in the order of its family.
fn weight_at(place: u64) -> u64 {
    let Schedule { places_to_halve, favoured, .. } = *schedule();
    (places_to_halve + place) * (place + 1).min(favoured) / favoured
}

/// A faulty work that one more change may mend.
pub(super) struct NearMiss {
    pub(super) work: Variant,
    /// Its cook, and then the suspects that it has not stopped.
    pub(super) suspects: Vec<(usize, Move)>,
    /// How many cooks of the given work it stops.
    pub(super) stopped: usize,
}

/// A draft that is solved, sound or faulty.
pub(super) struct JudgedDraft {
    pub(super) work: Variant,
    /// The other move that rules it out, if only one is found.
    pub(super) flaw: Option<OtherMove>,
}

#[derive(Default)]
pub(super) struct TrialQueue {
    /// By weighted cost, and then by arrival. A ticket is large, and the tree moves its values about.
    waiting: BTreeMap<(u64, usize), Box<Ticket>>,
    arrivals: usize,
    /// How many tickets are out with a thread.
    pub(super) busy: usize,
    /// While the given work is undecided, the longer works that wait for nothing but that.
    parked: Option<Vec<Ticket>>,
    /// The nodes that the trials which look cooked have taken, and those of them that were given up.
    nodes_on_cooked: u64,
    given_up: Vec<Ticket>,
    /// The trials that wait until there is nothing better to do.
    shelved: Vec<Ticket>,
    /// Whether a work has been proved sound since the queue was last closed.
    has_result: bool,
    seen: FxHashSet<(Position, Vec<Move>)>,
    families: Vec<FamilyRecord>,
    /// The cooks that trials have had, and how many had each.
    learnt: Vec<((usize, Move), usize)>,
    /// The themes that a longer work must have to count as a result.
    pub(super) themes: ThemeFilter,
    pub(super) sound: Vec<Variant>,
    /// How many of those have been reported.
    pub(super) reported: usize,
    /// The sound works that lack those themes. A work that leads into one may yet have them.
    pub(super) unwanted: Vec<Variant>,
    /// Those of them of which that is not proved. They count as undecided.
    with_open_themes: Vec<Variant>,
    pub(super) near_misses: Vec<NearMiss>,
    pub(super) drafts: Vec<JudgedDraft>,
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
        works.retain(|work| work.line.is_empty() || is_playable(work));
        self.counts.made += made - works.len();
        works.retain(|work| self.seen.insert((work.position.clone(), work.line.clone())));
        self.counts.made += works.len();
        self.counts.playable += works.len();
        let lacks_themes = |work: &mut Variant| !work.line.is_empty() && rank::unmet(work, &given.themes) > 0;
        self.counts.passed_over += works.extract_if(.., lacks_themes).count();
        works.iter_mut().for_each(|work| rank::place(work, &given.root));
        works.sort_by_cached_key(|work| (rank::unmet(work, &self.themes), work.rank));
        let times = if is_of_near_miss { schedule().weight_of_near_miss } else { 1 };
        for (place, work) in (0..).zip(works) {
            let moved = |&(index, check): &(usize, Move)| {
                Some((index, work.changes.last().map_or(Some(check), |change| change.new_move(check))?))
            };
            let suspects = suspects.iter().filter_map(moved).collect();
            let trial = Trial::new(work, suspects);
            self.push(Ticket::new(trial, weight_at(place) * times, self.families.len()), 1);
        }
        self.families.push(FamilyRecord { wants_only_best, best: u64::MAX });
    }

    /// Counts so many `works` that would be of no use if they were sound.
    pub(super) fn pass_over(&mut self, works: usize) {
        self.counts.made += works;
        self.counts.playable += works;
        self.counts.passed_over += works;
    }

    /// Adds drafts, the best first. Once one is sound, those after it are passed over.
    pub(super) fn add_drafts(&mut self, aim: Aim, drafts: Vec<Variant>, suspect: Option<OtherMove>) {
        for (place, draft) in (0..).zip(drafts) {
            let trial = Trial::of_draft(Variant { rank: place, ..draft }, suspect, aim);
            // A draft with no line has one short round whatever its place.
            let weight = if aim == Aim::Draft { weight_at(place) } else { 0 };
            self.push(Ticket::new(trial, weight, self.families.len()), 1);
        }
        self.families.push(FamilyRecord { wants_only_best: true, best: u64::MAX });
    }

    /// Lets the survey of the undecided `work` go on among the trials. Longer works then wait for it,
    /// so that it is paid for once.
    pub(super) fn add_given(&mut self, work: Variant) {
        let trial = Trial::new(work, Vec::new());
        self.parked = Some(Vec::new());
        self.push(Ticket { is_given: true, ..Ticket::new(trial, 1, usize::MAX) }, 1);
    }

    fn push(&mut self, ticket: Ticket, factor: u64) {
        let turn =
            ticket.trial.next_cost().saturating_mul(ticket.weight * factor) / schedule().places_to_halve;
        self.arrivals += 1;
        self.waiting.insert((turn, self.arrivals), ticket.into());
    }

    pub(super) fn is_empty(&self) -> bool {
        self.waiting.is_empty()
    }

    /// The next ticket, if its weighted cost is within `allowance`.
    pub(super) fn take(&mut self, allowance: u64) -> Option<Ticket> {
        loop {
            let mut ticket = *self.waiting.first_entry().filter(|it| it.key().0 <= allowance)?.remove();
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
                .is_some_and(|it| it.wants_only_best && it.best < trial.work.rank)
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

    /// Gives the next trial a round, where no other thread shares the queue. Tells whether one was within `allowance`.
    pub(super) fn work_alone(&mut self, finder: &mut Finder, given: &Given, allowance: u64) -> Flow<bool> {
        let Some(mut ticket) = self.take(allowance) else { return Ok(false) };
        let standing = ticket.trial.round(finder, given);
        self.put_back(given, ticket, standing.ok(), finder.prover().statistics());
        standing.map(|_| true)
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
            // The rest of its line has been surveyed in the shorter work, so it is nearly done and goes first.
            (Some(Standing::BeginsWell), None) => self.push(ticket, 0),
            (None | Some(Standing::Open), _) => self.push(ticket, 1),
            (Some(Standing::LooksCooked), _) => self.push(ticket, schedule().weight_if_cooked),
            (Some(_), _) if ticket.is_given => {
                self.parked.take().into_iter().flatten().for_each(|ticket| self.push(ticket, 0));
            }
            (Some(Standing::NoGain), _) => self.counts.passed_over += 1,
            (Some(Standing::Faulty), _) if ticket.trial.aim == Aim::Variant => self.note_faulty(ticket.trial),
            (Some(standing), _) => {
                let Trial { work, aim, suspects, is_trimmed, .. } = ticket.trial;
                let family = &mut self.families[ticket.family];
                if standing == Standing::Sound {
                    family.best = work.rank.min(family.best);
                }
                match aim {
                    Aim::Variant => self.note_sound(given, work, is_trimmed),
                    Aim::Line(_) | Aim::Draft => {
                        self.drafts.push(JudgedDraft { work, flaw: suspects.first().copied() })
                    }
                }
            }
        }
    }

    fn note_sound(&mut self, given: &Given, mut work: Variant, is_trimmed: bool) {
        rank::place(&mut work, &given.root);
        // Two longer works may differ only in a needless piece.
        if is_trimmed && !self.seen.insert((work.position.clone(), work.line.clone())) {
            self.counts.passed_over += 1;
        } else if rank::unmet(&work, &self.themes) > 0 {
            match work.themes.as_ref().and_then(|themes| themes.passes(&self.themes)) {
                Some(_) => self.counts.passed_over += 1,
                None => self.with_open_themes.push(Variant {
                    status: Status::Undecided,
                    themes: None,
                    ..work.clone()
                }),
            }
            self.unwanted.push(work);
        } else {
            self.counts.sound += 1;
            self.has_result = true;
            self.sound.push(work);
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

    /// Sets the waiting trials aside, so that those which are added next have the threads to themselves. The given
    /// work stays, since they will wait for it.
    pub(super) fn shelve(&mut self) {
        self.shelved.extend(self.waiting.extract_if(.., |_, it| !it.is_given).map(|(_, ticket)| *ticket));
    }

    /// Lets the trials that were set aside go on.
    pub(super) fn unshelve(&mut self) {
        for ticket in std::mem::take(&mut self.shelved) {
            let factor = if ticket.looks_cooked { schedule().weight_if_cooked } else { 1 };
            self.push(ticket, factor);
        }
    }

    /// Gives up on the trials that are left, and returns their works.
    pub(super) fn close(&mut self) -> Vec<Variant> {
        self.nodes_on_cooked = 0;
        self.has_result = false;
        self.shelve();
        self.waiting.clear();
        let waiting = self.shelved.drain(..).chain(self.given_up.drain(..));
        let tickets = waiting.chain(self.parked.take().into_iter().flatten()).filter(|it| !it.is_given);
        let works: Vec<_> =
            tickets.map(|ticket| ticket.trial.work).chain(self.with_open_themes.drain(..)).collect();
        self.counts.undecided += works.len();
        works
    }
}

//! The main line: best play by both sides, with the tie-breaks on pieces left in hand.
//!
//! Ties that remain go to the first move in the generators' order, so a proved line does not
//! depend on the threads or the table.

use std::rc::Rc;

use super::Convention;
use super::length::identify;
use super::measure::{Flow, Halt, Measure};
use super::replies::Replies;
use crate::search::Plies;
use crate::shogi::{Color, Hand, Move, Position};

const MOST_REMEMBERED: usize = 100_000;

/// The numbers of pieces left over that can still change a choice further up, as in alpha-beta.
#[derive(Clone, Copy)]
struct Window {
    above: i64,
    below: i64,
}

/// A line to mate. Lines share their tails.
#[derive(Clone)]
pub(super) struct Outcome {
    moves: Option<Rc<(Move, Outcome)>>,
    pub(super) plies: Plies,
    pub(super) leftover: Hand,
}

impl Outcome {
    fn preceded_by(self, mv: Move) -> Self {
        Self { plies: self.plies + 1, leftover: self.leftover, moves: Some(Rc::new((mv, self))) }
    }

    pub(super) fn moves(&self) -> Vec<Move> {
        let links = std::iter::successors(self.moves.as_deref(), |(_, rest)| rest.moves.as_deref());
        links.map(|&(mv, _)| mv).collect()
    }

    fn kept(&self) -> i64 {
        self.leftover.total().into()
    }

    /// How much the defender likes it; more is better.
    fn defence_rank(&self, convention: Convention) -> (bool, Plies, i64) {
        let empties = convention == Convention::Classical && self.leftover.is_empty();
        (empties, self.plies, -self.kept())
    }
}

impl Measure<'_, '_, '_> {
    /// The main line of a position that is mate within `plies`. It can be `None` only with a doubt,
    /// when the budget does not suffice to find again a proof that was evicted.
    pub(super) fn main_line(&mut self, position: &Position, plies: Plies) -> Flow<Option<Outcome>> {
        self.line_in(position, plies, Window { above: -1, below: i64::MAX })
    }

    /// The main line if its leftovers lie in `window`, and otherwise some line outside it.
    fn line_in(&mut self, position: &Position, plies: Plies, window: Window) -> Flow<Option<Outcome>> {
        if let Some((outcome, doubtful)) = self.outcomes.get(&identify(position)).cloned()
            && outcome.plies <= plies
        {
            if doubtful {
                self.doubt();
            }
            return Ok(Some(outcome));
        }
        self.tick()?;
        let (outcome, certain) = self.certify(|this| {
            let plies = this.shortest(position, plies)?;
            let outcome = this.below(position, |this| match position.turn() {
                Color::Black => this.best_attack(position, plies, window),
                Color::White => this.best_defence(position, plies, window),
            })?;
            let consistent =
                |outcome: &Outcome| outcome.plies == plies || this.convention == Convention::Classical;
            if !outcome.as_ref().is_some_and(consistent) {
                this.doubt();
            }
            Ok(outcome)
        })?;
        if self.outcomes.len() >= MOST_REMEMBERED {
            self.outcomes.clear();
        }
        let exact =
            outcome.clone().filter(|outcome| window.above < outcome.kept() && outcome.kept() < window.below);
        self.outcomes.extend(exact.map(|outcome| (identify(position), (outcome, !certain))));
        Ok(outcome)
    }

    /// Among the checks that mate soonest, the one that keeps the most in hand.
    fn best_attack(&mut self, position: &Position, plies: Plies, window: Window) -> Flow<Option<Outcome>> {
        let mut checks: Vec<_> = position.all_checks().into_iter().enumerate().collect();
        let outer = self.reliance;
        checks.sort_by_cached_key(|&(_, check)| self.ceiling(&position.after(check)));
        self.reliance = outer;
        let mut best: Option<(usize, Outcome)> = None;
        for (order, check) in checks {
            let child = position.after(check);
            let above = match &best {
                Some((_, best)) if best.kept() >= window.below => break,
                // Keeping as many is enough if a later tie-break may favour this check.
                Some((first, best)) if order < *first || self.convention == Convention::Classical => {
                    best.kept() - 1
                }
                Some((_, best)) => best.kept(),
                None => window.above,
            };
            let window = Window { above: above.max(window.above), ..window };
            let follow = |this: &mut Self| match this.within(&child, plies - 1)? {
                true => this.line_in(&child, plies - 1, window),
                false => Ok(None),
            };
            let outcome = if best.is_none() { follow(self)? } else { self.attempt(follow)?.flatten() };
            let Some(outcome) = outcome.map(|outcome| outcome.preceded_by(check)) else { continue };
            // A classical line may be shorter than the mate that the attacker can force.
            let length =
                |outcome: &Outcome| if self.convention == Convention::Classical { 0 } else { outcome.plies };
            let cost = |order, outcome: &Outcome| (length(outcome), -outcome.kept(), outcome.plies, order);
            if best.as_ref().is_none_or(|(first, best)| cost(order, &outcome) < cost(*first, best)) {
                best = Some((order, outcome));
            }
        }
        Ok(best.map(|(_, outcome)| outcome))
    }

    fn best_defence(&mut self, position: &Position, plies: Plies, window: Window) -> Flow<Option<Outcome>> {
        if plies == 0 {
            return Ok(Some(Outcome { moves: None, plies, leftover: position.hand(Color::Black) }));
        }
        let mut replies = Replies::new(position, self.convention);
        let mut best: Option<Outcome> = None;
        // First the longest defences. The first of them that empties the hand cannot be bettered.
        // Only if none does may a shorter one be preferred, or stand in when lengths are in doubt.
        for longest_only in [true, false] {
            if !longest_only && best.is_some() && self.convention != Convention::Classical {
                break;
            }
            for index in 0..replies.list.len() {
                let below =
                    best.as_ref().map_or(i64::MAX, |best| if longest_only { best.kept().max(1) } else { 1 });
                let narrowed = Window { below: below.min(window.below), ..window };
                let to_beat = match &best {
                    Some(best) if best.kept() <= window.above => return Ok(Some(best.clone())),
                    Some(best) if best.leftover.is_empty() && best.plies >= plies => {
                        return Ok(Some(best.clone()));
                    }
                    _ if longest_only => plies,
                    Some(best) if best.leftover.is_empty() => best.plies + 2,
                    // Every piece in hand takes a move to drop.
                    Some(_) => (2 * position.hand(Color::Black).total() as Plies).max(2),
                    None => 2,
                };
                let mut follow = |this: &mut Self| match this.lasts(&mut replies, index, to_beat, plies)? {
                    true => this.line_in(&replies.list[index].after, plies - 1, narrowed).map(Some),
                    false => Ok(None),
                };
                let outcome =
                    match if best.is_none() { follow(self)? } else { self.attempt(follow)?.flatten() } {
                        // The line of a defence that lasts was not found. A shorter one must not pass for it.
                        Some(None) if best.is_none() => return Ok(None),
                        outcome => outcome.flatten(),
                    };
                let Some(outcome) = outcome.map(|outcome| outcome.preceded_by(replies.list[index].mv)) else {
                    continue;
                };
                let rank = |outcome: &Outcome| outcome.defence_rank(self.convention);
                if best.as_ref().is_none_or(|best| rank(&outcome) > rank(best)) {
                    best = Some(outcome);
                }
            }
        }
        match best {
            None if self.within(position, 0)? => self.best_defence(position, 0, window),
            best => Ok(best),
        }
    }

    /// The main line of a proved mate if this round's allowance finds it, and otherwise the
    /// proof's own line. Also tells whether the line is certain.
    pub(super) fn line_so_far(&mut self, position: &Position, plies: Plies) -> Flow<(Vec<Move>, bool)> {
        match self.certify(|this| this.attempt(|this| this.main_line(position, plies)))? {
            (Some(Some(outcome)), certain) => Ok((outcome.moves(), certain)),
            _ => Ok((self.first_line(position, plies).ok_or(Halt::Limit)?, false)),
        }
    }
}

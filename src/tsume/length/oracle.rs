//! The oracle of lengths: the search where that can answer, and a walk of the moves where not.

use super::lengths::{Ceiling, Lengths};
use super::memory::{Known, LOOSE_BOUND, Memory};
use super::replies::Replies;
use super::saw;
use super::truth::Truth;
use crate::platform;
use crate::search::{Answer, Bound, MAX_DEPTH, Path, Plies, Reliance};
use crate::shogi::{Color, Move, Position, Square};
use crate::tsume::options::Convention;
use crate::tsume::prover::{Budgeted, Flow, Prover};

/// Proofs this short are found again more cheaply than they are kept up to date.
const SHORT: Plies = 6;
/// Enough nodes for a block whose proof is another's but for the piece taken.
const FEW_NODES: u64 = 128;
/// A mate that counts every block is often not there, and is then slow to rule out.
const FEWER_NODES: u64 = 32;
/// A round that cannot find a proof again gives no line at all, so even the first may take this many nodes.
const LEAST_FOR_LOST_PROOF: u64 = 65_536;
/// A shorter mate is sought only if it looks this many times as easy as its disproof.
const PROMISING: u32 = 4;
/// If it looks easier still, the search gets up to this many times the nodes.
const MOST_PROMISE: u32 = 4;
/// The multiples of the round's budget that a question with priority gets, in turn.
const PRIORITY: [u64; 4] = [1, 4, 16, 64];
/// The bound under which "is there a mate at all?" is remembered.
const UNBOUNDED: Plies = Plies::MAX - 1;

pub(crate) struct Oracle<'a> {
    prover: Prover<'a>,
    every_block_counts: bool,
    /// The positions that led here. A shortest mate never returns to one.
    ancestors: Path,
    pub(crate) memory: Memory,
    /// Whether every block that could send the attacker back is taken to be futile.
    assumes_saws: bool,
    /// Whether this is within [`Lengths::with_priority`].
    has_priority: bool,
}

impl<'a> Budgeted<'a> for Oracle<'a> {
    fn prover(&mut self) -> &mut Prover<'a> {
        &mut self.prover
    }
}

impl<'a> Oracle<'a> {
    pub(crate) fn new(prover: Prover<'a>, memory: Memory) -> Self {
        let every_block_counts = prover.options().convention == Convention::Game;
        Self {
            prover,
            every_block_counts,
            ancestors: Path::new(),
            memory,
            assumes_saws: false,
            has_priority: false,
        }
    }

    pub(crate) fn replies<'p>(&self, position: &'p Position) -> Replies<'p> {
        Replies::new(position, self.every_block_counts)
    }

    /// The search's bound that no mate within `plies` exceeds.
    pub(crate) fn bound(&self, plies: Plies) -> Bound {
        if self.every_block_counts { Bound::strict(plies) } else { Bound::lenient(plies) }
    }

    /// When the children of `position` have shorter proofs, one expansion passes that on in the table.
    pub(crate) fn pass_on(&mut self, position: &Position) -> Flow<()> {
        self.ask(position, Bound::NONE, 0).map(drop)
    }

    pub(crate) fn ancestors(&self) -> &Path {
        &self.ancestors
    }

    /// Makes `position` an ancestor until [`Oracle::leave`], and gives its depth; `None` at the depth cap.
    pub(crate) fn enter(&mut self, position: &Position) -> Option<usize> {
        (self.ancestors.depth() < MAX_DEPTH).then(|| {
            self.ancestors.push(position.key(), position.hand(Color::Black));
            self.ancestors.depth()
        })
    }

    pub(crate) fn leave(&mut self) {
        self.ancestors.pop();
    }

    fn known(&self, position: &Position) -> &Known {
        self.memory.get(position.id() ^ u64::from(self.assumes_saws))
    }

    /// Remembers whether `position` is a mate within `plies`.
    pub(crate) fn note(&mut self, position: &Position, plies: Plies, within: Truth) {
        let known = self.memory.entry(position.id() ^ u64::from(self.assumes_saws));
        known.note(&self.ancestors, plies, self.prover.round(), within);
    }

    /// The least length that is still possible.
    pub(crate) fn floor(&self, position: &Position) -> Plies {
        let parity = Plies::from(position.turn() == Color::Black);
        let table = self.prover.known_floor(position, self.bound(0)).unwrap_or(0);
        let floor = table.max(self.known(position).floor()).min(UNBOUNDED - 2);
        floor + (floor + parity) % 2
    }

    /// Looks for a mate within `plies` that must be there, but that the table has lost or never held
    /// because a shortcut settled it.
    pub(crate) fn prove_again(&mut self, position: &Position, plies: Plies) -> Flow<Truth> {
        let budget = self.prover.budget().saturating_mul(16).max(LEAST_FOR_LOST_PROOF);
        let is_found = matches!(self.prover.ask(position, Bound::strict(plies), budget)?, Answer::Mate(..));
        Ok(if is_found { Truth::YES } else { Truth::Open })
    }

    /// As [`Lengths::mates`], where the answer is probably yes.
    pub(crate) fn seek_mate(&mut self, position: &Position) -> Flow<Truth> {
        if self.prover.known_proof(position).is_none() {
            let _ = self.prover.ask(position, Bound::NONE, self.prover.budget())?;
        }
        self.mates(position)
    }

    /// The reply that refutes a check, if the budget finds one.
    pub(crate) fn escape(&mut self, position: &Position) -> Flow<Option<Move>> {
        Ok(match self.prover.settle(None, position)? {
            Answer::Disproved(_, reply) => reply,
            _ => None,
        })
    }

    /// The answer to [`Lengths::within`], if it needs no search.
    fn recall(&self, position: &Position, plies: Plies) -> Option<Truth> {
        if plies < 0 || self.prover.known_floor(position, self.bound(plies)).is_some() {
            return Some(Truth::NO);
        }
        if self.prover.known_proof(position).is_some_and(|proof| proof.strict <= plies) {
            return Some(Truth::YES);
        }
        let repetition =
            || self.ancestors.repeats(position.key(), position.hand(Color::Black)).map(Truth::No);
        let known = self.known(position);
        match known.within(&self.ancestors, plies, self.prover.round()) {
            Some(Truth::Open) if self.has_priority && known.resisted < self.prover.budget() => repetition(),
            Some(Truth::Open) => repetition().or(Some(Truth::Open)),
            known => known.or_else(repetition),
        }
    }

    fn ask(&mut self, position: &Position, bound: Bound, budget: u64) -> Flow<Answer> {
        self.prover.ask_below(Some(&mut self.ancestors), position, bound, budget)
    }

    /// As [`Lengths::within`], where a mate within `next` plies is the next thing to be ruled out.
    fn within_before(&mut self, position: &Position, plies: Plies, next: Plies) -> Flow<Truth> {
        if let Some(within) = self.recall(position, plies) {
            return Ok(within);
        }
        self.prover.tick()?;
        let (within, plies) = match self.consult(position, plies, next)? {
            Some(within) => (within, plies),
            None => platform::deeper(|| self.walk(position, plies))?,
        };
        self.note(position, plies, within);
        Ok(within)
    }

    /// Tries to refute a mate within `plies`. One disproof for `next` plies costs less than two in turn.
    fn refute(&mut self, position: &Position, plies: Plies, next: Plies, budget: u64) -> Flow<Answer> {
        match self.ask(position, self.bound(next).refuting(true), budget)? {
            Answer::Mate(..) | Answer::Inconclusive if next > plies => {
                self.ask(position, self.bound(plies).refuting(true), budget)
            }
            answer => Ok(answer),
        }
    }

    /// Tries to refute a mate within `plies`, and then to find one. Where a longer mate is known, walking
    /// the moves does most of the work, so both turns are shorter.
    fn ask_within(&mut self, position: &Position, plies: Plies, next: Plies) -> Flow<Answer> {
        let is_mate = self.prover.known_proof(position).is_some();
        let budget = self.prover.budget();
        let answer = match is_mate {
            true => self.refute(position, plies, plies, budget / 16)?,
            false => self.refute(position, plies, next, budget)?,
        };
        if !matches!(answer, Answer::Unfinished) {
            return Ok(answer);
        }
        match self.budget_for_seeking(position, if is_mate { 2 } else { 1 }) {
            0 => Ok(answer),
            budget => self.ask(position, self.bound(plies), budget),
        }
    }

    /// Most shorter mates are easy to find, so this grows more slowly than the round's budget. They are
    /// nearly all where the failed refutation left a proof number far below the disproof number.
    fn budget_for_seeking(&self, position: &Position, discount: u32) -> u64 {
        let budget = self.prover.budget();
        let usual = (budget / 4).min(24 * budget.isqrt()) / u64::from(discount);
        let promise = match self.prover.numbers(position).filter(|_| !self.prover.is_scouting()) {
            Some([proof, disproof]) => disproof / (proof.max(1) * PROMISING * discount),
            None => 1,
        };
        (usual * u64::from(promise.min(MOST_PROMISE))).min(budget)
    }

    /// What the search says. `None` means that the moves must be walked: there is a mate but its
    /// length needs a closer look, or the search met a block that may only send the attacker back.
    fn consult(&mut self, position: &Position, plies: Plies, next: Plies) -> Flow<Option<Truth>> {
        let is_mate = self.prover.known_proof(position).is_some();
        let budget = self.prover.budget();
        let mut answer = Answer::Unfinished;
        if self.known(position).resisted < budget {
            if plies <= LOOSE_BOUND {
                answer = self.ask_within(position, plies, next)?;
            } else if !is_mate {
                answer = self.prover.settle(Some(&mut self.ancestors), position)?;
            }
            // A disproof may hold on this path only, and must then be found again on the next.
            let has_resisted = match answer {
                Answer::Disproved(..) => false,
                Answer::Unfinished => true,
                Answer::Mate(..) | Answer::Inconclusive => plies > LOOSE_BOUND,
            };
            if has_resisted {
                self.memory.entry(position.id() ^ u64::from(self.assumes_saws)).resisted = budget;
            }
        }
        Ok(match answer {
            Answer::Mate(proof, _) => (proof.strict <= plies).then_some(Truth::YES),
            Answer::Disproved(disproof, _) => Some(Truth::No(disproof.reliance)),
            Answer::Inconclusive if plies <= LOOSE_BOUND => None,
            Answer::Unfinished | Answer::Inconclusive => (!is_mate).then_some(Truth::Open),
        })
    }

    /// Answers by way of the moves. A yes comes with the least length that the moves show.
    fn walk(&mut self, position: &Position, plies: Plies) -> Flow<(Truth, Plies)> {
        let Some(depth) = self.enter(position) else { return Ok((Truth::Open, plies)) };
        let walked = match position.turn() {
            Color::Black => self.walk_checks(position, plies),
            Color::White => self.walk_replies(position, plies),
        };
        self.leave();
        let (within, least) = walked?;
        if within.is_yes() && plies > SHORT {
            self.pass_on(position)?;
        }
        let (within, plies) = match within {
            Truth::Yes(reliance) if least.plies < plies => {
                (Truth::Yes(reliance.union(least.reliance)), least.plies)
            }
            _ => (within, plies),
        };
        Ok((within.map_reliance(|reliance| reliance.discharged(depth)), plies))
    }

    fn walk_checks(&mut self, position: &Position, plies: Plies) -> Flow<(Truth, Ceiling)> {
        let mut children: Vec<_> =
            position.all_checks().into_iter().map(|check| position.after(check)).collect();
        children.sort_by_cached_key(|child| self.ceiling(child).plies);
        let mut least = Ceiling { plies, reliance: Reliance::NONE };
        // If the known mate is the shortest, the checks that tie with it are wanted next. Scouting may not
        // get that far, and a question with priority needs no ties.
        let wants_ties = !self.prover.is_scouting() && !self.has_priority;
        let next =
            if wants_ties && self.ceiling(position).plies == plies + 2 { plies + 1 } else { plies - 1 };
        let within = Truth::any(children.iter().enumerate(), |(rank, child)| {
            let within = |this: &mut Self| this.within_before(child, plies - 1, next);
            // Only the most promising check may take as long as it needs.
            let within = match rank {
                0 => within(self)?,
                _ => self.attempt(within)?.unwrap_or(Truth::Open),
            };
            if within.is_yes() {
                least = self.ceiling(child);
                least.plies = least.plies.saturating_add(1);
            }
            Ok(within)
        })?;
        Ok((within, least))
    }

    fn walk_replies(&mut self, position: &Position, plies: Plies) -> Flow<(Truth, Ceiling)> {
        let mut replies = self.replies(position);
        let within = replies.all_within(self, plies)?;
        Ok((within, replies.longest(self, replies.list.len(), plies)))
    }
}

impl Lengths for Oracle<'_> {
    fn within(&mut self, position: &Position, plies: Plies) -> Flow<Truth> {
        self.within_before(position, plies, plies)
    }

    fn plainly_within(&mut self, position: &Position, plies: Plies) -> Flow<Truth> {
        if let Some(within) = self.recall(position, plies) {
            return Ok(within);
        }
        // A mate that counts every block needs no walk, which would go through each kind of blocker in turn.
        let strict = Bound::strict(plies);
        if !self.every_block_counts
            && self.prover.known_floor(position, strict).is_none()
            && matches!(self.ask(position, strict, FEWER_NODES)?, Answer::Mate(..))
        {
            return Ok(Truth::YES);
        }
        match self.ask(position, self.bound(plies), FEW_NODES)? {
            Answer::Mate(..) => self.within(position, plies),
            Answer::Disproved(disproof, _) => Ok(Truth::No(disproof.reliance)),
            _ => Ok(Truth::Open),
        }
    }

    /// The position is judged by itself, whatever led to it.
    fn mates(&mut self, position: &Position) -> Flow<Truth> {
        if self.prover.known_proof(position).is_some() {
            return Ok(Truth::YES);
        }
        if self.prover.known_floor(position, Bound::NONE).is_some() {
            return Ok(Truth::NO);
        }
        match self.known(position).within(&self.ancestors, UNBOUNDED, self.prover.round()) {
            Some(known) if known.is_open() || known == Truth::YES || known == Truth::NO => return Ok(known),
            _ => {}
        }
        let (mates, plies) = match self.prover.settle(None, position)? {
            Answer::Mate(proof, _) => (Truth::YES, proof.strict),
            Answer::Disproved(..) => (Truth::NO, UNBOUNDED),
            Answer::Unfinished | Answer::Inconclusive => (Truth::Open, UNBOUNDED),
        };
        self.note(position, plies, mates);
        Ok(mates)
    }

    fn ceiling(&self, position: &Position) -> Ceiling {
        let counted = self.known(position).ceiling(&self.ancestors);
        match self.prover.known_proof(position) {
            Some(proof) if proof.strict <= counted.plies => {
                Ceiling { plies: proof.strict, reliance: Reliance::NONE }
            }
            _ => counted,
        }
    }

    fn sends_back(&mut self, position: &Position, square: Square) -> Flow<Truth> {
        if self.assumes_saws {
            // Whatever is assumed, a block that escapes is not futile.
            return self.mates(position);
        }
        let question = (position.id(), square);
        let round = self.prover.round();
        match self.memory.saws.get(&question) {
            Some(&(answer, asked)) if !answer.is_open() || asked == round => return Ok(answer),
            _ => {}
        }
        // The route must be free to reach this position and those before it.
        let ancestors = std::mem::replace(&mut self.ancestors, Path::new());
        self.assumes_saws = true;
        let answer = saw::leads_back(self, position, square);
        self.assumes_saws = false;
        self.ancestors = ancestors;
        self.memory.saws.insert(question, (answer?, round));
        answer
    }

    fn with_priority(&mut self, plies: Plies, mut work: impl FnMut(&mut Self) -> Flow<Truth>) -> Flow<Truth> {
        if plies > LOOSE_BOUND || self.has_priority || self.prover.is_side_work() || self.prover.is_scouting()
        {
            return work(self);
        }
        let usual = self.prover.budget();
        self.has_priority = true;
        let answer = PRIORITY.into_iter().try_fold(Truth::Open, |answer, times| {
            self.prover.set_budget(usual.saturating_mul(times));
            if answer.is_open() { work(self) } else { Ok(answer) }
        });
        self.has_priority = false;
        self.prover.set_budget(usual);
        answer
    }

    fn assumes_saws(&self) -> bool {
        self.assumes_saws
    }
}

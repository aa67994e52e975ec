//! Best play by both sides: the shortest attack that keeps the most in hand, against the longest
//! defence that leaves the least.
//!
//! A line is never shorter than the truth, even when the budget leaves questions open: every other
//! defence along it is proved to be mated at least as soon.

use rustc_hash::FxHashMap;

use super::plan::Plan;
use super::play::Continuation;
use super::ties;
use crate::platform;
use crate::search::{Condition, Plies, Reliance};
use crate::shogi::{Color, Move, Position};
use crate::tsume::length::{Found, Grounds, Oracle, Replies, Truth};
use crate::tsume::options::Convention;
use crate::tsume::prover::{Budgeted, Flow, Prover};

/// What is kept of the lines of one problem.
#[derive(Default)]
pub(crate) struct LineMemory {
    /// By position.
    found: FxHashMap<u64, Remembered>,
    pub(crate) plan: Plan,
}

/// The numbers of pieces left over that can still change a choice further up, as in alpha-beta.
#[derive(Clone, Copy)]
struct Window {
    above: i32,
    below: i32,
}

impl Window {
    const ALL: Self = Self { above: -1, below: i32::MAX };
    /// No number can, so the first line of the right length will do.
    const NONE: Self = Self { above: i32::MAX, below: 0 };

    /// Whether a line that was found in this window, and keeps `kept`, will do in `other`.
    fn serves(self, other: Self, kept: i32) -> bool {
        (kept > self.above || kept <= other.above) && (kept < self.below || kept >= other.below)
    }
}

struct Remembered {
    line: Continuation,
    grounds: Grounds,
    /// The length and the window that it was sought with.
    asked: Plies,
    window: Window,
    condition: Condition,
    round: u32,
}

/// What comes of looking for a line of a given length.
enum Sought {
    Line(Continuation, Grounds),
    /// Every defence proved to be shorter.
    Shorter(Reliance),
    /// The budget did not suffice to find again a proof that was evicted.
    Lost,
}

/// A way to choose lines, over what one request has learnt.
pub(crate) struct Finder<'f, 'a> {
    pub(crate) oracle: &'f mut Oracle<'a>,
    pub(crate) lines: &'f mut LineMemory,
    /// How it chooses among lines. How their lengths are counted is up to the oracle.
    convention: Convention,
}

impl<'a> Budgeted<'a> for Finder<'_, 'a> {
    fn prover(&mut self) -> &mut Prover<'a> {
        self.oracle.prover()
    }
}

impl<'f, 'a> Finder<'f, 'a> {
    /// It chooses by the request's convention.
    pub(crate) fn new(oracle: &'f mut Oracle<'a>, lines: &'f mut LineMemory) -> Self {
        let convention = oracle.prover().options().convention;
        Self { oracle, lines, convention }
    }

    /// A finder whose defender lasts as long as possible and then leaves the least over, whatever the convention.
    pub(crate) fn longest(&mut self) -> Finder<'_, 'a> {
        Finder { oracle: self.oracle, lines: self.lines, convention: Convention::Modern }
    }

    /// A finder whose defender prefers an empty hand, whatever the convention.
    pub(crate) fn classical(&mut self) -> Finder<'_, 'a> {
        Finder { convention: Convention::Classical, ..self.longest() }
    }

    /// A finder that breaks ties by the pieces left over even under `game`, for work that asks what a composer meant.
    pub(crate) fn minding_leftovers(&mut self) -> Finder<'_, 'a> {
        if self.is_classical() { self.classical() } else { self.longest() }
    }

    /// Whether the pieces left over choose among equally long lines.
    pub(crate) fn minds_leftovers(&self) -> bool {
        self.convention != Convention::Game
    }

    fn is_classical(&self) -> bool {
        self.convention == Convention::Classical
    }

    /// Runs `work` with `position` among the ancestors. Gives `None` at the depth cap.
    pub(crate) fn below<T>(
        &mut self,
        position: &Position,
        work: impl FnOnce(&mut Self) -> Flow<T>,
    ) -> Flow<Option<(T, usize)>> {
        let Some(depth) = self.oracle.enter(position) else { return Ok(None) };
        let result = platform::deeper(|| work(self));
        self.oracle.leave();
        Ok(Some((result?, depth)))
    }

    /// The best line that the budget finds. `None` if it finds no mate, or loses the proof.
    pub(crate) fn best_line(&mut self, position: &Position) -> Flow<Option<Found<Continuation>>> {
        if self.oracle.ceiling(position).plies == Plies::MAX && !self.oracle.mates(position)?.is_yes() {
            return Ok(None);
        }
        match self.oracle.ceiling(position).plies {
            Plies::MAX => Ok(None),
            plies if self.minds_leftovers() => self.line_within(position, plies, Window::ALL),
            plies => self.line_within(position, plies, Window::NONE),
        }
    }

    /// The best line, if it is proved to be.
    pub(crate) fn proved_line(&mut self, position: &Position) -> Flow<Option<Continuation>> {
        Ok(self.best_line(position)?.and_then(Found::if_proved))
    }

    /// Every other move that is as good as the first of the best line `best`, each with its own best line.
    pub(crate) fn equal_moves(
        &mut self,
        position: &Position,
        best: &Continuation,
    ) -> Flow<Found<Vec<(Move, Continuation)>>> {
        let Some((first, rest)) = best.split() else { return Ok(Found::new(Vec::new(), Grounds::FIRM)) };
        let (mut others, grounds) =
            self.lines_of_length(position, best.plies, best.bound, Some(first))?.with_grounds();
        others.retain(|(_, line)| line.ties_with(rest));
        Ok(Found::new(others, grounds))
    }

    /// In a position of length `bound`: the shortest checks, or the real defences that last at least
    /// `plies`, each with its best line. The position must be the last of the ancestors, or none of them.
    pub(super) fn lines_of_length(
        &mut self,
        position: &Position,
        plies: Plies,
        bound: Plies,
        except: Option<Move>,
    ) -> Flow<Found<Vec<(Move, Continuation)>>> {
        let mut replies = (position.turn() == Color::White).then(|| self.oracle.replies(position));
        let mut lines = Vec::new();
        let mut grounds = Grounds::FIRM;
        for (index, mv) in ordered_moves(position, replies.as_ref()) {
            if Some(mv) == except {
                continue;
            }
            let after = position.after(mv);
            let found = self.attempt(|this| {
                let qualifies = match &mut replies {
                    Some(replies) => replies.lasts(this.oracle, index, plies, bound)?,
                    None => this.oracle.within(&after, bound - 1)?,
                };
                let line = if qualifies.is_yes() { this.proved_line(&after)? } else { None };
                Ok((qualifies.and_then(|| Ok(if line.is_some() { Truth::YES } else { Truth::Open }))?, line))
            })?;
            let (settled, line) = found.unwrap_or((Truth::Open, None));
            grounds = grounds.and(settled);
            lines.extend(line.map(|line| (mv, line)));
        }
        Ok(Found::new(lines, grounds))
    }

    /// The best line of a position that is mate within `plies`, if its leftovers lie in `window`,
    /// and otherwise some line of the same length outside it.
    fn line_within(
        &mut self,
        position: &Position,
        mut plies: Plies,
        window: Window,
    ) -> Flow<Option<Found<Continuation>>> {
        let id = position.id() ^ u64::from(self.is_classical());
        let round = self.prover().round();
        if let Some(known) = self.lines.found.get(&id)
            && known.asked.min(known.line.bound) <= plies
            && (known.grounds.is_final() || known.round == round)
            && known.window.serves(window, known.line.kept())
            && self.oracle.ancestors().meets(known.condition).is_some()
        {
            return Ok(Some(Found::new(known.line.clone(), known.grounds)));
        }
        self.prover().tick()?;
        let asked = plies;
        let (line, grounds) = loop {
            let shortest;
            (plies, shortest) = self.oracle.shortest(position, plies)?.with_grounds();
            let search = self.below(position, |this| match position.turn() {
                Color::Black => this.best_attack(position, plies, window),
                Color::White => this.best_defence(position, plies, window),
            })?;
            match search {
                Some((Sought::Line(line, grounds), depth)) if line.bound != plies => {
                    let grounds = grounds.discharged(depth);
                    self.oracle.note(position, line.bound, Truth::Yes(grounds.reliance()));
                    break (line, grounds.and(Grounds::OPEN));
                }
                Some((Sought::Line(line, grounds), depth)) => {
                    break (line, grounds.discharged(depth).and(shortest));
                }
                Some((Sought::Shorter(reliance), depth)) => {
                    plies -= 2;
                    self.oracle.note(position, plies, Truth::Yes(reliance.discharged(depth)));
                    self.oracle.pass_on(position)?;
                }
                Some((Sought::Lost, _)) | None => return Ok(None),
            }
        };
        if self.lines.found.len() >= self.oracle.memory.most() / 4 {
            self.lines.found.clear();
        }
        let condition = self.oracle.ancestors().condition(grounds.reliance());
        self.lines
            .found
            .insert(id, Remembered { line: line.clone(), grounds, asked, window, condition, round });
        Ok(Some(Found::new(line, grounds)))
    }

    /// The line after a move, if `qualifies` does not rule the move out. Without one, the grounds
    /// say whether that is proved.
    fn follow(
        &mut self,
        after: &Position,
        plies: Plies,
        window: Window,
        qualifies: impl FnOnce(&mut Oracle) -> Flow<Truth>,
    ) -> Flow<(Option<Continuation>, Grounds)> {
        let qualifies = qualifies(self.oracle)?;
        if qualifies.is_no() || qualifies.is_open() && after.turn() == Color::White {
            return Ok((None, qualifies.into()));
        }
        let within = self.oracle.within(after, plies)?.or_else(|| self.oracle.prove_again(after, plies))?;
        let found = if within.is_yes() { self.line_within(after, plies, window)? } else { None };
        Ok(match found.map(|found| found.and(qualifies).and(within).with_grounds()) {
            Some((line, grounds)) => (Some(line), grounds),
            None => (None, Grounds::OPEN),
        })
    }

    /// Runs `work` in full if it is `essential`, and otherwise on an allowance.
    fn try_move(
        &mut self,
        essential: bool,
        work: impl FnOnce(&mut Self) -> Flow<(Option<Continuation>, Grounds)>,
    ) -> Flow<(Option<Continuation>, Grounds)> {
        if essential { work(self) } else { Ok(self.attempt(work)?.unwrap_or((None, Grounds::OPEN))) }
    }

    /// Among the checks that mate soonest, the one that keeps the most in hand.
    fn best_attack(&mut self, position: &Position, plies: Plies, window: Window) -> Flow<Sought> {
        let mut checks: Vec<_> =
            ordered_moves(position, None).into_iter().map(|(_, check)| check).enumerate().collect();
        // The table may have kept this position's proof and evicted that of the check which it rests on.
        if checks.iter().all(|&(_, check)| self.oracle.ceiling(&position.after(check)).plies >= plies) {
            let _ = self.oracle.prove_again(position, plies)?;
        }
        checks.sort_by_cached_key(|&(_, check)| self.oracle.ceiling(&position.after(check)).plies);
        let mut best = None::<(usize, Continuation)>;
        let mut grounds = Grounds::FIRM;
        let mut count = 0;
        for (order, check) in checks {
            let above = match &best {
                Some((_, best)) if best.kept() >= window.below => break,
                // Keeping as many is enough if a later tie-break may favour this check.
                Some((first, best)) if order < *first || self.is_classical() => best.kept() - 1,
                Some((_, best)) => best.kept(),
                None => window.above,
            };
            let after = position.after(check);
            let window = Window { above: above.max(window.above), ..window };
            let (line, more) = self.try_move(best.is_none(), |this| {
                this.follow(&after, plies - 1, window, |oracle| oracle.within(&after, plies - 1))
            })?;
            grounds = grounds.and(more);
            let Some(line) = line.map(|line| line.preceded_by(check)) else { continue };
            count += 1;
            let cost = |order, line: &Continuation| (line.bound, -line.kept(), line.plies, order);
            if best.as_ref().is_none_or(|(first, best)| cost(order, &line) < cost(*first, best)) {
                best = Some((order, line));
            }
        }
        Ok(best.map_or(Sought::Lost, |(_, line)| {
            Sought::Line(Continuation { choices: line.choices + u16::from(count > 1), ..line }, grounds)
        }))
    }

    /// Among the longest defences, the one that leaves the least in the attacker's hand.
    fn best_defence(&mut self, position: &Position, plies: Plies, window: Window) -> Flow<Sought> {
        if plies == 0 {
            return Ok(Sought::Line(Continuation::mate(position), Grounds::FIRM));
        }
        let mut replies = self.oracle.replies(position);
        let mut best = None::<(Move, Continuation)>;
        let mut grounds = Grounds::FIRM;
        let mut is_lost = false;
        let mut order = ordered_moves(position, Some(&replies));
        if !self.minds_leftovers() {
            // The refutation of a shorter mate has already found a defence that lasts.
            order.sort_by_cached_key(|&(index, _)| self.oracle.floor(&replies.list[index].after) < plies - 1);
        }
        for (index, reply) in order {
            // A longest defence that empties the hand cannot be beaten. Another such is looked at only as a
            // tie, since a composer prints the line on which the attacker has no second check.
            let is_tie = best.as_ref().is_some_and(|(_, best)| best.kept() == 0 && best.plies == plies - 1);
            let below = match &best {
                Some((_, best)) if best.kept() <= window.above => break,
                Some((first, best))
                    if is_tie
                        && (best.choices == 0
                            || ties::takes(position, *first) != ties::takes(position, reply)) =>
                {
                    break;
                }
                Some((_, best)) => best.kept().max(1),
                None => i32::MAX,
            };
            let after = position.after(reply);
            let window = Window { below: below.min(window.below), ..window };
            let (line, more) = self.try_move(best.is_none(), |this| {
                this.follow(&after, plies - 1, window, |oracle| replies.lasts(oracle, index, plies, plies))
            })?;
            let rank = |line: &Continuation| {
                (line.bound, line.kept(), -line.plies, if line.kept() == 0 { line.choices } else { 0 })
            };
            match line {
                None if !more.is_proved() => is_lost = true,
                Some(line)
                    if line.bound >= plies - 1
                        && best.as_ref().is_none_or(|(_, best)| rank(&line) < rank(best)) =>
                {
                    if is_tie && !more.is_proved() {
                        grounds = grounds.and(more.of_tie());
                        continue;
                    }
                    best = Some((reply, line));
                }
                _ => {}
            }
            grounds = grounds.and(if is_tie { more.of_tie() } else { more });
        }
        let Some((reply, line)) = best else {
            return Ok(if is_lost { Sought::Lost } else { Sought::Shorter(grounds.reliance()) });
        };
        let line = line.preceded_by(reply);
        match self.is_classical() {
            true => self.emptying_defence(position, &mut replies, line, grounds, window),
            false => Ok(Sought::Line(line, grounds)),
        }
    }

    /// The classical defender's choice, given the best of the longest defences: the longest line
    /// that empties the hand, if there is one.
    fn emptying_defence(
        &mut self,
        position: &Position,
        replies: &mut Replies,
        mut best: Continuation,
        mut grounds: Grounds,
        window: Window,
    ) -> Flow<Sought> {
        let bound = best.bound;
        for (index, reply) in ordered_moves(position, Some(replies)) {
            let to_beat = match best.kept() {
                kept if kept <= window.above => break,
                0 if best.plies == bound => break,
                0 => best.plies + 2,
                // Every piece in hand takes a move to drop.
                _ => (2 * position.hand(Color::Black).total() as Plies).max(2),
            };
            let after = position.after(reply);
            let window = Window { below: 1, ..window };
            let (line, more) = self.try_move(false, |this| {
                this.follow(&after, bound - 1, window, |oracle| replies.lasts(oracle, index, to_beat, bound))
            })?;
            grounds = grounds.and(more);
            if let Some(line) =
                line.filter(|line| line.kept() == 0 && (best.kept() > 0 || line.plies >= best.plies))
            {
                best = Continuation { bound, ..line.preceded_by(reply) };
            }
        }
        Ok(Sought::Line(best, grounds))
    }
}

/// The checks, or else the `replies` with their indices, in the order that breaks ties.
fn ordered_moves(position: &Position, replies: Option<&Replies>) -> Vec<(usize, Move)> {
    let mut moves: Vec<_> = match replies {
        Some(replies) => replies.list.iter().map(|reply| reply.mv).enumerate().collect(),
        None => position.all_checks().into_iter().enumerate().collect(),
    };
    match replies {
        Some(_) => moves.sort_by_key(|&(_, reply)| ties::defence_order(position, reply)),
        None => moves.sort_by_key(|&(_, check)| ties::check_order(position, check)),
    }
    moves
}

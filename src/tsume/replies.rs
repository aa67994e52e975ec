//! The defender's replies to a check, and which blocks among them are futile.
//!
//! A block is futile if the attacker can take it with check, hand it back, and still mate as soon
//! as against the longest real defence that is not a block or blocks nearer the king.

use super::Convention;
use super::measure::{Flow, Measure};
use crate::search::{Answer, Plies};
use crate::shogi::{Color, Move, Position};

/// Enough for a block whose proof is another's but for the piece taken.
const GLANCE: u64 = 128;

pub(super) struct Reply {
    pub(super) mv: Move,
    pub(super) after: Position,
    /// How many of the replies before this one set the standard for it.
    nearer: usize,
    /// `None` until it is worked out.
    futile: Option<bool>,
}

/// The replies in canonical order: those that are not blocks, then the blocks from the king outward.
pub(super) struct Replies<'a> {
    position: &'a Position,
    pub(super) list: Vec<Reply>,
}

impl<'a> Replies<'a> {
    pub(super) fn new(position: &'a Position, convention: Convention) -> Self {
        let distance = |mv: Move| match position.king(Color::White) {
            Some(king) if position.is_block(mv) => king.distance(mv.to()),
            _ => 0,
        };
        let mut moves = position.all_evasions();
        moves.sort_by_key(|&mv| distance(mv));
        let reply = |&mv: &Move| Reply {
            mv,
            after: position.after(mv),
            nearer: moves.partition_point(|&other| distance(other) < distance(mv)),
            futile: (convention == Convention::Game || distance(mv) == 0).then_some(false),
        };
        Self { position, list: moves.iter().map(reply).collect() }
    }
}

// Lengths here are those of the defender's position, so a reply that lasts `plies` is followed by
// a mate in `plies - 1`.
impl Measure<'_, '_, '_> {
    pub(super) fn every_defence_within(&mut self, position: &Position, plies: Plies) -> Flow<bool> {
        let mut replies = Replies::new(position, self.convention);
        let outer = self.reliance;
        let sure = replies.list.iter().filter(|reply| reply.futile == Some(false));
        let mut sure: Vec<_> = sure.map(|reply| (self.ceiling(&reply.after), &reply.after)).collect();
        // The likeliest to outlast the bound go first. Those with no proof were settled by a shortcut.
        sure.sort_by_key(|&(ceiling, _)| if ceiling == Plies::MAX { 0 } else { -ceiling });
        self.reliance = outer;
        for (_, after) in sure {
            if !self.within(after, plies - 1)? {
                return Ok(false);
            }
        }
        for index in 0..replies.list.len() {
            if self.lasts(&mut replies, index, plies + 2, plies)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Whether a reply is a real defence that lasts at least `plies`. No real defence nearer the
    /// king may last longer than `cap`.
    pub(super) fn lasts(
        &mut self,
        replies: &mut Replies,
        index: usize,
        plies: Plies,
        cap: Plies,
    ) -> Flow<bool> {
        let reply = &replies.list[index];
        if let Some(futile) = reply.futile {
            return Ok(!futile && !self.within(&reply.after, plies - 3)?);
        }
        if self.is_plainly_within(&reply.after, plies - 3)? {
            return Ok(false);
        }
        // Either test can settle it, but the one that fails is the costly one. If the nearer
        // defences are all much shorter, a futile block is short too and needs no test of futility.
        let after = reply.after.clone();
        let has_room = self.standard_ceiling(replies, reply.nearer, cap) < plies - 2;
        if has_room && self.within(&after, plies - 3)? {
            return Ok(false);
        }
        Ok(!self.is_futile(replies, index, cap)? && (has_room || !self.within(&after, plies - 3)?))
    }

    /// Whether a glance shows a mate within `plies`. A "no" proves nothing.
    fn is_plainly_within(&mut self, position: &Position, plies: Plies) -> Flow<bool> {
        let outer = self.reliance;
        let plain = match self.recall(position, plies) {
            Some(answer) => answer,
            None => {
                matches!(self.ask(position, self.bound(plies), GLANCE)?, Answer::Mate(..))
                    && self.within(position, plies)?
            }
        };
        if !plain {
            self.reliance = outer;
        }
        Ok(plain)
    }

    /// An upper bound on the longest real defence among the first `count` replies.
    fn standard_ceiling(&mut self, replies: &Replies, count: usize, cap: Plies) -> Plies {
        let real = replies.list[..count].iter().filter(|reply| reply.futile != Some(true));
        real.map(|reply| self.ceiling(&reply.after).saturating_add(1)).max().unwrap_or(0).min(cap)
    }

    /// No real defence nearer the king may last longer than `cap`.
    pub(super) fn is_futile(&mut self, replies: &mut Replies, index: usize, mut cap: Plies) -> Flow<bool> {
        let Reply { nearer, futile, .. } = replies.list[index];
        if let Some(futile) = futile {
            return Ok(futile);
        }
        // The standard is brought down only as far as it takes to decide.
        let futile = 'found: loop {
            cap = self.standard_ceiling(replies, nearer, cap);
            if !self.falls_within(replies, index, cap)? {
                break false;
            }
            if cap == 0 || self.falls_within(replies, index, 0)? {
                break true;
            }
            for other in 0..nearer {
                if self.lasts(replies, other, cap, cap)? {
                    break 'found true;
                }
            }
            cap -= 2;
        };
        replies.list[index].futile = Some(futile);
        Ok(futile)
    }

    /// Whether the attacker can take a blocker with check, hand it back, and mate within `plies`.
    fn falls_within(&mut self, replies: &Replies, index: usize, plies: Plies) -> Flow<bool> {
        let Reply { mv: block, after: blocked, .. } = &replies.list[index];
        debug_assert!(replies.position.is_block(*block));
        let outer = self.reliance;
        let captures = blocked.all_checks().into_iter().filter(|check| check.to() == block.to());
        let mut handed_back: Vec<_> =
            captures.map(|capture| blocked.after_hand_back(*block, capture)).collect();
        handed_back.sort_by_cached_key(|position| self.ceiling(position));
        let mut failures = outer;
        for position in &handed_back {
            self.reliance = outer;
            if self.within(position, plies)? {
                return Ok(true);
            }
            failures = failures.union(self.reliance);
        }
        self.reliance = failures;
        Ok(false)
    }
}

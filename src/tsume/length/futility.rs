//! Which blocks are futile (無駄合), and how long the real defences last.
//!
//! A block is futile if the attacker can take it with check, hand it back, and still mate as soon
//! as against the *standard*: the longest real defence that is no block or blocks nearer the king.
//! King 1a, gold 3b, silver 2c, lance 1e: the king cannot move, so the standard is 0, and after
//! `P*1c Lx1c` it is still mate. The pawn is futile.
//!
//! Lengths here are those of the defender's position, so a reply that lasts `plies` is followed by
//! a mate in `plies - 1`.

use super::memory::Ceiling;
use super::oracle::Oracle;
use super::replies::{Replies, Reply};
use super::truth::Truth;
use crate::search::{Plies, Reliance};
use crate::shogi::Move;
use crate::tsume::prover::Flow;

/// A cap on the defences of a position about which nothing better is known.
pub(crate) const ANY_LENGTH: Plies = 8000;

impl Replies<'_> {
    /// Whether every real defence is mated within `plies`.
    pub(super) fn all_within(&mut self, oracle: &mut Oracle, plies: Plies) -> Flow<Truth> {
        let mut order: Vec<_> = (0..self.list.len()).collect();
        // The likeliest to outlast the bound go first. Those with no proof were settled by a shortcut.
        order.sort_by_cached_key(|&index| {
            let Reply { futile, after, .. } = &self.list[index];
            futile.map_or(1, |_| {
                Some(oracle.ceiling(after).plies).filter(|&it| it < Plies::MAX).map_or(0, |it| -it)
            })
        });
        let mut within = Truth::YES;
        for index in order {
            // If a nearer defence does outlast `plies`, the cap is wrong, but the answer is no all the same.
            within = within.and_then(|| match within.is_open() {
                false => Ok(!self.lasts(oracle, index, plies + 2, plies)?),
                // One reply is open, so the answer cannot be yes. It can still be no, but the replies
                // that are left look shorter, so each gets only a quick look.
                true if self.list[index].futile == Some(Truth::NO) => {
                    oracle.plainly_within(&self.list[index].after, plies - 1)
                }
                true => Ok(Truth::Open),
            })?;
        }
        Ok(within)
    }

    /// Whether a reply is a real defence that lasts at least `plies`. No real defence nearer the
    /// king may last longer than `cap`.
    pub(crate) fn lasts(
        &mut self,
        oracle: &mut Oracle,
        index: usize,
        plies: Plies,
        cap: Plies,
    ) -> Flow<Truth> {
        let Reply { futile, nearer, ref after, .. } = self.list[index];
        if let Some(futile) = futile {
            return (!futile).and_then(|| Ok(!oracle.within(after, plies - 3)?));
        }
        let after = after.clone();
        let plainly_short = oracle.plainly_within(&after, plies - 3)?;
        if plainly_short.is_yes() {
            return Ok(!plainly_short);
        }
        // Either test can settle it, but the one that fails is the costly one. If the nearer
        // defences are all much shorter, a futile block is short too and needs no test of futility.
        if self.longest(oracle, nearer, cap).plies < plies - 2 && !self.has_saw(index) {
            (!oracle.within(&after, plies - 3)?).and_then(|| Ok(!self.is_futile(oracle, index, cap)?))
        } else {
            let is_futile = self.is_futile_unless_short(oracle, index, cap, plies - 3)?;
            (!is_futile).and_then(|| Ok(!oracle.within(&after, plies - 3)?))
        }
    }

    /// An upper bound on the real defences among the first `count` replies, given that `cap` is one.
    pub(super) fn longest(&self, oracle: &Oracle, count: usize, cap: Plies) -> Ceiling {
        let mut longest = Ceiling { plies: 0, reliance: Reliance::NONE };
        for reply in &self.list[..count] {
            let Ceiling { plies, reliance } = match reply.futile {
                Some(Truth::Yes(reliance)) => Ceiling { plies: -1, reliance },
                _ => oracle.ceiling(&reply.after),
            };
            if plies >= cap - 1 {
                return Ceiling { plies: cap, reliance: Reliance::NONE };
            }
            longest =
                Ceiling { plies: longest.plies.max(plies + 1), reliance: longest.reliance.union(reliance) };
        }
        longest
    }

    fn has_saw(&self, index: usize) -> bool {
        let block = self.list[index].mv;
        block.is_drop() && self.position.has_saw_from(block.to())
    }

    /// No real defence nearer the king may last longer than `cap`.
    pub(crate) fn is_futile(&mut self, oracle: &mut Oracle, index: usize, cap: Plies) -> Flow<Truth> {
        self.is_futile_unless_short(oracle, index, cap, -1)
    }

    /// As [`Replies::is_futile`], but may leave it open if the block is followed by a mate within `short`.
    fn is_futile_unless_short(
        &mut self,
        oracle: &mut Oracle,
        index: usize,
        cap: Plies,
        short: Plies,
    ) -> Flow<Truth> {
        let Reply { futile, mv: block, .. } = self.list[index];
        if let Some(futile) = futile {
            return Ok(futile);
        }
        let has_saw = self.has_saw(index);
        let simply_taken = match has_saw && oracle.assumes_saws {
            true => Some(Truth::NO),
            false => self.is_simply_taken(oracle, index, cap, short)?,
        };
        let Some(simply_taken) = simply_taken else { return Ok(Truth::Open) };
        let position = self.position;
        let futile = simply_taken
            .or_else(|| Truth::of(has_saw).and_then(|| oracle.sends_back(position, block.to())))?;
        // A dropped piece is handed back, so it does not matter which it was.
        let is_alike = |mv: Move| mv == block || block.is_drop() && mv.is_drop() && mv.to() == block.to();
        for reply in self.list.iter_mut().filter(|reply| is_alike(reply.mv)) {
            reply.futile = Some(futile);
            reply.sends_back = futile.is_yes() && simply_taken.is_no();
        }
        Ok(futile)
    }

    /// Whether the mate after the hand-back is no longer than the standard.
    ///
    /// Exact lengths are dear, so both are brought down from upper bounds, in turns, only until they
    /// can be compared. Say that the king's one move is known to last at most 8 plies, and a lance
    /// checks from afar:
    ///
    /// 1. Is there a mate within 8 after the lance takes a block and hands it back? If not, the block
    ///    is real. Say that one is found in 6.
    /// 2. Does the king's move last at least 6? If so, the block is futile.
    /// 3. If not, the standard is at most 4, and step 1 is asked again with 4.
    ///
    /// Gives `None` if the block turns out on the way to be followed by a mate within `short`.
    fn is_simply_taken(
        &mut self,
        oracle: &mut Oracle,
        index: usize,
        mut cap: Plies,
        short: Plies,
    ) -> Flow<Option<Truth>> {
        let nearer = self.list[index].nearer;
        // Whether the standard is above `plies`.
        let mut plies = cap;
        let mut is_above = Truth::NO;
        let mut capped = Reliance::NONE;
        loop {
            let standard = self.longest(oracle, nearer, cap);
            if standard.plies < cap && standard.plies <= plies {
                plies = standard.plies;
                is_above = Truth::No(standard.reliance.union(capped));
            }
            let (falls, length) = self.falls_within(oracle, index, plies)?;
            if falls.is_no() {
                return Ok(Some(falls.or(is_above)));
            }
            let is_matched = match length {
                0 => Truth::YES,
                _ => Truth::any(0..nearer, |other| self.lasts(oracle, other, length, standard.plies))?,
            };
            let looks_short = falls.is_yes() && length < short;
            if looks_short && !is_matched.is_yes() && oracle.within(&self.list[index].after, short)?.is_yes()
            {
                return Ok(None);
            }
            match is_matched {
                Truth::No(reliance) => (cap, capped) = (length - 2, capped.union(reliance)),
                Truth::Open if falls.is_yes() => {}
                _ => return Ok(Some(falls.and(is_matched).map_reliance(|it| it.union(capped)))),
            }
            plies = length - 2;
            is_above = is_matched;
        }
    }

    /// Whether the attacker can take a blocker with check, hand it back, and mate within `plies`;
    /// and the least length for which that is known, or else `plies`.
    fn falls_within(&self, oracle: &mut Oracle, index: usize, plies: Plies) -> Flow<(Truth, Plies)> {
        let Reply { mv: block, after: blocked, .. } = &self.list[index];
        debug_assert!(self.position.is_block(*block));
        let captures = blocked.all_checks().into_iter().filter(|check| check.to() == block.to());
        let mut handed_back: Vec<_> =
            captures.map(|capture| blocked.after_hand_back(*block, capture)).collect();
        handed_back.sort_by_cached_key(|position| oracle.ceiling(position).plies);
        let falls = Truth::any(&handed_back, |position| oracle.within(position, plies))?;
        let best = handed_back.iter().map(|position| oracle.ceiling(position)).min_by_key(|it| it.plies);
        Ok(match best {
            Some(best) if best.plies < plies => (Truth::Yes(best.reliance), best.plies),
            _ => (falls, plies),
        })
    }
}

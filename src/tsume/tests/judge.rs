//! Soundness written straight from the rules, on top of the exhaustive search.

use super::naive::{self, Naive};
use crate::shogi::{Color, Move, Origin, Position, Square, between};
use crate::tsume::{Convention, FindingKind};

/// Mates longer than this are beyond the exhaustive search.
const HORIZON: i16 = 7;

/// Its answers are `None` where they depend on more than it can search.
pub(super) struct Judge(Naive);

impl Judge {
    pub(super) fn new() -> Self {
        Self(Naive::new(Convention::Modern))
    }

    pub(super) fn length(&mut self, position: &Position) -> Option<i16> {
        let parity = i16::from(position.turn() == Color::Black);
        (parity..=HORIZON).step_by(2).find_map(|limit| self.0.length(position, limit))
    }

    /// Whether there is a mate within so many `plies`. It can always tell that.
    pub(super) fn mates_within(&mut self, position: &Position, plies: usize) -> bool {
        self.0.length(position, plies as i16).is_some()
    }

    pub(super) fn mates(&mut self, position: &Position) -> Option<bool> {
        naive::verdict(position, 200).or_else(|| self.length(position).map(|_| true))
    }

    fn best_lines(&mut self, position: &Position, length: i16) -> Vec<Vec<Move>> {
        if length == 0 {
            return vec![Vec::new()];
        }
        let moves = self.0.best(position, length).0.into_iter();
        moves.flat_map(|mv| prefixed(mv, self.best_lines(&position.after(mv), length - 1))).collect()
    }

    /// The lines that empty the hand, with a defence somewhere that is two plies short.
    fn short_lines(&mut self, position: &Position, length: i16) -> Vec<Vec<Move>> {
        let choices = match position.turn() {
            Color::Black => naive::moves(position).into_iter().map(|check| (check, length)).collect(),
            Color::White => self.0.defences(position, length).unwrap(),
        };
        let mut lines = Vec::new();
        for (mv, plies) in choices {
            let after = position.after(mv);
            if self.0.length(&after, plies - 1).is_none() {
                continue;
            }
            match (length - plies, self.0.best(&after, plies - 1).2) {
                (0, 1..) => lines.extend(prefixed(mv, self.short_lines(&after, plies - 1))),
                (2, 0) => lines.extend(prefixed(mv, self.best_lines(&after, plies - 1))),
                _ => {}
            }
        }
        lines
    }

    /// The lines that the composer may have meant.
    pub(super) fn candidates(&mut self, root: &Position) -> Vec<Vec<Move>> {
        let length = self.length(root).unwrap();
        if self.0.best(root, length).2 == 0 {
            self.best_lines(root, length)
        } else {
            self.short_lines(root, length)
        }
    }

    pub(super) fn is_sound(&mut self, root: &Position) -> Option<bool> {
        let verdicts: Vec<_> =
            self.candidates(root).iter().map(|line| self.is_sound_line(root, line)).collect();
        if verdicts.contains(&Some(true)) {
            Some(true)
        } else {
            verdicts.into_iter().min().unwrap_or(Some(false))
        }
    }

    /// What has become of the problem whose main line was `main` from `before`, now that it starts at
    /// `root`: the name of the effect.
    pub(super) fn effect(
        &mut self,
        before: &Position,
        root: &Position,
        main: &[Move],
    ) -> Option<&'static str> {
        if self.0.length(root, main.len() as i16 - 2).is_some() {
            return Some("shorter");
        }
        if !self.mates(root)? {
            return Some("nomate");
        }
        let end = main
            .iter()
            .try_fold(root.clone(), |at, &mv| naive::moves(&at).contains(&mv).then(|| at.after(mv)));
        if end.is_none_or(|end| self.0.length(&end, 0).is_none()) {
            return Some("other-line");
        }
        // With no defence that outlasts the main line, one new cook decides.
        (1..main.len()).step_by(2).try_for_each(|index| {
            self.0.length(&root.after_line(&main[..index]), (main.len() - index) as i16).map(drop)
        })?;
        for index in (0..main.len()).step_by(2) {
            for check in
                naive::moves(&root.after_line(&main[..index])).into_iter().filter(|&it| it != main[index])
            {
                let was_check = naive::moves(&before.after_line(&main[..index])).contains(&check);
                let mut is_cook =
                    |start| self.kind(start, main, index, check).map(|it| it == Some(FindingKind::Yozume));
                if is_cook(root) == Some(true) && (!was_check || is_cook(before) == Some(false)) {
                    return Some("cook");
                }
            }
        }
        let old = self.findings(before, main)?;
        let mut new = self.findings(root, main)?;
        new.retain(|&(index, mv, gravity)| {
            !old.iter().any(|old| (old.0, old.1) == (index, mv) && old.2 >= gravity)
        });
        Some(if new.is_empty() { "needless" } else { "blemish" })
    }

    /// Each move that is a finding on a line that no defence outlasts, with its index and how grave
    /// it is: 1 if tolerated, 2 for an equal defence with a cook, and 3 for a cook.
    fn findings(&mut self, root: &Position, main: &[Move]) -> Option<Vec<(usize, Move, usize)>> {
        let mut found = Vec::new();
        let empties = root.after_line(main).hand(Color::Black).is_empty();
        for (index, &played) in main.iter().enumerate() {
            let position = root.after_line(&main[..index]);
            if position.turn() == Color::Black {
                for check in naive::moves(&position).into_iter().filter(|&check| check != played) {
                    let kind = self.kind(root, main, index, check)?;
                    found.extend(
                        kind.map(|kind| (index, check, if kind == FindingKind::Yozume { 3 } else { 1 })),
                    );
                }
                continue;
            }
            let left = (main.len() - index) as i16;
            for (reply, plies) in self.0.defences(&position, left)? {
                let after = position.after(reply);
                if reply == played || plies < left || !empties || self.0.best(&after, plies - 1).2 > 0 {
                    continue;
                }
                // Which of the best lines is shown is a matter of taste, so they must agree.
                let mut cooked = Vec::new();
                for rest in self.best_lines(&after, plies - 1) {
                    let line = [&main[..index], &[reply], &rest].concat();
                    cooked.push(self.has_cook(root, &line, index + 1)?);
                }
                cooked.dedup();
                let [is_cooked] = cooked[..] else { return None };
                found.push((index, reply, 1 + usize::from(is_cooked)));
            }
        }
        Some(found)
    }

    fn has_cook(&mut self, root: &Position, line: &[Move], from: usize) -> Option<bool> {
        for index in (from..line.len() - 1).step_by(2) {
            for check in
                naive::moves(&root.after_line(&line[..index])).into_iter().filter(|&it| it != line[index])
            {
                if self.kind(root, line, index, check)? == Some(FindingKind::Yozume) {
                    return Some(true);
                }
            }
        }
        Some(false)
    }

    pub(super) fn is_sound_line(&mut self, root: &Position, main: &[Move]) -> Option<bool> {
        let mut is_sound = Some(true);
        for index in 0..main.len() {
            let position = root.after_line(&main[..index]);
            let left = (main.len() - index) as i16;
            if position.turn() == Color::White {
                for (reply, plies) in self.0.defences(&position, left + 2)? {
                    if plies > left && self.0.best(&position.after(reply), plies - 1).2 == 0 {
                        return Some(false);
                    }
                }
            } else if left > 1 || index == 0 {
                for check in naive::moves(&position).into_iter().filter(|&check| check != main[index]) {
                    match self.kind(root, main, index, check) {
                        Some(Some(FindingKind::Yozume)) => return Some(false),
                        None => is_sound = None,
                        _ => {}
                    }
                }
            }
        }
        is_sound
    }

    /// The kind of `check` in place of the main line's move at `index`, if it mates.
    pub(super) fn kind(
        &mut self,
        root: &Position,
        main: &[Move],
        index: usize,
        check: Move,
    ) -> Option<Option<FindingKind>> {
        let position = root.after_line(&main[..index]);
        let rest = &main[index..];
        let after = position.after(check);
        if !self.mates(&after)? {
            return Some(None);
        }
        let mut models = vec![main.to_vec()];
        if crate::shogi::random::mirrored(&position) == position {
            if check == rest[0].mirrored() {
                return Some(Some(FindingKind::Mirror));
            }
            models.push(main[..index].iter().copied().chain(rest.iter().map(|mv| mv.mirrored())).collect());
        }
        for model in models.iter().map(|model| &model[index..]) {
            let king = position.defending_king();
            let own = model[0];
            let is_free = match check.origin() {
                Origin::Hand(_) => {
                    between(king, own.to()).contains(check.to())
                        || between(king, check.to()).contains(own.to())
                }
                Origin::Board(_) => rest.len() > 1 || own.to() == check.to(),
            };
            if own.origin() == check.origin()
                && is_free
                && self.copies(&after, &model[1..], Some((own.to(), check.to())))?
            {
                return Some(Some(FindingKind::Dual));
            }
        }
        let length = self.length(&after)?;
        let rejoins = |line: &Vec<Move>, model: &Vec<Move>| {
            let is_on_model = |at| {
                (0..=model.len()).any(|own| root.after_line(&model[..own]) == after.after_line(&line[..at]))
            };
            line.ends_with(&model[index..]) || (0..=line.len()).any(is_on_model)
        };
        let lines = if length >= rest.len() as i16 { self.best_lines(&after, length) } else { Vec::new() };
        Some(Some(match lines.iter().any(|line| models.iter().any(|model| rejoins(line, model))) {
            true => FindingKind::Detour,
            false if rest.len() == 1 && index > 0 => FindingKind::FinalMove,
            false => FindingKind::Yozume,
        }))
    }

    /// Whether `model` can be played out to mate with one piece on another square.
    fn copies(
        &mut self,
        position: &Position,
        model: &[Move],
        piece: Option<(Square, Square)>,
    ) -> Option<bool> {
        let Some((&own, rest)) = model.split_first() else {
            return Some(self.0.length(position, 0).is_some());
        };
        let mut answer = Some(false);
        for mv in naive::moves(position) {
            let (fits, piece) = match piece {
                _ if rest.is_empty() => (true, None),
                Some((there, here)) if own.origin() == Origin::Board(there) => {
                    (mv.origin() == Origin::Board(here), Some((own.to(), mv.to())))
                }
                Some((there, here)) if own.to() == there && position.turn() == Color::White => {
                    (mv == own || !mv.is_drop() && mv.origin() == own.origin() && mv.to() == here, None)
                }
                _ => (mv == own, piece),
            };
            let after = position.after(mv);
            match if fits { self.copies(&after, rest, piece) } else { Some(false) } {
                Some(true) if position.turn() == Color::White || self.mates(&after) == Some(true) => {
                    return Some(true);
                }
                Some(true) if self.mates(&after) == Some(false) => {}
                Some(false) => {}
                _ => answer = None,
            }
        }
        answer
    }
}

fn prefixed(mv: Move, lines: Vec<Vec<Move>>) -> Vec<Vec<Move>> {
    lines.into_iter().map(|line| [vec![mv], line].concat()).collect()
}

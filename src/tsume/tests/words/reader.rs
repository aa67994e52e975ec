//! Reading moves and lines out of a report, as a person with a board would.

use std::collections::{BTreeMap, BTreeSet};

use super::grammar::{Grammar, Holes, plain};
use super::referee::Referee;
use crate::report::Words;
use crate::shogi::{Color, Move, Position, Square};

/// Some moves, and the position that they start from and after each.
#[derive(Clone)]
pub(super) struct Replayed {
    pub(super) moves: Vec<Move>,
    pub(super) positions: Vec<Position>,
}

impl Replayed {
    pub(super) fn new(start: Position) -> Self {
        Self { moves: Vec::new(), positions: vec![start] }
    }

    pub(super) fn end(&self) -> &Position {
        &self.positions[self.moves.len()]
    }

    pub(super) fn then(&self, moves: &[Move]) -> Self {
        let mut longer = self.clone();
        for &mv in moves {
            longer.positions.push(longer.end().played(&[mv]).expect("a legal move"));
            longer.moves.push(mv);
        }
        longer
    }

    /// The moves before `ply`.
    pub(super) fn before(&self, ply: usize) -> Self {
        Self { moves: self.moves[..ply - 1].to_vec(), positions: self.positions[..ply].to_vec() }
    }
}

/// Where a letter stands, and the moves that have been named there so far.
#[derive(Clone)]
pub(super) struct Lettered {
    pub(super) before: Replayed,
    pub(super) named: Vec<Move>,
}

/// What is said at the end of a line that mates.
#[derive(Clone, Copy, Default)]
pub(super) struct MateClaim<'t> {
    pub(super) plies: Option<usize>,
    pub(super) rejoins: bool,
    pub(super) has_leftover: bool,
    pub(super) leftover: Option<&'t str>,
    pub(super) is_bounded: bool,
    pub(super) is_bare: bool,
}

pub(super) struct ReportReader<'r> {
    pub(super) words: Words,
    pub(super) grammar: Grammar,
    /// Whether moves have no marks for the sides, as in a manuscript.
    pub(super) is_manuscript: bool,
    pub(super) attacker: Color,
    pub(super) referee: &'r mut Referee,
    pub(super) main: Replayed,
    /// A letter in a sentence that stands for several defences stands in each of their lines.
    pub(super) letters: BTreeMap<String, Vec<Lettered>>,
    /// The names of the phrases that were read.
    pub(super) met: BTreeSet<&'static str>,
}

/// Passes over what separates moves and clauses, and what sets them off.
pub(super) fn gap(text: &mut &str) {
    *text = text.trim_start_matches([',', ';', ':', '-', '、', '・']);
}

impl ReportReader<'_> {
    /// Reads the phrase `name` if it comes next.
    pub(super) fn eat<'t>(&mut self, text: &mut &'t str, name: &'static str) -> Option<Holes<'t>> {
        let (holes, rest) = self.grammar.phrase(name, text)?;
        self.met.insert(name);
        *text = rest;
        gap(text);
        Some(holes)
    }

    pub(super) fn has(&mut self, text: &mut &str, name: &'static str) -> bool {
        self.eat(text, name).is_some()
    }

    pub(super) fn kind(&mut self, text: &mut &str) -> Option<&'static str> {
        let (kind, rest) = self.grammar.kind(text)?;
        self.met.insert(kind);
        *text = rest;
        gap(text);
        Some(kind)
    }

    /// Reads a legal move after `before`, which must be written exactly as it is there.
    pub(super) fn one_move(&self, text: &mut &str, before: &Replayed) -> Option<Move> {
        let last = before.moves.len().saturating_sub(1);
        let write = if self.is_manuscript { Words::bare_moves } else { Words::moves };
        let written =
            |mv| (write(self.words, &before.positions[last], &before.moves[last..], &[mv]).concat(), mv);
        let fitting =
            before.end().legal_moves().into_iter().map(written).filter(|(it, _)| text.starts_with(it));
        let (longest, mv) = fitting.max_by_key(|(it, _)| it.len())?;
        *text = &text[longest.len()..];
        Some(mv)
    }

    /// Reads as many moves as follow, and notes where their letters stand.
    pub(super) fn line(&mut self, text: &mut &str, before: &Replayed) -> Replayed {
        let mut line = before.clone();
        loop {
            let mut rest = text.trim_start_matches([',', '、']);
            let mut letter = None;
            let mut mv = self.one_move(&mut rest, &line);
            if mv.is_none() {
                let end = match rest.chars().next() {
                    Some('(') => rest.find(')').map(|at| at + 1),
                    Some('A'..='Z') => Some(1),
                    _ => None,
                };
                let Some(end) = end else { return line };
                (letter, rest) = (Some(&rest[..end]), &rest[end..]);
                mv = self.one_move(&mut rest, &line);
            }
            let Some(mv) = mv else { return line };
            if let Some(letter) = letter {
                let place = Lettered { before: line.clone(), named: vec![mv] };
                self.letters.entry(letter.to_owned()).or_default().push(place);
            }
            line = line.then(&[mv]);
            *text = rest;
        }
    }

    /// Reads a text that is all moves.
    pub(super) fn whole_line(&mut self, mut text: &str, before: &Replayed) -> Replayed {
        let line = self.line(&mut text, before);
        assert!(text.is_empty(), "{text} cannot be played in {}", line.end());
        line
    }

    /// Reads the names that come next, and gives every move after `before` that they stand for.
    pub(super) fn names(&mut self, text: &mut &str, before: &Replayed, named: &[Move]) -> Vec<Move> {
        let position = before.end();
        let mut moves = Vec::new();
        loop {
            let collective = ["any-block", "other-block", "any-drop", "other-drop"]
                .into_iter()
                .find_map(|name| Some((name, self.eat(text, name)?.text('s'))));
            if let Some((name, square)) = collective {
                let is_meant = |mv: &Move| {
                    position.is_block(*mv)
                        && self.words.bare_square(mv.to()) == square
                        && (name.ends_with("block") || mv.is_drop())
                        && (name.starts_with("any") || !named.contains(mv))
                };
                moves.extend(position.legal_moves().into_iter().filter(is_meant));
            } else if let Some(mv) = self.one_move(text, before) {
                moves.push(mv);
                if self.has(text, "farther") {
                    moves.extend(self.along_line(position, mv, 1));
                }
            } else {
                return moves;
            }
            *text = text.strip_prefix("or").unwrap_or(text).trim_start_matches([',', '、', '・']);
        }
    }

    /// Reads a text that is all names.
    pub(super) fn all_names(&mut self, mut text: &str, before: &Replayed, named: &[Move]) -> Vec<Move> {
        let moves = self.names(&mut text, before, named);
        assert!(text.is_empty() && !moves.is_empty(), "{text} names no move in {}", before.end());
        moves
    }

    /// Notes that `mv` is told of at one of the places of `letter`, which must be for the first time.
    pub(super) fn note_named(&mut self, letter: &str, place: usize, mv: Move) {
        let Lettered { before, named } = &mut self.letters.get_mut(letter).unwrap()[place];
        assert!(!named.contains(&mv), "{mv} is played or told of already in {}", before.end());
        named.push(mv);
    }

    /// The checks that drop the same piece farther from the king than `drop`, or with `way` -1 nearer to it.
    pub(super) fn along_line(&self, position: &Position, drop: Move, way: i8) -> Vec<Move> {
        let king = position.king(!self.attacker).unwrap();
        let step = |line: fn(Square) -> u8| way * (line(drop.to()) as i8 - line(king) as i8).signum();
        let is_there = |square: Square, steps: i8| {
            let at =
                |line: fn(Square) -> u8| line(drop.to()) as i8 + steps * step(line) == line(square) as i8;
            at(Square::file) && at(Square::rank)
        };
        let is_on_this_side = |square| way > 0 || drop.to().distance(square) < drop.to().distance(king);
        let mut drops = position.legal_moves();
        drops.retain(|&mv| {
            mv.origin() == drop.origin()
                && (1..9).any(|steps| is_there(mv.to(), steps))
                && is_on_this_side(mv.to())
                && position.after(mv).in_check()
        });
        drops
    }

    /// Reads how much is proved about a line that mates.
    pub(super) fn doubt(&mut self, text: &mut &str, claim: &mut MateClaim) {
        claim.is_bounded = self.has(text, "bounded");
        claim.is_bare = self.has(text, "bare");
    }

    pub(super) fn assert_checks(&self, line: &Replayed) {
        assert!(
            line.positions[0].first_breach(self.attacker, &line.moves).is_none(),
            "a move gives no check"
        );
    }

    /// Holds a line to what is claimed at its end. `measured` is the ply from which on it should be best play.
    pub(super) fn assert_mate(&mut self, told: &Replayed, claim: MateClaim, measured: Option<usize>) {
        let line = if claim.rejoins { self.rejoined(told) } else { told.clone() };
        self.assert_checks(&line);
        assert!(self.referee.is_mate(line.end()), "{} is not mate", line.end());
        assert!(claim.plies.is_none_or(|plies| plies == line.moves.len()));
        let hand = line.end().hand(self.attacker);
        assert!(claim.is_bare || claim.has_leftover != hand.is_empty(), "{hand} is left");
        if let Some(pieces) = claim.leftover {
            assert_eq!(pieces, plain(&self.words.pieces(hand)));
        }
        if let Some(ply) = measured.filter(|_| !claim.is_bare) {
            self.referee.assert_length(&line.positions[ply], line.moves.len() - ply, !claim.is_bounded);
        }
    }

    /// `line` with the moves that the main line goes on with from the same board.
    fn rejoined(&self, line: &Replayed) -> Replayed {
        let board = |position: &Position| (position.setup().board, position.turn());
        let rests = (1..self.main.moves.len())
            .rev()
            .filter(|&at| board(&self.main.positions[at]) == board(line.end()));
        let mut rests = rests.map(|at| &self.main.moves[at..]);
        line.then(rests.find(|rest| line.end().played(rest).is_ok()).expect("a way back to the main line"))
    }

    /// Holds a try, which begins after `from` moves of `line`, to the claim that the king escapes.
    pub(super) fn assert_try(&mut self, line: &Replayed, from: usize) {
        self.assert_checks(line);
        assert!(line.moves.len() > from && line.end().turn() == self.attacker, "a try ends with no defence");
        for position in line.positions[from + 2..].iter().step_by(2) {
            self.referee.assert_escapes(position);
        }
    }

    /// Another move of either side after `before`, with which there is a mate all the same.
    pub(super) fn assert_alternative(&mut self, before: &Replayed, mv: Move) {
        assert_ne!(self.main.moves.get(before.moves.len()), Some(&mv), "that is the main line's move");
        let line = before.then(&[mv]);
        self.assert_checks(&line);
        self.referee.assert_mates(line.end());
    }

    /// The start without the piece that `text` names, which goes to the defender's hand; `None` if that is invalid.
    pub(super) fn without(&self, text: &str) -> Option<Replayed> {
        let mut setup = self.main.positions[0].setup();
        let is_named = |&(square, color, kind): &(Square, Color, _)| {
            plain(&self.words.piece_on(color == self.attacker, kind, square)) == text
        };
        let (square, _, kind) = setup.pieces().find(is_named).unwrap_or_else(|| panic!("{text} is no piece"));
        setup.put(square, None);
        setup.give(!self.attacker, kind, 1);
        setup.validate().ok().filter(|it| it.turn() == self.attacker || it.in_check()).map(Replayed::new)
    }

    pub(super) fn assert_needless(&mut self, piece: &str) {
        let line = self.without(piece).expect("a valid position").then(&self.main.moves);
        self.assert_checks(&line);
        assert!(self.referee.is_mate(line.end()), "{piece} is needed");
    }

    /// Reads the status if it comes next.
    pub(super) fn status(&mut self, text: &mut &str) -> bool {
        // The comma that follows belongs to the next phrase, so it must not be passed over.
        let read = |name| Some((name, self.grammar.phrase(name, text)?.1));
        let Some((name, rest)) = ["sound", "unsound", "undecided"].into_iter().find_map(read) else {
            return false;
        };
        self.met.insert(name);
        *text = rest;
        self.has(text, "left-open");
        true
    }

    /// Reads what more is said about a finding whose moves end as `line` does.
    pub(super) fn details(&mut self, text: &mut &str, line: &Replayed) {
        let main = self.main.clone();
        if let Some(holes) = self.eat(text, "left-in-hand") {
            assert_eq!(holes.text('h'), plain(&self.words.pieces(main.end().hand(self.attacker))));
        }
        if self.has(text, "move-order") {
            assert!(line.end() == main.end() && line.moves.iter().all(|mv| main.moves.contains(mv)));
        }
        if let Some(holes) = self.eat(text, "other-length") {
            assert!(holes.number('n') == main.moves.len() && holes.number('p') != main.moves.len());
        }
        if let Some(holes) = self.eat(text, "cooked").filter(|holes| holes.number('p') <= line.moves.len()) {
            let cook = self.written_move(holes.text('m'), &line.before(holes.number('p')));
            self.referee.assert_mates(cook.end());
        }
        self.has(text, "longer-defence");
        self.has(text, "unclassified");
        if self.has(text, "this-escapes") {
            self.referee.assert_escapes(line.end());
        }
        if self.has(text, "not-mate") {
            assert!(!self.referee.is_mate(line.end()));
        }
        if let Some(holes) = self.eat(text, "at-ply") {
            assert_eq!(holes.number('p'), line.moves.len());
        }
        if self.has(text, "no-check") {
            assert!(!line.end().in_check());
        }
        if let Some(holes) = self.eat(text, "lets-escape") {
            let ply = holes.number('p');
            let checked = self.written_move(holes.text('m'), &line.before(ply));
            assert_eq!(checked.moves, line.moves[..ply]);
            let escaped = self.written_move(holes.text('d'), &checked);
            self.referee.assert_escapes(escaped.end());
        }
    }

    /// `before` and the one move that `text` is.
    pub(super) fn written_move(&mut self, text: &str, before: &Replayed) -> Replayed {
        let line = self.whole_line(text, before);
        assert_eq!(line.moves.len(), before.moves.len() + 1);
        line
    }

    /// Every defence that is not futile has been named where a letter stands. With `may_omit`, that goes only for
    /// those that are not mated within three plies.
    pub(super) fn assert_no_defence_is_missing(&mut self, may_omit: bool) {
        let places = self.letters.values().flatten().filter(|it| it.before.end().turn() != self.attacker);
        for Lettered { before, named } in places {
            if before.end().legal_moves().len() == named.len() {
                continue;
            }
            for (defence, plies) in self.referee.defences(before.end()).unwrap_or_default() {
                assert!(named.contains(&defence) || may_omit && plies <= 4, "{defence} in {}", before.end());
            }
        }
    }
}

//! Reading a manuscript, sentence by sentence.

use super::grammar::plain;
use super::reader::{Lettered, MateClaim, Replayed, ReportReader, gap};
use crate::Move;

/// Takes the text out of the brackets that come next.
fn bracketed<'t>(text: &mut &'t str) -> &'t str {
    let Some(inside) = text.strip_prefix(['(', '（']).and_then(|it| it.strip_suffix([')', '）'])) else {
        return "";
    };
    *text = "";
    inside
}

fn sentences(paragraph: &str) -> impl Iterator<Item = String> {
    paragraph.split_terminator(['.', '。']).map(plain)
}

impl ReportReader<'_> {
    /// `played` is the main line, which tells the kind of a block that the manuscript leaves free.
    pub(super) fn manuscript(&mut self, paragraphs: &[&str], played: &[Move]) {
        let solution = plain(paragraphs[0].trim_end_matches(['.', '。']));
        let holes = self.eat(&mut solution.as_str(), "solution").expect("the solution");
        let free_ply = self.main_line(holes.text('m'), played);
        let has_leftover = !self.main.end().hand(self.attacker).is_empty();
        let claim = MateClaim { plies: Some(holes.number('n')), has_leftover, ..MateClaim::default() };
        self.assert_mate(&self.main.clone(), claim, None);

        let mut has_omitted = false;
        for (count, paragraph) in paragraphs.iter().enumerate().skip(1) {
            // "A dual at ply 3" begins as the paragraph of a letter does.
            let is_lettered = |(letter, rest): &(&str, &str)| {
                self.letters.contains_key(*letter) && !rest.starts_with(|c: char| c.is_ascii_lowercase())
            };
            match paragraph.split_once(' ').filter(is_lettered) {
                Some((letter, rest)) => {
                    sentences(rest).for_each(|sentence| self.lettered_sentence(letter, &sentence))
                }
                None => {
                    assert_eq!(count + 1, paragraphs.len(), "{paragraph} has no letter in the lines above");
                    for sentence in sentences(paragraph) {
                        let mut text = sentence.as_str();
                        if let Some(holes) = self.eat(&mut text, "notes-assume") {
                            let ply = holes.number('p');
                            let line = self.written_move(holes.text('m'), &self.main.before(ply));
                            assert_eq!((Some(ply), &line.moves[..]), (free_ply, &played[..ply]));
                        }
                        has_omitted |= self.has(&mut text, "omitted");
                        self.remark(&mut text);
                        assert!(text.is_empty(), "cannot read {text}");
                    }
                }
            }
        }
        self.assert_no_defence_is_missing(has_omitted);
    }

    /// Reads the main line. If one name in it stands for several blocks, the rest is held to be true after each,
    /// and its ply is given.
    fn main_line(&mut self, mut text: &str, played: &[Move]) -> Option<usize> {
        let before = self.line(&mut text, &self.main.clone());
        if text.is_empty() {
            self.main = before;
            return None;
        }
        gap(&mut text);
        let letter = text.starts_with('(').then(|| text.find(')').map(|end| &text[..=end])).flatten();
        text = &text[letter.map_or(0, str::len)..];
        let name = ["any-block", "any-drop"].into_iter().find_map(|name| self.grammar.phrase(name, text));
        let (_, rest) = name.unwrap_or_else(|| panic!("{text} cannot be played in {}", before.end()));
        let blocks = self.all_names(&text[..text.len() - rest.len()], &before, &[]);
        let ply = before.moves.len() + 1;
        assert!(blocks.len() > 1 && blocks.contains(&played[ply - 1]));

        let letters = self.letters.clone();
        for &block in &blocks {
            let line = self.whole_line(rest, &before.then(&[block]));
            let has_leftover = !before.then(&played[ply - 1..]).end().hand(self.attacker).is_empty();
            let claim = MateClaim { plies: Some(played.len()), has_leftover, ..MateClaim::default() };
            self.assert_mate(&line, claim, (block != played[ply - 1]).then_some(ply));
        }
        self.letters = letters;
        self.main = self.whole_line(rest, &before.then(&[played[ply - 1]]));
        if let Some(letter) = letter {
            self.letters.insert(letter.to_owned(), vec![Lettered { before, named: blocks }]);
        }
        Some(ply)
    }

    fn lettered_sentence(&mut self, letter: &str, mut text: &str) {
        let forms = ["try-escapes", "is-open", "leads-in", "if-rejoins", "if-mate"];
        let read = forms.into_iter().find_map(|form| Some((form, self.eat(&mut text, form)?)));
        let (form, holes) = read.unwrap_or_else(|| panic!("cannot read {text}"));
        let mut claim = MateClaim { rejoins: form != "if-mate", ..MateClaim::default() };
        // Japanese has a pair of brackets for each remark.
        let remarks = text.replace(['(', ')', '（', '）'], "");
        let mut remarks = remarks.as_str();
        claim.has_leftover = self.has(&mut remarks, "some-left");
        self.doubt(&mut remarks, &mut claim);
        assert!(remarks.is_empty(), "cannot read {remarks}");

        for (at, place) in self.letters[letter].clone().into_iter().enumerate() {
            for first in self.all_names(holes.text('d'), &place.before, &place.named) {
                self.note_named(letter, at, first);
                let ply = place.before.moves.len() + 1;
                let sequel = if ["is-open", "leads-in"].contains(&form) { "" } else { holes.text('m') };
                let line = self.whole_line(sequel, &place.before.then(&[first]));
                match form {
                    "is-open" => {}
                    "try-escapes" => self.assert_try(&line, ply - 1),
                    _ => self.assert_mate(&line, claim, Some(ply)),
                }
            }
        }
    }

    /// Reads a sentence of the last paragraph.
    fn remark(&mut self, text: &mut &str) {
        if self.has(text, "main-provisional") || self.has(text, "main-found") {
            let mut inside = bracketed(text);
            self.has(&mut inside, "bare");
            assert!(inside.is_empty(), "cannot read {inside}");
        } else if let Some(holes) = self.eat(text, "needless-singly").or_else(|| self.eat(text, "needless")) {
            holes.text('x').split([',', '、']).for_each(|piece| self.assert_needless(piece));
        } else if !text.is_empty() && !self.status(text) {
            let line = self.finding_in_brief(text);
            let mut inside = bracketed(text);
            // A move in brackets is written as in a full report.
            self.is_manuscript = false;
            self.details(&mut inside, &line);
            self.is_manuscript = true;
            gap(&mut inside);
            assert!(inside.is_empty(), "cannot read {inside}");
        }
    }

    /// Reads a fault or some blemishes, and gives the line that is told of them, or else the main line's moves before.
    fn finding_in_brief(&mut self, text: &mut &str) -> Replayed {
        let main = self.main.clone();
        if let Some(holes) = self.eat(text, "finding-whole") {
            self.met.insert(holes.kind());
            return self.whole_line(holes.text('m'), &main.before(1));
        }
        let forms = ["free-distance", "free-promotion", "some-drops", "last-move", "finding-at"];
        let Some((form, holes)) = forms.into_iter().find_map(|form| Some((form, self.eat(text, form)?)))
        else {
            assert!(self.kind(text).is_some(), "cannot read {text}");
            return main;
        };
        let ply = if form == "last-move" { main.moves.len() } else { holes.number('p') };
        let (before, played) = (main.before(ply), main.moves[ply - 1]);
        let position = before.end();
        let moves = match form {
            "free-distance" => [1, -1].map(|way| self.along_line(position, played, way)).concat(),
            "free-promotion" => {
                let others = position.legal_moves().into_iter();
                others.filter(|mv| (mv.origin(), mv.to()) == (played.origin(), played.to())).collect()
            }
            "finding-at" => {
                self.met.insert(holes.kind());
                let mut rest = holes.text('m');
                let line = self.line(&mut rest, &before);
                if rest.is_empty() && holes.kind() == "bad-solution" {
                    return line;
                } else if rest.is_empty() {
                    self.assert_checks(&line);
                    self.assert_alternative(&before, line.moves[ply - 1]);
                    return line;
                }
                self.all_names(holes.text('m'), &before, &[])
            }
            _ => self.all_names(holes.text('d'), &before, &[]),
        };
        assert!(moves.iter().any(|&mv| mv != played), "there is no other move");
        for mv in moves.into_iter().filter(|&mv| mv != played) {
            self.assert_alternative(&before, mv);
        }
        before
    }
}

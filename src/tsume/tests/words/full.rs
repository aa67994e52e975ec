//! Reading a full report, entry by entry.

use super::grammar::plain;
use super::reader::{MateClaim, Replayed, ReportReader, gap};
use crate::Move;

const TITLES: [&str; 15] = [
    "faults",
    "main-provisional",
    "main-found",
    "main-recorded",
    "suspicions",
    "blemishes",
    "blocks",
    "themes",
    "open-checks",
    "open-defences",
    "variations",
    "needless-pieces",
    "other-pieces",
    "tries",
    "effort",
];

/// The entries of some rows. `is_new` tells by its indent whether a row begins one.
fn entries<'t>(rows: impl Iterator<Item = &'t str>, is_new: impl Fn(usize) -> bool) -> Vec<String> {
    let mut entries = Vec::<String>::new();
    for row in rows {
        match entries.last_mut() {
            Some(last) if !is_new(row.len() - row.trim_start().len()) => *last += row,
            _ => entries.push(row.to_owned()),
        }
    }
    entries.iter().map(|it| plain(it)).collect()
}

impl ReportReader<'_> {
    /// `text` is all that follows the diagram.
    pub(super) fn full_report(&mut self, text: &str) {
        let mut sections = text.split("\n\n");
        for entry in entries(sections.next().unwrap().lines(), |indent| indent == 0) {
            let mut text = entry.as_str();
            assert!(
                self.status(&mut text) && text.is_empty() || self.has(&mut text, "no-cook-within"),
                "{entry}"
            );
        }
        let titled = |section: &'_ str| {
            let title = plain(section.lines().next().unwrap());
            let is_it =
                |name: &&str| self.grammar.phrase(name, &title).is_some_and(|(_, rest)| rest.is_empty());
            let name = TITLES.into_iter().find(is_it).unwrap_or_else(|| panic!("cannot read {title}"));
            (name, section.to_owned())
        };
        let mut sections: Vec<_> = sections.map(titled).collect();
        // The faults stand above the main line that they branch from.
        sections.sort_by_key(|(title, _)| !title.starts_with("main"));
        for (title, section) in sections {
            self.met.insert(title);
            let rows = section.lines().skip(1);
            let entries = match title.starts_with("main") {
                true => {
                    entries(rows.map(|row| row.split_once(". ").map_or(row, |(_, moves)| moves)), |_| false)
                }
                false => entries(rows, |indent| indent < 6),
            };
            for entry in entries {
                let mut text = entry.as_str();
                self.entry(title, &mut text);
                assert!(text.is_empty(), "cannot read {text} in {entry}");
            }
        }
        self.assert_no_defence_is_missing(false);
    }

    fn entry(&mut self, title: &str, text: &mut &str) {
        match title {
            "faults" | "suspicions" | "blemishes" => self.finding(text),
            "blocks" => self.blocks(text),
            "themes" => self.theme(text),
            "open-checks" | "open-defences" => self.open_moves(text),
            "variations" => self.variation(text),
            "needless-pieces" => match self.eat(text, "stands") {
                Some(holes) => self.assert_needless(holes.text('x')),
                None => assert!(self.has(text, "none-yet") || self.has(text, "none")),
            },
            "other-pieces" => self.purpose(text),
            "tries" => self.one_try(text),
            _ => {
                self.main = self.line(text, &self.main.clone());
                let claim = self.mate_claim(text).expect("the end of the main line");
                self.assert_mate(&self.main.clone(), claim, None);
            }
        }
    }

    /// Reads the end of a line, if that says that it is a mate.
    fn mate_claim<'t>(&mut self, text: &mut &'t str) -> Option<MateClaim<'t>> {
        gap(text);
        let mut claim = MateClaim { rejoins: self.has(text, "rejoins"), ..MateClaim::default() };
        claim.plies = self.eat(text, "mate-in").map(|holes| holes.number('n'));
        if (claim.rejoins || claim.plies.is_some()) && !self.has(text, "nothing-left") {
            claim.has_leftover = self.has(text, "some-left");
            if !claim.has_leftover {
                claim.leftover = self.eat(text, "left").map(|holes| holes.text('h'));
                claim.has_leftover = claim.leftover.is_some();
            }
        }
        self.doubt(text, &mut claim);
        (claim.rejoins || claim.plies.is_some() || claim.is_bare).then_some(claim)
    }

    /// Reads a line after `before`, and gives its first move and the text of the others.
    fn first_and_sequel<'t>(&mut self, text: &mut &'t str, before: &Replayed) -> (Move, &'t str) {
        let first = self.one_move(text, before).unwrap_or_else(|| panic!("{text} in {}", before.end()));
        let sequel = *text;
        let letters = self.letters.clone();
        self.line(text, &before.then(&[first]));
        // They are noted when the line is replayed after each move that it stands for.
        self.letters = letters;
        let sequel = &sequel[..sequel.len() - text.len()];
        gap(text);
        (first, sequel)
    }

    /// `first`, and the moves that the entry goes on to call alike.
    fn with_twins(&mut self, text: &mut &str, before: &Replayed, first: Move, named: &[Move]) -> Vec<Move> {
        let twins = self.eat(text, "likewise").map(|holes| self.all_names(holes.text('d'), before, named));
        [first].into_iter().chain(twins.into_iter().flatten().filter(|&mv| mv != first)).collect()
    }

    fn letter<'t>(&self, text: &mut &'t str) -> &'t str {
        let letter;
        (letter, *text) = text.split_at(text.find(')').expect("a letter") + 1);
        assert!(self.letters.contains_key(letter), "{letter} is in no line above");
        letter
    }

    fn variation(&mut self, text: &mut &str) {
        let letter = self.letter(text);
        let entry = *text;
        for (at, place) in self.letters[letter].clone().into_iter().enumerate() {
            *text = entry;
            let (first, sequel) = self.first_and_sequel(text, &place.before);
            let claim = self.mate_claim(text);
            assert!(claim.is_some() || self.has(text, "open"), "cannot read {text}");
            for defence in self.with_twins(text, &place.before, first, &place.named) {
                self.note_named(letter, at, defence);
                let line = self.whole_line(sequel, &place.before.then(&[defence]));
                claim.inspect(|&claim| self.assert_mate(&line, claim, Some(place.before.moves.len() + 1)));
            }
            self.has(text, "cut-short");
        }
    }

    fn one_try(&mut self, text: &mut &str) {
        let letter = self.letter(text);
        // After its letter, the entry has a capital.
        let entry = plain(text);
        let mut rest = entry.as_str();
        let ply = self.eat(&mut rest, "ply").expect("a ply").number('p');
        let before = self.letters[letter][0].before.clone();
        assert!(self.has(&mut rest, "try") && before.moves.len() + 1 == ply);
        let (first, sequel) = self.first_and_sequel(&mut rest, &before);
        let end = ["escape", "only-escape", "open"].into_iter().find(|end| self.has(&mut rest, end));
        for check in self.with_twins(&mut rest, &before, first, &[]) {
            self.note_named(letter, 0, check);
            let checked = before.then(&[check]);
            let line = self.whole_line(sequel, &checked);
            if end.expect("the end of a try") != "open" {
                self.assert_try(&line, ply - 1);
            }
            let others = if end == Some("only-escape") { checked.end().legal_moves() } else { Vec::new() };
            for other in others.into_iter().filter(|&mv| mv != line.moves[ply]) {
                self.referee.assert_mates(checked.then(&[other]).end());
            }
        }
        *text = &text[text.len() - rest.len()..];
    }

    fn finding(&mut self, text: &mut &str) {
        let main = self.main.clone();
        if let Some(holes) = self.eat(text, "leads-back") {
            for mut check in holes.text('x').split([',', '、']) {
                let holes = self.eat(&mut check, "move-at").expect("a move at a ply");
                let before = main.before(holes.number('p'));
                let line = self.written_move(holes.text('m'), &before);
                self.assert_alternative(&before, line.moves[before.moves.len()]);
            }
            return;
        }
        let ply = self.eat(text, "ply").map_or(1, |holes| holes.number('p'));
        let suspected = self.eat(text, "suspected").map(|holes| holes.kind());
        let kind = suspected.or_else(|| self.kind(text)).unwrap_or_else(|| panic!("cannot read {text}"));
        let before = main.before(ply);
        if self.one_move(&mut { *text }, &before).is_none() {
            self.has(text, "unfinished");
            return self.details(text, &before);
        }
        let (first, sequel) = self.first_and_sequel(text, &before);
        let claim = self.mate_claim(text);
        let is_unfinished = self.has(text, "unfinished");
        let line = self.whole_line(sequel, &before.then(&[first]));
        self.details(text, &line);
        // These copy the main line or return to it, which need not be best play.
        let measured = (!["dual", "mirror", "detour"].contains(&kind)).then_some(ply);
        for mv in self.with_twins(text, &before, first, &[]) {
            let line = self.whole_line(sequel, &before.then(&[mv]));
            match claim {
                Some(claim) => self.assert_mate(&line, claim, measured),
                None if is_unfinished => self.referee.assert_mates(line.end()),
                None => assert!(["bad-solution", "koma-amari"].contains(&kind)),
            }
        }
        if let Some(holes) = self.eat(text, "also-mates") {
            for mv in self.all_names(holes.text('d'), &before, &[]) {
                self.assert_alternative(&before, mv);
            }
        }
    }

    fn blocks(&mut self, text: &mut &str) {
        if let Some(holes) = self.eat(text, "ply") {
            return self.real_block(text, holes.number('p'));
        }
        let list = ["sending-back", "futile", "routine"].into_iter().find(|list| self.has(text, list));
        let list = list.unwrap_or_else(|| panic!("cannot read {text}"));
        while let Some(holes) = self.eat(text, "listed-ply") {
            let ply = holes.number('p');
            let before = self.main.before(ply);
            let real = self.referee.defences(before.end());
            if list == "routine" {
                let is_equal = |&(mv, plies): &(_, usize)| {
                    mv != self.main.moves[ply - 1] && ply - 1 + plies == self.main.moves.len()
                };
                assert!(real.is_none_or(|real| real.iter().any(is_equal)));
                continue;
            }
            *text = text.trim_start_matches('(');
            for block in self.names(text, &before, &[]) {
                assert!(real.iter().flatten().all(|&(mv, _)| mv != block), "{block} is not futile");
            }
            *text = text.trim_start_matches([')', ',']);
        }
        *text = text.trim_start_matches('…');
    }

    fn real_block(&mut self, text: &mut &str, ply: usize) {
        let before = self.main.before(ply);
        let position = before.end();
        let (block, _) = self.first_and_sequel(text, &before);
        assert!(block == self.main.moves[ply - 1] && position.is_block(block));
        let is_both = self.has(text, "only-far-block");
        assert!(is_both || self.has(text, "block"));
        let distance = position.king(!self.attacker).unwrap().distance(block.to());
        assert_eq!(is_both || self.has(text, "far-block"), block.is_drop() && distance > 1);
        assert_eq!(self.has(text, "moved-block"), !block.is_drop());
        if is_both || self.has(text, "only-block") {
            let real = self.referee.defences(position);
            assert!(
                real.as_ref().is_none_or(|real| real.iter().any(|&(mv, _)| mv == block)),
                "{block} is futile"
            );
            for (mv, plies) in real.unwrap_or_default() {
                let is_rival = mv != block && mv.is_drop() && mv.to() == block.to();
                assert!(!is_rival || ply - 1 + plies < self.main.moves.len(), "{mv} lasts too");
            }
        }
    }

    fn open_moves(&mut self, text: &mut &str) {
        if self.has(text, "more") {
            return;
        }
        let ply = self.eat(text, "ply").expect("a ply").number('p');
        let before = self.main.before(ply);
        let first = self.one_move(text, &before).expect("a move");
        let after = before.then(&[first]);
        self.names(text, &before, &[]);
        gap(text);
        if let Some(holes) = self.eat(text, "no-mate-within") {
            assert_eq!(self.referee.length(after.end(), holes.number('n') - ply).flatten(), None);
        }
        if let Some(holes) = self.eat(text, "likely-defence") {
            self.written_move(holes.text('m'), &after);
        }
    }

    /// Reads what becomes of the work without a piece.
    fn purpose(&mut self, text: &mut &str) {
        if let Some(holes) = self.eat(text, "piece-open") {
            self.without(holes.text('x'));
            return;
        }
        let piece = self.eat(text, "without").unwrap_or_else(|| panic!("cannot read {text}")).text('x');
        let Some(start) = self.without(piece) else { return assert!(self.has(text, "invalid")) };
        if self.has(text, "no-mate") {
            return self.referee.assert_escapes(start.end());
        }
        let effects = ["cooked-equal", "new-cook", "new-finding", "other-line-from", "other-line", "shorter"];
        let read = effects.into_iter().find_map(|effect| Some((effect, self.eat(text, effect)?)));
        let (effect, holes) = read.unwrap_or_else(|| panic!("cannot read {text}"));
        let ply = if ["other-line", "shorter"].contains(&effect) { 1 } else { holes.number('p') };
        let line = self.line(text, &start.then(&self.main.moves[..ply - 1]));
        match self.mate_claim(text) {
            Some(claim) => {
                self.assert_mate(&line, claim, None);
                assert!(effect != "shorter" || claim.is_bare || line.moves.len() < self.main.moves.len());
            }
            None if self.has(text, "unfinished") => self.referee.assert_mates(line.end()),
            None => {}
        }
    }
}

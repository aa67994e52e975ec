//! The sheet of a game's missed mates, and its puzzles.

use kanju::{Chance, harmless};

use super::outcome::Game;
use super::sheet::{Entry, Role, Sheet, Tone};
use super::words::{Words, say};

pub fn sheet(words: Words, source: &str, game: &Game) -> Sheet {
    let (record, moves) = (&game.record, &game.record.moves);
    let mut sheet = Sheet::new(words, source, record, &record.position);
    sheet.notes.extend(record.ends_in_foul.then(|| say!(words, "note-foul")));
    let with = |missed| game.wanted().filter(move |chance| chance.missed == missed);
    let missed = |chance: &Chance| {
        let played =
            words.moves(&record.position, &moves[..chance.ply - 1], chance.played.as_slice()).concat();
        let label = say!(
            words,
            "scan-missed",
            ply = chance.ply,
            side = words.color(chance.position.turn()),
            played = played
        );
        sheet.mating(
            Entry::at(Role::Finding, label, moves, chance.ply, &chance.solution.line),
            chance.solution.extent,
        )
    };
    let mut entries: Vec<_> = with(Some(true)).map(missed).collect();
    sheet.headline = say!(words, "scan-headline", count = entries.len(), plies = moves.len());
    sheet.tone = match (entries.len(), with(None).count()) {
        (0, 0) => Tone::Good,
        (0, _) => Tone::Open,
        _ => Tone::Bad,
    };
    for (id, missed) in [("scan-kept", Some(false)), ("scan-open", None)] {
        let plies = words.plies(with(missed).map(|chance| chance.ply), usize::MAX);
        entries.extend((!plies.is_empty()).then(|| Entry::remark(say!(words, id, plies = plies))));
    }
    sheet.add(String::new(), entries);
    sheet.add_aside(say!(words, "scan-game"), vec![Entry::at(Role::Main, String::new(), &[], 1, moves)]);
    sheet
}

/// The mates that are wanted, as the lines of an SFEN list.
pub fn puzzles(words: Words, source: &str, game: &Game) -> String {
    let line = |chance: &Chance| {
        let origin = say!(
            words,
            "scan-puzzle",
            source = harmless(source),
            ply = chance.ply,
            plies = chance.solution.line.len()
        );
        format!("{} # {origin}\n", chance.position)
    };
    game.wanted().map(line).collect()
}

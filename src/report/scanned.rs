//! The sheet of a game's missed mates, and its puzzles.

use crate::compose::Variant;
use crate::scan::ScannedPosition;
use crate::{Move, Position};

use super::lettered;
use super::sheet::{Role, Sheet, SheetEntry, Tone};
use super::words::{Words, say};
use crate::request::{Layout, ScannedGame};

pub fn sheet(words: Words, game: &ScannedGame) -> Sheet {
    let record = &game.record;
    let moves = &game.record.moves;
    let mut sheet = Sheet::new(words, record, &record.position);
    sheet.notes.extend(record.ends_in_foul.then(|| say!(words, "note-foul")));
    if game.scanning.compose {
        return with_problems(sheet, game);
    }
    let with = |missed| game.wanted().filter(move |scanned| scanned.missed == missed);
    sheet.game.clone_from(moves);
    let mut position = record.position.clone();
    let mut played = 0;
    let missed = |scanned: &ScannedPosition| {
        // The move before is kept, since it decides how the next is written.
        let game_ply = scanned.ply.saturating_sub(2);
        position = position.after_legal(&moves[played..game_ply]);
        played = game_ply;
        let entries = missed_mate(&sheet, &position, &moves[game_ply..scanned.ply - 1], scanned);
        let start = position.clone();
        entries.into_iter().map(move |entry| SheetEntry {
            start: Some(start.clone()),
            game_ply: Some(game_ply),
            ..entry
        })
    };
    let mut entries: Vec<_> = with(Some(true)).flat_map(missed).collect();
    let count = with(Some(true)).count();
    let open = with(None).count();
    sheet.headline = match open {
        0 => say!(words, "scan-headline", count = count, plies = moves.len()),
        _ => say!(words, "scan-headline-open", count = count, open = open),
    };
    sheet.tone = match (count, open) {
        (0, 0) => Tone::Good,
        (0, _) => Tone::Open,
        _ => Tone::Bad,
    };
    for (id, missed) in [("scan-kept", Some(false)), ("scan-open", None)] {
        let plies = words.plies(with(missed).map(|scanned| scanned.ply), usize::MAX);
        entries.extend((!plies.is_empty()).then(|| SheetEntry::remark(say!(words, id, plies = plies))));
    }
    sheet.add(String::new(), entries);
    sheet.add_aside(say!(words, "scan-game"), vec![SheetEntry::at(Role::Main, String::new(), &[], 1, moves)]);
    sheet
}

/// The sheet of the problems that were made of a game.
fn with_problems(mut sheet: Sheet, game: &ScannedGame) -> Sheet {
    let words = sheet.words;
    let count = game.problems().count();
    sheet.headline = say!(words, "scan-composed", count = count, attacks = game.composed.len());
    sheet.tone = if count == game.composed.len() { Tone::Good } else { Tone::Open };
    let entries = game
        .problems()
        .map(|(ply, work)| SheetEntry { label: say!(words, "ply", ply = ply), ..problem(words, work) });
    sheet.add(String::new(), entries.collect());
    sheet
}

/// The entry of a problem that was made of a game.
pub fn problem(words: Words, work: &Variant) -> SheetEntry {
    SheetEntry {
        start: Some(work.position.clone()),
        ending: say!(words, "made-length", plies = work.line.len()),
        work: Some(work.clone().into()),
        ..SheetEntry::at(Role::Remark, String::new(), &[], 1, &work.line)
    }
}

/// A missed mate and its variations, after the move `before` is played from `start`.
fn missed_mate(
    sheet: &Sheet,
    start: &Position,
    before: &[Move],
    scanned: &ScannedPosition,
) -> Vec<SheetEntry> {
    let words = sheet.words;
    let played = words.moves(start, before, scanned.played.as_slice()).concat();
    let label = say!(
        words,
        "scan-missed",
        ply = scanned.ply,
        side = words.color(scanned.position.turn()),
        played = played
    );
    let entry = sheet.line(Role::Finding, label, before, before.len() + 1, &scanned.solution.line);
    let mut entry = SheetEntry { start: Some(start.clone()), ..entry };
    let variations = lettered::variations(sheet, &mut entry, &scanned.solution.variations, Layout::Lettered);
    [entry]
        .into_iter()
        .chain(variations.into_iter().map(|it| SheetEntry { depth: it.depth + 1, ..it }))
        .collect()
}

/// The mates that are wanted, as the lines of an SFEN list.
pub fn puzzles(words: Words, source: &str, game: &ScannedGame) -> String {
    let line = |ply, position: &Position, plies: usize| {
        let origin = say!(words, "scan-puzzle", source = crate::harmless(source), ply = ply, plies = plies);
        format!("{position} # {origin}\n")
    };
    match game.scanning.compose {
        true => game.problems().map(|(ply, work)| line(ply, &work.position, work.line.len())).collect(),
        false => game.wanted().map(|it| line(it.ply, &it.position, it.solution.line.len())).collect(),
    }
}

//! Finding the SFEN in a line: bare, in quotes, after a label, or in a link.

use std::borrow::Cow;

use percent_encoding::percent_decode_str;

use crate::format::draft::Draft;
use crate::format::error::ReadError;
use crate::format::link::Link;
use crate::format::notation::japanese::narrowed;
use crate::format::record::{DefenderHand, Record};

const QUOTES: [char; 11] = ['"', '\'', '`', '“', '”', '‘', '’', '「', '」', '<', '>'];

/// A line of a list without its comment.
pub(in crate::format) fn uncommented(line: &str) -> &str {
    let line = line.split(['#', ';']).next().unwrap_or(line).trim_start_matches('\u{feff}').trim();
    if line.starts_with("//") { "" } else { line.split(" //").next().unwrap_or(line) }
}

fn is_in_board(c: char) -> bool {
    c.is_ascii_alphanumeric() || "/+".contains(c)
}

/// Whether an SFEN board stands anywhere in `text`.
pub(in crate::format) fn has_board(text: &str) -> bool {
    text.split(|c| !is_in_board(c)).any(|word| word.matches('/').count() == 8)
}

pub(in crate::format) fn looks_like_sfen(entry: &str) -> bool {
    let word = entry.split(|c: char| c.is_whitespace() || c == '_').next().unwrap_or_default();
    let is_board = word.matches('/').count() >= 4 && word.chars().all(is_in_board);
    is_board || matches!(word, "sfen" | "position" | "startpos")
}

/// The link in a line, if it has a field `sfen`.
fn link_in(line: &str) -> Option<Link> {
    if !line.contains("sfen=") {
        return None;
    }
    let word = line.split_whitespace().find(|word| word.contains("sfen="))?.trim_matches(QUOTES);
    let is_link = word.contains("://") || word.contains("#v=");
    Link::new(word).filter(|link| is_link && link.field("sfen").is_some())
}

/// The label before the SFEN of a line, and that SFEN.
fn labelled(line: &str) -> Option<(String, String)> {
    let is_link = line.contains("://");
    let line = if is_link { percent_decode_str(line).decode_utf8_lossy() } else { uncommented(line).into() };
    let narrow = narrowed(&line);
    let word = narrow
        .split(|c| !is_in_board(c))
        .find(|word| word.matches('/').count() >= 8 || *word == "startpos")?;
    // In a link, the board is the end of a longer path.
    let board = word.rmatch_indices('/').nth(8).filter(|_| is_link).map_or(word, |(at, _)| &word[at + 1..]);
    let (before, sfen) = narrow.split_at(narrow.find(board)?);
    let sfen = sfen.split(QUOTES).next()?.split(['?', '#']).next()?;
    // The cells of a table with no header are no label, and neither is JSON.
    if before.contains([',', '\t', '{']) || sfen.contains([',', '\t']) {
        return None;
    }
    let label: String = line.chars().take(if is_link { 0 } else { before.chars().count() }).collect();
    let is_filler =
        |word: &&str| ["", "sfen", "position", "usi", "局面"].contains(&word.to_lowercase().as_str());
    let words: Vec<_> = label
        .split(|c: char| c.is_whitespace() || QUOTES.contains(&c) || ":：=[]".contains(c))
        .filter(|it| !is_filler(it))
        .collect();
    Some((words.join(" "), sfen.to_owned()))
}

/// Whether a line has an SFEN that is not simply at its start.
pub(in crate::format) fn has_wrapped_sfen(line: &str) -> bool {
    link_in(line).is_some() || labelled(line).is_some()
}

/// Whether a line holds nothing to read.
pub(super) fn is_comment(line: &str) -> bool {
    uncommented(line).is_empty() && !(line.trim_start().starts_with("#v=") && link_in(line).is_some())
}

/// The record of an entry, which stands on `line` of a list or a table.
pub(super) fn read(entry: &str, line: usize, hand: DefenderHand) -> Result<Record, ReadError> {
    if let Some(link) = link_in(entry) {
        return match link.version() {
            Some(_) => link.record(line, hand),
            None => of_sfen(link.field("sfen").unwrap_or_default(), line, hand),
        };
    }
    let bare = uncommented(entry);
    let Some((label, sfen)) = (!looks_like_sfen(bare)).then(|| labelled(entry)).flatten() else {
        return of_sfen(bare, line, hand);
    };
    let mut record = of_sfen(&sfen, line, hand)?;
    record.headers.extend((!label.is_empty()).then(|| ("表題".to_owned(), label)));
    Ok(record)
}

fn of_sfen(text: &str, line: usize, hand: DefenderHand) -> Result<Record, ReadError> {
    // Only the underscores of the position itself stand for spaces: `time_up` has its own.
    let spaced = |word: &str| if word.contains('/') { word.replace('_', " ") } else { word.to_owned() };
    let text: Cow<str> = match text.contains('_') {
        true => text.split_whitespace().map(spaced).collect::<Vec<_>>().join(" ").into(),
        false => text.into(),
    };
    Ok(Record { line: Some(line), ..Draft::from_sfen(&text, line)?.finish(hand) })
}

//! A work as the page keeps it: reading works from a file, examining one, and writing it as KIF.

use crate::format::{ReadError, Record};
use crate::work::WorkError;
use crate::{DefenderHand, Framing, Move, ParseError, Position, Records, Work};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::board::Board;
use super::languages::both;
use crate::report::{Words, say};
use crate::report::{kif, notes};
use crate::request::Error;

/// The most works that are taken from one file, and the most headers of each.
const MOST_WORKS: usize = 5_000;
const MOST_HEADERS: usize = 100;
/// The headers that a work has as fields of its own.
const TITLE: &str = "作品名";
const COMPOSER: &str = "作者";
const LENGTH: &str = "手数";

/// `Work` in web/page/types.d.ts.
#[derive(Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct PageWork {
    setup: Board,
    solution: Vec<String>,
    stated: Option<u16>,
    title: String,
    composer: String,
    comments: String,
    /// Those on each move of the solution.
    move_comments: Vec<String>,
    headers: Vec<(String, String)>,
    /// The game that the position is taken from.
    game: Option<Game>,
}

#[derive(Deserialize, Serialize)]
struct Game {
    /// Its start and its moves, in USI.
    text: String,
    plies: usize,
    ply: usize,
}

fn usi(moves: &[Move]) -> Vec<String> {
    moves.iter().map(Move::to_string).collect()
}

fn framing(hand: DefenderHand, ply: Option<usize>) -> Framing {
    let mut framing = Framing::default();
    framing.defender_hand = hand;
    framing.mating_moves_solve = ply.is_none();
    framing.ply = ply;
    framing
}

impl PageWork {
    fn bare(setup: Board) -> Self {
        Self {
            setup,
            solution: Vec::new(),
            stated: None,
            title: String::new(),
            composer: String::new(),
            comments: String::new(),
            move_comments: Vec::new(),
            headers: Vec::new(),
            game: None,
        }
    }

    fn of(work: &Work) -> Self {
        let record = &work.record;
        let title = record
            .title()
            .map(str::to_owned)
            .or(record.id.as_ref().map(ToString::to_string))
            .unwrap_or_default();
        let is_own = |(name, value): &&(String, String)| {
            [TITLE, COMPOSER, LENGTH].contains(&name.as_str())
                || name.contains('題') && Some(&value[..]) == record.title()
        };
        let mut comments =
            record.tree.main_line().skip(work.ply).map(|node| record.tree[node].comments.join("\n"));
        let is_game = work.claims.solution.is_empty() && !record.moves.is_empty();
        let game = || Game {
            text: format!("{} moves {}", record.position, usi(&record.moves).join(" ")),
            plies: record.moves.len(),
            ply: work.ply,
        };
        Self {
            setup: Board::of(&work.problem.position().setup()),
            solution: usi(&work.claims.solution),
            stated: work.claims.length.and_then(|plies| plies.try_into().ok()),
            composer: record.composer().unwrap_or_default().to_owned(),
            comments: comments.next().unwrap_or_default(),
            move_comments: comments.take(work.claims.solution.len()).collect(),
            headers: record.headers.iter().filter(|it| !is_own(it)).take(MOST_HEADERS).cloned().collect(),
            game: is_game.then(game),
            title,
        }
    }

    /// The work as the library has it, without what is only said about it.
    fn work(&self) -> Result<Work, Error> {
        let sfen = self.setup.problem()?.position().to_string();
        let mut record = first_record(&sfen)?;
        record.headers.clone_from(&self.headers);
        let mut work = Work::from_record(record, framing(DefenderHand::Given, None))?;
        work.claims.length = self.stated.map(usize::from);
        Ok(work.with_solution(&self.solution.join(" "))?)
    }

    /// As [`Board::examine`], with the solution in words and the first ply of it that cannot be played.
    pub fn examine(&self) -> Value {
        let mut examined = self.setup.examine();
        let moves: Vec<Move> = self.solution.iter().flat_map(|mv| mv.parse()).collect();
        let Ok(work) = self.work() else {
            examined["line"] = both(|_| usi(&moves));
            return examined;
        };
        let start = work.problem.position();
        let attacker = work.problem.attacker();
        examined["whiteAttacks"] = json!(attacker == crate::shogi::Color::White);
        examined["line"] = both(|words| words.moves(start, &[], &moves));
        let mut position = start.clone();
        for (ply, &mv) in (1_usize..).zip(&moves) {
            let foul = position.play(mv).err();
            if foul.is_some() || position.turn() != attacker && !position.in_check() {
                let cause = |words: Words| match foul {
                    Some(foul) => words.parse_error(&foul.into()),
                    None => say!(
                        words,
                        "mistake-no-check",
                        played = words.moves(start, &moves[..ply - 1], &[mv]).concat()
                    ),
                };
                let message = both(|words| say!(words, "board-broken", ply = ply, cause = cause(words)));
                examined["broken"] = json!({ "ply": ply, "message": message });
                break;
            }
        }
        examined
    }

    /// The work as a KIF. A `result` has its branches, but none of what can be typed without ending its use.
    pub fn kif(&self, result: Option<&str>) -> Result<String, Error> {
        let mut kif = match result {
            Some(text) => Work::from_record(first_record(text)?, framing(DefenderHand::Given, None))?.kif(),
            None => self.work()?.kif(),
        };
        let credits = [(TITLE, &self.title), (COMPOSER, &self.composer)];
        let credits = credits.into_iter().filter(|(_, text)| !text.is_empty());
        kif.headers.retain(|(name, _)| ![TITLE, COMPOSER].contains(&name.as_str()));
        kif.headers.splice(..0, credits.map(|(name, text)| (name.to_owned(), text.clone())));
        let nodes: Vec<_> = kif.tree.main_line().collect();
        for (node, text) in nodes.into_iter().zip([&self.comments].into_iter().chain(&self.move_comments)) {
            kif.tree.comment_first(node, text.lines().map(str::to_owned));
        }
        Ok(kif::utf8(&kif::text(&kif)))
    }
}

fn first_record(text: &str) -> Result<Record, Error> {
    Ok(Records::new(text.as_bytes(), DefenderHand::Given)
        .next()
        .ok_or(Error::NoProblem)?
        .map_err(WorkError::from)?)
}

/// The works of a file, the notes on the first, and the errors. A diagram that breaks a rule is a work
/// too, so that it can be mended.
pub fn read(file: &[u8], is_exact: bool, ply: Option<usize>) -> Result<Value, Error> {
    let hand = if is_exact { DefenderHand::Given } else { DefenderHand::Auto };
    let mut records = Records::new(file, hand);
    let mut works = Vec::new();
    let mut errors = Vec::new();
    let mut first = None;
    for record in records.by_ref().take(MOST_WORKS) {
        if let Err(ReadError { reason: ParseError::InvalidPosition(_, setup), .. }) = &record {
            works.push(PageWork::bare(Board::of_diagram(setup, hand)));
            continue;
        }
        match record.map_err(WorkError::from).and_then(|record| Work::from_record(record, framing(hand, ply)))
        {
            Ok(work) => {
                works.push(PageWork::of(&work));
                first = first.or(Some(work));
            }
            Err(error) => errors.push(Error::from(error)),
        }
    }
    if works.is_empty() {
        return Err(errors.into_iter().next().unwrap_or(Error::NoProblem));
    }
    let is_cut = records.next().is_some();
    let notes = |words: Words| {
        let mut notes = first
            .iter()
            .flat_map(|work| notes::all(words, work))
            .map(|note| say!(words, "note", text = note))
            .collect::<Vec<_>>();
        let refused = |error| say!(words, "board-refused", count = errors.len(), cause = words.error(error));
        notes.extend(errors.first().map(refused));
        notes.extend(is_cut.then(|| say!(words, "board-too-many", most = MOST_WORKS)));
        notes
    };
    Ok(json!({ "works": works, "notes": both(notes) }))
}

/// A solution that is typed in any notation.
pub fn solution(sfen: &str, text: &str) -> Result<Value, Error> {
    let position: Position = sfen.parse()?;
    let work = Work::new(position, &[], framing(DefenderHand::Given, None))?.with_solution(text)?;
    match work.claims.illegal_move {
        Some(reason) => Err(WorkError::Solution { ply: work.claims.solution.len() + 1, reason }.into()),
        None => Ok(json!({ "solution": work.claims.solution })),
    }
}

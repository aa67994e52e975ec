//! Reading JKF, the JSON kifu format.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::value::RawValue;

use crate::format::csa::kind_named;
use crate::format::draft::{DEEPEST_VARIATION, Draft, LARGEST_RECORD};
use crate::format::ending::{BREAK, Ending, ending_named};
use crate::format::error::{ParseError, ReadError};
use crate::format::handicap;
use crate::format::harmless::harmless;
use crate::format::notation::written::MoveText;
use crate::shogi::{Color, Kind, Setup, Square};

type JkfLine<'a> = Vec<Option<JkfStep<'a>>>;
type JkfHand = BTreeMap<String, Option<u32>>;

#[derive(Deserialize)]
struct Kifu<'a> {
    #[serde(borrow)]
    header: Option<BTreeMap<String, Option<&'a RawValue>>>,
    initial: Option<Initial>,
    moves: Option<JkfLine<'a>>,
}

#[derive(Deserialize)]
struct Initial {
    preset: Option<String>,
    data: Option<JkfPosition>,
}

#[derive(Deserialize)]
struct JkfPosition {
    color: Option<u8>,
    /// By file, then rank.
    board: [[Option<JkfPiece>; 9]; 9],
    hands: Option<[Option<JkfHand>; 2]>,
}

#[derive(Deserialize)]
struct JkfPiece {
    color: Option<u8>,
    kind: Option<String>,
}

#[derive(Deserialize)]
struct JkfStep<'a> {
    #[serde(rename = "move")]
    played: Option<JkfMove>,
    special: Option<String>,
    comments: Option<Vec<Option<String>>>,
    time: Option<Clock>,
    /// Each is read in its turn, since they may nest deeper than the JSON parser goes.
    #[serde(borrow)]
    forks: Option<Vec<&'a RawValue>>,
}

#[derive(Deserialize)]
struct Clock {
    now: Option<Time>,
    total: Option<Time>,
}

#[derive(Clone, Copy, Deserialize)]
struct Time {
    h: Option<f64>,
    m: Option<f64>,
    s: Option<f64>,
}

impl Time {
    fn seconds(self) -> u64 {
        [self.h, self.m, self.s].into_iter().fold(0.0, |sum, part| sum * 60.0 + part.unwrap_or(0.0)) as u64
    }
}

#[derive(Deserialize)]
struct JkfMove {
    color: Option<u8>,
    from: Option<JkfSquare>,
    to: Option<JkfSquare>,
    piece: String,
    promote: Option<bool>,
    relative: Option<String>,
}

#[derive(Clone, Copy, Deserialize)]
struct JkfSquare {
    x: u8,
    y: u8,
}

fn color(code: u8) -> Result<Color, ParseError> {
    Color::BOTH.get(usize::from(code)).copied().ok_or(ParseError::UnknownColor { code })
}

fn kind(code: &str) -> Result<Kind, ParseError> {
    kind_named(code).ok_or_else(|| ParseError::UnknownPiece { text: code.into() })
}

impl JkfPosition {
    fn setup(&self) -> Result<Setup, ParseError> {
        let mut setup = Setup::EMPTY;
        for (piece, cell) in setup.board.iter_mut().zip(self.board.iter().flatten()) {
            *piece = match cell.as_ref().map(|cell| (cell.color, &cell.kind)) {
                Some((Some(owner), Some(code))) => Some((color(owner)?, kind(code)?)),
                Some((None, None)) | None => None,
                Some(_) => return Err(ParseError::HalfPiece),
            };
        }
        for (owner, hand) in Color::BOTH.into_iter().zip(self.hands.iter().flatten()) {
            for (code, count) in
                hand.iter().flatten().filter_map(|(code, count)| Some((code, count.filter(|&it| it > 0)?)))
            {
                match kind(code)? {
                    kind if kind.is_promoted() => return Err(ParseError::PromotedInHand { kind }),
                    kind => setup.give(owner, kind, count),
                }
            }
        }
        Ok(setup)
    }
}

impl JkfMove {
    fn text(&self) -> Option<MoveText> {
        let square =
            |place: Option<JkfSquare>| place.map_or(Some(None), |at| Square::new(at.x, at.y).map(Some));
        let relative = self.relative.as_deref().unwrap_or_default();
        let hint = |letter| "LCRUMD".find(letter).and_then(|index| "左直右上寄引".chars().nth(index));
        let hints: Vec<char> = relative.chars().filter_map(hint).collect();
        Some(MoveText {
            color: self.color.map(color).transpose().ok()?,
            to: square(self.to)?,
            kind: Some(kind_named(&self.piece)?),
            becomes: None,
            from: square(self.from)?,
            drops: Some(self.from.is_none() && hints.is_empty()),
            promotes: self.promote == Some(true),
            hints,
            prefers_forward: false,
            blocks: false,
        })
    }
}

/// How deep the brackets outside strings go, and how many commas there are.
fn extent(text: &str) -> (usize, usize) {
    let mut commas = 0;
    let mut depth = 0usize;
    let mut deepest = 0;
    let mut in_string = false;
    let mut escaped = false;
    for byte in text.bytes() {
        match byte {
            _ if std::mem::take(&mut escaped) => {}
            b'\\' => escaped = true,
            b'"' => in_string = !in_string,
            b',' if !in_string => commas += 1,
            b'[' | b'{' if !in_string => depth += 1,
            b']' | b'}' if !in_string => depth = depth.saturating_sub(1),
            _ => {}
        }
        deepest = deepest.max(depth);
    }
    (deepest, commas)
}

pub(super) fn read(text: &str) -> Result<Draft, ReadError> {
    let (nesting, commas) = extent(text);
    if commas > LARGEST_RECORD {
        return Err(ReadError::new(1, ParseError::RecordTooLarge { most: LARGEST_RECORD }));
    }
    // A variation is an object in a list in a list.
    if nesting / 3 > DEEPEST_VARIATION + 1 {
        return Err(ReadError::new(1, ParseError::TooDeep { most: DEEPEST_VARIATION }));
    }
    let kifu: Kifu = serde_json::from_str(text).map_err(|error| {
        let message = harmless(&error.to_string().chars().take(200).collect::<String>()).into_owned();
        ReadError::new(error.line(), ParseError::MalformedJkf { message })
    })?;
    convert(kifu).map_err(|error| ReadError::new(1, error))
}

fn convert(kifu: Kifu) -> Result<Draft, ParseError> {
    let mut draft = Draft::new();
    let plain =
        |value: &RawValue| serde_json::from_str(value.get()).unwrap_or_else(|_| value.get().to_owned());
    draft.headers =
        kifu.header.into_iter().flatten().filter_map(|(name, value)| Some((name, plain(value?)))).collect();
    match kifu.initial {
        None if kifu.moves.is_none() => {
            return Err(ParseError::NotJkf);
        }
        Some(Initial { data: Some(state), .. }) => {
            draft.setup = state.setup()?;
            draft.turn = state.color.map(color).transpose()?;
        }
        initial => {
            let name =
                initial.map_or(Some("HIRATE".to_owned()), |initial| initial.preset).unwrap_or_default();
            draft.setup = handicap::named(&name)
                .ok_or_else(|| ParseError::UnknownHandicap { text: name.as_str().into() })?;
            draft.turn = Some(draft.setup.turn);
            draft.is_game = Some(true);
        }
    }
    let mut forks = Vec::new();
    read_line(&mut draft, kifu.moves.unwrap_or_default(), true, &mut forks);
    // A variation branches from the line that was read last, so the fork with the latest ply goes first.
    while let Some((ply, fork)) = forks.pop() {
        draft.notes.begin_variation(ply);
        read_line(&mut draft, serde_json::from_str(fork.get()).unwrap_or_default(), false, &mut forks);
    }
    Ok(draft)
}

/// Takes in a line's steps, and adds its variations to `forks`, each with its ply.
fn read_line<'a>(
    draft: &mut Draft,
    steps: JkfLine<'a>,
    is_main: bool,
    forks: &mut Vec<(usize, &'a RawValue)>,
) {
    for step in steps.into_iter().flatten() {
        let ply = draft.notes.plies() + 1;
        let shown = format!("#{ply}");
        match (step.played.map(|played| played.text()), is_main) {
            (Some(text), true) => draft.push_parsed(1, &shown, text),
            (Some(Some(text)), false) => draft.notes.push_move(&shown, text),
            _ => {}
        }
        if let Some(word) = &step.special {
            let ending = ending_named(word).unwrap_or(Ending::Word(BREAK));
            if is_main { draft.push_ending(word, ending) } else { draft.notes.push_ending(ending) }
        }
        if let Some(Clock { now: Some(now), total }) = step.time {
            draft.notes.set_seconds(now.seconds(), total.map(Time::seconds));
        }
        step.comments.iter().flatten().flatten().for_each(|comment| draft.notes.comment(comment));
        forks.extend(step.forks.into_iter().flatten().rev().map(|fork| (ply, fork)));
    }
}

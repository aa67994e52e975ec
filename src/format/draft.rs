//! From what a reader has gathered to a record.

use super::ending::{Ending, ending_named};
use super::error::{Excerpt, ParseError, ReadError};
use super::notation::japanese::{self, narrowed};
use super::notation::readings::{Latitude, Readings};
use super::notation::written::MoveText;
use super::notes::Notes;
use super::record::{DefenderHand, InvalidDiagram, LENGTH, PIECE_BOX, Record, stand_in};
use super::sfen;
use crate::shogi::{Color, Kind, Position, Setup, Square};

/// A file that nests variations deeper than this is taken to be broken.
pub(super) const DEEPEST_VARIATION: usize = 1000;
/// The most moves, lines or values of one record. It bounds the memory and time that a file can take.
pub(super) const LARGEST_RECORD: usize = 200_000;

/// What a reader has gathered, before anything is validated.
pub(super) struct Draft {
    pub(super) headers: Vec<(String, String)>,
    pub(super) setup: Setup,
    /// The line to blame for an invalid position.
    pub(super) setup_line: usize,
    pub(super) turn: Option<Color>,
    /// Who was said to hold all the remaining pieces.
    pub(super) holds_rest: Option<Color>,
    /// Each move's line and text, and what the text says.
    pub(super) moves: Vec<(usize, String, MoveText)>,
    /// The first move that could not be read. Those after it are kept only as text.
    pub(super) unreadable: Option<ReadError>,
    /// `None` if the file does not say.
    pub(super) is_game: Option<bool>,
    pub(super) stated_length: Option<usize>,
    /// Where the move before the diagram went, for a first move that is written 同.
    pub(super) previous: Option<Square>,
    /// The word that ended the main line.
    pub(super) ending: Option<Excerpt>,
    /// Whether the file says that the game ended in a foul.
    pub(super) has_foul: bool,
    pub(super) notes: Notes,
}

impl Draft {
    pub(super) fn new() -> Self {
        Self {
            headers: Vec::new(),
            setup: Setup::EMPTY,
            setup_line: 1,
            turn: None,
            holds_rest: None,
            moves: Vec::new(),
            unreadable: None,
            is_game: None,
            stated_length: None,
            previous: None,
            ending: None,
            has_foul: false,
            notes: Notes::new(),
        }
    }

    /// An SFEN, perhaps with moves.
    pub(super) fn from_sfen(text: &str, line: usize) -> Result<Self, ReadError> {
        let (setup, moves, ending) = sfen::read_game(text).map_err(|error| ReadError::new(line, error))?;
        let mut draft =
            Self { turn: Some(setup.turn), setup, setup_line: line, is_game: Some(true), ..Self::new() };
        moves.into_iter().for_each(|mv| draft.push_move(line, &mv.to_string(), mv.into()));
        if let Some((word, ending)) = ending.zip(ending.and_then(ending_named)) {
            draft.push_ending(word, ending);
        }
        Ok(draft)
    }

    pub(super) fn put(&mut self, square: Square, piece: (Color, Kind)) -> Result<(), ParseError> {
        match self.setup.put(square, Some(piece)) {
            Some(_) => Err(ParseError::SquareTwice { square }),
            None => Ok(()),
        }
    }

    pub(super) fn push_move(&mut self, line: usize, shown: &str, text: MoveText) {
        if self.moves.len() == LARGEST_RECORD {
            self.refuse_move(line, ParseError::RecordTooLarge { most: LARGEST_RECORD });
        } else if let Some(ending) = self.ending.clone() {
            self.refuse_move(line, ParseError::MovesAfterEnding { ending });
        }
        if self.notes.plies() < LARGEST_RECORD {
            self.notes.push_move(shown, text.clone());
        }
        if self.unreadable.is_none() {
            self.moves.push((line, shown.to_owned(), text));
        }
    }

    /// Ends the moves at one that cannot be read, and keeps its text.
    pub(super) fn push_unreadable(&mut self, line: usize, shown: &str, error: ParseError) {
        self.notes.push_text(shown);
        self.refuse_move(line, error);
    }

    /// Takes in a move that a parser has read, or has failed to.
    pub(super) fn push_parsed(&mut self, line: usize, shown: &str, text: Option<MoveText>) {
        match text {
            Some(text) => self.push_move(line, shown, text),
            None => self.push_unreadable(line, shown, ParseError::UnreadableMove { text: shown.into() }),
        }
    }

    /// Ends the moves here. Any that follow are kept only as text.
    pub(super) fn refuse_move(&mut self, line: usize, error: ParseError) {
        self.unreadable.get_or_insert(ReadError::new(line, error));
    }

    /// Ends the main line. `word` is how the file writes the `ending`.
    pub(super) fn push_ending(&mut self, word: &str, ending: Ending) {
        if self.ending.is_none() {
            self.notes.push_ending(ending);
        }
        self.has_foul |= match ending {
            Ending::Word(in_kif) => in_kif.contains("反則"),
            Ending::Foul(_) => true,
        };
        self.end(word);
    }

    pub(super) fn end(&mut self, word: &str) {
        self.has_foul |= word.contains("反則");
        self.ending.get_or_insert_with(|| word.into());
    }

    /// The record, which may have an invalid diagram.
    pub(super) fn finish(mut self, hand: DefenderHand) -> Record {
        self.holds_rest.into_iter().for_each(|color| self.setup.give_rest(color));
        let marked = self.moves.first().and_then(|(.., text)| text.color);
        // Where nothing says whose turn it is, the side without a king is to attack.
        self.setup.turn =
            self.turn.or(marked).unwrap_or(self.setup.lone_king().map_or(Color::Black, |king| !king));
        let is_exact = hand == DefenderHand::Auto && self.headers.iter().any(|(name, _)| name == PIECE_BOX);
        let given = match Position::try_from(self.setup.clone()) {
            Ok(position) => position,
            Err(error) => {
                return self.without_position(if is_exact { DefenderHand::Given } else { hand }, error);
            }
        };
        let start = if is_exact { given.clone() } else { hand.complete(&given) };

        if let Some((.., first)) = self.moves.first_mut() {
            first.to = first.to.or(self.previous);
        }
        let mut record = Record::game(start, Vec::new());
        record.hand_completed = record.position != given;
        record.headers = std::mem::take(&mut self.headers);
        let read = |start: &Position, latitude| {
            let written = self.moves.iter().map(|(_, shown, text)| (shown.as_str(), text));
            Readings::new(start, written, latitude)
        };
        let strict = read(&record.position, Latitude::Strict);
        // With two kings it may be either. A work is credited as one, or is all checks.
        let is_work = record.position.lone_king().is_some()
            || record.header(&["作者", "作品名"]).is_some()
            || record.position.first_breach(record.position.turn(), &strict.lines[0]).is_none();
        let is_game = self.is_game.unwrap_or(!is_work);
        if !is_game {
            record.position = hand.complete_problem(&record.position, &[]);
        }
        let Readings { lines, mut failure, .. } =
            if is_game { strict } else { read(&record.position, Latitude::Loose) };

        let is_last_and_illegal = |(index, error): &mut (usize, ParseError)| {
            self.has_foul && error.is_illegal_move() && *index + 1 == self.moves.len()
        };
        record.ends_in_foul = failure.take_if(is_last_and_illegal).is_some();
        let failure = failure.map(|(index, error)| ReadError::new(self.moves[index].0, error));
        record.broken_move = if is_game { failure.or(self.unreadable) } else { self.unreadable.or(failure) };
        record.set_readings(lines);
        record.tree = self.notes.finish(&record.position, &record.moves);
        if !is_game {
            record.solution_from = Some(0);
            record.stated_length = stated_length(&record).or(self.stated_length).filter(|&plies| plies > 0);
        }
        record
    }

    /// The record of a diagram that breaks a rule, so that an editor can mend it and lose nothing.
    fn without_position(self, hand: DefenderHand, error: ParseError) -> Record {
        let mut setup = self.setup;
        if let Some(defender) = setup.lone_king()
            && (hand == DefenderHand::Rest
                || hand == DefenderHand::Auto && setup.hand(defender).next().is_none())
        {
            setup.give_rest(defender);
        }
        let mut record = Record::game(stand_in(), Vec::new());
        record.headers = self.headers;
        record.tree = self.notes.finish(&record.position, &[]);
        record.solution_from = Some(0);
        record.stated_length = stated_length(&record).or(self.stated_length).filter(|&plies| plies > 0);
        let error = ReadError::new(self.setup_line, error);
        record.invalid_diagram = Some(Box::new(InvalidDiagram { setup, error }));
        record
    }
}

/// The length that a header gives.
fn stated_length(record: &Record) -> Option<usize> {
    let text = narrowed(record.header(&[LENGTH])?);
    japanese::plies(text.trim().trim_start_matches(['全', '計'])).ok().map(|(_, plies)| plies)
}

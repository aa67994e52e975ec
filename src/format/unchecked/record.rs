//! The unchecked record, and its way from and to a [`Record`] and a KIF.

use super::replay;
use crate::format::error::{ParseError, ReadError};
use crate::format::handicap;
use crate::format::kif::{Kif, NO_TIME};
use crate::format::record::{COMPOSER, LENGTH, PIECE_BOX, Record, TITLES, header, stand_in};
use crate::format::tree::{Step, Tree};
use crate::shogi::{Color, Kind, Move, Position, Setup};

/// The header of a saved game that says after how many moves its position is taken.
const CHOSEN_PLY: &str = "検討局面";
/// The header for the moves that led to a problem's diagram, in USI.
const LEAD_IN: &str = "図までの手順";
/// With two kings, a defender that holds so many pieces is taken to hold the rest. A player in a game seldom does.
const LEAST_REST: u32 = 14;

/// A diagram with all that its author says about it. Unlike a [`Record`], it need not be valid.
///
/// ```
/// use kanju::format::UncheckedRecord;
/// use kanju::shogi::Square;
/// use kanju::{DefenderHand, Records};
///
/// let two_pawns = "作品名：習作\n4k4/9/4P4/9/4P4/9/9/9/9 b G 1 moves G*5b";
/// let read = Records::new(two_pawns.as_bytes(), DefenderHand::Auto).next_unchecked();
/// let mut work: UncheckedRecord = read.expect("there is one")?.0;
/// assert!(work.record().is_err() && work.title() == Some("習作"));
///
/// work.change_diagram(|setup| drop(setup.put(Square::new(5, 5).unwrap(), None)));
/// assert_eq!(work.record()?.moves, ["G*5b".parse()?]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct UncheckedRecord {
    /// Names and values, but for the length and the piece box, which follow from the other fields.
    pub headers: Vec<(String, String)>,
    /// The pieces, with the hands that the two sides have been given.
    pub(super) setup: Setup,
    /// The side that holds all the remaining pieces instead.
    pub(super) holds_rest: Option<Color>,
    /// Each step that can be played is a move, and any other is text.
    pub(super) tree: Tree,
    pub(super) stated: Option<usize>,
    /// In a game, how many moves lead to the chosen position. A problem has `None`.
    pub(super) game_ply: Option<usize>,
    pub(super) other_readings: Vec<Vec<Move>>,
}

impl Default for UncheckedRecord {
    /// An empty board, with White to hold the rest.
    fn default() -> Self {
        Self {
            headers: Vec::new(),
            setup: Setup::EMPTY,
            holds_rest: Some(Color::White),
            tree: Tree::default(),
            stated: None,
            game_ply: None,
            other_readings: Vec::new(),
        }
    }
}

impl UncheckedRecord {
    /// All that `record` holds. It is a game if it has moves and does not call them a solution.
    pub fn new(mut record: Record) -> Self {
        let chosen = record.header(&[CHOSEN_PLY]).and_then(|ply| ply.parse::<usize>().ok());
        let has_moves = !record.moves.is_empty() || record.broken_move.is_some();
        let is_game = chosen.is_some() || record.solution_from.is_none() && has_moves;
        let (before, _) = record.moves.split_at(record.solution_from.unwrap_or(0));
        if !before.is_empty() {
            let moves: Vec<_> = before.iter().map(Move::to_string).collect();
            record
                .headers
                .push((LEAD_IN.to_owned(), format!("{} moves {}", record.position, moves.join(" "))));
        }
        let defends_first = record.defender_moves_first();
        let is_invalid = record.invalid_diagram.is_some();
        let stated = record.stated_length;
        record.headers.retain(|(name, _)| {
            name != PIECE_BOX
                && (name != LENGTH || stated.is_none())
                && (name != CHOSEN_PLY || chosen.is_none())
        });
        let position = record.position.after_line(before);
        let mut tree = record.tree.after(before.len());
        replay::spell(&mut tree, &position);
        for node in 0..tree.node_count() {
            tree.node_mut(node).clock.take_if(|clock| clock == NO_TIME);
        }
        let mut own = Self {
            headers: record.headers,
            setup: record.invalid_diagram.map_or_else(|| position.setup(), |invalid| invalid.setup),
            holds_rest: None,
            tree,
            stated,
            game_ply: is_game.then(|| chosen.unwrap_or(usize::MAX)),
            other_readings: record.other_readings.iter().map(|line| line[before.len()..].to_vec()).collect(),
        };
        if !is_game {
            own.find_holder_of_rest(defends_first);
        }
        own.replay(if is_invalid { replay::Kinds::AsRead } else { replay::Kinds::AsWritten });
        own
    }

    /// A file lists the defender's pieces one by one. They are "the rest" if that is what they come to.
    pub(super) fn find_holder_of_rest(&mut self, defends_first: bool) {
        let setup = &mut self.setup;
        let defender = setup.lone_king().unwrap_or(if defends_first { setup.turn } else { !setup.turn });
        let held =
            Kind::IN_HAND.iter().fold(0, |sum: u32, &kind| sum.saturating_add(setup.held(defender, kind)));
        let mut rest = setup.clone();
        rest.clear_hand(defender);
        rest.give_rest(defender);
        self.holds_rest = None;
        if rest == *setup && (setup.lone_king().is_some() || held >= LEAST_REST) {
            setup.clear_hand(defender);
            self.holds_rest = Some(defender);
        }
    }

    /// The pieces before the first move.
    pub fn start(&self) -> Setup {
        let mut setup = self.setup.clone();
        if let Some(holder) = self.holds_rest {
            setup.clear_hand(holder);
            setup.give_rest(holder);
        }
        setup
    }

    /// The pieces of the problem: the start, or a game's chosen position.
    pub fn diagram(&self) -> Setup {
        let start = self.start();
        match self.game_ply.zip(start.validate().ok()) {
            Some((ply, position)) => position.after_line(&self.moves()[..ply]).setup(),
            None => start,
        }
    }

    /// The side that holds all the remaining pieces.
    pub fn holds_rest(&self) -> Option<Color> {
        self.holds_rest
    }

    /// The moves, with their variations and all that is said about them.
    pub fn tree(&self) -> &Tree {
        &self.tree
    }

    /// The stated length.
    pub fn stated(&self) -> Option<usize> {
        self.stated
    }

    /// In a game, how many moves lead to the chosen position.
    pub fn game_ply(&self) -> Option<usize> {
        self.game_ply
    }

    /// The title.
    pub fn title(&self) -> Option<&str> {
        header(&self.headers, &TITLES)
    }

    /// The composer.
    pub fn composer(&self) -> Option<&str> {
        header(&self.headers, &[COMPOSER])
    }

    /// The nodes of the main line's moves, whether they can be played or not.
    pub fn main_nodes(&self) -> Vec<usize> {
        self.tree.main_line().skip(1).filter(|&node| !self.tree[node].step.is_ending()).collect()
    }

    /// The main line, as far as it is legal.
    pub fn moves(&self) -> Vec<Move> {
        self.tree.main_line().skip(1).map_while(|node| self.tree[node].step.as_move()).collect()
    }

    /// The same record, checked. Its `broken_move` has the ply in place of a line.
    ///
    /// # Errors
    /// If the diagram breaks a rule.
    pub fn record(&self) -> Result<Record, ParseError> {
        let position = Position::try_from(self.start())?;
        let moves = self.moves();
        let unplayed = self.tree.main_line().nth(moves.len() + 1).map(|node| &self.tree[node].step);
        let failure = match unplayed.filter(|step| !step.is_ending()) {
            Some(Step::Text(text)) => {
                replay::resolve(text, &position.after_line(&moves), moves.last().copied()).err()
            }
            _ => None,
        };
        Ok(Record {
            headers: self.headers.clone(),
            other_readings: self.other_readings.clone(),
            tree: self.tree.clone(),
            broken_move: failure.map(|reason| ReadError::new(moves.len() + 1, reason)),
            solution_from: self.game_ply.is_none().then_some(0),
            stated_length: self.stated,
            ..Record::game(position, moves)
        })
    }

    /// The text of a KIF that reads back as this record, with LF at the ends of lines.
    pub fn kif(&self) -> String {
        let start = self.start();
        let mut headers = self.headers.clone();
        if let Some(plies) = self.stated {
            headers.retain(|(name, _)| name != LENGTH);
            headers.push((LENGTH.to_owned(), plies.to_string()));
        }
        // Without the header, a reader takes the last position, and may take a game from a diagram for a problem.
        let chosen =
            self.game_ply.filter(|&ply| ply == 0 || ply < self.moves().len() || start != handicap::even());
        headers.extend(chosen.map(|ply| (CHOSEN_PLY.to_owned(), ply.to_string())));
        let position = start.validate().unwrap_or_else(|_| stand_in());
        let kif = Kif { headers, position, tree: self.tree.clone(), is_problem: self.game_ply.is_none() };
        std::fmt::from_fn(|f| kif.write_with_diagram(f, &start)).to_string()
    }

    /// Finds again which steps can be played, all of which must be text.
    pub(super) fn replay(&mut self, kinds: replay::Kinds) {
        let start = self.start();
        replay::play(&mut self.tree, &start, kinds);
        let plies = self.moves().len();
        self.game_ply = self.game_ply.map(|ply| ply.min(plies));
        let position = start.validate().ok();
        self.other_readings.retain(|line| {
            let mut position = position.clone();
            line.len() == plies
                && line.iter().all(|&mv| position.as_mut().is_some_and(|it| it.play(mv).is_ok()))
        });
    }

    /// The tree with every step as text.
    pub(super) fn spelled_tree(&self) -> Tree {
        let mut tree = self.tree.clone();
        self.start().validate().iter().for_each(|start| replay::spell(&mut tree, start));
        tree
    }
}

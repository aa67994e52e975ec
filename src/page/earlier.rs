//! Reading a work as version 2 of the page's storage has it. The page turns version 1 into that first.

use serde::Deserialize;

use super::board::{self, side};
use crate::format::{Record, Tree, UncheckedRecord};
use crate::report::view::{HELD, KINDS};
use crate::request::Error;
use crate::shogi::Setup;
use crate::work::{WorkError, mates_first};
use crate::{Position, Problem};

/// The header for a game whose position was edited, so that its moves no longer lead there.
const SOURCE_GAME: &str = "元の棋譜";

/// A work of version 2, which had one line of moves and no variations.
#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct SecondWork {
    setup: SecondSetup,
    /// In USI. Not all need be legal.
    solution: Vec<String>,
    stated: Option<usize>,
    title: String,
    composer: String,
    comments: String,
    move_comments: Vec<String>,
    headers: Vec<(String, String)>,
    game: Option<SecondGame>,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
struct SecondSetup {
    cells: String,
    hands: Vec<u32>,
    white: bool,
    /// Whether the defender holds all the remaining pieces, whatever `hands` says.
    rest: bool,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
struct SecondGame {
    /// Its start and its moves, in USI.
    text: String,
    ply: usize,
}

impl SecondSetup {
    fn pieces(&self) -> Setup {
        let mut setup = Setup::EMPTY;
        setup.turn = side(self.white);
        board::put_cells(&mut setup, &self.cells);
        for (index, &count) in self.hands.iter().enumerate() {
            setup.give(side(index >= HELD), KINDS[index % HELD].0, count);
        }
        if self.rest {
            let defender = board::defender(&setup);
            setup.clear_hand(defender);
            setup.give_rest(defender);
        }
        setup
    }
}

impl SecondGame {
    fn record(&self) -> Option<UncheckedRecord> {
        let (start, moves) = Position::parse_with_moves(&self.text).ok()?;
        self.text.parse::<Position>().ok()?;
        let mut game = UncheckedRecord::new(Record::game(start, moves));
        game.choose_ply(self.ply);
        Some(game)
    }
}

pub fn migrate(old: SecondWork) -> Result<UncheckedRecord, Error> {
    let pieces = old.setup.pieces();
    let is_unedited = |game: &UncheckedRecord| game.diagram() == pieces && old.solution.is_empty();
    let game = old.game.as_ref().and_then(SecondGame::record).filter(is_unedited);
    let mut work = game.unwrap_or_else(|| {
        let mut work = UncheckedRecord::default();
        work.set_diagram(pieces.clone());
        if old.setup.rest && pieces.validate().ok().is_none_or(|position| Problem::new(position).is_err()) {
            work.set_holder_of_rest(Some(board::defender(&pieces)));
        }
        work
    });
    work.headers = old.headers;
    // A row of a table with no title was called by its number, which is among the headers.
    if !old.title.is_empty() && !work.headers.iter().any(|(name, id)| name == "作品番号" && *id == old.title)
    {
        work.set_header("作品名", &old.title);
    }
    work.set_composer(&old.composer);
    work.set_stated(old.stated);
    work.set_comment(Tree::ROOT, &old.comments);
    if work.game_ply().is_none() {
        work.headers.extend(old.game.map(|game| (SOURCE_GAME.to_owned(), game.text)));
        let text = old.solution.join(" ");
        // A damaged link could leave a word that is no move. The line is then kept as it would have been typed.
        if work.type_solution(&text, mates_first).is_err() {
            let readable = old.solution.iter().take_while(|mv| mv.parse::<crate::Move>().is_ok());
            let typed = work.type_solution(&readable.cloned().collect::<Vec<_>>().join(" "), mates_first);
            typed.map_err(|(index, reason)| WorkError::Solution { ply: index + 1, reason })?;
            work.set_header(super::examine::TYPED_SOLUTION, &text);
        }
        for (node, comment) in work.main_nodes().into_iter().zip(&old.move_comments) {
            work.set_comment(node, comment);
        }
    }
    Ok(work)
}

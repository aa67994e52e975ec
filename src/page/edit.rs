//! The changes that the page makes to a work.

use serde::{Deserialize, Serialize};

use super::board::{self, side};
use super::examine::{TYPED_SOLUTION, first_failure};
use crate::compose::Change;
use crate::format::{Tree, UncheckedRecord};
use crate::report::kif;
use crate::report::view::{HELD, KINDS};
use crate::request::Error;
use crate::work::{WorkError, mates_first};
use crate::{Move, Position};

/// One change. A `node` is an index into the work's nodes.
#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "edit", rename_all = "kebab-case", rename_all_fields = "camelCase")]
pub enum Edit {
    /// The pieces on the board.
    Cells {
        cells: String,
    },
    /// How many of a kind one side holds.
    Held {
        white: bool,
        kind: usize,
        count: u8,
    },
    Turn {
        white: bool,
    },
    /// Lets a side hold all the remaining pieces, or with `null` neither.
    Rest {
        white: Option<bool>,
    },
    Title {
        text: String,
    },
    Composer {
        text: String,
    },
    Header {
        index: usize,
        text: String,
    },
    Stated {
        plies: Option<u16>,
    },
    Comment {
        node: usize,
        text: String,
    },
    Bookmarks {
        node: usize,
        text: String,
    },
    /// The text of a solution that is not yet to be read.
    Typing {
        text: String,
    },
    /// Reads a solution in any notation.
    Solution {
        text: String,
    },
    /// Makes these moves the solution.
    Line {
        moves: Vec<Move>,
    },
    /// As `line`, but only if that contradicts nothing that the author has said.
    FillIn {
        moves: Vec<Move>,
    },
    /// A move on the board. Where the solution fails, it corrects that ply.
    Play {
        node: usize,
        played: Move,
    },
    /// Makes a variation the main line.
    Promote {
        node: usize,
    },
    /// Removes a move and all that follows it.
    Cut {
        node: usize,
    },
    /// Chooses a game's position.
    Ply {
        ply: usize,
    },
    /// Makes a problem of a game's position.
    LeaveGame,
    /// Takes a repaired or a longer work, of whose `solution` the first `newPlies` are new.
    Take {
        sfen: String,
        solution: Vec<Move>,
        new_plies: usize,
    },
    /// Goes back to a version, but keeps the present title, composer and comment on the whole work.
    Restore {
        version: Box<UncheckedRecord>,
    },
}

/// A work after a change.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Edited {
    work: UncheckedRecord,
    /// The node to show, after a change to the lines.
    node: Option<usize>,
}

pub fn edit(mut work: UncheckedRecord, edit: Edit) -> Result<Edited, Error> {
    let mut shown = None;
    match edit {
        Edit::Cells { cells } => work.change_diagram(|setup| board::put_cells(setup, &cells)),
        Edit::Held { white, kind, count } => work.set_held(side(white), KINDS[kind % HELD].0, count.into()),
        Edit::Turn { white } => work.change_diagram(|setup| setup.turn = side(white)),
        Edit::Rest { white } => work.set_holder_of_rest(white.map(side)),
        Edit::Title { text } => work.set_title(&text),
        Edit::Composer { text } => work.set_composer(&text),
        Edit::Header { index, text } => {
            let attacker = |work: &UncheckedRecord| board::problem(work).ok().map(|it| it.attacker());
            let before = attacker(&work);
            if let Some((_, value)) = work.headers.get_mut(index) {
                *value = text;
            }
            // With two kings, a header says who attacks.
            if attacker(&work) != before {
                work.forget_remarks();
            }
        }
        Edit::Stated { plies } => work.set_stated(plies.filter(|&plies| plies > 0).map(usize::from)),
        Edit::Comment { node, text } => work.set_comment(node, &text),
        Edit::Bookmarks { node, text } => work.set_bookmarks(node, &text),
        Edit::Typing { text } => work.set_header(TYPED_SOLUTION, &text),
        Edit::Solution { text } => {
            let typed = work.type_solution(&text, mates_first);
            typed.map_err(|(index, reason)| WorkError::Solution { ply: index + 1, reason })?;
            work.set_header(TYPED_SOLUTION, "");
        }
        Edit::FillIn { moves } if !work.leaves_room_for(&moves) => {}
        Edit::Line { moves } | Edit::FillIn { moves } => work.set_solution(&moves),
        Edit::Play { node, played } => {
            let before_failure = first_failure(&work).and_then(|index| work.tree().main_line().nth(index));
            shown = Some(work.play(node, played, before_failure == Some(node))?);
        }
        Edit::Promote { node } => {
            work.promote(node);
            shown = Some(node);
        }
        Edit::Cut { node } => shown = Some(work.cut(node)),
        Edit::Ply { ply } => work.choose_ply(ply),
        Edit::LeaveGame => work.leave_game(),
        Edit::Take { sfen, solution, new_plies } => take(&mut work, &sfen.parse()?, &solution, new_plies),
        Edit::Restore { version } => work = restored(&work, *version),
    }
    // The nodes are numbered afresh on their way to the page.
    let node = shown.and_then(|shown| work.tree().preorder().into_iter().position(|node| node == shown));
    Ok(Edited { work, node })
}

fn take(work: &mut UncheckedRecord, position: &Position, solution: &[Move], new_plies: usize) {
    let defender = board::problem(work).ok().map(|problem| (!problem.attacker(), problem));
    match defender.and_then(|(side, old)| old.position().king(side).zip(position.king(side))) {
        // No repair but a shift moves the defender's king.
        Some((from, to)) if new_plies == 0 && from != to => {
            work.shift(position.setup(), |mv| Change::Shift(from, to).new_move(mv));
        }
        _ => work.lead_in(position.setup(), &solution[..new_plies.min(solution.len())]),
    }
    work.set_solution(solution);
    work.set_stated(work.stated().map(|_| solution.len()));
    let typed = work.headers.extract_if(.., |(name, _)| name == TYPED_SOLUTION).collect::<Vec<_>>();
    kif::inherit_from_work(&mut work.headers);
    work.headers.extend(typed);
}

fn restored(present: &UncheckedRecord, mut version: UncheckedRecord) -> UncheckedRecord {
    present.title().inspect(|title| version.set_title(title));
    present.composer().inspect(|composer| version.set_composer(composer));
    let comments = &present.tree()[Tree::ROOT].comments;
    if !comments.is_empty() {
        version.set_comment(Tree::ROOT, &comments.join("\n"));
    }
    version
}

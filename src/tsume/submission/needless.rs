//! Finding the needless pieces (飾り駒), and what each of the others is for.
//!
//! A piece that goes to the defender's hand leaves the material as it was, so all these problems
//! share the table with the original.

use super::notes::{Effect, Removal};
use crate::shogi::{Color, Kind, Move, Position, Square};
use crate::tsume::length::{Lengths, Truth};
use crate::tsume::line::{Finder, MainLine, bare};
use crate::tsume::prover::{Budgeted, Flow};
use crate::tsume::solution::Extent;
use crate::tsume::soundness::report::{Claims, FindingKind};
use crate::tsume::soundness::survey::Survey;

/// The budget from which on a proved effect goes without its line.
const BUDGET_FOR_LINES: u64 = 1 << 14;

/// The problem without one piece, while its effect is open.
struct Trial {
    root: Position,
    /// `None` if the main line cannot be played there.
    survey: Option<Survey>,
}

/// Each piece but the kings. Unless `main` is known to be the main line, no piece is called needless.
pub(crate) fn removals(finder: &mut Finder, main: &MainLine, claims: &Claims, is_main: bool) -> Vec<Removal> {
    let start = &main.positions[0];
    let mut all = Vec::new();
    for (square, _, kind) in start.setup().pieces().filter(|&(.., kind)| kind != Kind::King) {
        let trial = without(start, square, kind).map(|root| {
            let survey = can_be_played(&root, &main.moves)
                .then(|| Survey::new(MainLine::new(&root, main.moves.clone()), claims));
            Trial { root, survey }
        });
        let effect = if trial.is_some() { Effect::Open } else { Effect::Invalid };
        all.push((
            Removal {
                square,
                position: trial.as_ref().map(|it| it.root.clone()),
                effect,
                ply: 1,
                line: Vec::new(),
                extent: None,
            },
            trial,
        ));
    }
    let effort = finder.prover().effort_within_limits();
    finder.in_rounds(effort, |finder| {
        for (removal, slot) in &mut all {
            if let Some(trial) = slot
                && let Some((effect, ply, line, extent)) = trial.round(finder, main)?
            {
                let effect = if effect == Effect::Needless && !is_main { Effect::Open } else { effect };
                (removal.effect, removal.ply, removal.line, removal.extent) = (effect, ply, line, extent);
                // The effect is proved, but its line is worth a few more rounds.
                let lacks_line =
                    matches!(effect, Effect::Shorter | Effect::OtherLine) && removal.line.is_empty();
                slot.take_if(|_| !lacks_line || finder.prover().budget() >= BUDGET_FOR_LINES);
            }
        }
        Ok(all.iter().all(|(_, trial)| trial.is_none()))
    });
    all.into_iter().map(|(removal, _)| removal).collect()
}

fn without(start: &Position, square: Square, kind: Kind) -> Option<Position> {
    let mut setup = start.setup();
    setup.board[square.index()] = None;
    setup.give(Color::White, kind, 1);
    setup.validate().ok().filter(|root| root.turn() == Color::Black || root.in_check())
}

fn can_be_played(root: &Position, moves: &[Move]) -> bool {
    let mut position = root.clone();
    moves
        .iter()
        .all(|&mv| position.play(mv).is_ok() && (position.turn() == Color::Black || position.in_check()))
}

/// An effect, with the ply, the line and the extent of a [`Removal`].
type Outcome = (Effect, usize, Vec<Move>, Option<Extent>);

impl Trial {
    /// Works one round. Gives the outcome once that is proved.
    fn round(&mut self, finder: &mut Finder, main: &MainLine) -> Flow<Option<Outcome>> {
        let root = &self.root;
        let with_mate = |finder: &mut Finder, effect| {
            let (line, extent) = bare::line_so_far(finder, root)?;
            Ok(Some(if extent.is_bounded() {
                (effect, 1, line, Some(extent))
            } else {
                (effect, 1, Vec::new(), None)
            }))
        };
        match finder.oracle.mates(root)? {
            Truth::No(_) => return Ok(Some((Effect::NoMate, 1, Vec::new(), None))),
            Truth::Open => return Ok(None),
            Truth::Yes(_) => {}
        }
        match finder.attempt(|finder| finder.oracle.within(root, main.left(0) - 2))? {
            Some(Truth::Yes(_)) => return with_mate(finder, Effect::Shorter),
            Some(Truth::No(_)) => {}
            _ => return Ok(None),
        }
        let Some(survey) = &mut self.survey else { return with_mate(finder, Effect::OtherLine) };
        match finder.oracle.within(&survey.main.positions[main.moves.len()], 0)? {
            Truth::No(_) => return with_mate(finder, Effect::OtherLine),
            Truth::Open => return Ok(None),
            Truth::Yes(_) => {}
        }
        survey.round(finder, false)?;
        let mut faults = survey.results().findings;
        faults.retain(|finding| finding.unsound);
        Ok(match faults.into_iter().min_by_key(|fault| (fault.kind == FindingKind::Yozume, fault.ply)) {
            Some(cook) if cook.kind == FindingKind::Yozume => {
                Some((Effect::Cook, cook.ply, cook.line, cook.extent))
            }
            Some(fault) => Some((Effect::OtherLine, fault.ply, fault.line, fault.extent)),
            None => survey.is_sound().then_some((Effect::Needless, 1, Vec::new(), None)),
        })
    }
}

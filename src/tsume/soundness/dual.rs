//! Checks that copy the main line: duals (非限定), and its own moves in another order (手順前後).

use rustc_hash::FxHashSet;

use crate::platform;
use crate::shogi::{Color, Move, Origin, Position, Square, between};
use crate::tsume::length::{Oracle, Truth};
use crate::tsume::line::MainLine;
use crate::tsume::prover::{Budgeted, Flow};

/// A cook is a fault whether or not it is named 手順前後, so the search for another order stops after so many steps.
const MOST_REORDERINGS: usize = 2000;

/// Whether two checks are made by the same piece. Drops must also be on one line from the king.
/// With `is_last`, as on the last move of a solution, two moves on the board may differ only in promotion.
pub(crate) fn are_twins(position: &Position, one: Move, other: Move, is_last: bool) -> bool {
    let king = position.defending_king();
    let in_line =
        between(king, one.to()).contains(other.to()) || between(king, other.to()).contains(one.to());
    one.origin() == other.origin() && if one.is_drop() { in_line } else { !is_last || one.to() == other.to() }
}

/// Where the piece stands on the main line, and where on the dual's; `None` once it is taken.
type PieceSquares = Option<(Square, Square)>;

struct Dual<'m> {
    main: &'m MainLine,
    line: Vec<Move>,
    failed: FxHashSet<(u64, usize)>,
}

/// Whether `twin`, played at `index`, mates as soon against the main line's defences, and how.
/// Later moves may differ in where that piece goes, when it promotes, and in the last move.
pub(crate) fn dual_line(
    oracle: &mut Oracle,
    main: &MainLine,
    index: usize,
    twin: Move,
) -> Flow<(Truth, Vec<Move>)> {
    let position = &main.positions[index];
    let original = main.moves[index];
    if !are_twins(position, original, twin, main.left(index) == 1) {
        return Ok((Truth::NO, Vec::new()));
    }
    let mut dual = Dual { main, line: Vec::new(), failed: FxHashSet::default() };
    let is_dual = dual.play(oracle, position, index, twin, Some((original.to(), twin.to())))?;
    Ok((is_dual, dual.line))
}

impl Dual<'_> {
    /// Tries `mv` in place of the main line's move at `index`. On a yes, the line is complete.
    fn play(
        &mut self,
        oracle: &mut Oracle,
        position: &Position,
        index: usize,
        mv: Move,
        piece: PieceSquares,
    ) -> Flow<Truth> {
        let main = self.main;
        let next = position.after(mv);
        if !self.failed.insert((next.id(), index)) {
            return Ok(Truth::NO);
        }
        oracle.prover().tick()?;
        self.line.push(mv);
        let works = if next == main.positions[index + 1] {
            self.line.extend(&main.moves[index + 1..]);
            Truth::YES
        } else if main.left(index) == 1 {
            oracle.within(&next, 0)?
        } else {
            // Following the main line is cheaper than proving a mate, and already rules out most moves.
            let length = self.line.len();
            let goes_on = platform::deeper(|| self.go_on(oracle, &next, index + 1, piece))?;
            let works =
                if next.turn() == Color::White { goes_on.and_then(|| oracle.mates(&next))? } else { goes_on };
            if !works.is_yes() {
                self.line.truncate(length);
            }
            works
        };
        if works.is_yes() {
            self.failed.remove(&(next.id(), index));
        } else {
            self.line.pop();
        }
        Ok(works)
    }

    fn go_on(
        &mut self,
        oracle: &mut Oracle,
        position: &Position,
        index: usize,
        piece: PieceSquares,
    ) -> Flow<Truth> {
        let model = self.main.moves[index];
        let attacking = position.turn() == Color::Black;
        let moves_piece = piece.filter(|&(there, _)| model.origin() == Origin::Board(there));
        let takes_piece = piece.filter(|&(there, _)| !attacking && model.to() == there);
        let is_last = self.main.left(index) == 1;
        let mut moves = if attacking { position.all_checks() } else { position.all_evasions() };
        moves.retain(|&mut mv| match (moves_piece, takes_piece) {
            _ if is_last => true,
            (Some((_, here)), _) => mv.origin() == Origin::Board(here),
            (_, Some((_, here))) => {
                mv == model || mv.origin() == model.origin() && mv.to() == here && !mv.is_drop()
            }
            _ => mv == model,
        });
        moves.sort_by_key(|&mv| (mv.to() != model.to(), mv.promotes() != model.promotes()));
        Truth::any(moves, |mv| {
            let piece = match (moves_piece, takes_piece) {
                (Some(_), _) => Some((model.to(), mv.to())),
                (_, Some(_)) => None,
                _ => piece,
            };
            self.play(oracle, position, index, mv, piece)
        })
    }
}

/// The other orders of the main line's moves from `index` on that begin with `check` and reach the
/// same mate, each without that first move.
pub(super) fn reorderings(main: &MainLine, index: usize, check: Move) -> Vec<Vec<Move>> {
    let mut moves = main.moves[index..].to_vec();
    let mut search = Reordering { end: &main.positions[main.moves.len()], steps: 0, found: Vec::new() };
    if let Some(at) = (0..moves.len()).step_by(2).find(|&at| moves[at] == check) {
        moves.swap(0, at);
        search.arrange(&main.positions[index].after(check), &mut moves[1..], 0);
    }
    search.found
}

struct Reordering<'m> {
    end: &'m Position,
    steps: usize,
    found: Vec<Vec<Move>>,
}

impl Reordering<'_> {
    /// Tries each order of `moves[next..]` in `position`.
    fn arrange(&mut self, position: &Position, moves: &mut [Move], next: usize) {
        if next == moves.len() {
            if position == self.end && !self.found.iter().any(|known| known == moves) {
                self.found.push(moves.to_vec());
            }
            return;
        }
        let legal =
            if position.turn() == Color::Black { position.all_checks() } else { position.all_evasions() };
        // A side may swap only its own moves, which stand two apart.
        for at in (next..moves.len()).step_by(2) {
            self.steps += 1;
            if self.steps < MOST_REORDERINGS && legal.contains(&moves[at]) {
                moves.swap(next, at);
                platform::deeper(|| self.arrange(&position.after(moves[next]), moves, next + 1));
                moves.swap(next, at);
            }
        }
    }
}

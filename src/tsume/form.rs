//! The forms in which works are compared. They leave out the defender's hand, a mirror and a shift.
//! Black attacks in every position here.

use std::hash::{BuildHasher, Hash};

use rustc_hash::{FxBuildHasher, FxHashSet};

use crate::shogi::{Color, Hand, Move, Position, Square};

/// A piece or a move: how many files and ranks it is from the king, and a number for its kind and the like.
pub(crate) type Element = (i8, i8, u8);

/// What the number of a move has more if it promotes.
pub(crate) const PROMOTES: u8 = 2;

/// The pieces, the attacker's hand and the side to move.
pub(crate) type DiagramForm = (Vec<Element>, Hand, Color);

/// Whether a form is the mirror image of what it stands for; `None` if the two are equal.
pub(crate) type IsMirrored = Option<bool>;

fn element(king: Square, square: Square, what: usize) -> Element {
    (square.file() as i8 - king.file() as i8, square.rank() as i8 - king.rank() as i8, what as u8)
}

/// One form for `elements` and their mirror image alike: whichever sorts first.
fn unmirrored(mut elements: Vec<Element>, order: fn(&mut [Element])) -> (Vec<Element>, IsMirrored) {
    let mut image: Vec<_> = elements.iter().map(|&(files, ranks, what)| (-files, ranks, what)).collect();
    order(&mut elements);
    order(&mut image);
    let is_mirrored = (image != elements).then(|| image < elements);
    (elements.min(image), is_mirrored)
}

pub(crate) fn of_diagram(position: &Position) -> (DiagramForm, IsMirrored) {
    let piece = |square| {
        let (color, kind) = position.piece_at(square)?;
        Some(element(position.defending_king(), square, 2 * kind.index() + color.index()))
    };
    let (pieces, is_mirrored) =
        unmirrored(position.occupied().into_iter().filter_map(piece).collect(), <[Element]>::sort_unstable);
    ((pieces, position.hand(Color::Black), position.turn()), is_mirrored)
}

/// Each move's piece, square and promotion, seen from where the king stands in `start`.
pub(crate) fn of_moves(start: &Position, moves: &[Move]) -> (Vec<Element>, IsMirrored) {
    let mut position = start.clone();
    let written = |&mv: &Move| {
        let what = 4 * position.moving_kind(mv).index()
            + usize::from(PROMOTES) * usize::from(mv.promotes())
            + usize::from(mv.is_drop());
        position = position.after(mv);
        element(start.defending_king(), mv.to(), what)
    };
    unmirrored(moves.iter().map(written).collect(), |_| {})
}

/// Works that a new one must not be like. Only hashes are kept: a false match merely loses one new work.
#[derive(Default)]
pub(crate) struct KnownWorks {
    diagrams: FxHashSet<u64>,
    /// The same without the hands. To a solver, another hand does not make another problem.
    boards: FxHashSet<u64>,
    solutions: FxHashSet<u64>,
    /// The positions in the course of their solutions.
    endings: FxHashSet<u64>,
}

fn hash(form: impl Hash) -> u64 {
    FxBuildHasher.hash_one(form)
}

/// To a solver, other pieces on the same squares do not make another solution. But a mate in 3 has too few
/// patterns of squares to go by them alone, so there the attacker's pieces count.
fn solution(root: &Position, line: &[Move]) -> u64 {
    let mut moves = of_moves(root, line).0;
    for (index, (_, _, what)) in moves.iter_mut().enumerate() {
        if line.len() > 3 || index % 2 == 1 {
            *what = 0;
        }
    }
    hash(unmirrored(moves, |_| {}).0)
}

fn endings(root: &Position, line: &[Move]) -> impl Iterator<Item = u64> {
    let mut position = root.clone();
    line.iter().take(line.len().saturating_sub(1)).map(move |&mv| {
        position = position.after(mv);
        hash(of_diagram(&position).0)
    })
}

impl KnownWorks {
    /// `line` must be legal, and may be empty.
    pub(crate) fn add(&mut self, root: &Position, line: &[Move]) {
        self.diagrams.insert(hash(of_diagram(root).0));
        self.boards.insert(hash(of_diagram(root).0.0));
        self.solutions.insert(solution(root, line));
        self.endings.extend(endings(root, line));
    }

    /// Whether one of them has this board or this solution, leads into this work, or is its ending.
    pub(crate) fn has_like(&self, root: &Position, line: &[Move]) -> bool {
        let diagram = of_diagram(root).0;
        // All bare kings have one board, so they go by their hands.
        diagram.0.len() > 1 && self.boards.contains(&hash(&diagram.0))
            || self.diagrams.contains(&hash(&diagram))
            || self.endings.contains(&hash(&diagram))
            || self.solutions.contains(&solution(root, line))
            || endings(root, line).any(|ending| self.diagrams.contains(&ending))
    }
}

//! Exhaustive searches written straight from the rules, for tests to compare with. They use the
//! plain move generator, and no hashing, dominance or shortcuts.

use std::collections::{HashMap, HashSet};

use crate::shogi::{Color, Kind, Move, Origin, Position, Square};
use crate::tsume::Convention;

pub(super) fn moves(position: &Position) -> Vec<Move> {
    let mut moves = position.legal_moves();
    moves.retain(|&mv| position.turn() == Color::White || position.after(mv).in_check());
    moves
}

/// Whether Black mates, by marking a graph of about `limit` positions; `None` if that depends on
/// positions beyond it.
pub(super) fn verdict(root: &Position, limit: usize) -> Option<bool> {
    let mut positions = vec![root.clone()];
    let mut children = Vec::<Vec<usize>>::new();
    let mut numbers = HashMap::from([(root.clone(), 0)]);
    while let Some(position) = positions.get(children.len()).filter(|_| positions.len() < limit).cloned() {
        let number = |mv| {
            *numbers.entry(position.after(mv)).or_insert_with_key(|next| {
                positions.push(next.clone());
                positions.len() - 1
            })
        };
        children.push(moves(&position).into_iter().map(number).collect());
    }
    let mark = |beyond: bool| {
        let mut mated: Vec<_> = (0..positions.len()).map(|at| at >= children.len() && beyond).collect();
        loop {
            let before = mated.clone();
            for (at, children) in children.iter().enumerate().rev() {
                let mut results = children.iter().map(|&child| mated[child]);
                mated[at] = if positions[at].turn() == Color::Black {
                    results.any(|m| m)
                } else {
                    results.all(|m| m)
                };
            }
            if mated == before {
                return mated[0];
            }
        }
    };
    Some(mark(false)).filter(|&mate| mate == mark(true))
}

fn handed_back(position: &Position, blocked: &Position, capture: Move) -> Position {
    let mut setup = blocked.after(capture).setup();
    setup.hands = position.setup().hands;
    setup.validate().unwrap()
}

/// The quiet moves of the sawing piece or of the king, each with where the piece then stands.
fn saw_steps(position: &Position, piece: Square, home: Square) -> Vec<(Position, Square)> {
    let attacking = position.turn() == Color::Black;
    let all = moves(position);
    if !attacking && all.iter().any(|reply| reply.to() == piece) {
        return Vec::new();
    }
    let mover = Origin::Board(if attacking { piece } else { position.defending_king() });
    let steps = all
        .into_iter()
        .filter(|mv| mv.origin() == mover && !mv.promotes() && position.kind_at(mv.to()).is_none());
    let steps = steps.filter(|mv| attacking || mv.to().distance(home) <= 1);
    steps.map(|mv| (position.after(mv), if attacking { mv.to() } else { piece })).collect()
}

pub(super) struct Naive {
    convention: Convention,
    lengths: HashMap<(Position, i16), Option<i16>>,
    /// The same search with every block of a saw taken to be futile; `None` in that search itself.
    assuming_saws: Option<Box<Naive>>,
}

impl Naive {
    pub(super) fn new(convention: Convention) -> Self {
        let inner = Self { convention, lengths: HashMap::new(), assuming_saws: None };
        Self { convention, lengths: HashMap::new(), assuming_saws: Some(Box::new(inner)) }
    }

    /// The length of the mate, if it is at most `limit`.
    pub(super) fn length(&mut self, position: &Position, limit: i16) -> Option<i16> {
        let question = (position.clone(), limit);
        if let Some(&known) = self.lengths.get(&question) {
            return known;
        }
        // A question that leads back to itself gets no for an answer.
        self.lengths.insert(question.clone(), None);
        let length = match position.turn() {
            Color::Black if limit < 1 => None,
            Color::Black => moves(position)
                .iter()
                .filter_map(|&mv| Some(1 + self.length(&position.after(mv), limit - 1)?))
                .min(),
            Color::White => self
                .defences(position, limit)
                .map(|real| real.iter().map(|&(_, plies)| plies).max().unwrap_or(0)),
        };
        self.lengths.insert(question, length);
        length
    }

    /// The real defences and their lengths, if all are at most `limit`.
    pub(super) fn defences(&mut self, position: &Position, limit: i16) -> Option<Vec<(Move, i16)>> {
        let king = position.defending_king();
        let all = moves(position);
        let mut real = Vec::<(Move, i16)>::new();
        for distance in 0..9 {
            let standard = real.iter().map(|&(_, plies)| plies).max().unwrap_or(0);
            for &mv in all
                .iter()
                .filter(|&&mv| distance == if position.is_block(mv) { king.distance(mv.to()) } else { 0 })
            {
                if distance == 0
                    || self.convention == Convention::Game
                    || !(self.is_futile(position, mv, standard) || self.sends_back(position, mv, limit))
                {
                    real.push((mv, 1 + self.length(&position.after(mv), limit - 1)?));
                }
            }
        }
        Some(real)
    }

    fn is_futile(&mut self, position: &Position, block: Move, standard: i16) -> bool {
        let blocked = position.after(block);
        moves(&blocked)
            .into_iter()
            .filter(|capture| capture.to() == block.to())
            .any(|capture| self.length(&handed_back(position, &blocked, capture), standard).is_some())
    }

    /// Whether best play returns to `position` once the checker has taken `block`.
    fn sends_back(&mut self, position: &Position, block: Move, limit: i16) -> bool {
        let blocked = position.after(block);
        let home = position.defending_king();
        let checker = position.checkers(Color::White).first().unwrap();
        let capture = Move::board(checker, block.to(), false);
        let is_line_piece =
            [Kind::Bishop, Kind::Rook, Kind::Horse, Kind::Dragon].contains(&position.moving_kind(capture));
        if !block.is_drop() || !is_line_piece || !moves(&blocked).contains(&capture) {
            return false;
        }
        // Every route, as its positions, by breadth.
        let mut routes = vec![(vec![handed_back(position, &blocked, capture)], block.to())];
        let mut seen = HashSet::new();
        while !routes.is_empty() {
            for (route, piece) in std::mem::take(&mut routes) {
                let last = route.last().unwrap();
                if last == position {
                    let Some(inner) = &mut self.assuming_saws else { return true };
                    let Some(length) = inner.length(position, limit) else { return false };
                    let mut steps = route.iter().rev().zip(length..);
                    if steps.all(|(step, plies)| inner.length(step, plies) == Some(plies)) {
                        return true;
                    }
                } else if seen.insert(last.clone()) {
                    let longer = |(next, piece)| ([&route[..], &[next]].concat(), piece);
                    routes.extend(saw_steps(last, piece, home).into_iter().map(longer));
                }
            }
        }
        false
    }

    /// The moves of best play, with the plies and the number of pieces left over that they lead to.
    pub(super) fn best(&mut self, position: &Position, limit: i16) -> (Vec<Move>, i16, u32) {
        let length = self.length(position, limit).unwrap();
        let attacking = position.turn() == Color::Black;
        let choices: Vec<_> = match attacking {
            true => moves(position)
                .into_iter()
                .filter(|&mv| self.length(&position.after(mv), length - 1).is_some())
                .collect(),
            false => self.defences(position, length).unwrap().into_iter().map(|(mv, _)| mv).collect(),
        };
        let outcomes: Vec<_> = choices.iter().map(|&mv| self.best(&position.after(mv), length - 1)).collect();
        let merit = |&(_, plies, left): &(_, i16, u32)| match attacking {
            true => (i64::from(left), -plies, 0),
            false => {
                (i64::from(self.convention == Convention::Classical && left == 0), plies, -i64::from(left))
            }
        };
        let Some(best) = outcomes.iter().max_by_key(|outcome| merit(outcome)) else {
            return (Vec::new(), 0, position.hand(Color::Black).total());
        };
        let equals = choices.iter().zip(&outcomes).filter(|(_, outcome)| merit(outcome) == merit(best));
        (equals.map(|(&mv, _)| mv).collect(), best.1 + 1, best.2)
    }
}

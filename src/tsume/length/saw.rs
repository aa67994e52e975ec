//! Blocks that only send the attacker back (原形復帰型).
//!
//! King 1a, silver 2c, and a horse that saws its way out to 8g for a knight. When it checks from
//! 5e, `P*3c +Bx3c` only makes it walk from 3c to 5e again. Such blocks are judged together, so
//! while one is tested, the oracle takes them all to be futile.

use rustc_hash::FxHashMap;

use super::futility::ANY_LENGTH;
use super::oracle::Oracle;
use super::truth::Truth;
use crate::search::Path;
use crate::shogi::{Color, Move, Origin, Position, Square};
use crate::tsume::prover::Flow;

/// The positions of a saw that begins at `start`, each with those that lead to it.
fn routes(start: Position, piece: Square) -> Vec<(Position, Vec<usize>)> {
    let home = start.defending_king();
    let mut numbers = FxHashMap::from_iter([(start.id(), 0)]);
    let mut graph = vec![(start, Vec::new())];
    let mut squares = vec![piece];
    let mut at = 0;
    while let Some((position, _)) = graph.get(at).cloned() {
        let attacking = position.turn() == Color::Black;
        let (moves, mover) = match attacking {
            true => (position.all_checks(), squares[at]),
            false => (position.all_evasions(), position.defending_king()),
        };
        let is_step = |mv: &Move| {
            let is_quiet = position.kind_at(mv.to()).is_none() && !mv.promotes();
            mv.origin() == Origin::Board(mover) && is_quiet && (attacking || home.distance(mv.to()) <= 1)
        };
        for mv in moves.into_iter().filter(is_step) {
            let next = position.after(mv);
            let number = *numbers.entry(next.id()).or_insert_with(|| {
                squares.push(if attacking { mv.to() } else { squares[at] });
                graph.push((next, Vec::new()));
                graph.len() - 1
            });
            graph[number].1.push(at);
        }
        at += 1;
    }
    graph
}

impl Oracle<'_> {
    /// Whether a block dropped on `square`, from where the checker could saw back, only sends it back.
    pub(super) fn sends_back(&mut self, position: &Position, square: Square) -> Flow<Truth> {
        if self.assumes_saws {
            // Whatever is assumed, a block that escapes is not futile.
            return self.mates(position);
        }
        let question = (position.id(), square);
        let round = self.prover.round();
        match self.memory.saws.get(&question) {
            Some(&(answer, asked)) if !answer.is_open() || asked == round => return Ok(answer),
            _ => {}
        }
        // The route must be free to reach this position and those before it.
        let ancestors = std::mem::replace(&mut self.ancestors, Path::new());
        self.assumes_saws = true;
        let answer = leads_back(self, position, square);
        self.assumes_saws = false;
        self.ancestors = ancestors;
        self.memory.saws.insert(question, (answer?, round));
        answer
    }
}

/// Whether best play leads back to `position` once the checker has taken a block dropped on
/// `square`. The route is traced backward, since a false one nearly always fails at its last step.
fn leads_back(oracle: &mut Oracle, position: &Position, square: Square) -> Flow<Truth> {
    let block = position.all_evasions().into_iter().find(|mv| mv.is_drop() && mv.to() == square);
    let (Some(block), Some(checker)) = (block, position.checkers(Color::White).first()) else {
        return Ok(Truth::NO);
    };
    let blocked = position.after(block);
    let capture = Move::board(checker, square, false);
    if !blocked.all_checks().contains(&capture) {
        return Ok(Truth::NO);
    }
    let graph = routes(blocked.after_hand_back(block, capture), square);
    let Some(end) = graph.iter().position(|(step, _)| step == position) else { return Ok(Truth::NO) };
    if oracle.mates(&graph[0].0)?.is_no() {
        return Ok(Truth::NO);
    }
    let mates = oracle.mates(position)?;
    if !mates.is_yes() {
        return Ok(mates);
    }
    let ceiling = oracle.ceiling(position).plies.min(ANY_LENGTH);
    let Some(mut plies) = oracle.shortest(position, ceiling)?.if_proved() else { return Ok(Truth::Open) };
    // The positions whose length is exactly `plies`, and from which best play reaches the end.
    let mut layer = vec![end];
    let mut failure = Truth::NO;
    while !layer.is_empty() {
        if layer.contains(&0) {
            return Ok(Truth::YES);
        }
        let mut earlier: Vec<_> = layer.drain(..).flat_map(|at| graph[at].1.clone()).collect();
        earlier.sort_unstable();
        earlier.dedup();
        for at in earlier {
            let step = &graph[at].0;
            let is_best = match step.turn() {
                Color::Black => !oracle.within(step, plies - 1)?,
                Color::White => oracle.within(step, plies + 1)?,
            };
            if is_best.is_yes() { layer.push(at) } else { failure = failure.or(is_best) }
        }
        plies += 1;
    }
    Ok(failure)
}

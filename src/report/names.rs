//! One name for several moves, such as 22合 or 51飛以遠. It is given only if it covers no other legal move.

use crate::shogi::between;
use crate::{Move, Position};

use super::words::{Words, say};

/// The names of `defences` in `position`. "Any other block" leaves out the moves that are `named` already.
pub(super) fn defences(
    words: Words,
    position: &Position,
    defences: &[Move],
    named: &[Move],
    write: impl Fn(Move) -> String,
) -> Vec<String> {
    let mut blocks = if defences.len() > 1 { position.legal_moves() } else { Vec::new() };
    blocks.retain(|&mv| position.is_block(mv));
    let name_for_all = |defence: Move, kind: &str, is_of_kind: fn(Move) -> bool| {
        let on_square = blocks.iter().copied().filter(|&mv| mv.to() == defence.to() && is_of_kind(mv));
        let (others, meant): (Vec<_>, Vec<_>) = on_square.partition(|mv| named.contains(mv));
        let id = format!("{}-{kind}", if others.is_empty() { "any" } else { "other" });
        let fits =
            meant.len() > 1 && meant.contains(&defence) && meant.iter().all(|mv| defences.contains(mv));
        fits.then(|| (say!(words, id, square = words.bare_square(defence.to())), meant))
    };
    let mut names = Vec::new();
    let mut covered = Vec::new();
    for &defence in defences {
        if !covered.contains(&defence) {
            let (name, meant) = name_for_all(defence, "block", |_| true)
                .or_else(|| name_for_all(defence, "drop", Move::is_drop))
                .unwrap_or_else(|| (write(defence), Vec::new()));
            names.push(name);
            covered.extend(meant);
        }
    }
    names
}

/// Every check that drops the piece of `drop` on its line from the king, the nearest first.
pub(super) fn drops_on_line(position: &Position, drop: Move) -> Vec<Move> {
    let Some(king) = position.king(!position.turn()) else { return vec![drop] };
    let is_on_line = |mv: Move| {
        mv == drop || between(king, mv.to()).contains(drop.to()) || between(king, drop.to()).contains(mv.to())
    };
    let mut drops = position.legal_moves();
    drops.retain(|&mv| mv.origin() == drop.origin() && is_on_line(mv) && position.after(mv).in_check());
    drops.sort_by_key(|mv| king.distance(mv.to()));
    drops
}

/// The names of `drops` of one piece on one line, the nearest first. Those that go on to the end of the line
/// without a gap are "or farther" (以遠).
pub(super) fn drops(
    words: Words,
    position: &Position,
    drops: &[Move],
    write: impl Fn(Move) -> String,
) -> Vec<String> {
    let all = drops_on_line(position, drops[0]);
    let far = all.iter().rev().take_while(|mv| drops.contains(mv)).count();
    let (near, far) = all.split_at(all.len() - if far > 1 { far } else { 0 });
    let near = near.iter().filter(|mv| drops.contains(mv)).map(|&mv| write(mv));
    near.chain(far.first().map(|&mv| say!(words, "or-farther", mv = write(mv)))).collect()
}

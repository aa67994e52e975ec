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

#[cfg(test)]
mod tests {
    use super::*;

    fn moves(text: &str) -> Vec<Move> {
        text.split_whitespace().map(|mv| mv.parse().unwrap()).collect()
    }

    #[test]
    fn blocks_get_one_name_only_if_it_covers_no_other_legal_move() {
        // The dragon checks. The silver can block on 2b, and so can each of the three pieces in hand.
        let position = "7G1/6+R1k/8s/9/9/9/9/9/9 w gnp 1".parse().unwrap();
        for (told, named, names) in [
            ("1c2b G*2b N*2b P*2b", "", "any block on 2b"),
            ("N*2b P*2b", "1c2b G*2b", "any other block on 2b"),
            ("G*2b N*2b P*2b", "", "any drop on 2b"),
            ("N*2b P*2b", "G*2b", "any other drop on 2b"),
            ("N*2b P*2b", "1c2b", "N*2b, P*2b"),
        ] {
            let given = defences(Words::USI, &position, &moves(told), &moves(named), |mv| mv.to_string());
            assert_eq!(given.join(", "), names);
        }
    }

    #[test]
    fn drops_are_or_farther_only_if_they_reach_the_end_of_their_line() {
        let position = "8k/9/9/9/9/8P/9/9/9 b L 1".parse().unwrap();
        for (told, names) in [
            ("L*1e L*1d L*1c", "L*1c or farther"),
            ("L*1b L*1d L*1e", "L*1b, L*1d or farther"),
            ("L*1c L*1d", "L*1c, L*1d"),
        ] {
            assert_eq!(drops(Words::USI, &position, &moves(told), |mv| mv.to_string()).join(", "), names);
        }
    }
}

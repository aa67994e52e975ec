//! A quick look for what is wrong with a draft, before it gets a survey.
//!
//! Nearly every draft has a defence that outlasts its line, or another check that mates. Either rules it out
//! whatever its kind, and telling the kind is the dear part of a survey. A draft with only one or two such flaws
//! may be mended, so they are counted.

use crate::search::SearchResult;
use crate::shogi::{Color, Move};
use crate::tsume::length::{Oracle, Truth};
use crate::tsume::line::MainLine;
use crate::tsume::prover::{Budgeted, Flow};

/// A move that may be played in place of the line's move at this index.
pub(super) type OtherMove = (usize, Move);

pub(super) enum Sifted {
    /// No defence outlasts the line, and no other check mates before the last.
    Clean,
    /// No flaw is found so far.
    Open,
    /// These few flaws are found.
    Flawed(Vec<OtherMove>),
    /// It has too many, or all those of the draft that it was to mend.
    Hopeless,
}

/// Works one round. `suspects` are the flaws of the draft that this one is to mend.
pub(super) fn sift(oracle: &mut Oracle, main: &MainLine, suspects: &[OtherMove]) -> Flow<Sifted> {
    let most_flaws = super::make::tune("FLAWS", 2) as usize;
    let (mut first, mut later): (Vec<_>, Vec<_>) =
        other_moves(main).into_iter().partition(|it| suspects.contains(it));
    // A defence is cheaper to test, since its mate has a bound.
    later.sort_by_key(|&(index, _)| main.positions[index].turn() == Color::Black);
    first.append(&mut later);
    let mut flaws = Vec::new();
    let mut is_open = false;
    for other in first {
        match is_flaw(oracle, main, other)? {
            Truth::Yes(_) => flaws.push(other),
            Truth::Open => is_open = true,
            Truth::No(_) => {}
        }
        let is_unmended = !suspects.is_empty() && suspects.iter().all(|it| flaws.contains(it));
        if is_unmended || flaws.len() > most_flaws {
            return Ok(Sifted::Hopeless);
        }
    }
    Ok(match flaws.is_empty() {
        true if is_open => Sifted::Open,
        true => Sifted::Clean,
        false => Sifted::Flawed(flaws),
    })
}

/// The other moves along the line, but for the last check and all but one drop on each blocking square.
/// The survey sees to those.
fn other_moves(main: &MainLine) -> Vec<OtherMove> {
    let mut all = Vec::new();
    for (index, (position, &played)) in main.positions.iter().zip(&main.moves).enumerate() {
        let mut moves = match position.turn() {
            Color::Black if index > 0 && main.left(index) == 1 => continue,
            Color::Black => position.all_checks().to_vec(),
            Color::White => position.all_evasions().to_vec(),
        };
        moves.retain(|&mv| mv != played);
        if position.turn() == Color::White {
            moves.dedup_by(|one, other| one.is_drop() && other.is_drop() && one.to() == other.to());
        }
        all.extend(moves.into_iter().map(|mv| (index, mv)));
    }
    all
}

fn is_flaw(oracle: &mut Oracle, main: &MainLine, (index, mv): OtherMove) -> Flow<Truth> {
    let position = &main.positions[index];
    let after = position.after(mv);
    if position.turn() == Color::Black {
        return oracle.mates(&after);
    }
    // A futile block may add its two plies.
    let bound = oracle.bound(main.left(index) + if position.is_block(mv) { 1 } else { -1 });
    let budget = oracle.prover().usual_allowance();
    Ok(match oracle.prover().ask(&after, bound, budget)? {
        SearchResult::Mate(..) => Truth::NO,
        SearchResult::Disproved(..) => Truth::YES,
        SearchResult::Unfinished | SearchResult::Inconclusive => Truth::Open,
    })
}

//! A quick look for what is wrong with a draft, before it gets a survey.
//!
//! Nearly every draft has a defence that outlasts its line, or another check that mates. Either rules it out
//! whatever its kind, and telling the kind is the dear part of a survey. A draft with only one such flaw may be
//! mended, so a second is sought too.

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
    /// Just this flaw is found.
    Flawed(OtherMove),
    /// It has two, or that of the draft which it was to mend.
    Hopeless,
}

/// Works one round. `suspect` is the flaw of the draft that this one is to mend.
pub(super) fn sift(oracle: &mut Oracle, main: &MainLine, suspect: Option<OtherMove>) -> Flow<Sifted> {
    let mut others = other_moves(main);
    // Most drafts are new in their first two plies. A defence is cheaper to test than a check, since its mate has a bound.
    others.sort_by_key(|&other| {
        (Some(other) != suspect, other.0 >= 2, main.positions[other.0].turn() == Color::Black)
    });
    let mut flaw = None;
    let mut is_open = false;
    for other in others {
        match is_flaw(oracle, main, other)? {
            Truth::Yes(_) if flaw.is_some() || Some(other) == suspect => return Ok(Sifted::Hopeless),
            Truth::Yes(_) => flaw = Some(other),
            Truth::Open => is_open = true,
            Truth::No(_) => {}
        }
    }
    Ok(flaw.map_or(if is_open { Sifted::Open } else { Sifted::Clean }, Sifted::Flawed))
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

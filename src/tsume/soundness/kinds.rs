//! Telling a cook from the mates that the genre tolerates.

use std::borrow::Cow;

use super::{detour, dual};
use crate::shogi::Move;
use crate::tsume::length::{Oracle, Truth};
use crate::tsume::line::{Finder, MainLine, departure};
use crate::tsume::prover::{Budgeted, Flow};
use crate::tsume::result::{Detail, FindingKind};

/// What a mating check is.
pub(crate) struct Classified {
    pub(crate) kind: FindingKind,
    /// The moves after the check that show its kind, where best play alone may not.
    pub(crate) rest: Option<Vec<Move>>,
    pub(crate) detail: Option<Detail>,
}

/// The main line, and its reflection if the position at `index` is symmetric. What is tolerated
/// beside the one is tolerated beside the other.
fn models(main: &MainLine, index: usize) -> impl Iterator<Item = Cow<'_, MainLine>> {
    [Cow::Borrowed(main)].into_iter().chain(main.reflected(index).map(Cow::Owned))
}

/// Whether `check` is the mirror image of the main line's move at `index` or a dual of it; and if
/// so, the moves that follow it.
pub(crate) fn copy(
    oracle: &mut Oracle,
    main: &MainLine,
    index: usize,
    check: Move,
) -> Flow<(Truth, Classified)> {
    let mut found = Classified { kind: FindingKind::Dual, rest: None, detail: None };
    if let Some(reflected) = main.reflected(index).filter(|reflected| reflected.moves[index] == check) {
        let rest = Some(reflected.moves[index + 1..].to_vec());
        return Ok((Truth::YES, Classified { kind: FindingKind::Mirror, rest, ..found }));
    }
    let is_dual = Truth::any(models(main, index), |model| {
        let (is_dual, line) = dual::dual_line(oracle, &model, index, check)?;
        found.rest = line.get(1..).map(<[Move]>::to_vec);
        Ok(is_dual)
    })?;
    Ok((is_dual, found))
}

/// The kind of `check`, which mates, in place of the main line's move at `index`; `None` while
/// that is open.
pub(crate) fn classify(
    finder: &mut Finder,
    main: &MainLine,
    index: usize,
    check: Move,
) -> Flow<Option<Classified>> {
    let (is_copy, found) = copy(finder.oracle, main, index, check)?;
    if !is_copy.is_no() {
        return Ok(is_copy.is_yes().then_some(found));
    }
    let mut rest = None;
    let is_detour = Truth::any(models(main, index), |model| {
        let (is_detour, line) = detour::detour_line(finder, &model, index, check)?;
        rest = is_detour.is_yes().then_some(line);
        Ok(is_detour)
    })?;
    let kind = match is_detour {
        Truth::Open => return Ok(None),
        Truth::Yes(_) => FindingKind::Detour,
        Truth::No(_) if is_final_move(main, index) => FindingKind::FinalMove,
        Truth::No(_) => FindingKind::Yozume,
    };
    Ok(Some(Classified { kind, rest, detail: None }))
}

/// The cook `check` as 手順前後, if its best line is proved to be the main line's moves in another order.
pub(crate) fn move_order(
    finder: &mut Finder,
    main: &MainLine,
    index: usize,
    check: Move,
) -> Flow<Option<Classified>> {
    let after = main.positions[index].after(check);
    for rest in dual::reorderings(main, index, check) {
        if finder.attempt(|finder| departure::is_best_play(finder, &after, &rest))?.is_some_and(Truth::is_yes)
        {
            return Ok(Some(Classified {
                kind: FindingKind::Yozume,
                rest: Some(rest),
                detail: Some(Detail::MoveOrder),
            }));
        }
    }
    Ok(None)
}

/// Whether every other mate at `index` is tolerated, whatever its kind.
pub(super) fn is_final_move(main: &MainLine, index: usize) -> bool {
    main.left(index) == 1 && main.moves.len() > 1
}

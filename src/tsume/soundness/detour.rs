//! Detours (迂回): checks whose best line is longer and rejoins the main line.

use rustc_hash::FxHashSet;

use crate::shogi::{Move, Position};
use crate::tsume::length::Truth;
use crate::tsume::line::{Continuation, Finder, MainLine, departure};
use crate::tsume::prover::{Budgeted, Flow};

struct Detour<'m> {
    /// The main line's positions, and its moves from the one that the check replaces.
    positions: FxHashSet<u64>,
    remaining: &'m [Move],
    seen: FxHashSet<u64>,
    line: Vec<Move>,
}

/// Whether `check`, which mates, is a detour at `index`; and if so, the line after it. Any of the
/// equal best lines may be the one that rejoins, so the answer does not hang on a tie-break.
pub(super) fn detour_line(
    finder: &mut Finder,
    main: &MainLine,
    index: usize,
    check: Move,
) -> Flow<(Truth, Vec<Move>)> {
    let after = main.positions[index].after(check);
    if finder.oracle.within(&after, main.left(index) - 1)?.is_yes() {
        return Ok((Truth::NO, Vec::new()));
    }
    let Some(best) = finder.proved_line(&after)? else { return Ok((Truth::Open, Vec::new())) };
    let positions = main.positions.iter().map(Position::id).collect();
    let mut detour =
        Detour { positions, remaining: &main.moves[index..], seen: FxHashSet::default(), line: Vec::new() };
    let rejoins =
        Truth::of(best.plies >= main.left(index)).and_then(|| detour.rejoins(finder, &after, &best))?;
    Ok((rejoins, detour.line))
}

impl Detour<'_> {
    fn rejoins(&mut self, finder: &mut Finder, position: &Position, best: &Continuation) -> Flow<Truth> {
        if !self.seen.insert(position.id()) {
            return Ok(Truth::NO);
        }
        finder.prover().tick()?;
        if self.positions.contains(&position.id()) {
            self.line.extend(best.moves());
            return Ok(Truth::YES);
        }
        let mut rejoins = Truth::NO;
        if best.plies as usize == self.remaining.len() {
            rejoins = departure::is_best(finder, position, best, self.remaining, 0)?.0;
            if rejoins.is_yes() {
                self.line.extend(self.remaining);
            }
        }
        rejoins.or_else(|| {
            let below = finder.below(position, |finder| self.branch(finder, position, best))?;
            Ok(below.map_or(Truth::Open, |(rejoins, _)| rejoins))
        })
    }

    fn branch(&mut self, finder: &mut Finder, position: &Position, best: &Continuation) -> Flow<Truth> {
        let Some((first, rest)) = best.split() else { return Ok(Truth::NO) };
        self.follow(finder, position, first, rest)?.or_else(|| {
            let (others, grounds) = finder.equal_moves(position, best)?.with_grounds();
            Ok(Truth::any(&others, |(mv, rest)| self.follow(finder, position, *mv, rest))?
                .or(grounds.show(false)))
        })
    }

    fn follow(
        &mut self,
        finder: &mut Finder,
        position: &Position,
        mv: Move,
        rest: &Continuation,
    ) -> Flow<Truth> {
        self.line.push(mv);
        let rejoins = self.rejoins(finder, &position.after(mv), rest)?;
        if !rejoins.is_yes() {
            self.line.pop();
        }
        Ok(rejoins)
    }
}
